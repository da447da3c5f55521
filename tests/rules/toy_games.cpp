#include "rules/toy_games.h"

#include <algorithm>
#include <optional>
#include <random>

#include "ludovec/learn.h"
#include "ludovec/notation.h"
#include "rules/toy_recorder.h"

namespace ludovec::test {
namespace {

class Invaders {
 public:
  explicit Invaders(ToyRecorder& recorder)
      : recorder_(recorder), ship_(recorder.make({46, 92, 8, 4})) {
    for (int i = 0; i < 12; ++i)
      aliens_.push_back(recorder.make({20 + 14 * (i % 4), 4 + 10 * (i / 4), 6, 6}));
  }

  void show() {
    recorder_.show(0, ship_);
    if (shot_) recorder_.show(1, *shot_);
    for (const Toy& alien : aliens_) recorder_.show(2, alien);
  }

  void step(const std::string& action) {
    const int stick = static_cast<int>(action.starts_with("RIGHT")) -
                      static_cast<int>(action.starts_with("LEFT"));
    ship_.box.x = std::clamp(ship_.box.x + 2 * stick, 0, kToySide - 8);
    if (++steps_ % 4 == 0) march();
    if (shot_) {
      fly();
    } else if (action.ends_with("FIRE")) {
      shot_ = recorder_.make({ship_.box.x + 3, ship_.box.y - 4, 1, 4});
    }
  }

  [[nodiscard]] bool over() const { return aliens_.size() < 4 || aliens_.back().box.y > 70; }

 private:
  void march() {
    const bool turns = std::ranges::any_of(aliens_, [&](const Toy& alien) {
      return alien.box.x + heading_ < 10 || alien.box.x + 6 + heading_ > 90;
    });
    if (turns) heading_ = -heading_;
    for (Toy& alien : aliens_) {
      alien.box.x += heading_;
      alien.box.y += turns ? 4 : 0;
    }
  }

  void fly() {
    shot_->box.y -= 4;
    const auto hit = std::ranges::find_if(
        aliens_, [&](const Toy& alien) { return overlap(alien.box, shot_->box); });
    if (hit != aliens_.end() || shot_->box.y < 0) shot_.reset();
    if (hit != aliens_.end()) aliens_.erase(hit);
  }

  ToyRecorder& recorder_;
  Toy ship_;
  std::optional<Toy> shot_;
  std::vector<Toy> aliens_;
  int heading_ = 2;
  int steps_ = 0;
};

class Platformer {
 public:
  explicit Platformer(ToyRecorder& recorder)
      : recorder_(recorder), hero_(recorder.make(kHome)), ghost_(recorder.make({90, 82, 4, 4})) {}

  void show() {
    recorder_.show(0, hero_);
    recorder_.show(1, ghost_);
  }

  void step(const std::string& action) {
    if (dying_ > 0) {
      if (--dying_ == 0) hero_.box = kHome;
      return;
    }
    const int stick = static_cast<int>(action.starts_with("RIGHT")) -
                      static_cast<int>(action.starts_with("LEFT"));
    hero_.box.x = std::clamp(hero_.box.x + stick * (1 + ++steps_ % 2), 0, kToySide - 4);
    fall(action.ends_with("FIRE"));
    if (ghost_.box.x + heading_ < 0 || ghost_.box.x + heading_ > kToySide - 4) heading_ = -heading_;
    ghost_.box.x += heading_;
    if (overlap(hero_.box, ghost_.box)) {
      dying_ = 30;
      speed_ = 0;
    }
  }

 private:
  static constexpr Box kHome = {50, 50, 4, 6};

  void fall(bool jumps) {
    const bool over_ledge = hero_.box.x >= 35 && hero_.box.x <= 65 && hero_.box.y <= kHome.y;
    const int floor = over_ledge ? kHome.y : 80;
    const bool stands = hero_.box.y == floor && speed_ >= 0;
    speed_ = stands ? (jumps ? -6 : 0) : std::min(speed_ + 1, 6);
    hero_.box.y = std::min(hero_.box.y + speed_, floor);
  }

