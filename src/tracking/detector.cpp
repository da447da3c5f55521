#include "tracking/detector.h"

#include <exception>

#include "tracking/halves.h"
#include "tracking/segmenter.h"
#include "tracking/unrest.h"
#include "tracking/untangle.h"

namespace ludovec::tracking {
namespace {

constexpr int kKnownCount = 8;  // Times that a sprite must be seen before a bulge is taken for it.
constexpr std::size_t kMaxDetections = 1024;  // In a frame.
constexpr int kUnrestSpread = 2;              // Rows.
constexpr int kNoiseProbes = 5;
constexpr int kFramesPerThread = 16;

std::vector<Segments> segment_view(const Reel& reel, const View& view, const Backdrop& backdrop,
                                   std::span<const Point> camera) {
  const int count = static_cast<int>(view.frames.size());
  const int batches = (count + kFramesPerThread - 1) / kFramesPerThread;
  std::vector<Segments> segments(count);
  std::exception_ptr failure;  // None may leave a parallel region.
#pragma omp parallel for schedule(dynamic) if (batches > 2)
  for (int batch = 0; batch < batches; ++batch) {
    try {
      Segmenter segmenter(reel);
      for (int i = batch * kFramesPerThread; i < std::min(count, (batch + 1) * kFramesPerThread);
           ++i) {
        segments[i] = segmenter.segment(view.frames[i], backdrop, camera[view.frames[i]]);
      }
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  return segments;
}

/// Judges by the views of a few frames spread over the reel. Noise is a property of the footage.
bool mostly_noisy(const Reel& reel, std::span<const View> views, std::span<const Point> camera) {
  int votes = 0;
  for (const View& view : views) {
    int probes = 0;
    for (int i = 1; i <= kNoiseProbes; ++i) {
      probes += static_cast<int>(
          std::ranges::binary_search(view.frames, i * reel.frames() / (kNoiseProbes + 1)));
    }
    if (probes > 0 && is_noisy(reel, view, camera)) votes += probes;
  }
  return 2 * votes > kNoiseProbes;
}

/// A reel's frames in terms of whole blobs, before those are taken apart.
struct Findings {
  std::vector<std::vector<Detection>> frames;
  std::vector<std::vector<Blob>> bulges;
  Unrest unrest;
};

void enter_view(const View& view, const Backdrop& backdrop, std::vector<Segments> segments,
                Dictionary& dictionary, Findings& findings) {
  std::vector<Detection> fixtures;
  fixtures.reserve(backdrop.fixtures.size());
  for (const Fixture& f : backdrop.fixtures) fixtures.push_back({dictionary.add(f), f.at});
  std::vector<int> shown(fixtures.size());
  for (std::size_t i = 0; i < segments.size(); ++i) {
    std::vector<Detection>& found = findings.frames[view.frames[i]];
    const Blobs& figures = segments[i].figures;
    found.reserve(segments[i].fixtures.size() + figures.blobs.size());
    for (const int f : segments[i].fixtures) {
      found.push_back(fixtures[f]);
      ++shown[f];
    }
    for (const Blob& blob : figures.blobs) {
      if (found.size() >= kMaxDetections) break;
      found.push_back({dictionary.add(figures, blob), {blob.box.x, blob.box.y}});
      dictionary.count(found.back().sprite, found.back().at);
    }
    findings.unrest.note(segments[i].bulges.runs);
    findings.bulges[view.frames[i]] = std::move(segments[i].bulges.blobs);
  }
  for (std::size_t f = 0; f < fixtures.size(); ++f) {
    dictionary.count(fixtures[f].sprite, fixtures[f].at, shown[f]);
  }
}

std::vector<int> free_sprites_in(const Findings& findings, const Dictionary& dictionary) {
  std::vector<char> used(dictionary.size());
  for (const std::vector<Detection>& frame : findings.frames) {
    for (const Detection& detection : frame) used[detection.sprite] = 1;
  }
  std::vector<int> sprites;
  for (int id = 0; id < dictionary.size(); ++id) {
    if (used[id] != 0 && dictionary[id].build == Build::kFree) sprites.push_back(id);
  }
  return sprites;
}

void take_apart(std::vector<Detection>& frame, std::span<const Blob> bulges,
                const Dictionary& dictionary) {
  for (std::size_t i = 0, blobs = frame.size(); i < blobs; ++i) {
    const Detection whole = frame[i];
    const std::vector<Detection>& parts = dictionary[whole.sprite].parts;
    for (const Detection& part : parts) {
      (&part == parts.data() ? frame[i] : frame.emplace_back()) = {part.sprite, whole.at + part.at,
                                                                   part.faint};
    }
  }
  for (const Blob& bulge : bulges) {
    const int sprite = dictionary.find(bulge.hash);
    if (sprite == Dictionary::kUnknown || dictionary[sprite].count < kKnownCount) continue;
    frame.push_back({sprite, {bulge.box.x, bulge.box.y}, true});
  }
  if (frame.size() > kMaxDetections) frame.resize(kMaxDetections);
}

void add_unrest(std::span<const Blob> bulges, std::vector<int>& unrest) {
  if (bulges.empty()) return;
  std::vector<char> restless(unrest.size());
  for (const Blob& bulge : bulges) {
    if (bulge.box.w < 2 * bulge.box.h) continue;
    const int end =
        std::min(bulge.box.y + bulge.box.h + kUnrestSpread, static_cast<int>(unrest.size()));
    for (int y = std::max(0, bulge.box.y - kUnrestSpread); y < end; ++y) restless[y] = 1;
  }
  for (std::size_t y = 0; y < unrest.size(); ++y) unrest[y] += restless[y];
}

}  // namespace

void Detector::keep_background(const Reel& reel, const View& view, const Backdrop& backdrop) {
  if (view.frames.size() <= background_frames_) return;
  background_frames_ = view.frames.size();
  const Point corner = views_.camera()[reel.first_frame + view.frames.front()] - backdrop.origin;
  background_ = Plane(reel.width, reel.height);
  for (int y = 0; y < reel.height; ++y) {
    std::copy_n(backdrop.plane.row(corner.y + y) + corner.x, reel.width, background_.row(y));
  }
}

std::vector<std::vector<Detection>> Detector::detect(const Reel& reel) {
  const std::vector<View> views = views_.sort(reel);
  const std::span<const Point> camera = std::span(views_.camera()).subspan(reel.first_frame);
  const bool noisy = mostly_noisy(reel, views, camera);
  dictionary_.use(*reel.palette);
  Findings findings{{}, {}, Unrest({reel.width, reel.height})};
  findings.frames.resize(reel.frames());
  findings.bulges.resize(reel.frames());
  for (const View& view : views) {
    const Backdrop backdrop = learn_backdrop(reel, view, camera, noisy);
    keep_background(reel, view, backdrop);
    enter_view(view, backdrop, segment_view(reel, view, backdrop, camera), dictionary_, findings);
  }
  const std::vector<int> sprites = free_sprites_in(findings, dictionary_);
  // In noise no sprite recurs exactly, and what seems a known part of a blob is chance.
  if (!noisy) untangle(dictionary_, sprites);
  const HalfJoiner halves(dictionary_, sprites, reel.width);
  unrest_.resize(reel.height);
  for (int t = 0; t < reel.frames(); ++t) {
    add_unrest(findings.bulges[t], unrest_);
    take_apart(findings.frames[t], findings.bulges[t], dictionary_);
    halves.join(findings.frames[t]);
  }
  findings.unrest.drop_scraps(findings.frames, dictionary_);
  return std::move(findings.frames);
}

}  // namespace ludovec::tracking
