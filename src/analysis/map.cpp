#include "ludovec/map.h"

#include "analysis/sampling.h"

namespace ludovec {

EntityMap map_entities(const Model& model, const EntityTable& table, const MapOptions& options,
                       const Progress& progress) {
  std::vector<std::size_t> rows = analysis::shuffled_indices(table.rows.size(), options.tsne.seed);
  if (options.most_points > 0 && options.most_points < rows.size()) {
    // One row of each class goes first, so that rare classes stay on the map.
    std::vector<bool> first_of_class(rows.size());
    for (const ClassRows& cls : classes_of(table)) first_of_class[cls.rows.front()] = true;
    std::ranges::stable_partition(rows, [&](std::size_t row) { return first_of_class[row]; });
    rows.resize(options.most_points);
  }
  std::ranges::sort(rows);
  EntityMap map{select_rows(table, rows), {}};
  map.layout = tsne(embed(model, map.table), options.tsne, progress);
  return map;
}

}  // namespace ludovec
