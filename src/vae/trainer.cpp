#include "vae/trainer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "random/random.h"
#include "vae/batch.h"
#include "vae/cohorts.h"
#include "vae/pacer.h"
#include "vae/team.h"

namespace ludovec::vae {
namespace {

constexpr float kAdamEpsilon = 1e-7F;  // As in Keras.
constexpr std::size_t kNoisePool = 8192;
constexpr std::size_t kFewestChunkRows = 16;  // With fewer, fetching the weights is the main cost.
constexpr std::size_t kMostChunks = 8;
constexpr std::size_t kProgressSteps = 50;

// Decides, from each round's loss, when to lower the learning rate and when to stop.
class Annealer {
 public:
  void note(float loss) {
    stalled_ = loss < best_ * (1 - kLeastGain) ? 0 : stalled_ + 1;
    if (stalled_ == 0) best_ = loss;
    if (stalled_ < kPatience) return;
    stalled_ = 0;
    ++cuts_;
  }
  [[nodiscard]] float rate_factor() const { return std::pow(kCut, static_cast<float>(cuts_)); }
  [[nodiscard]] bool done() const { return cuts_ == kCuts; }

 private:
  static constexpr float kLeastGain = 0.01F;
  static constexpr int kPatience = 2;
  static constexpr float kCut = 0.25F;
  static constexpr int kCuts = 3;

  float best_ = std::numeric_limits<float>::infinity();
  int stalled_ = 0;
  int cuts_ = 0;
};

// A step has two phases. First each thread takes some of the batch's rows through the whole
// network. Then each takes some slices of the weights, and applies a slice's gradient while it is
// still in the cache. No sum is ever split between threads.
class Trainer {
 public:
  Trainer(Network& network, const Rows& rows, TrainingPlan& plan)
      : network_(network),
        rows_(rows),
        plan_(plan),
        random_(plan.seed),
        batch_(network, plan.batch_size),
        slices_(weight_slices(network)),
        losses_(std::min(plan.batch_size / kFewestChunkRows, kMostChunks)),
        picked_(plan.batch_size),
        noise_(kNoisePool + network.schema.learned),
        team_(losses_.size()) {
    for (float& value : noise_) value = random_.normal();
    for (const WeightSlice& slice : slices_) {
      const Grid zeros(slice.count, weights_of(slice).columns);
      moments_.push_back({zeros, zeros});
    }
  }

  Loss step(float learning_rate) {
    ++steps_;
    pacer_.tick();
    for (std::uint32_t& row : picked_) row = next_row();
    run(losses_.size(), [this](std::size_t chunk) { propagate(chunk); });
    const auto warmed = [this](double decay) { return 1 - std::pow(decay, steps_); };
    rate_ = static_cast<float>(learning_rate * std::sqrt(warmed(kAdamSquareDecay)) /
                               warmed(kAdamMeanDecay));
    run(slices_.size(), [this](std::size_t slice) { update(slice); });
    Loss loss;
    for (const Loss& part : losses_) loss += part;
    return loss;
  }

  /// For when other labels have taken the network's places. Adam keeps its sense of scale.
  void start_on(std::vector<std::uint32_t> order) {
    plan_.order = std::move(order);
    position_ = 0;
    for (std::size_t i = 0; i < slices_.size(); ++i) {
      moments_[i].mean = Grid::like(moments_[i].mean);
      batch_.refresh(slices_[i]);
    }
  }

 private:
  struct Moments {
    Grid mean;
    Grid square;
  };

  void run(std::size_t count, const Team::Task& task) {
    if (pacer_.together()) return team_.run(count, task);
    for (std::size_t i = 0; i < count; ++i) task(i);
  }

  View weights_of(const WeightSlice& slice) {
    return (network_.layers[slice.layer].*slice.part).view().slice(slice.first, slice.count);
  }

