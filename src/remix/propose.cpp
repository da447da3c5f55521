// Remixes that the library thinks of by itself.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>

#include "ludovec/remix.h"
#include "remix/company.h"
#include "remix/traits.h"
#include "rules/geometry.h"

namespace ludovec {
namespace remixing {
namespace {

// The cost of an idea is in units of the mean distance between the host's classes and the donors'.
constexpr double kWhim = 0.3;         // the most that chance adds
constexpr double kRepeatCost = 0.25;  // for each earlier idea with the same slot, or the same guest
constexpr double kObscurityCost = 0.6;
constexpr double kStillnessCost = 0.3;  // Scenery for scenery changes little.
constexpr double kEmptyingCost = 0.08;  // for each halving of the slot's numbers
constexpr int kTriesPerRemix = 4;
constexpr int kSpareTries = 8;
// Every third idea is a blend.
constexpr int kBlendEvery = 3;
constexpr std::array kBlendWeights = {0.4, 0.5, 0.6, 0.7};
// A class is well known once its rules fired this often.
constexpr double kWellKnown = 300;

struct Idea {
  int slot;
  const Cast* donor;
  int guest;
  bool is_still;
  double cost;
};

// From 0 for a class that shapes its game, to 1 for a speck that was seen twice.
std::vector<double> obscurities(const Game& game) {
  std::vector<double> evidence(game.classes.size());
  for (const Rule& rule : game.rules) {
    // That a rule had the chance to spawn it says little about a class.
    if (rule.aspect != Aspect::kSpawn) evidence[rule.cls] += static_cast<double>(rule.support);
    if (const int touched = touched_class(rule); touched != kNoClass) {
      evidence[touched] += static_cast<double>(rule.support);
    }
  }
  for (std::size_t cls = 0; cls < evidence.size(); ++cls) {
    const double known = std::min(1.0, std::log1p(evidence[cls]) / std::log1p(kWellKnown));
    // Only a class that is usually there has a longest absence.
    const bool usual = game.profiles[cls].bounds.longest_absence > 0;
    evidence[cls] = 1 - (known + (usual ? 1 : 0)) / 2;
  }
  return evidence;
}

// Players are swapped for players only: anything else leaves the game with none, or with two. And
// a paddle that goes up and down is of no use along a floor.
bool fits(const Cast& host, int slot, const Cast& donor, int guest) {
  if (host.profile(slot).player != donor.profile(guest).player) return false;
  if (!host.profile(slot).player) return true;
  return std::ranges::any_of(rules::kAxes, [&](Axis axis) {
    return is_steered(*donor.game, guest, axis) &&
           (is_steered(*host.game, slot, axis) ||
            !is_steered(*host.game, slot, rules::across(axis)));
  });
}

std::vector<Idea> gather_ideas(const Company& company, std::mt19937_64& dice) {
  const Cast& host = company.host;
  std::vector<Idea> ideas;
  double total = 0;
  for (const Cast& donor : company.donors) {
    for (const int guest : donor.classes) {
      const bool is_still = !moves(*donor.game, guest);
      for (const int slot : host.classes) {
        if (!fits(host, slot, donor, guest)) continue;
        ideas.push_back({slot, &donor, guest, is_still,
                         std::sqrt(squared_distance(host.points[slot], donor.points[guest]))});
        total += ideas.back().cost;
      }
    }
  }
  std::map<const Cast*, std::vector<double>> obscure = {{&host, obscurities(*host.game)}};
  for (const Cast& donor : company.donors) obscure[&donor] = obscurities(*donor.game);
  for (Idea& idea : ideas) {
    if (total > 0) idea.cost *= static_cast<double>(ideas.size()) / total;
    idea.cost += kObscurityCost * (obscure[&host][idea.slot] + obscure[idea.donor][idea.guest]);
    const double thinning = std::max(1, host.profile(idea.slot).bounds.most) /
                            std::max(1.0, 1.0 * idea.donor->profile(idea.guest).bounds.most);
    idea.cost += kEmptyingCost * std::max(0.0, std::log2(thinning));
    if (idea.is_still) idea.cost += kStillnessCost;
    idea.cost += kWhim * std::ldexp(static_cast<double>(dice()), -64);
  }
  return ideas;
}

Idea take_cheapest(std::vector<Idea>& ideas) {
  const auto cheapest = std::ranges::min_element(ideas, {}, &Idea::cost);
  const Idea taken = *cheapest;
  ideas.erase(cheapest);
  for (Idea& idea : ideas) {
    if (idea.slot == taken.slot) idea.cost += kRepeatCost;
    if (idea.donor == taken.donor && idea.guest == taken.guest) idea.cost += kRepeatCost;
  }
  return taken;
}

}  // namespace
}  // namespace remixing

Proposals propose_remixes(const Model& model, const Game& host, std::span<const Game> donors,
                          const ProposalOptions& options, const Progress& progress) {
  using namespace remixing;
  if (options.count < 1 || options.count > kMostProposals) {
    throw InputError(
        fmt::format("the number of remixes must lie between 1 and {}", kMostProposals));
  }
  const Company company(model, host, donors);
  std::mt19937_64 dice(options.seed);
  std::vector<Idea> ideas = gather_ideas(company, dice);
  Proposals proposals;
  const int tries =
      options.tries > 0 ? options.tries : kTriesPerRemix * options.count + kSpareTries;
  for (int tried = 1;
       tried <= tries && !ideas.empty() && std::ssize(proposals.remixes) < options.count; ++tried) {
    report_progress(progress, "remixing", std::ssize(proposals.remixes), options.count);
    const Idea idea = take_cheapest(ideas);
    std::optional<double> weight;
    if (tried % kBlendEvery == 0) weight = kBlendWeights[dice() % kBlendWeights.size()];
    Remix made =
        make_remix(model, {company.host, idea.slot, *idea.donor, idea.guest}, weight, options.seed);
    (made.playtest.passed() ? proposals.remixes : proposals.rejected).push_back(std::move(made));
  }
  return proposals;
}

}  // namespace ludovec
