// Residency against a model with one entry for each element.
#include "executor/plan/residency.hpp"

#include "executor/dice.hpp"
#include "support/test.hpp"

namespace residency_test {
using namespace oclpp;
using namespace oclpp::internal::exec;

Interval any_part(test::Dice& dice, std::size_t len) {
    const std::size_t begin = dice.between(0, len);
    return {begin, dice.between(begin, len)};
}

TEST(Residency, AgreesWithAModelAndKeepsItsRunsMerged) {
    for (std::size_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        test::Dice dice(seed);
        const std::size_t len = dice.between(0, 40);
        Residency residency(len, on_host);
        std::vector<Places> model(len, on_host);
        for (int step = 0; step < 40; ++step) {
            const Interval changed = any_part(dice, len);
            const Places place = dice.one_in(4) ? on_host : on_device(dice.below(3));
            const bool writes = dice.one_in(2);
            writes ? residency.wrote(changed, place) : residency.copied(changed, place);
            for (std::size_t i = changed.begin; i < changed.end; ++i)
                model[i] = writes ? place : model[i] | place;

            const Interval asked = any_part(dice, len);
            const Places wanted = dice.below(8);
            std::vector<Residency::Run> expected;
            for (std::size_t i = asked.begin; i < asked.end; ++i) {
                if ((model[i] & wanted) != 0) continue;
                if (expected.empty() || expected.back().part.end != i || expected.back().places != model[i])
                    expected.push_back({{i, i}, model[i]});
                ++expected.back().part.end;
            }
            ASSERT_EQ(residency.missing(asked, wanted), expected);
            ASSERT_EQ(residency.has(asked, wanted), expected.empty());
            ASSERT_EQ(residency.has_any(wanted),
                      std::ranges::any_of(model, [&](Places has) { return (has & wanted) != 0; }));
        }
    }
}

}  // namespace residency_test
