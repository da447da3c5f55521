// Ways to take a blob apart that need no picture of its parts.
#pragma once

#include <vector>

#include "tracking/dictionary.h"

namespace ludovec::tracking {

/// The blobs of `picture`, entered in the dictionary. Small plain ones are faint.
std::vector<Detection> parts_in(const Plane& picture, Dictionary& dictionary);

/// The links of a blob that is a chain of one figure, repeated from left to right; else nothing.
std::vector<Detection> split_chain(const Sprite& blob, Dictionary& dictionary);

/// The pieces of a blob that is plain things lying close together, most of which also travel alone;
/// else nothing.
std::vector<Detection> split_crowd(const Sprite& blob, Dictionary& dictionary);

/// Parts a blob into what has the inks and about the size of `model`, and the rest; or nothing.
std::vector<Detection> split_by_ink(const Sprite& blob, const Sprite& model,
                                    Dictionary& dictionary);

}  // namespace ludovec::tracking
