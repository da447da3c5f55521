#include "tracking/views.h"

#include <cstdlib>
#include <functional>

#include "tracking/scroll.h"

namespace ludovec::tracking {
namespace {

constexpr int kThumbnailSide = 37;  // A prime, so as not to fall in step with tiles.
constexpr int kLastingFrames = 12;  // A picture that goes sooner is a flash.
constexpr double kBlankShare = 0.998;
constexpr int kViewScreens = 3;    // The area that one view may cover.
constexpr int kRecentViews = 24;   // How many a returning picture is compared with.
constexpr int kScrollWindow = 32;  // Frames.

std::vector<Ink> thumbnail_of(const Reel& reel, int frame) {
  std::vector<Ink> inks;
  inks.reserve(std::size_t{kThumbnailSide} * kThumbnailSide);
  for (int j = 0; j < kThumbnailSide; ++j) {
    auto run = reel.row(frame, j * reel.height / kThumbnailSide).begin();
    for (int i = 0; i < kThumbnailSide; ++i) {
      while (run->right <= i * reel.width / kThumbnailSide) ++run;
      inks.push_back(run->ink);
    }
  }
  return inks;
}

bool same_picture(const std::vector<Ink>& a, const std::vector<Ink>& b, double share = kJumpShare) {
  const int unequal =
      std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus(), std::not_equal_to());
  return unequal <= share * static_cast<double>(a.size());
}

bool is_blank(const std::vector<Ink>& thumbnail) {
  const auto same = std::ranges::count(thumbnail, thumbnail[thumbnail.size() / 2]);
  return static_cast<double>(same) >= kBlankShare * static_cast<double>(thumbnail.size());
}

/// Whether the picture at some time keeps moving one way. Sprites that happen to move together
/// do so now and then, or to and fro.
bool really_scrolls(const Reel& reel) {
  const int window = std::min(kScrollWindow, reel.frames());
  Point travel;
  int moves = 0;
  for (int t = 0; t < reel.frames(); ++t) {
    const Point entering = reel.changes[t].scroll;
    const Point leaving = t >= window ? reel.changes[t - window].scroll : Point{};
    travel = travel + entering - leaving;
    moves += static_cast<int>(entering != Point{}) - static_cast<int>(leaving != Point{});
    if (2 * moves > window && std::abs(travel.x) + std::abs(travel.y) >= moves) return true;
  }
  return false;
}

}  // namespace

void ViewFinder::follow_camera(const Reel& reel) {
  scrolls_ = scrolls_ || really_scrolls(reel);
  for (const Change& change : reel.changes) {
    const Point last = camera_.empty() ? Point{} : camera_.back();
    camera_.push_back(scrolls_ ? last + change.scroll : last);
  }
}

void ViewFinder::find_cuts(const Reel& reel) {
  for (int start = 0, end = 1; start < reel.frames(); start = end++) {
    while (end < reel.frames() && !reel.changes[end].jump) ++end;
    if (end - start < kLastingFrames) continue;
    std::vector<Ink> last = thumbnail_of(reel, end - 1);
    if (is_blank(last)) continue;
    // Play may have gone on during flashes, so after them the picture must differ more.
    const double share = reel.first_frame + start == settled_end_ ? kJumpShare : 2.5 * kJumpShare;
    if (!settled_.empty() && reel.changes[start].jump &&
        !same_picture(settled_, thumbnail_of(reel, start), share)) {
      cuts_.push_back(reel.first_frame + start);
    }
    settled_ = std::move(last);
    settled_end_ = reel.first_frame + end;
  }
}

std::vector<View> ViewFinder::sort(const Reel& reel) {
  follow_camera(reel);
  find_cuts(reel);
  const auto screen_at = [&](int t) {
    const Point corner = camera_[reel.first_frame + t];
    return Box{corner.x, corner.y, reel.width, reel.height};
  };
  std::vector<View> views;
  std::vector<std::vector<Ink>> last_seen;  // Each view's picture when it was left.
  const auto view_showing = [&](int t) {
    const std::vector<Ink> picture = thumbnail_of(reel, t);
    const int count = static_cast<int>(views.size());
    for (int v = count - 1; v >= std::max(0, count - kRecentViews); --v) {
      if (screen_at(views[v].frames.back()) == screen_at(t) &&
          same_picture(last_seen[v], picture)) {
        return v;
      }
    }
    return -1;
  };
  for (int t = 0, current = -1; t < reel.frames(); ++t) {
    const Box screen = screen_at(t);
    if (current >= 0 && (reel.changes[t].jump || area_of(enclose(views[current].world, screen)) >
                                                     kViewScreens * area_of(screen))) {
      last_seen[current] = thumbnail_of(reel, t - 1);
      current = view_showing(t);
    }
    if (current < 0) {
      current = static_cast<int>(views.size());
      views.emplace_back();
      last_seen.emplace_back();
    }
    views[current].frames.push_back(t);
    views[current].world = enclose(views[current].world, screen);
  }
  return views;
}

}  // namespace ludovec::tracking
