// Lays out the map in the background, so that the rest of the page works meanwhile.
#pragma once

#include <atomic>
#include <cstdint>
#include <future>
#include <thread>

#include "ludovec/map.h"
#include "ludovec/results.h"

namespace ludovec::explorer {

class MapJob {
 public:
  /// `results` must outlive the job, which stops early if it is destroyed.
  MapJob(const Results& results, const MapOptions& options);

  /// Null until it is done. Its rows are in the order of drawing, and its points lie in the unit
  /// square. Throws whatever stopped the layout.
  [[nodiscard]] const EntityMap* map() const;
  /// Of the stage that it is in.
  [[nodiscard]] double share_done() const { return share_done_; }

 private:
  std::atomic<double> share_done_ = 0;
  std::shared_future<EntityMap> map_;
  std::jthread worker_;
};

}  // namespace ludovec::explorer
