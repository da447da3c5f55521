#include "tracking/unrest.h"

#include <utility>

namespace ludovec::tracking {
namespace {

constexpr int kRestlessOneIn = 10;  // Frames.
constexpr int kFigurePlaces = 12;   // What keeps its shape over so many is a figure, in any ink.
constexpr int kUpheavalShare = 6;   // One row in so many.
constexpr int kRestlessSpread = 2;  // Rows.

bool is_scrap(const Sprite& sprite, std::span<const std::bitset<kInks>> restless) {
  if (sprite.build != Build::kFree || !restless[sprite.height() / 2][sprite.main_ink]) return false;
  if (sprite.distinctive() && sprite.places >= kFigurePlaces) return false;
  int strays = sprite.area / 10;
  for (int y = 0; y < sprite.height(); ++y) {
    for (int x = 0; x < sprite.width(); ++x) {
      const Ink ink = sprite.picture.at(x, y);
      if (ink != kClear && !restless[y][ink] && --strays < 0) return false;
    }
  }
  return true;
}

}  // namespace

Unrest::Unrest(Point screen) : screen_(screen), stirs_(std::size_t{kInks} * screen.y) {}

void Unrest::note(std::span<const Run> bulges) {
  ++frames_;
  std::array<int, kInks> rows{};
  for (const Run& run : bulges) {
    Stir& stir = stirs_[run.y * kInks + run.ink];
    if (std::exchange(stir.last_frame, frames_) != frames_) {
      ++stir.frames;
      if (++rows[run.ink] == screen_.y / kUpheavalShare) ++upheavals_[run.ink];
    }
    const std::size_t parts = stir.columns.size();
    for (auto i = run.left * parts / screen_.x; i <= (run.right - 1) * parts / screen_.x; ++i) {
      stir.columns[i] = true;
    }
  }
}

std::vector<std::bitset<kInks>> Unrest::restless_inks() const {
  std::vector<std::bitset<kInks>> restless(screen_.y);
  for (int i = 0; i < std::ssize(stirs_); ++i) {
    // A sprite that touches a wall of its own ink makes it bulge too, but only at that wall.
    const Stir& stir = stirs_[i];
    const bool often =
        kRestlessOneIn * stir.frames > frames_ && 2 * stir.columns.count() >= stir.columns.size();
    const bool sweeping = stir.frames > 0 && kRestlessOneIn * upheavals_[i % kInks] > frames_;
    if (!often && !sweeping) continue;
    const int end = std::min(screen_.y, i / kInks + kRestlessSpread + 1);
    for (int y = std::max(0, i / kInks - kRestlessSpread); y < end; ++y)
      restless[y][i % kInks] = true;
  }
  return restless;
}

void Unrest::drop_scraps(std::vector<std::vector<Detection>>& frames,
                         const Dictionary& dictionary) const {
  const std::vector<std::bitset<kInks>> restless = restless_inks();
  if (std::ranges::none_of(restless, [](const auto& inks) { return inks.any(); })) return;
  const auto in_ground = [&](const Detection& found) {
    const Sprite& sprite = dictionary[found.sprite];
    return found.at.y + sprite.height() <= screen_.y &&
           is_scrap(sprite, std::span(restless).subspan(found.at.y));
  };
  std::vector<int> lead(dictionary.size());
  for (const std::vector<Detection>& frame : frames) {
    for (const Detection& found : frame) lead[found.sprite] += in_ground(found) ? 1 : -2;
  }
  for (std::vector<Detection>& frame : frames) {
    std::erase_if(frame, [&](const Detection& d) { return lead[d.sprite] > 0 && in_ground(d); });
  }
}

}  // namespace ludovec::tracking
