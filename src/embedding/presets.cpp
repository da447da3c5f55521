#include "embedding/presets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/text.h"
#include "ludovec/limits.h"
#include "vae/start.h"

namespace ludovec {
namespace embedding {
namespace {

constexpr std::array<std::string_view, 3> kPresetNames = {"default", "paper", "paper-numeric"};

// What the paper states, and our choices where it is silent.
namespace paper {
constexpr std::size_t kPlacesPerField = 200;
constexpr std::size_t kNumericIdPlaces = 100 + 10;
constexpr std::size_t kHidden = 256;
constexpr float kKlWeight = 0.05F;
constexpr std::size_t kBatch = 32;
constexpr float kLearningRate = 1e-3F;
// The error levels off after a number of steps more than of epochs.
constexpr std::size_t kEpochs = 64;
constexpr std::size_t kFewestSteps = 4000;
constexpr std::size_t kMostSteps = 20'000;
constexpr std::size_t kFewestEpochs = 8;
}  // namespace paper

namespace standard {
constexpr std::size_t kHidden = 128;
constexpr float kKlWeight = 0.1F;
constexpr float kLabelDropout = 0.25F;
constexpr float kScrambleRate = 0.05F;
constexpr float kStateWeight = 0.2F;
constexpr float kBehaviourWeight = 25;
// Latent units for each unit of behaviour. The six fields have a spread of 1 each, so at this gain
// they only break ties between classes that behave alike.
constexpr float kBehaviourGain = 20;
constexpr std::size_t kBatch = 256;
constexpr float kLearningRate = 3e-3F;
constexpr std::size_t kRoundSteps = 100;
constexpr std::size_t kCohortClasses = 256;
constexpr std::size_t kMostSteps = 20'000;
}  // namespace standard

vae::Schema default_schema(const Vocabulary& vocabulary) {
  if (vocabulary.classes.size() > limits::kModelClasses) {
    throw InputError(fmt::format("{} classes are more than the limit of {}",
                                 vocabulary.classes.size(), limits::kModelClasses));
  }
  std::vector<float> weights(kStateSize, standard::kStateWeight);
  weights.resize(kStateSize + vocabulary.behaviour_names.size(), standard::kBehaviourWeight);
  return {.labels = {vocabulary.classes.size()},
          .number_weights = weights,
          .direct = kStateSize,
          .learned = kLatentSize - kStateSize,
          .hidden = standard::kHidden,
          .shortcuts = true,
          .label_loss = vae::LabelLoss::kSoftmax,
          .kl_weight = standard::kKlWeight,
          .label_dropout = standard::kLabelDropout,
          .scramble_rate = standard::kScrambleRate};
}

vae::Schema paper_schema(const Vocabulary& vocabulary) {
  vae::Schema schema{.labels = {vocabulary.entities.size(), vocabulary.games.size()},
                     .number_weights = {},
                     .learned = kLatentSize,
                     .hidden = paper::kHidden,
                     .rectified_latent = true,
                     .kl_weight = paper::kKlWeight};
  if (std::ranges::max(schema.labels) > paper::kPlacesPerField) {
    throw InputError(fmt::format(
        "the paper's presets have room for {} entity labels and as many games, not {} and {}",
        paper::kPlacesPerField, vocabulary.entities.size(), vocabulary.games.size()));
  }
  std::size_t places = paper::kNumericIdPlaces;
  if (vocabulary.preset == Preset::kPaper) {
    for (const auto& values : vocabulary.values) schema.labels.push_back(values.size());
    places = schema.labels.size() * paper::kPlacesPerField;
  } else {
    // The error is counted in pixels.
    for (const float unit : vocabulary.unit) schema.number_weights.push_back(unit * unit);
  }
  schema.idle_places = places - std::min(places, schema.places());
  return schema;
}

// With `balance`, a class gets a share of the draws that grows as the square root of its size, up
// to the mean size. Otherwise a ship with ten states is lost among thousands of shots.
std::vector<std::uint32_t> pass_over(const std::vector<ClassRows>& classes, bool balance) {
  double mean_size = 0;
  for (const ClassRows& group : classes) mean_size += static_cast<double>(group.rows.size());
  mean_size /= static_cast<double>(classes.size());
  std::vector<std::uint32_t> order;
  for (const ClassRows& group : classes) {
    const double rarity = balance ? mean_size / static_cast<double>(group.rows.size()) : 1;
    for (long copy = std::max(1L, std::lround(std::sqrt(rarity))); copy > 0; --copy) {
      order.insert(order.end(), group.rows.begin(), group.rows.end());
    }
  }
  return order;
}

}  // namespace

vae::Schema schema_for(const Vocabulary& vocabulary) {
  return vocabulary.preset == Preset::kDefault ? default_schema(vocabulary)
                                               : paper_schema(vocabulary);
}

vae::Network untrained_network(const Vocabulary& vocabulary, std::uint64_t seed) {
  vae::Network network(schema_for(vocabulary));
  if (vocabulary.preset != Preset::kDefault) {
    vae::start_at_random(network, seed);
    return network;
  }
  Matrix profiles = vocabulary.class_behaviour;
  for (std::size_t i = 0; i < profiles.values.size(); ++i) {
    const std::size_t number = kStateSize + i % profiles.columns;
    profiles.values[i] = (profiles.values[i] - vocabulary.centre[number]) / vocabulary.unit[number];
  }
  vae::start_from_profiles(network, profiles, standard::kBehaviourGain, seed);
  return network;
}

vae::TrainingPlan plan_for(const std::vector<ClassRows>& classes, const TrainOptions& options) {
  const bool is_default = options.preset == Preset::kDefault;
  vae::TrainingPlan plan{
      .order = pass_over(classes, is_default),
      .batch_size = is_default ? standard::kBatch : paper::kBatch,
      .learning_rate = is_default ? standard::kLearningRate : paper::kLearningRate,
      .seed = options.seed};
  const auto steps_of = [&](std::size_t epochs) {
    return (epochs * plan.order.size() + plan.batch_size - 1) / plan.batch_size;
  };
  if (options.epochs > 0) {
    plan.most_steps = steps_of(options.epochs);
  } else if (is_default) {
    plan.most_steps = standard::kMostSteps;
    plan.round_steps = standard::kRoundSteps;
    plan.anneal = true;
  } else {
    plan.most_steps = std::clamp(steps_of(paper::kEpochs), paper::kFewestSteps,
                                 std::max(paper::kMostSteps, steps_of(paper::kFewestEpochs)));
  }
  if (is_default && classes.size() > 2 * standard::kCohortClasses) {
    plan.cohort_labels = standard::kCohortClasses;
    // Cohorts differ in their losses, so a round gives each one a turn.
    plan.round_steps =
        std::max(plan.round_steps, classes.size() / plan.cohort_labels * plan.cohort_steps);
  }
  constexpr std::size_t kMostCurvePoints = 200;
  plan.round_steps = std::max(plan.round_steps, plan.most_steps / kMostCurvePoints);
  return plan;
}

}  // namespace embedding

std::string_view preset_name(Preset preset) {
  return embedding::kPresetNames.at(static_cast<std::size_t>(preset));
}

std::vector<std::string> preset_names() {
  return {embedding::kPresetNames.begin(), embedding::kPresetNames.end()};
}

Preset parse_preset(std::string_view name) {
  const std::vector<std::string> names = preset_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError("no preset is named " + io::quote(name) + io::suggestion(name, names));
  }
  return static_cast<Preset>(found - names.begin());
}

}  // namespace ludovec