  // Shuffles as it goes, so that a table need not be passed over in full.
  std::uint32_t next_row() {
    std::vector<std::uint32_t>& order = plan_.order;
    if (position_ == order.size()) position_ = 0;
    std::swap(order[position_], order[position_ + random_.below(order.size() - position_)]);
    return order[position_++];
  }

  void propagate(std::size_t chunk) {
    const std::size_t first = plan_.batch_size * chunk / losses_.size();
    const std::size_t last = plan_.batch_size * (chunk + 1) / losses_.size();
    for (std::size_t slot = first; slot < last; ++slot) {
      Random random(plan_.seed, steps_ * plan_.batch_size + slot);
      const float* noise = &noise_[random.below(kNoisePool)];
      const bool hide = random.uniform() < network_.schema.label_dropout;
      batch_.load(slot, rows_, picked_[slot], noise, hide);
      if (!hide && random.uniform() < network_.schema.scramble_rate) batch_.scramble(slot, random);
    }
    losses_[chunk] = batch_.propagate(first, last - first);
  }

  void update(std::size_t index) {
    const WeightSlice& slice = slices_[index];
    const View weights = weights_of(slice);
    thread_local Grid gradient;
    if (gradient.columns() < weights.columns) gradient = Grid(kSliceRows, weights.columns);
    batch_.gradient(slice, gradient.view());
    // The gradient is a sum, not a mean. To Adam, that only changes the scale of epsilon.
    adam({.weights = weights,
          .mean = moments_[index].mean.view(),
          .square = moments_[index].square.view(),
          .gradient = gradient.view(),
          .rate = rate_,
          .epsilon = kAdamEpsilon * static_cast<float>(plan_.batch_size)});
    batch_.refresh(slice);
  }

  Network& network_;
  const Rows& rows_;
  TrainingPlan& plan_;
  Random random_;
  Batch batch_;
  std::vector<WeightSlice> slices_;
  std::vector<Moments> moments_;
  std::vector<Loss> losses_;
  std::vector<std::uint32_t> picked_;
  std::vector<float> noise_;  // Each draw is a random stretch of these normal numbers.
  std::size_t position_ = 0;
  std::size_t steps_ = 0;
  float rate_ = 0;
  Pacer pacer_;
  Team team_;
};

}  // namespace

std::vector<Round> fit(Network& network, const Rows& rows, TrainingPlan plan,
                       const Progress& progress) {
  std::optional<Cohorts> cohorts;
  if (plan.cohort_labels > 0)
    cohorts.emplace(network, rows, plan.order, plan.cohort_labels, plan.seed);
  Trainer trainer(cohorts ? cohorts->part() : network, cohorts ? *cohorts : rows, plan);
  Annealer annealer;
  std::vector<Round> rounds;
  const auto total = static_cast<std::int64_t>(plan.anneal ? 0 : plan.most_steps);
  for (std::size_t done = 0; done < plan.most_steps && !annealer.done();) {
    const std::size_t steps = std::min(plan.round_steps, plan.most_steps - done);
    const float rate = plan.learning_rate * annealer.rate_factor();
    Loss sum;
    for (std::size_t i = 0; i < steps; ++i, ++done) {
      if (i % kProgressSteps == 0) {
        report_progress(progress, "training", static_cast<std::int64_t>(done), total);
      }
      if (cohorts && done % plan.cohort_steps == 0) {
        if (done > 0) cohorts->dismiss();
        trainer.start_on(cohorts->admit());
      }
      sum += trainer.step(rate);
    }
    const auto seen = static_cast<double>(steps * plan.batch_size);
    const double loss = (sum.reconstruction + network.schema.kl_weight * sum.kl) / seen;
    if (!std::isfinite(loss)) throw InputError("training diverged: the loss is no longer finite");
    rounds.push_back({static_cast<std::int64_t>(done * plan.batch_size), static_cast<float>(loss),
                      static_cast<float>(sum.kl / seen)});
    if (plan.anneal) annealer.note(rounds.back().loss);
  }
  if (cohorts) cohorts->dismiss();
  return rounds;
}

}  // namespace ludovec::vae
