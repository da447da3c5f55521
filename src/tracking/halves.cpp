#include "tracking/halves.h"

namespace ludovec::tracking {
namespace {

constexpr int kWholeCount = 8;  // Times that a sprite must have been seen in one piece,
constexpr int kWholePlaces = 6;
constexpr std::size_t kMaxWholes = 128;
constexpr int kLeastShownShare = 4;  // The two ends must show a quarter of the whole.
constexpr int kRarerEnd = 2;

/// The commonest of `sprites` that are one figure, and travel.
std::vector<int> figures_among(std::vector<int> sprites, const Dictionary& dictionary) {
  std::erase_if(sprites, [&](int id) {
    const Sprite& sprite = dictionary[id];
    return sprite.count < kWholeCount || sprite.places < kWholePlaces || !sprite.distinctive() ||
           !sprite.parts.empty();
  });
  std::ranges::stable_sort(sprites, std::greater(), [&](int id) { return dictionary[id].count; });
  if (sprites.size() > kMaxWholes) sprites.resize(kMaxWholes);
  return sprites;
}

/// A known sprite that is what lies on one side of a straight cut through another.
struct Cut {
  int sprite = 0;
  Point at;
  bool first = false;  ///< Whether it is the left, or the upper, side.
};

std::vector<Cut> cuts_of(const Sprite& whole, const Dictionary& dictionary, int Point::*axis) {
  std::vector<Run> all;
  append_runs(whole.picture, all);
  std::vector<Run> runs;
  std::vector<Cut> cuts;
  const Point size{whole.width(), whole.height()};
  for (int line = 1; line < size.*axis; ++line) {
    for (const bool first : {true, false}) {
      Point from;
      Point to = size;
      from.*axis = first ? 0 : line;
      to.*axis = first ? line : size.*axis;
      runs.clear();
      Box box;
      for (const Run& run : all) {
        if (run.y < from.y || run.y >= to.y || run.right <= from.x || run.left >= to.x) continue;
        runs.emplace_back(run.y, std::max<int>(run.left, from.x), std::min<int>(run.right, to.x),
                          run.ink);
        box = enclose(box, runs.back().box());
      }
      const int end = dictionary.find(hash_runs(runs, {box.x, box.y}));
      // What roams more widely than the whole is a thing of its own.
      if (end != Dictionary::kUnknown && dictionary[end].places <= whole.places) {
        cuts.push_back({end, {box.x, box.y}, first});
      }
    }
  }
  return cuts;
}

}  // namespace

void mark_ends(Dictionary& dictionary, std::vector<int> sprites) {
  for (const int id : sprites) dictionary[id].whole = Dictionary::kUnknown;
  for (const int id : figures_among(std::move(sprites), dictionary)) {
    const Sprite& whole = dictionary[id];
    if (whole.whole != Dictionary::kUnknown) continue;
    for (int Point::*axis : {&Point::x, &Point::y}) {
      for (const Cut& cut : cuts_of(whole, dictionary, axis)) {
        Sprite& end = dictionary[cut.sprite];
        const bool rarer =
            kRarerEnd * end.count < whole.count && kRarerEnd * end.places <= whole.places;
        if (rarer && end.whole == Dictionary::kUnknown) end.whole = id;
      }
    }
  }
}

HalfJoiner::HalfJoiner(const Dictionary& dictionary, std::vector<int> wholes, int screen_width)
    : dictionary_(dictionary), screen_width_(screen_width), ends_(dictionary.size()) {
  for (const int whole : figures_among(std::move(wholes), dictionary)) {
    for (const Cut& cut : cuts_of(dictionary[whole], dictionary, &Point::x)) {
      ends_[cut.sprite].push_back({whole, cut.at, cut.first});
    }
  }
}

/// Whether `other` is the right end of the whole at `corner`.
bool HalfJoiner::completes(const End& end, Point corner, const Detection& other) const {
  return std::ranges::any_of(ends_[other.sprite], [&](const End& rest) {
    const Point off = corner + rest.at - other.at;
    return !rest.left && rest.whole == end.whole && off.y == 0 &&
           (off.x == 0 || off.x == screen_width_);
  });
}

void HalfJoiner::join(std::vector<Detection>& frame) const {
  std::vector<Detection*> halves;
  for (Detection& found : frame) {
    if (!ends_[found.sprite].empty()) halves.push_back(&found);
  }
  if (halves.size() < 2) return;
  const auto area = [&](int sprite) { return dictionary_[sprite].area; };
  for (Detection* left : halves) {
    if (left->sprite == Dictionary::kUnknown) continue;
    for (const End& end : ends_[left->sprite]) {
      if (!end.left) continue;
      const Point corner = left->at - end.at;
      const auto right = std::ranges::find_if(halves, [&](const Detection* other) {
        return other != left && other->sprite != Dictionary::kUnknown &&
               completes(end, corner, *other) &&
               kLeastShownShare * (area(left->sprite) + area(other->sprite)) >= area(end.whole);
      });
      if (right == halves.end()) continue;
      (*right)->sprite = Dictionary::kUnknown;
      *left = {end.whole, corner};
      break;
    }
  }
  std::erase_if(frame, [](const Detection& d) { return d.sprite == Dictionary::kUnknown; });
}

}  // namespace ludovec::tracking
