#include "ludovec/map.h"

#include "analysis/sampling.h"

namespace ludovec {

EntityMap map_entities(const Model& model, const EntityTable& table, const MapOptions& options,
                       const Progress& progress) {
  std::vector<std::size_t> rows = analysis::shuffled_indices(table.rows.size(), options.tsne.seed);
  if (options.most_points > 0) rows.resize(std::min(rows.size(), options.most_points));
  std::ranges::sort(rows);
  EntityMap map{select_rows(table, rows), {}};
  map.layout = tsne(embed(model, map.table), options.tsne, progress);
  return map;
}

}  // namespace ludovec