  ToyRecorder& recorder_;
  Toy hero_;
  Toy ghost_;
  int heading_ = -1;
  int speed_ = 0;
  int steps_ = 0;
  int dying_ = 0;
};

Game learned_from(const Tracks& clip) { return learn({&clip, 1}); }

}  // namespace

Tracks play_squash(int frames, unsigned seed) {
  ToyRecorder recorder("squash", {"paddle", "ball"}, seed);
  Toy paddle = recorder.make({88, 36, 4, 40});
  Toy ball;
  Point velocity;
  int serve_in = 1;
  for (int frame = 0; frame < frames; ++frame) {
    recorder.show(0, paddle);
    if (serve_in == 0) recorder.show(1, ball);
    const std::string action = recorder.press({"NOOP", "UP", "DOWN"}, 0);
    const bool serves = serve_in == 1;
    serve_in = std::max(serve_in - 1, 0);
    if (serves) {
      ball = recorder.make({30, 48, 2, 2});
      velocity = {2, recorder.roll(2) == 0 ? 3 : -3};
    } else if (serve_in == 0) {
      const Box ahead = {ball.box.x + velocity.x, ball.box.y + velocity.y, 2, 2};
      if (ahead.x < 0 || (ball.box.x == 86 && overlap(ahead, paddle.box))) velocity.x = -velocity.x;
      if (ahead.y < 0 || ahead.y + 2 > kToySide) velocity.y = -velocity.y;
      ball.box = {ball.box.x + velocity.x, ball.box.y + velocity.y, 2, 2};
      if (ball.box.x >= kToySide) serve_in = 10;
    }
    const int stick = static_cast<int>(action == "DOWN") - static_cast<int>(action == "UP");
    paddle.box.y = std::clamp(paddle.box.y + 3 * stick, 0, 60);
  }
  return recorder.finish();
}

Tracks play_invaders(int frames, unsigned seed) {
  ToyRecorder recorder("invaders", {"ship", "shot", "alien"}, seed);
  std::optional<Invaders> game;
  for (int frame = 0, episode = -1; frame < frames; ++frame) {
    if (!game || game->over()) {
      game.emplace(recorder);
      ++episode;
    }
    game->show();
    game->step(recorder.press({"NOOP", "LEFT", "RIGHT", "FIRE", "LEFTFIRE", "RIGHTFIRE"}, episode));
  }
  return recorder.finish();
}

Tracks play_platformer(int frames, unsigned seed) {
  ToyRecorder recorder("platformer", {"hero", "ghost"}, seed);
  Platformer game(recorder);
  for (int frame = 0; frame < frames; ++frame) {
    game.show();
    game.step(recorder.press({"NOOP", "LEFT", "RIGHT", "LEFT", "RIGHT", "FIRE"}, 0));
  }
  return recorder.finish();
}

Tracks play_crossing(int frames, unsigned seed) {
  ToyRecorder recorder("crossing", {"hen", "car"}, seed);
  Toy hen = recorder.make({48, 80, 4, 4});
  int knocked = 0;
  for (int frame = 0; frame < frames; ++frame) {
    recorder.show(0, hen);
    for (int lane = 1; lane <= 2; ++lane) {
      const Toy car = {lane, {(frame * lane + 37) % kToySide, 30 * lane, 20, 6}};
      recorder.show(1, car);
      if (knocked == 0 && overlap(car.box, hen.box)) knocked = 6;
    }
    const std::string action = recorder.press({"NOOP", "UP", "UP", "DOWN"}, 0);
    const int stick = static_cast<int>(action == "DOWN") - static_cast<int>(action == "UP");
    hen.box.y = std::clamp(hen.box.y + 2 * (knocked > 0 ? 1 : stick), 24, 90);
    knocked = std::max(knocked - 1, 0);
  }
  return recorder.finish();
}

Tracks play_traffic(int frames) {
  ToyRecorder recorder("traffic", {"car"}, 0);
  for (int frame = 0; frame < frames; ++frame) {
    for (int car = 0; car < 3; ++car)
      recorder.show(0, {car, {(3 * frame / 2 + 37 * car) % kToySide, 20 * car, 8, 4}});
    recorder.press({"NOOP"}, 0);
  }
  Tracks tracks = recorder.finish();
  tracks.inputs = {};
  return tracks;
}

Tracks with_jitter(Tracks tracks, double share, unsigned seed) {
  std::mt19937 dice(seed);
  for (Sighting& row : tracks.rows) {
    if (static_cast<double>(dice()) > share * static_cast<double>(std::mt19937::max())) continue;
    std::int16_t& coordinate = dice() % 2 == 0 ? row.x : row.y;
    coordinate = static_cast<std::int16_t>(coordinate + (dice() % 2 == 0 ? 1 : -1));
  }
  return tracks;
}

const Game& squash_game() {
  static const Game game = learned_from(play_squash(3000, 1));
  return game;
}

const Game& invaders_game() {
  static const Game game = learned_from(play_invaders(3000, 1));
  return game;
}

int class_index(const std::vector<EntityClass>& classes, const std::string& name) {
  return static_cast<int>(std::ranges::find(classes, name, &EntityClass::name) - classes.begin());
}

std::vector<std::string> mechanics_of(const Game& game) {
  std::vector<std::string> sentences;
  for (const Rule& rule : game.rules) {
    if (!rule.detail) sentences.push_back(rule_sentence(game, rule));
  }
  return sentences;
}

}  // namespace ludovec::test
