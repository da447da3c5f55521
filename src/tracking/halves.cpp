#include "tracking/halves.h"

namespace ludovec::tracking {
namespace {

constexpr int kWholeCount = 8;  // Times that a sprite must have been seen in one piece,
constexpr int kWholePlaces = 6;
constexpr std::size_t kMaxWholes = 128;
constexpr int kLeastShownShare = 4;  // The two ends must show a quarter of the whole.

}  // namespace

HalfJoiner::HalfJoiner(const Dictionary& dictionary, std::vector<int> wholes, int screen_width)
    : dictionary_(dictionary), screen_width_(screen_width), ends_(dictionary.size()) {
  std::erase_if(wholes, [&](int id) {
    const Sprite& sprite = dictionary[id];
    return sprite.count < kWholeCount || sprite.places < kWholePlaces || !sprite.distinctive() ||
           !sprite.parts.empty();
  });
  std::ranges::stable_sort(wholes, std::greater(), [&](int id) { return dictionary[id].count; });
  if (wholes.size() > kMaxWholes) wholes.resize(kMaxWholes);
  for (const int whole : wholes) {
    for (int cut = 1; cut < dictionary[whole].width(); ++cut) {
      note_end(whole, 0, cut);
      note_end(whole, cut, dictionary[whole].width());
    }
  }
}

void HalfJoiner::note_end(int whole, int from, int to) {
  std::vector<Run> runs;
  append_runs(dictionary_[whole].picture, runs);
  std::erase_if(runs, [&](const Run& run) { return run.right <= from || run.left >= to; });
  Box box;
  for (Run& run : runs) {
    run = {run.y, std::max<int>(run.left, from), std::min<int>(run.right, to), run.ink};
    box = enclose(box, run.box());
  }
  const int end = dictionary_.find(hash_runs(runs, {box.x, box.y}));
  if (end == Dictionary::kUnknown) return;
  // What roams more widely than the whole is a thing of its own.
  if (dictionary_[end].places > dictionary_[whole].places) return;
  ends_[end].push_back({whole, {box.x, box.y}, from == 0});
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
