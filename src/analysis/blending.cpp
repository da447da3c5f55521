#include "ludovec/blending.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/integers.h"
#include "entities/builder.h"
#include "ludovec/limits.h"
#include "random/random.h"

namespace ludovec {
namespace analysis {
namespace {

constexpr double kLargestRadius = 1000;

// Whole weights over a common divisor, so that rounding down is exact.
struct Term {
  const Entity* entity;
  int weight;
};
using Sum = std::vector<Term>;

void require_latent(const Entity& entity) {
  if (entity.latent.size() == kLatentSize) return;
  throw InputError(fmt::format("an entity's latent vector has {} numbers, not {}",
                               entity.latent.size(), kLatentSize));
}

int plain_sum(const Sum& sum, int divisor, auto value_of) {
  double total = 0;
  for (const Term& term : sum) total += static_cast<double>(term.weight) * value_of(*term.entity);
  return static_cast<int>(std::floor(total / divisor));
}

std::string plain_label(const Sum& sum, int divisor, std::string ClassName::*label) {
  const auto number = [&](const Entity& entity) { return label_number(entity.name.*label); };
  if (std::ranges::all_of(sum,
                          [&](const Term& term) { return number(*term.entity).has_value(); })) {
    return std::to_string(plain_sum(sum, divisor, [&](const Entity& e) { return *number(e); }));
  }
  return std::ranges::max_element(sum, {}, &Term::weight)->entity->name.*label;
}

Blend make_sums(const Model& model, const std::vector<Sum>& sums, int divisor) {
  Matrix vectors(sums.size(), kLatentSize);
  entities::TableBuilder plain;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (const auto& [entity, weight] : sums[i]) {
      require_latent(*entity);
      const float share = static_cast<float>(weight) / static_cast<float>(divisor);
      for (std::size_t k = 0; k < kLatentSize; ++k) vectors.row(i)[k] += share * entity->latent[k];
    }
    EntityState state;
    for (const auto& field : kStateFields) {
      state.*field.member =
          plain_sum(sums[i], divisor, [&](const Entity& e) { return e.state.*field.member; });
    }
    plain.add(plain_label(sums[i], divisor, &ClassName::game),
              plain_label(sums[i], divisor, &ClassName::entity), state);
  }
  return {decode(model, vectors), std::move(plain).finish()};
}

}  // namespace
}  // namespace analysis

Blend blend(const Model& model, const Entity& a, const Entity& b, int steps) {
  if (steps < 1 || steps > limits::kNewEntities) {
    throw InputError(fmt::format("a blend has from 1 to {} steps", limits::kNewEntities));
  }
  std::vector<analysis::Sum> sums;
  for (int step = 1; step <= steps; ++step) sums.push_back({{&a, steps + 1 - step}, {&b, step}});
  return analysis::make_sums(model, sums, steps + 1);
}

Blend blend_at(const Model& model, const Entity& a, const Entity& b, double weight) {
  if (std::isnan(weight) || weight < 0 || weight > 1)
    throw InputError("a blend's weight must be from 0 to 1");
  constexpr int kParts = 1'000'000;
  const auto parts = static_cast<int>(std::lround(weight * kParts));
  return analysis::make_sums(model, {{{&a, kParts - parts}, {&b, parts}}}, kParts);
}

Blend analogy(const Model& model, const Entity& a, const Entity& b, const Entity& c) {
  return analysis::make_sums(model, {{{&c, 1}, {&a, 1}, {&b, -1}}}, 1);
}

EntityTable vary(const Model& model, const Entity& entity, const VaryOptions& options) {
  analysis::require_latent(entity);
  if (options.count > limits::kNewEntities) {
    throw InputError(fmt::format("at most {} variations can be made", limits::kNewEntities));
  }
  if (!std::isfinite(options.radius) || options.radius < 0 ||
      options.radius > analysis::kLargestRadius) {
    throw InputError(fmt::format("the radius must be from 0 to {}", analysis::kLargestRadius));
  }
  Random random(options.seed);
  // The paper's noise is normal and within a range: here, two standard deviations.
  Matrix vectors(options.count, kLatentSize);
  for (std::size_t i = 0; i < vectors.values.size(); ++i) {
    double noise = random.normal() / 2;
    while (std::abs(noise) > 1) noise = random.normal() / 2;
    vectors.values[i] = entity.latent[i % kLatentSize] + static_cast<float>(noise * options.radius);
  }
  return decode(model, vectors);
}

}  // namespace ludovec
