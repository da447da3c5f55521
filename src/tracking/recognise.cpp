#include "tracking/recognise.h"

#include <cmath>

namespace ludovec::tracking {
namespace {

constexpr std::size_t kComparedSprites = 12;
constexpr std::size_t kKnownSprites = 64;
constexpr double kLeastLikeness = 0.45;
constexpr double kTie = 0.15;
constexpr int kSameColour = 40 * 40;  // Lossy video shifts colours a little.

/// What is compared of a sprite, without the clear border that its box may give it.
struct Look {
  Box box;
  int area = 0;
  Colour colour = 0;  ///< The commonest.
  std::uint64_t outline = 0;
};

Look look_of(const Image& image) {
  Look look;
  std::map<Colour, int> amount;
  std::vector<Point> dots;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y) >> 24U == 0) continue;
      look.box = enclose(look.box, {x, y, 1, 1});
      ++amount[image.at(x, y)];
      dots.push_back({x, y});
    }
  }
  look.area = static_cast<int>(dots.size());
  if (look.area > 0) look.colour = winner(amount).first;
  for (const Point dot : dots)
    look.outline = mix(look.outline, dot - Point{look.box.x, look.box.y});
  return look;
}

double likeness(const Look& a, const Look& b) {
  const bool same_colour = colour_distance(a.colour, b.colour) <= kSameColour;
  if (a.outline == b.outline) {
    const bool plain = a.area < 12 || a.area == area_of(a.box);
    return same_colour ? 1.0 : (plain ? 0.3 : 0.6);
  }
  if (!same_colour) return 0;
  return 0.75 * size_ratio(a.box.w, b.box.w) * size_ratio(a.box.h, b.box.h) *
         std::sqrt(size_ratio(a.area, b.area));
}

/// The mean likeness of a class's sightings to their nearest of `known`. A rare sprite of the known
/// class, which may be a stray, counts for less.
double class_likeness(const std::vector<std::pair<Look, double>>& looks,
                      const std::vector<Look>& known) {
  double sum = 0;
  double weight = 0;
  for (const auto& [look, frames] : looks) {
    double best = 0;
    for (std::size_t rank = 0; rank < known.size(); ++rank) {
      best =
          std::max(best, likeness(look, known[rank]) * (0.7 + 1.2 / static_cast<double>(rank + 4)));
    }
    sum += frames * best;
    weight += frames;
  }
  return sum / weight;
}

std::vector<std::pair<Look, double>> common_looks(const Cast& cast, int cls,
                                                  const Palette& palette) {
  std::map<int, double> frames;
  for (const Trail& trail : cast.trails) {
    if (trail.cls != cls) continue;
    for (const Stay& stay : trail.stays) frames[stay.sprite] += stay.length;
  }
  std::vector<std::pair<Look, double>> looks;
  while (!frames.empty() && looks.size() < kComparedSprites) {
    const auto [sprite, count] = winner(frames);
    looks.emplace_back(look_of(palette.paint(cast.dictionary[sprite].picture)), count);
    frames.erase(sprite);
  }
  return looks;
}

int choose_known(const std::vector<double>& scores, Role role, const std::string& name,
                 std::span<const EntityClass> like) {
  const auto best = std::ranges::max_element(scores);
  std::vector<int> tied;
  for (int k = 0; k < std::ssize(like); ++k) {
    if (scores[k] < std::max(kLeastLikeness, *best - kTie)) continue;
    if (like[k].name == name) return k;
    tied.push_back(k);
  }
  if (tied.empty()) return kUnrecognised;
  // Classes are listed by their first names, so of two equal shots the rising one comes last.
  if (role == Role::kRising) return tied.back();
  return role == Role::kFalling ? tied.front() : static_cast<int>(best - scores.begin());
}

}  // namespace

std::vector<int> recognise(const Cast& cast, const Palette& palette,
                           std::span<const EntityClass> like, std::span<const std::string> names) {
  std::vector<std::vector<Look>> known(like.size());
  for (std::size_t k = 0; k < like.size(); ++k) {
    for (const Image& sprite : like[k].sprites) {
      if (known[k].size() < kKnownSprites) known[k].push_back(look_of(sprite));
    }
  }
  std::vector<int> found(names.size(), kUnrecognised);
  for (int cls = 0; cls < std::ssize(names) && !like.empty(); ++cls) {
    const Role role = cast.roles[cls];
    const auto looks = common_looks(cast, cls, palette);
    std::vector<double> scores(like.size());
    for (std::size_t k = 0; k < like.size(); ++k) {
      if (like[k].hud == (role == Role::kHud)) scores[k] = class_likeness(looks, known[k]);
    }
    found[cls] = choose_known(scores, role, names[cls], like);
  }
  return found;
}

}  // namespace ludovec::tracking
