#include "tracking/untangle.h"

#include "tracking/halves.h"
#include "tracking/peeler.h"
#include "tracking/splits.h"

namespace ludovec::tracking {
namespace {

constexpr int kTrustedCount = 4;
constexpr std::size_t kMaxTrusted = 1024;
constexpr std::size_t kMaxCandidates = 40;  // For one blob.
constexpr int kStandingCount = 32;
constexpr int kChainPlaces = 3;
constexpr std::size_t kInkModels = 64;
constexpr int kCrumbArea = 4;

std::vector<const Template*> candidates_for(const Sprite& blob,
                                            const std::vector<Template>& trusted) {
  std::vector<const Template*> candidates;
  for (const Template& known : trusted) {
    const Sprite& part = *known.sprite;
    if (part.area >= blob.area || !part.parts.empty() || !blob.inks[part.main_ink]) continue;
    if (part.width() > blob.width() || part.height() > blob.height()) continue;
    if (2 * part.count < blob.count && part.places < 2 * blob.places) continue;
    candidates.push_back(&known);
    if (candidates.size() == kMaxCandidates) break;
  }
  return candidates;
}

std::vector<Detection> detections_of(const Peeler& peeler, bool standing) {
  std::vector<Detection> parts;
  for (const auto& [part, at, gain] : peeler.taken()) {
    parts.push_back(
        {part->id, at, (gain < kCrumbArea && !standing) || 2 * gain < part->sprite->area});
  }
  return parts;
}

/// The blob as known sprites and nothing else.
std::vector<Detection> explain_wholly(const Sprite& blob, std::vector<const Template*> candidates) {
  if (blob.solid() && blob.inks.count() == 1) {
    std::erase_if(candidates, [](const Template* part) { return !part->sprite->solid(); });
  }
  Peeler peeler(blob, std::move(candidates));
  peeler.peel(false);
  const std::vector<Placement>& taken = peeler.taken();
  // A plain bar of any length can be covered by shorter ones that overlap.
  const auto is_covered = [](const Placement& placed) {
    return placed.gain < placed.part->sprite->area;
  };
  if (blob.solid() && blob.inks.count() == 1 && std::ranges::any_of(taken, is_covered)) return {};
  if (taken.size() < 2 || 20 * peeler.left() > blob.area) return {};
  // A sprite that sheds a crumb as it animates is still one sprite.
  const auto crumbs = std::ranges::count_if(taken, [&](const Placement& placed) {
    return placed.gain < kCrumbArea &&
           taken.front().part->sprite->inks[placed.part->sprite->main_ink];
  });
  // Nor is a figure that keeps its form on its travels a stack of plain blocks.
  const auto is_figure = [](const Placement& placed) { return placed.part->sprite->distinctive(); };
  if (crumbs > 0 || (blob.places >= kRigidPlaces && std::ranges::none_of(taken, is_figure)))
    return {};
  return detections_of(peeler, false);
}

/// Whether all that came off is strokes within the bounds of what is left: the stripes of a sprite
/// that lossy video has recoloured.
bool takes_only_trim(const Peeler& peeler) {
  std::vector<Run> runs;
  append_runs(peeler.rest(), runs);
  Box rest;
  for (const Run& run : runs) rest = enclose(rest, run.box());
  rest = {rest.x - 1, rest.y - 1, rest.w + 2, rest.h + 2};
  return std::ranges::all_of(peeler.taken(), [&](const Placement& placed) {
    const Sprite& part = *placed.part->sprite;
    const Box box{placed.at.x, placed.at.y, part.width(), part.height()};
    return part.plain() && box.h == 1 && enclose(rest, box) == rest;
  });
}

/// The blob as well-known sprites, and a remainder in other inks.
std::vector<Detection> explain_partly(const Sprite& blob, std::vector<const Template*> candidates,
                                      Dictionary& dictionary) {
  const bool stands = blob.places == 1 && blob.count >= kStandingCount;  // A pill beside a wall.
  std::erase_if(candidates, [&](const Template* part) {
    const Sprite& known = *part->sprite;
    // A figure that travels is itself, however long it rests against something.
    if (known.distinctive() && known.places >= kRigidPlaces + 2 * blob.places) return false;
    return known.count < 3 * blob.count || (known.area < kCrumbArea && !stands);
  });
  if (candidates.empty() || blob.places >= kRigidPlaces) return {};
  Peeler peeler(blob, std::move(candidates));
  peeler.peel(true);
  if (peeler.taken().empty() || peeler.left() == 0) return {};
  if (!stands && takes_only_trim(peeler)) return {};
  std::vector<Detection> parts = detections_of(peeler, stands);
  for (const Detection& piece : parts_in(peeler.rest(), dictionary)) {
    const Sprite& sprite = dictionary[piece.sprite];
    const auto shares_ink = [&](const Placement& p) {
      return p.part->sprite->inks[sprite.main_ink];
    };
    if (std::ranges::any_of(peeler.taken(), shares_ink) && !sprite.distinctive()) return {};
    parts.push_back(piece);
  }
  return parts;
}

/// The blob as one thing known only by its inks, since it is in a pose not seen alone, and the
/// rest.
std::vector<Detection> explain_by_ink(const Sprite& blob, const std::vector<Template>& trusted,
                                      Dictionary& dictionary) {
  if (blob.places >= kRigidPlaces || blob.inks.count() < 2) return {};
  for (const Template& known : std::span(trusted).first(std::min(trusted.size(), kInkModels))) {
    const Sprite& model = *known.sprite;
    if (!model.distinctive() || !model.parts.empty() || model.places < 2 * blob.places) continue;
    if (model.area >= blob.area || model.places < kChainPlaces) continue;
    std::vector<Detection> parts = split_by_ink(blob, model, dictionary);
    if (!parts.empty()) return parts;
  }
  return {};
}

/// Splits moving chains, and credits their links, which may never be seen alone. Returns the rest.
std::vector<int> split_chains(Dictionary& dictionary, const std::vector<int>& sprites) {
  std::vector<int> others;
  for (const int id : sprites) {
    Sprite& blob = dictionary[id];
    const bool credited = !blob.parts.empty();
    blob.parts =
        blob.places >= kChainPlaces ? split_chain(blob, dictionary) : std::vector<Detection>{};
    if (blob.parts.empty()) others.push_back(id);
    if (credited) continue;
    for (const Detection& link : blob.parts) dictionary.count(link.sprite, link.at, blob.count);
  }
  return others;
}

}  // namespace

void untangle(Dictionary& dictionary, std::vector<int> sprites) {
  sprites = split_chains(dictionary, sprites);
  mark_ends(dictionary, sprites);
  const auto is_end = [&](int id) { return dictionary[id].whole != Dictionary::kUnknown; };
  std::erase_if(sprites, is_end);
  std::vector<int> common;
  for (int id = 0; id < dictionary.size(); ++id) {
    const Sprite& sprite = dictionary[id];
    if (sprite.count >= kTrustedCount && sprite.build == Build::kFree) common.push_back(id);
  }
  std::ranges::stable_sort(common, std::greater(), [&](int id) { return dictionary[id].count; });
  if (common.size() > kMaxTrusted) common.resize(kMaxTrusted);
  std::vector<Template> trusted;
  trusted.reserve(common.size());
  for (const int id : common) trusted.push_back(make_template(id, dictionary[id]));

  // Small ones first, so that a blob is never explained by another that is itself several things.
  std::ranges::stable_sort(sprites, {}, [&](int id) { return dictionary[id].area; });
  for (const int id : sprites) {
    Sprite& blob = dictionary[id];
    const std::vector<const Template*> candidates = candidates_for(blob, trusted);
    blob.parts = split_crowd(blob, dictionary);
    if (blob.parts.empty()) blob.parts = explain_wholly(blob, candidates);
    if (blob.parts.empty()) blob.parts = explain_partly(blob, candidates, dictionary);
    if (blob.parts.empty()) blob.parts = explain_by_ink(blob, trusted, dictionary);
  }
}

}  // namespace ludovec::tracking
