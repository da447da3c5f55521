#include <algorithm>

#include "command.h"
#include "console.h"
#include "entity_arguments.h"
#include "model_argument.h"
#include "source_arguments.h"

namespace ludovec::cli {
namespace {

struct SimilarArguments {
  Path model;
  std::vector<std::string> queries;
  std::vector<Path> among;
  SourceArguments sources;
  std::optional<int> count;
  bool own_game = false;
  bool games = false;
  bool json = false;

  [[nodiscard]] SimilarOptions options(int usual_count) const {
    return {static_cast<std::size_t>(count.value_or(usual_count)), own_game};
  }
};

// A mistyped file name should get "no such file", not "no such class".
bool names_source(const Model& model, const std::string& query) {
  const auto is_it = [&](const ClassName& name) { return label_of(name) == query; };
  if (std::ranges::any_of(model.classes().names, is_it)) return false;
  std::error_code ignored;
  if (std::filesystem::exists(query, ignored)) return true;
  if (query.find(':') != std::string::npos || std::ranges::count(model.entities(), query) > 0) {
    return false;
  }
  return query.find_first_of("./") != std::string::npos;
}

Json games_json(const std::vector<GameDistance>& pairs) {
  Json records = Json::array();
  for (const auto& [from, to, distance] : pairs) {
    records.push_back({{"game", from}, {"resembles", to}, {"distance", distance}});
  }
  return records;
}

void add_neighbours(Json& records, const ClassName& query, const std::vector<Neighbour>& nearest) {
  for (const Neighbour& found : nearest) {
    records.push_back({{"class", label_of(query)},
                       {"resembles", label_of(found.name)},
                       {"distance", found.distance}});
  }
}

void show_games(const Model& model, const SimilarArguments& arguments) {
  const std::vector<Path> paths(arguments.queries.begin(), arguments.queries.end());
  auto pairs = paths.empty()
                   ? game_distances(model)
                   : game_distances(model, arguments.sources.load_for(model, paths, false));
  if (pairs.empty()) throw InputError("comparing games needs two of them, and there is one");
  if (arguments.count) pairs.resize(std::min<std::size_t>(pairs.size(), *arguments.count));
  print_records(games_json(pairs), arguments.json);
}

void show_resemblance(const Model& model, const SimilarArguments& arguments) {
  if (!arguments.among.empty()) throw UsageError("--among goes with one entity, not with sources");
  const std::vector<Path> paths(arguments.queries.begin(), arguments.queries.end());
  const Resemblance found =
      resemblance(model, arguments.sources.load_for(model, paths, false), arguments.options(3));
  Json classes = Json::array();
  for (const auto& [name, nearest] : found.classes) add_neighbours(classes, name, nearest);
  if (arguments.json) {
    print_records({{"classes", classes}, {"games", games_json(found.games)}}, true);
    return;
  }
  print_records(classes, false);
  if (!found.games.empty()) print_line("");
  print_records(games_json(found.games), false);
}

void show_neighbours(const Model& model, const SimilarArguments& arguments) {
  const SimilarOptions options = arguments.options(5);
  Json records = Json::array();
  if (arguments.among.empty()) {
    for (const std::string& name : arguments.queries) {
      const Entity query = open_entity(model, name);
      add_neighbours(records, query.name, similar_classes(model, query, options));
    }
  } else {
    if (arguments.queries.size() > 1) throw UsageError("--among goes with one entity");
    const Entity query = open_entity(model, arguments.queries.front());
    const EntityTable among = arguments.sources.load_for(model, arguments.among, true);
    for (const Neighbour& found : similar_entities(model, query, among, options)) {
      records.push_back(entity_json(among, found.index,
                                    {{"distance", found.distance}, {"row", found.index + 1}}));
    }
  }
  if (records.empty()) print_note("there is nothing else to compare it with");
  print_records(records, arguments.json);
}

void run_similar(const SimilarArguments& arguments) {
  if (arguments.count && *arguments.count < 1) throw UsageError("-n must be at least 1");
  if (arguments.games && !arguments.among.empty())
    throw UsageError("--among does not go with --games");
  if (arguments.queries.empty() && !arguments.games) {
    throw UsageError("name an entity (game:class or TABLE:ROW) or a source, or give --games");
  }
  const Model model = open_model(arguments.model);
  if (arguments.games) {
    show_games(model, arguments);
  } else if (names_source(model, arguments.queries.front())) {
    show_resemblance(model, arguments);
  } else {
    show_neighbours(model, arguments);
  }
}

void declare_similar(Command& command) {
  auto& arguments = command.state<SimilarArguments>();
  command.input("MODEL", arguments.model, "A trained model");
  command.option("QUERY", arguments.queries,
                 "Entities (game:class, or TABLE:ROW from 1), or sources such as a new clip");
  command.inputs("--among", arguments.among,
                 "Search the entities of these sources, not the model's classes", Need::kOptional);
  command.option("--games", arguments.games,
                 "Compare games as point clouds: those of the sources, or else the model's");
  command.option("--own-game", arguments.own_game, "Also look in the query's own game");
  command.option("-n,--count", arguments.count,
                 "How many to list (5; 3 for each class of a source)");
  arguments.sources.declare_options(command);
  command.json(arguments.json);
  command.run([&arguments] { run_similar(arguments); });
}

const Registration kSimilar({"similar", "Find the nearest entities, classes or games",
                             "ludovec similar model.safetensors centipede:player",
                             declare_similar});

}  // namespace
}  // namespace ludovec::cli
