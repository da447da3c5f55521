// The driver of transfer.py. Predicts each class with the rules of a class of another game, and
// prints a CSV row for each class and each way of choosing that other class.
//
//   bench_transfer MODEL PAPER_MODEL (GAME.json TEST_CLIP)...
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <unordered_map>

#include "ludovec/clip.h"
#include "ludovec/predict.h"
#include "remix/placement.h"
#include "remix/reaim.h"
#include "remix/traits.h"
#include "rules/geometry.h"

namespace {

using namespace ludovec;
using namespace ludovec::remixing;

constexpr int kRandomDraws = 8;

using Space = std::vector<Cast>;  // The classes of each game as points.
using Coordinates = std::vector<float>;

template <typename Place>
Space replaced_points(Space space, Place place) {
  for (Cast& cast : space) {
    for (const int cls : cast.classes) cast.points[cls] = place(cast.profile(cls));
  }
  return space;
}

// Speeds stand in for velocities, whose means cancel out and would make this baseline weaker.
Coordinates mean_fields(const ClassProfile& profile) {
  Coordinates mean(6);
  for (const EntityState& state : profile.states) {
    const std::array fields = {
        state.size_x,     state.size_y,    std::abs(state.velocity_x), std::abs(state.velocity_y),
        state.position_x, state.position_y};
    for (std::size_t i = 0; i < fields.size(); ++i) {
      mean[i] += static_cast<float>(fields[i]) / static_cast<float>(profile.states.size());
    }
  }
  return mean;
}

Coordinates behaviour_columns(const ClassProfile& profile) {
  Coordinates values;
  for (const auto& measure : profile.behaviour) values.push_back(measure.second);
  return values;
}

// Without this, positions would drown out sizes and speeds.
Space with_unit_variance(Space space) {
  std::vector<Coordinates*> points;
  for (Cast& cast : space) {
    for (const int cls : cast.classes) points.push_back(&cast.points[cls]);
  }
  for (std::size_t i = 0; i < points.front()->size(); ++i) {
    double mean = 0;
    double square = 0;
    for (const Coordinates* point : points) {
      mean += (*point)[i] / static_cast<double>(points.size());
      square += std::pow((*point)[i], 2) / static_cast<double>(points.size());
    }
    for (Coordinates* point : points)
      (*point)[i] /= static_cast<float>(std::sqrt(square - mean * mean));
  }
  return space;
}

struct Lender {
  const Cast* cast = nullptr;
  int cls = kNoClass;
  float distance = INFINITY;
};

Lender nearest_elsewhere(const Space& space, const Cast& home, int cls) {
  Lender best;
  for (const Cast& cast : space) {
    if (&cast == &home) continue;
    for (const int other : cast.classes) {
      const float distance = squared_distance(home.points[cls], cast.points[other]);
      if (distance < best.distance) best = {&cast, other, distance};
    }
  }
  return best;
}

// The game with no rule of its own: each class moves and vanishes as its lender does, placed and
// re-aimed as in a swap, and at its own speed as in a blend.
Game with_borrowed_rules(const Space& space, const Cast& home, std::vector<std::string>& lenders) {
  Game game = *home.game;
  game.rules.clear();
  lenders.assign(game.classes.size(), "");
  for (const int cls : home.classes) {
    const Lender lender = nearest_elsewhere(space, home, cls);
    const Game& donor = *lender.cast->game;
    lenders[cls] = donor.name + ":" + lender.cast->name(lender.cls);
    Transform transform = placement(donor, lender.cls, game, cls);
    const int own_speed = usual_speed(home.profile(cls).states);
    const int lent_speed = usual_speed(lender.cast->profile(lender.cls).states);
    if (own_speed > 0 && lent_speed > 0) transform.haste = 1.0 * own_speed / lent_speed;
    const Counterparts counterparts = find_counterparts(*lender.cast, lender.cls, home, cls);
    for (const Rule& rule : donor.rules) {
      const bool lent = rules::is_motion(rule.aspect) || rule.aspect == Aspect::kVanish;
      if (!lent || rule.detail || rule.cls != lender.cls) continue;
      if (auto moved = reaimed(transformed(rule, transform), donor, game, counterparts))
        game.rules.push_back(*moved);
    }
  }
  return game;
}

// For each class of the clip, the steps in which it was predicted to go the way that it went.
std::vector<int> right_directions(const Tracks& clip, const Tracks& predicted) {
  const auto boxes_by_id = [](const Tracks& tracks, int frame) {
    std::unordered_map<int, Box> boxes;
    for (const Sighting& row : tracks.at(frame)) boxes[row.id] = row.box();
    return boxes;
  };
  const auto direction = [](Box from, Box to) {
    return Point{rules::sign(to.x - from.x), rules::sign(to.y - from.y)};
  };
  std::vector<int> right(clip.classes.size());
  for (int frame = 1; frame < clip.frames; ++frame) {
    if (std::ranges::binary_search(clip.cuts, frame)) continue;
    const auto actual = boxes_by_id(clip, frame);
    const auto called = boxes_by_id(predicted, frame);
    for (const Sighting& row : clip.at(frame - 1)) {
      if (!actual.contains(row.id) || !called.contains(row.id)) continue;
      right[row.cls] += static_cast<int>(direction(row.box(), actual.at(row.id)) ==
                                         direction(row.box(), called.at(row.id)));
    }
  }
  return right;
}

void print_scores(std::string_view method, const Game& game, const Tracks& clip,
                  const std::vector<std::string>& lenders = {}) {
  const Tracks predicted = predict(game, clip, {.rules_only = true});
  const std::vector<int> directions = right_directions(clip, predicted);
  for (const ClassScore& score : score_prediction(clip, predicted).classes) {
    const auto index_in = [&](const std::vector<EntityClass>& classes) {
      return static_cast<std::size_t>(std::ranges::find(classes, score.name, &EntityClass::name) -
                                      classes.begin());
    };
    const std::size_t cls = index_in(game.classes);
    if (cls == game.classes.size() || game.profiles[cls].states.empty() || score.steps == 0)
      continue;
    fmt::print("{},{},{},{},{},{:d},{},{},{},{},{},{}\n", method, game.name, score.name,
               lenders.empty() ? "" : lenders[cls], score.steps, game.profiles[cls].player,
               score.moving, score.exact, score.constant_velocity,
               directions[index_in(clip.classes)] / static_cast<double>(score.steps),
               score.vanish.actual, score.vanish.f1());
  }
}

std::vector<std::pair<std::string, Space>> all_spaces(const std::vector<Game>& games,
                                                      const Model& model,
                                                      const Model& paper_model) {
  Space embedding;
  Space paper;
  for (const Game& game : games) {
    embedding.push_back(cast_of(model, game));
    paper.push_back(cast_of(paper_model, game));
  }
  std::vector<std::pair<std::string, Space>> spaces = {
      {"embedding", embedding},
      {"paper", paper},
      {"fields", with_unit_variance(replaced_points(embedding, mean_fields))},
      {"behaviour", replaced_points(embedding, behaviour_columns)}};
  std::mt19937 dice(0);
  const auto anywhere = [&](const ClassProfile&) {
    Coordinates point(kLatentSize);
    std::ranges::generate(point, [&] { return std::normal_distribution<float>()(dice); });
    return point;
  };
  for (int draw = 0; draw < kRandomDraws; ++draw)
    spaces.emplace_back("random", replaced_points(embedding, anywhere));
  return spaces;
}

void run_study(const std::vector<std::string>& arguments) {
  constexpr std::size_t kFirstGame = 2;
  std::vector<Game> games;
  for (std::size_t i = kFirstGame; i < arguments.size(); i += 2)
    games.push_back(load_game(arguments[i]));
  if (games.size() < 2) throw InputError("the study needs two games or more");
  const auto spaces = all_spaces(games, load_model(arguments[0]), load_model(arguments[1]));
  fmt::print(
      "method,game,class,lender,steps,player,moving,exact,constant,direction,vanishings,vanish_"
      "f1\n");
  for (std::size_t i = 0; i < games.size(); ++i) {
    const Tracks clip = load_clip(arguments.at(kFirstGame + 2 * i + 1));
    print_scores("own", games[i], clip);
    print_scores("own_mechanics", mechanics_of(games[i]), clip);
    Game lawless = games[i];
    lawless.rules.clear();
    print_scores("none", lawless, clip);
    std::vector<std::string> lenders;
    for (const auto& [method, space] : spaces) {
      print_scores(method, with_borrowed_rules(space, space[i], lenders), clip, lenders);
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  run_study({argv + 1, argv + argc});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
