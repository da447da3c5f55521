#include "report/report_map.h"

#include "entities/builder.h"

namespace ludovec::report {

EntityMap map_results(const Results& results, const MapOptions& options, const Progress& progress) {
  if (!results.table.rows.empty()) {
    return map_entities(results.model, results.table, options, progress);
  }
  const NamedVectors& classes = results.model.classes();
  entities::TableBuilder table;
  for (const ClassName& name : classes.names) table.add(name.game, name.entity, {});
  return {std::move(table).finish(), tsne(classes.vectors, options.tsne, progress)};
}

}  // namespace ludovec::report
