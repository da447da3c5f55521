// New entities: fitting the prior to each class, and drawing from it.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "embedding/model_data.h"
#include "io/text.h"
#include "ludovec/limits.h"

namespace ludovec {
namespace embedding {
namespace {

constexpr std::size_t kComponentBudget = 12'000;  // 2.4 MB of the model file.

// One cluster for each size and velocity that the class has, the largest first. Each then varies
// only in position, so a draw never pairs one state's size with a speed between two others.
std::vector<vae::Cluster> cluster_by_motion(const EntityTable& table,
                                            std::vector<std::uint32_t>& rows) {
  const auto motion = [&](std::uint32_t row) {
    const EntityState& state = table.rows[row].state;
    return std::array{state.size_x, state.size_y, state.velocity_x, state.velocity_y};
  };
  std::ranges::stable_sort(rows, {}, motion);
  std::vector<vae::Cluster> clusters;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::ranges::upper_bound(first, rows.end(), motion(*first), {}, motion);
    clusters.push_back({{first, last}, static_cast<float>(last - first)});
    first = last;
  }
  std::ranges::stable_sort(clusters, std::greater{}, &vae::Cluster::weight);
  return clusters;
}

// The most clusters that each class may keep within the budget; at least one.
std::size_t cluster_quota(const std::vector<std::vector<vae::Cluster>>& by_class) {
  const auto fits = [&](std::size_t quota) {
    std::size_t total = 0;
    for (const auto& clusters : by_class) total += std::min(clusters.size(), quota);
    return total <= kComponentBudget;
  };
  std::size_t quota = 1;
  for (std::size_t step = std::bit_floor(kComponentBudget); step > 0; step /= 2) {
    if (fits(quota + step)) quota += step;
  }
  return quota;
}

std::vector<std::size_t> components_for(const Model& model, const SampleOptions& options) {
  const std::vector<ClassName>& names = model.classes().names;
  if (!options.game.empty() && std::ranges::count(model.games(), options.game) == 0) {
    throw InputError("the model has no game " + io::quote(options.game) +
                     io::suggestion(options.game, model.games()));
  }
  const auto in_game = [&](const ClassName& name) {
    return options.game.empty() || name.game == options.game;
  };
  std::vector<ClassName> wanted;
  std::ranges::copy_if(names, std::back_inserter(wanted), in_game);
  const ClassName* like =
      options.like.empty() ? nullptr : &wanted[find_class(wanted, options.like)];

  std::vector<std::size_t> components;
  std::size_t first = 0;
  for (std::size_t c = 0; c < names.size(); ++c) {
    const std::size_t last = first + model.data().prior.counts[c];
    if (like != nullptr ? names[c] == *like : in_game(names[c])) {
      for (std::size_t i = first; i < last; ++i) components.push_back(i);
    }
    first = last;
  }
  if (components.empty()) throw InputError("the model has no class of " + io::quote(options.game));
  return components;
}

}  // namespace

ClassPrior fit_class_prior(const EntityTable& table, const std::vector<ClassRows>& classes,
                           const Matrix& latents) {
  std::vector<std::vector<std::uint32_t>> rows(classes.size());
  std::vector<std::vector<vae::Cluster>> by_class(classes.size());
  for (std::size_t c = 0; c < classes.size(); ++c) {
    rows[c].assign(classes[c].rows.begin(), classes[c].rows.end());
    by_class[c] = cluster_by_motion(table, rows[c]);
  }
  const std::size_t quota = cluster_quota(by_class);
  ClassPrior prior;
  std::vector<vae::Cluster> kept;
  for (std::size_t c = 0; c < classes.size(); ++c) {
    std::vector<vae::Cluster>& clusters = by_class[c];
    clusters.resize(std::min(clusters.size(), quota));
    // The class keeps its share of the draws, whatever clusters it loses.
    float weight = 0;
    for (const vae::Cluster& cluster : clusters) weight += cluster.weight;
    for (vae::Cluster& cluster : clusters) {
      cluster.weight *= static_cast<float>(rows[c].size()) / weight;
    }
    kept.insert(kept.end(), clusters.begin(), clusters.end());
    prior.counts.push_back(clusters.size());
  }
  prior.mixture = vae::fit_prior(latents, kept);
  return prior;
}

}  // namespace embedding

EntityTable sample(const Model& model, const SampleOptions& options) {
  if (options.count > limits::kNewEntities) {
    throw InputError(fmt::format("{} samples are more than the limit of {}", options.count,
                                 limits::kNewEntities));
  }
  const std::vector<std::size_t> components = embedding::components_for(model, options);
  return decode(model,
                vae::draw(model.data().prior.mixture, components, options.count, options.seed));
}

}  // namespace ludovec
