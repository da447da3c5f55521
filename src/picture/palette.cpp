#include "picture/palette.h"

#include <algorithm>
#include <cmath>

namespace ludovec::picture {
namespace {

constexpr std::size_t kMostColours = 128;
constexpr std::size_t kMostEvidence = 1024;  // Patches; bounds the search for new colours.
constexpr std::size_t kMostCandidates = 96;

// The share of its contrast that coding can take from the thinnest patch.
constexpr float kLumaFade = 0.15F;
constexpr float kChromaFade = 0.4F;
constexpr float kFadeBlocks = 6;  // A patch of this many blocks fades half as much.

// Two colours nearer than this could not be told apart reliably, so they are kept as one.
constexpr float kLumaApart = 12;
constexpr float kChromaApart = 20;
constexpr float kThinBlocks = 0.5F;  // Patches this thin need twice that distance in chroma.
// A colour this many times further off is new however rare; a nearer one may be its neighbour's
// tail.
constexpr float kFarApart = 2;
constexpr float kTailShare = 0.2F;

constexpr float kLeastSupport = 24;  // Pixels.
constexpr float kSupportMisfit = 2.5F;
constexpr float kRarityWeight = 0.5F;

void absorb(Palette::Entry& entry, const Patch& patch) {
  entry.patches += 1;
  entry.pixels += patch.pixels;
  entry.blocks += patch.blocks;
  entry.tone.luma += (patch.tone.luma - entry.tone.luma) * patch.pixels / entry.pixels;
  entry.tone.chroma += (patch.tone.chroma - entry.tone.chroma) * (patch.blocks / entry.blocks);
}

bool supports(const Patch& patch, Tone colour) { return patch.misfit(colour) < kSupportMisfit; }

// The tone of the patch that most others agree with, where solid patches count most.
Tone likeliest_tone(const std::vector<Patch>& patches) {
  Tone best;
  float most = -1;
  for (std::size_t i = 0; i < patches.size(); i += patches.size() / kMostCandidates + 1) {
    float votes = 0;
    for (const Patch& patch : patches) {
      votes += patch.blocks * std::max(kSupportMisfit - patch.misfit(patches[i].tone), 0.F);
    }
    if (votes > most) best = patches[i].tone;
    most = std::max(most, votes);
  }
  return best;
}

}  // namespace

float Patch::misfit(Tone colour) const {
  const float thinness = kFadeBlocks / (kFadeBlocks + blocks);
  const float luma_pull = (surround.luma - colour.luma) * kLumaFade * thinness;
  float luma_error = tone.luma - colour.luma;
  luma_error -= 0.6F * std::clamp(luma_error, std::min(luma_pull, 0.F), std::max(luma_pull, 0.F));

  const Chroma pull = (surround.chroma - colour.chroma) * (kChromaFade * thinness);
  Chroma error = tone.chroma - colour.chroma;
  error = error - pull * (0.6F * std::clamp(error.dot(pull) / (pull.squared() + 1), 0.F, 1.F));
  return (luma_error * luma_error * luma_precision + error.squared() * chroma_precision) / 2;
}

void Palette::refine(std::span<const Patch> patches) {
  for (const Patch& patch : patches) {
    if (patch.label < entries_.size() && supports(patch, tone(patch.label))) {
      absorb(entries_[patch.label], patch);
    }
  }
  float most = 1;
  for (const Entry& entry : entries_) most = std::max(most, entry.patches);
  for (Entry& entry : entries_) entry.rarity = kRarityWeight * std::log(most / entry.patches);
}

bool Palette::is_distinct(const Entry& candidate) const {
  const float blocks = candidate.blocks / candidate.patches;
  const float chroma_apart = kChromaApart * (1 + kThinBlocks / blocks);
  return std::ranges::all_of(entries_, [&](const Entry& entry) {
    const float distance =
        std::hypot((entry.tone.luma - candidate.tone.luma) / kLumaApart,
                   std::sqrt((entry.tone.chroma - candidate.tone.chroma).squared()) / chroma_apart);
    const bool rare = candidate.patches < kTailShare * entry.patches && blocks < kSolidBlocks;
    return distance > std::sqrt(noise_.scale) * (rare ? kFarApart : 1);
  });
}

bool Palette::extend(std::vector<Patch> patches) {
  std::erase_if(patches, [](const Patch& patch) { return patch.surprise < kUnexplained; });
  const std::size_t stride = patches.size() / kMostEvidence + 1;
  for (std::size_t i = 0; i * stride < patches.size(); ++i) patches[i] = patches[i * stride];
  patches.resize((patches.size() + stride - 1) / stride);

  const std::size_t before = entries_.size();
  for (std::size_t tries = 0; tries < kMostColours && !patches.empty(); ++tries) {
    const Tone seed = likeliest_tone(patches);
    Entry entry;
    for (const Patch& patch : patches) {
      if (supports(patch, seed)) absorb(entry, patch);
    }
    for (float* sum : {&entry.patches, &entry.pixels, &entry.blocks}) *sum *= stride;
    const bool accepted = entry.pixels >= kLeastSupport && is_distinct(entry);
    if ((accepted || entries_.empty()) && entries_.size() < kMostColours) entries_.push_back(entry);
    std::erase_if(patches, [&](const Patch& patch) {
      return supports(patch, seed) || (accepted && patch.misfit(entry.tone) < kUnexplained);
    });
  }
  return entries_.size() > before;
}

}  // namespace ludovec::picture
