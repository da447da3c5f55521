#include "explore/map_job.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/nearest.h"
#include "analysis/sampling.h"
#include "ludovec/analyze.h"
#include "report/report_map.h"

namespace ludovec::explorer {
namespace {

void fit_unit_square(Matrix& points) {
  if (points.values.empty()) return;
  const auto [low, high] = std::ranges::minmax(points.values);
  const float extent = std::max(high - low, std::numeric_limits<float>::min());
  for (float& value : points.values) value = (value - low) / extent;
}

/// The page gives sprites to the earliest points that have room. So one of each class comes first,
/// and the others in no order, lest one game be drawn on top of the rest.
std::vector<std::size_t> drawing_order(const EntityTable& table, std::uint64_t seed) {
  std::vector<bool> leads(table.rows.size());
  for (const ClassRows& cls : classes_of(table)) leads[cls.rows[cls.rows.size() / 2]] = true;
  std::vector<std::size_t> order = analysis::shuffled_indices(table.rows.size(), seed);
  std::ranges::stable_partition(order, [&](std::size_t row) { return leads[row]; });
  return order;
}

EntityMap ready_to_draw(const EntityMap& map, std::uint64_t seed) {
  const std::vector<std::size_t> order = drawing_order(map.table, seed);
  EntityMap drawn{select_rows(map.table, order),
                  {analysis::take_rows(map.layout.points, order), map.layout.kl}};
  fit_unit_square(drawn.layout.points);
  return drawn;
}

}  // namespace

MapJob::MapJob(const Results& results, const MapOptions& options) {
  std::packaged_task<EntityMap(std::stop_token)> task(
      [this, &results, options](const std::stop_token& stop) {
        const Progress progress = [&](const ProgressEvent& event) {
          if (event.total > 0) share_done_ = static_cast<double>(event.done) / event.total;
          return !stop.stop_requested();
        };
        return ready_to_draw(report::map_results(results, options, progress), options.tsne.seed);
      });
  map_ = task.get_future();
  worker_ = std::jthread(std::move(task));
}

const EntityMap* MapJob::map() const {
  const bool done = map_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  return done ? &map_.get() : nullptr;
}

}  // namespace ludovec::explorer
