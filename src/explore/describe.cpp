#include "explore/describe.h"

#include <algorithm>
#include <cmath>

#include "explore/controls.h"
#include "io/png.h"
#include "ludovec/blending.h"
#include "ludovec/notation.h"
#include "report/report_pictures.h"

namespace ludovec::explorer {
namespace {

using io::Json;

constexpr double kMapResolution = 1e6;
// A measure that is near 0 for every class should not fill its bar.
constexpr float kLeastFullBar = 0.1F;

Json state_json(const EntityState& state) {
  return {{"size", {state.size_x, state.size_y}},
          {"velocity", {state.velocity_x, state.velocity_y}},
          {"position", {state.position_x, state.position_y}}};
}

/// Measures have different weights, so each is given as a share of its greatest in any class.
Json behaviour_json(const Results& results, const Behaviour& behaviour) {
  Behaviour greatest = behaviour;
  for (const Game& game : results.games) {
    for (const ClassProfile& profile : game.profiles) {
      for (const auto& [name, value] : profile.behaviour) {
        greatest[name] = std::max(greatest[name], value);
      }
    }
  }
  Json shares = Json::object();
  for (const auto& [name, value] : behaviour) {
    shares[name] = value / std::max(greatest[name], kLeastFullBar);
  }
  return shares;
}

Json rules_json(const Game& game, std::optional<int> only_class = {}) {
  Json rules = Json::array();
  for (std::size_t i = 0; i < game.rules.size(); ++i) {
    const Rule& rule = game.rules[i];
    if (only_class && rule.cls != *only_class) continue;
    rules.push_back({{"number", i + 1},
                     {"cls", rule.cls},
                     {"sentence", rule_sentence(game, rule)},
                     {"detail", rule.detail},
                     {"support", rule.support},
                     {"confidence", rule.confidence}});
    if (rule.borne_out) rules.back()["borne_out"] = *rule.borne_out;
  }
  return rules;
}

std::string sprite_url(const Game& game, int cls) {
  return io::encode_png_url(report::portraits_of(game, cls, 1).front());
}

}  // namespace

Json describe_overview(const Catalogue& catalogue, const std::string& title) {
  const std::vector<Game>& files = catalogue.results().games;
  const Game no_file;
  Json games = Json::array();
  for (std::size_t i = 0; i < catalogue.games().size(); ++i) {
    const Game& game = i < files.size() ? files[i] : no_file;
    games.push_back({{"name", catalogue.games()[i]},
                     {"backdrop", report::backdrop_of(game)},
                     {"width", game.width},
                     {"height", game.height},
                     {"playable", i < files.size()}});
  }
  Json classes = Json::array();
  for (const auto& [mean, typical, game, in_file] : catalogue.classes()) {
    classes.push_back({{"name", mean.name.entity},
                       {"game", game},
                       {"moves", typical.state.velocity_x != 0 || typical.state.velocity_y != 0},
                       {"sprite", in_file ? sprite_url(files[game], *in_file)
                                          : io::encode_png_url(report::plain_box(typical.state))}});
  }
  return {{"title", title}, {"games", games}, {"classes", classes}};
}

Json describe_map(const Catalogue& catalogue, const EntityMap& map) {
  const EntityTable& table = map.table;
  std::vector<std::size_t> classes(table.rows.size());
  for (const ClassRows& cls : classes_of(table)) {
    const std::size_t index =
        catalogue.index_of({table.games[cls.game], table.entities[cls.entity]});
    for (const std::size_t row : cls.rows) classes[row] = index;
  }
  const auto coordinates = [&](std::size_t axis) {
    std::vector<double> values(table.rows.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = std::round(map.layout.points.row(i)[axis] * kMapResolution) / kMapResolution;
    }
    return values;
  };
  return {{"ready", true},
          {"states", catalogue.results().table.rows.size()},
          {"x", coordinates(0)},
          {"y", coordinates(1)},
          {"cls", classes}};
}

Json describe_entity(const Catalogue& catalogue, const Entity& entity) {
  const Results& results = catalogue.results();
  Json neighbours = Json::array();
  for (const Neighbour& neighbour : similar_classes(results.model, entity)) {
    neighbours.push_back(
        {{"cls", catalogue.index_of(neighbour.name)}, {"distance", neighbour.distance}});
  }
  Json details = {{"state", state_json(entity.state)},
                  {"neighbours", neighbours},
                  {"behaviour", Json::object()},
                  {"rules", nullptr}};
  const Catalogue::Class& cls = catalogue.classes()[catalogue.index_of(entity.name)];
  if (cls.in_file) {
    const Game& game = results.games[cls.game];
    details["behaviour"] = behaviour_json(results, game.profiles[*cls.in_file].behaviour);
    details["rules"] = rules_json(game, cls.in_file);
  }
  return details;
}

Json describe_blend(const Catalogue& catalogue, const Entity& a, const Entity& b, double weight) {
  const auto [latent, plain] = blend_at(catalogue.results().model, a, b, weight);
  Behaviour behaviour;
  for (std::size_t i = 0; i < latent.behaviour_names.size(); ++i) {
    behaviour[latent.behaviour_names[i]] = latent.behaviour[i];
  }
  return {{"a", state_json(a.state)},
          {"b", state_json(b.state)},
          {"latent", state_json(latent.rows.front().state)},
          {"plain", state_json(plain.rows.front().state)},
          {"behaviour", behaviour_json(catalogue.results(), behaviour)}};
}

Json describe_game(const Game& game) {
  Json classes = Json::array();
  for (int cls = 0; cls < std::ssize(game.classes); ++cls) {
    classes.push_back({{"name", game.classes[cls].name},
                       {"player", game.profiles[cls].player},
                       {"sprite", sprite_url(game, cls)}});
  }
  return {{"backdrop", report::backdrop_of(game)},
          {"controls", controls_of(game)},
          {"classes", classes},
          {"rules", rules_json(game)}};
}

Json describe_frame(const Engine& engine) {
  Json entities = Json::array();
  for (const Sighting& entity : engine.entities()) {
    entities.push_back({{"id", entity.id},
                        {"cls", entity.cls},
                        {"box", {entity.x, entity.y, entity.w, entity.h}}});
  }
  Json fired = Json::array();
  for (const Firing& firing : engine.fired()) {
    fired.push_back({{"rule", firing.rule}, {"entity", firing.entity}});
  }
  return {
      {"screen", io::encode_png_url(engine.render())}, {"entities", entities}, {"fired", fired}};
}

}  // namespace ludovec::explorer
