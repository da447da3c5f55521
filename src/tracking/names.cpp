#include "tracking/names.h"

#include <fmt/core.h>

#include <array>
#include <set>
#include <string_view>

#include "tracking/recognise.h"

namespace ludovec::tracking {
namespace {

struct Hue {
  int below;  ///< Degrees.
  std::string_view light;
  std::string_view dark;
};

constexpr std::array<Hue, 9> kHues{{{14, "red", "red"},
                                    {42, "orange", "brown"},
                                    {72, "yellow", "olive"},
                                    {160, "green", "green"},
                                    {195, "cyan", "teal"},
                                    {255, "blue", "blue"},
                                    {295, "purple", "purple"},
                                    {345, "pink", "purple"},
                                    {361, "red", "red"}}};

std::string_view colour_word(Colour colour) {
  const auto red = static_cast<int>(colour & 0xFFU);
  const auto green = static_cast<int>(colour >> 8U & 0xFFU);
  const auto blue = static_cast<int>(colour >> 16U & 0xFFU);
  const int high = std::max({red, green, blue});
  const int chroma = high - std::min({red, green, blue});
  if (chroma < 24) return high < 48 ? "black" : (high < 190 ? "grey" : "white");
  int hue = 240 + 60 * (red - green) / chroma;
  if (high == green) hue = 120 + 60 * (blue - red) / chroma;
  if (high == red) hue = (360 + 60 * (green - blue) / chroma) % 360;
  const Hue& named = *std::ranges::upper_bound(kHues, hue, {}, &Hue::below);
  return high < 150 ? named.dark : named.light;
}

std::string_view shape_word(const Profile& profile) {
  const Sprite& sprite = *profile.sprite;
  const int length = std::max(sprite.width(), sprite.height());
  const int thickness = std::min(sprite.width(), sprite.height());
  if (profile.roams() && sprite.plain()) {
    return thickness == 1 || length > 2 * thickness ? "shot" : "ball";
  }
  if (length <= 4 && thickness <= 2) return "dot";
  if (length >= 3 * thickness) return "bar";
  if (sprite.solid()) return "block";
  return profile.roams() ? "figure" : "shape";
}

std::string own_name(const Profile& profile, Role role, const Palette& palette) {
  const Sprite& sprite = *profile.sprite;
  if (role == Role::kPlayer) return "player";
  if (role == Role::kExplosion) return "explosion";
  if (role == Role::kPlayerShot) return "player_shot";
  if (sprite.build == Build::kBrick) return "brick";
  if (sprite.build == Build::kWall) return sprite.width() >= sprite.height() ? "platform" : "wall";
  const std::string_view colour = colour_word(palette.colour_of(sprite.main_ink));
  if (role == Role::kHud) return fmt::format("{}_hud", colour);
  const std::string_view heading = role == Role::kRising ? "_up" : "_down";
  return fmt::format("{}_{}{}", colour, shape_word(profile), role == Role::kNone ? "" : heading);
}

std::string unused_name(const std::string& name, std::set<std::string>& taken) {
  std::string candidate = name;
  for (int n = 2; !taken.insert(candidate).second; ++n) candidate = fmt::format("{}_{}", name, n);
  return candidate;
}

}  // namespace

std::vector<EntityClass> name_classes(Cast& cast, const Palette& palette,
                                      std::span<const EntityClass> like) {
  const std::vector<Profile> profiles = profiles_of(cast);
  std::vector<std::string> names;
  names.reserve(profiles.size());
  for (std::size_t cls = 0; cls < profiles.size(); ++cls) {
    names.push_back(own_name(profiles[cls], cast.roles[cls], palette));
  }
  const std::vector<int> known = recognise(cast, palette, like, names);
  std::set<std::string> taken;
  for (const EntityClass& other : like) taken.insert(other.name);

  std::map<std::string, EntityClass> by_name;
  for (std::size_t cls = 0; cls < names.size(); ++cls) {
    bool hud = cast.roles[cls] == Role::kHud;
    if (known[cls] != kUnrecognised) {
      names[cls] = like[known[cls]].name;
      hud = like[known[cls]].hud;
    } else if (!hud || !by_name.contains(names[cls])) {
      names[cls] = unused_name(names[cls], taken);
    }
    by_name.try_emplace(names[cls], EntityClass{names[cls], hud, {}});
  }
  for (Trail& trail : cast.trails) {
    trail.cls = static_cast<int>(std::distance(by_name.begin(), by_name.find(names[trail.cls])));
  }
  std::vector<EntityClass> classes;
  cast.roles.clear();
  for (auto& [name, named] : by_name) {
    cast.add_class(named.hud ? Role::kHud : Role::kNone);
    classes.push_back(std::move(named));
  }
  return classes;
}

}  // namespace ludovec::tracking
