#include <gtest/gtest.h>

#include <set>

#include "remix/toy_games.h"

namespace ludovec::testing {
namespace {

Proposals propose_for(const Game& host, const ProposalOptions& options,
                      const Progress& progress = {}) {
  return propose_remixes(toy_model(), host, std::vector{garden()}, options, progress);
}

TEST(Propose, OffersDistinctSwapsAndBlendsThatPassed) {
  const Proposals proposals = propose_for(gallery(), {.count = 4});
  std::set<std::pair<std::string, std::string>> pairs;
  std::set<bool> kinds;
  for (const Remix& made : proposals.remixes) {
    EXPECT_TRUE(playtest(made.game).passed()) << made.title;
    pairs.emplace(made.replaced, made.brought.entity);
    kinds.insert(made.weight.has_value());
  }
  EXPECT_EQ(pairs.size(), 4U);
  EXPECT_EQ(kinds.size(), 2U);
}

TEST(Propose, TheSameSeedGivesTheSameGame) {
  const auto first = [] { return propose_for(gallery(), {1, 7}).remixes.at(0).game; };
  EXPECT_EQ(first(), first());
}

TEST(Propose, KeepsFailuresApart) {
  Game host = gallery();
  const int cannon = class_index(host, "cannon");
  std::erase_if(host.rules, [&](const Rule& rule) { return rule.cls == cannon; });
  const Proposals proposals = propose_for(host, {.count = 2});
  ASSERT_EQ(proposals.remixes.size(), 1U) << "only a new player can mend this game";
  EXPECT_EQ(proposals.remixes.front().replaced, "cannon");
  EXPECT_FALSE(proposals.rejected.empty());
}

TEST(Propose, OffersNoPlayerThatOnlyGoesAcrossTheOldOnesWay) {
  Game donor = garden();
  for (Rule& rule : donor.rules) {
    if (donor.profiles[rule.cls].player) rule.aspect = Aspect::kMoveY;
  }
  const Proposals all = propose_remixes(toy_model(), gallery(), std::vector{donor}, {.count = 20});
  ASSERT_FALSE(all.remixes.empty());
  for (const auto* remixes : {&all.remixes, &all.rejected}) {
    for (const Remix& made : *remixes) EXPECT_NE(made.replaced, "cannon");
  }
}

TEST(Propose, CanBeCancelledAndRefusesSillyCounts) {
  EXPECT_THROW(propose_for(gallery(), {}, [](const ProgressEvent&) { return false; }), Cancelled);
  EXPECT_THROW(propose_for(gallery(), {.count = 0}), InputError);
  EXPECT_THROW(propose_for(gallery(), {.count = kMostProposals + 1}), InputError);
}

}  // namespace
}  // namespace ludovec::testing
