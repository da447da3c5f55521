#include "tracking/splits.h"

namespace ludovec::tracking {
namespace {

constexpr int kLeastLinkSide = 3;
constexpr int kLeastRest = 12;  // Pixels.
constexpr int kMemberCount = 16;
constexpr int kMemberPlaces = 5;
constexpr int kMemberArea = 16;
constexpr int kCrowdArea = 64;

bool repeats_every(const Plane& picture, int period) {
  for (int y = 0; y < picture.height; ++y) {
    const Ink* row = picture.row(y);
    if (!std::equal(row + period, row + picture.width, row)) return false;
  }
  return true;
}

}  // namespace

std::vector<Detection> parts_in(const Plane& picture, Dictionary& dictionary) {
  std::vector<Run> runs;
  append_runs(picture, runs);
  Regions regions;
  const Blobs found = gather_blobs(runs, regions);
  std::vector<Detection> parts;
  for (const Blob& blob : found.blobs) {
    const int id = dictionary.add(found, blob);
    parts.push_back({id, {blob.box.x, blob.box.y}, dictionary[id].area < kLeastRest});
  }
  return parts;
}

std::vector<Detection> split_chain(const Sprite& blob, Dictionary& dictionary) {
  if (blob.solid() || blob.height() < kLeastLinkSide) return {};
  int period = 1;
  while (period < blob.width() && !repeats_every(blob.picture, period)) ++period;
  const int links = (blob.width() + 1) / period;  // The gap after the last link is not in the blob.
  if (period < kLeastLinkSide || links < 2 || links * period < blob.width()) return {};
  if (links == 2 && 2 * period < blob.height()) return {};
  Plane link(period, blob.height());
  for (int y = 0; y < link.height; ++y) std::copy_n(blob.picture.row(y), period, link.row(y));
  const std::vector<Detection> unit = parts_in(link, dictionary);
  if (unit.size() != 1 || unit[0].faint) return {};
  std::vector<Detection> parts;
  parts.reserve(links);
  for (int i = 0; i < links; ++i)
    parts.push_back({unit[0].sprite, unit[0].at + Point{i * period, 0}});
  return parts;
}

std::vector<Detection> split_crowd(const Sprite& blob, Dictionary& dictionary) {
  if (blob.solid() || blob.area > kCrowdArea || blob.inks.count() > 1) return {};
  std::vector<Run> runs;
  append_runs(blob.picture, runs);
  Regions regions;
  regions.find_patches(runs);
  const auto may_be_member = [](const Regions::Region& piece) {
    return piece.box.h > 1 && area_of(piece.box) <= kMemberArea;
  };
  if (regions.all().size() < 2 || !std::ranges::all_of(regions.all(), may_be_member)) return {};
  const Blobs pieces = blobs_of(runs, regions);
  const auto travels_alone = [&](const Blob& piece) {
    const int id = dictionary.find(piece.hash);
    return id != Dictionary::kUnknown && dictionary[id].solid() &&
           dictionary[id].count >= kMemberCount && dictionary[id].places >= kMemberPlaces;
  };
  if (3 * std::ranges::count_if(pieces.blobs, travels_alone) < 2 * std::ssize(pieces.blobs)) {
    return {};
  }
  std::vector<Detection> parts;
  parts.reserve(pieces.blobs.size());
  for (const Blob& piece : pieces.blobs) {
    parts.push_back({dictionary.add(pieces, piece), {piece.box.x, piece.box.y}});
  }
  return parts;
}

std::vector<Detection> split_by_ink(const Sprite& blob, const Sprite& model,
                                    Dictionary& dictionary) {
  if ((model.inks & ~blob.inks).any() || model.inks == blob.inks) return {};
  Plane own = blob.picture;
  Plane rest = blob.picture;
  int area = 0;
  Box box;
  for (int i = 0; i < std::ssize(own.inks); ++i) {
    const bool is_own = model.inks[own.inks[i]];
    (is_own ? rest : own).inks[i] = kClear;
    if (!is_own) continue;
    ++area;
    box = enclose(box, {i % own.width, i / own.width, 1, 1});
  }
  const double fit = std::max(size_ratio(box.w, model.width()), size_ratio(box.h, model.height()));
  if (size_ratio(area, model.area) < 0.65 || fit < 0.85 || blob.area - area < kLeastRest) return {};
  std::vector<Detection> parts = parts_in(own, dictionary);
  std::ranges::copy(parts_in(rest, dictionary), std::back_inserter(parts));
  return parts;
}

}  // namespace ludovec::tracking
