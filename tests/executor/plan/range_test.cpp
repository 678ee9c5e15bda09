// Cutting ranges into shares, and arrays into parts.
#include "executor/plan/range.hpp"

#include <numeric>

#include "executor/dice.hpp"
#include "support/test.hpp"

namespace range_test {
using namespace oclpp;
using namespace oclpp::internal::exec;

TEST(Cut, FollowsTheWeights) {
    EXPECT_EQ(cut({0, 1000}, 1, std::vector{1.0, 3.0}), (Shares{{0, {0, 250}}, {1, {250, 1000}}}));
    EXPECT_EQ(cut({8, 72}, 16, std::vector{1.0, 0.0, 1.0}), (Shares{{0, {8, 40}}, {2, {40, 72}}}));
    EXPECT_EQ(cut({0, 3}, 1, std::vector{1e308, 1e308, 1e308}).size(), 3U);
}

TEST(Cut, CoversTheStepsOnceAndKeepsWorkGroupsWhole) {
    for (std::size_t seed = 0; seed < 3000; ++seed) {
        SCOPED_TRACE(seed);
        test::Dice dice(seed);
        const std::size_t granule = dice.between(1, 9), first = dice.below(50);
        const Interval steps{first, first + dice.between(1, 200)};
        std::vector<double> weights(dice.between(1, 5));
        for (double& weight : weights) weight = static_cast<double>(dice.below(5)) / 3;
        weights[dice.below(weights.size())] += 0.1;
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);

        std::size_t next = steps.begin;
        for (const auto& [device, share] : cut(steps, granule, weights)) {
            ASSERT_EQ(share.begin, next);
            ASSERT_FALSE(share.empty());
            ASSERT_EQ((share.begin - first) % granule, 0U);
            ASSERT_GT(weights[device], 0);
            ASSERT_NEAR(double(share.len()), double(steps.len()) * weights[device] / total,
                        2.0 * double(granule));
            next = share.end;
        }
        ASSERT_EQ(next, steps.end);
    }
}

TEST(Range, AShareChangesOnlyTheLastDimension) {
    const Range line = Range{100, 10, {}}.restricted_to({20, 50});
    EXPECT_EQ(line.global, Dims(30));
    EXPECT_EQ(line.offset, Dims(20));

    const Range plane = Range{{8, 6}, {}, {}}.restricted_to({2, 6});
    EXPECT_EQ(plane.global, Dims(8, 4));
    EXPECT_EQ(plane.offset, Dims(0, 2));

    const Range box{{8, 6, 12}, {2, 3, 4}, {1, 2, 3}};
    EXPECT_EQ(box.steps(), (Interval{3, 15}));
    EXPECT_EQ(box.items_per_step(), 48U);
    EXPECT_EQ(box.group_steps(), 4U);
    EXPECT_EQ(box.restricted_to({7, 11}).global, Dims(8, 6, 4));
    EXPECT_EQ(box.restricted_to({7, 11}).local, box.local);
    EXPECT_EQ(box.restricted_to({7, 11}).offset, Dims(1, 2, 7));
}

TEST(Range, IsRegularOnlyIfWorkGroupsTileIt) {
    EXPECT_TRUE((Range{{8, 6}, {4, 3}, {}}.is_regular()));
    EXPECT_FALSE((Range{{8, 6}, {3, 3}, {}}.is_regular()));
    EXPECT_FALSE((Range{{8, 6}, 4, {}}.is_regular()));
    EXPECT_FALSE((Range{8, 0, {}}.is_regular()));
    EXPECT_FALSE((Range{8, {}, {1, 1}}.is_regular()));
}

TEST(Parts, ReachExactlyTheElementsOfTheirStepsAndNeighbours) {
    for (std::size_t seed = 0; seed < 1000; ++seed) {
        SCOPED_TRACE(seed);
        test::Dice dice(seed);
        const Parts parts{dice.between(1, 5), dice.below(3), dice.below(3)};
        const std::size_t len = dice.below(40), begin = dice.below(12);
        const Interval steps{begin, begin + dice.between(1, 6)};
        for (std::size_t element = 0; element < len + 3; ++element) {
            const std::size_t owner = element / parts.len;
            const Interval one{element, element + 1};
            ASSERT_EQ(parts.owned(steps, len).contains(one),
                      element < len && steps.contains({owner, owner + 1}));
            ASSERT_EQ(parts.reached(steps, len).contains(one), element < len &&
                                                                   owner + parts.before >= steps.begin &&
                                                                   owner < steps.end + parts.after);
        }
    }
}

TEST(Parts, HugeSizesAreClippedAndDoNotWrap) {
    EXPECT_EQ((Parts{SIZE_MAX / 2, 0, 0}.owned({4, 8}, 100)), (Interval{100, 100}));
    EXPECT_EQ((Parts{10, SIZE_MAX, SIZE_MAX}.reached({4, 8}, 100)), (Interval{0, 100}));
}

}  // namespace range_test
