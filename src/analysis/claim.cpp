#include "analysis/claim.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/nearest.h"
#include "entities/builder.h"
#include "random/random.h"

namespace ludovec::analysis {
namespace {

constexpr std::size_t kMostAnchors = 500;
constexpr int kTriplesPerAnchor = 8;

// Distance over the six fields, each in units of its spread in the training rows.
class Likeness {
 public:
  explicit Likeness(const EntityTable& train) {
    const auto count = static_cast<double>(train.rows.size());
    for (std::size_t f = 0; f < weights_.size(); ++f) {
      double mean = 0;
      double mean_square = 0;
      for (const EntityRow& row : train.rows) {
        const double value = row.state.*kStateFields[f].member;
        mean += value / count;
        mean_square += value * value / count;
      }
      constexpr double kLeastVariance = 0.01;
      weights_[f] = 1 / std::max(mean_square - mean * mean, kLeastVariance);
    }
  }

  double operator()(const EntityState& a, const EntityState& b) const {
    double sum = 0;
    for (std::size_t f = 0; f < weights_.size(); ++f) {
      const auto member = kStateFields[f].member;
      const double difference = a.*member - b.*member;
      sum += weights_[f] * difference * difference;
    }
    return sum;
  }

 private:
  std::array<double, kStateFields.size()> weights_{};
};

int index_of_label(const std::vector<std::string>& labels, const std::string& label) {
  return static_cast<int>(std::ranges::find(labels, label) - labels.begin());
}

}  // namespace

EntityTable likeness_triples(const EntityTable& train, const EntityTable& test,
                             std::uint64_t seed) {
  const Likeness unlikeness(train);
  Random random(seed);
  entities::TableBuilder triples(train.behaviour_names);
  std::vector<double> distances(train.rows.size());
  for (std::size_t anchor = 0; anchor < std::min(test.rows.size(), kMostAnchors); ++anchor) {
    const int game = index_of_label(train.games, test.games[test.rows[anchor].game]);
    const int entity = index_of_label(train.entities, test.entities[test.rows[anchor].entity]);
    std::size_t alike = 0;
    double least = std::numeric_limits<double>::infinity();
    std::vector<std::size_t> unlike;
    for (std::size_t i = 0; i < train.rows.size(); ++i) {
      distances[i] = unlikeness(test.rows[anchor].state, train.rows[i].state);
      if (train.rows[i].game == game && train.rows[i].entity != entity) unlike.push_back(i);
      if (train.rows[i].game == game || distances[i] >= least) continue;
      least = distances[i];
      alike = i;
    }
    std::erase_if(unlike, [&](std::size_t i) { return distances[i] <= least; });
    for (int draw = 0; draw < kTriplesPerAnchor && !unlike.empty(); ++draw) {
      triples.add(test, anchor);
      triples.add(train, alike);
      triples.add(train, unlike[random.below(unlike.size())]);
    }
  }
  return std::move(triples).finish();
}

std::optional<double> alike_nearer(const Model& model, const EntityTable& triples) {
  if (triples.rows.empty()) return std::nullopt;
  const Matrix vectors = embed(model, triples);
  double held = 0;
  for (std::size_t i = 0; i < vectors.rows; i += 3) {
    const auto from_anchor = [&](std::size_t other) {
      return distance_between(vectors.row(i), vectors.row(other));
    };
    held += from_anchor(i + 1) < from_anchor(i + 2) ? 1 : 0;
  }
  return 3 * held / static_cast<double>(vectors.rows);
}

}  // namespace ludovec::analysis
