// Sorts trails into classes by their looks.
#pragma once

#include "tracking/cast.h"

namespace ludovec::tracking {

/// Joins the looks that trails keep passing between, and gives each trail the group in which it
/// spends most time, as its class. A group joins another only if `share` of its sightings are in
/// the other's trails, so that a stray link, or an explosion common to all, joins nothing.
void group_by_passage(std::vector<Trail>& trails, int looks, double share);

/// Joins classes that are mirror images, recolourings or near copies, and act alike.
void join_lookalikes(Cast& cast);

/// Gives each rarely seen class to the class that it is most like, or drops it.
void absorb_rare_classes(Cast& cast);

}  // namespace ludovec::tracking
