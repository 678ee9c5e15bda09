// Which declarations hold, and what they imply.
#include "executor/plan/declaration.hpp"

#include <oclpp/core/error.hpp>

#include "support/test.hpp"

namespace declaration_test {
using namespace oclpp;
using namespace oclpp::internal::exec;

const Range ten_rows{{7, 10}, {}, {}};

Declaration whole(Effect effect, std::size_t index = 0) {
    Declaration declared;
    declared.array = &ten_rows;
    declared.array_len = 70;
    declared.index = index;
    declared.parameter = index == 0 ? "from" : "to";
    declared.effect = effect;
    return declared;
}

Declaration divided(Effect effect, std::size_t index = 0, std::size_t halo = 0) {
    Declaration declared = whole(effect, index);
    declared.is_split = true;
    declared.halo_after = halo;
    return declared;
}

void check_both(const Declaration& first, const Declaration& second) {
    check_aliases("k", first, footprint_of("k", first, ten_rows), second,
                  footprint_of("k", second, ten_rows));
}

TEST(Declaration, EachEffectReadsAndWritesWhatItSays) {
    const Interval steps{2, 4}, none{}, rows{14, 28}, all{0, 70};
    const auto expect = [&](const Declaration& declared, Interval read, Interval written, bool shares) {
        const Footprint footprint = footprint_of("k", declared, ten_rows);
        EXPECT_EQ(footprint.read(steps), read);
        EXPECT_EQ(footprint.written(steps), written);
        EXPECT_EQ(footprint.allows_sharing(), shares);
    };
    expect(whole(Effect::reads), all, none, true);
    expect(whole(Effect::updates), all, all, false);
    expect(whole(Effect::overwrites), none, all, false);
    expect(whole(Effect::reduces), none, all, true);
    expect(divided(Effect::reads, 0, 1), {14, 35}, none, true);
    expect(divided(Effect::updates), rows, rows, true);
    expect(divided(Effect::overwrites), none, rows, true);
}

TEST(Declaration, OnlyAWriteOfEveryElementReplacesTheArray) {
    Declaration declared = divided(Effect::overwrites);
    EXPECT_TRUE(footprint_of("k", declared, ten_rows).replaces_all({0, 10}));
    declared.part_len = 6;
    EXPECT_FALSE(footprint_of("k", declared, ten_rows).replaces_all({0, 10}));
    EXPECT_FALSE(footprint_of("k", whole(Effect::updates), ten_rows).replaces_all({0, 10}));
    EXPECT_FALSE(footprint_of("k", whole(Effect::overwrites), {0, {}, {}}).writes());
}

TEST(Declaration, PartsCountFromIdZeroWhateverTheOffset) {
    EXPECT_EQ(footprint_of("k", divided(Effect::updates), {{7, 8}, {}, {0, 2}}).written({2, 10}),
              (Interval{14, 70}));
    // Ten steps divide it and thirteen do not, so which element a step touches is anybody's guess.
    const Footprint unclear = footprint_of("k", divided(Effect::overwrites), {10, {}, 3});
    EXPECT_FALSE(unclear.allows_sharing());
    EXPECT_EQ(unclear.read({3, 13}), (Interval{0, 70}));
}

TEST(Declaration, TheInteriorOfAGridIsNotTakenForAllOfItsRows) {
    // Of ten rows of 7, or of five of 14 by the look of the steps alone.
    const Footprint interior = footprint_of("k", divided(Effect::overwrites), {{5, 4}, {}, {1, 1}});
    EXPECT_FALSE(interior.allows_sharing());
    EXPECT_EQ(interior.read({1, 5}), (Interval{0, 70}));
    EXPECT_EQ(footprint_of("k", divided(Effect::updates), {60, {}, 10}).written({10, 70}),
              (Interval{10, 70}));
}

TEST(Declaration, WhatCannotHoldIsRefused) {
    EXPECT_ERROR(footprint_of("k", divided(Effect::reads), (Range{9, {}, {}})), CL_INVALID_VALUE,
                 "kernel 'k': argument 0 'from'", "9 steps", "70 elements", "part_len");
    EXPECT_ERROR(footprint_of("k", divided(Effect::updates, 1, 1), ten_rows), CL_INVALID_VALUE,
                 "1 'to' has a halo");
    Declaration no_parts = divided(Effect::reads);
    no_parts.part_len = 0;
    EXPECT_ERROR(footprint_of("k", no_parts, ten_rows), CL_INVALID_VALUE, "part_len() of 0");
    Declaration no_elements = divided(Effect::updates);
    no_elements.array_len = 0;
    EXPECT_ERROR(footprint_of("k", no_elements, ten_rows), CL_INVALID_VALUE, "10 steps, but has no elements");
}

TEST(Declaration, AnArrayGivenTwiceMustNotConflictWithItself) {
    check_both(whole(Effect::reads), divided(Effect::reads, 1, 2));
    check_both(divided(Effect::reads), divided(Effect::updates, 1));
    check_both(whole(Effect::reads), whole(Effect::overwrites, 1));
    EXPECT_ERROR(check_both(divided(Effect::reads, 0, 1), divided(Effect::updates, 1)), CL_INVALID_VALUE,
                 "0 'from' and argument 1 'to' are the same array");
    EXPECT_ERROR(check_both(whole(Effect::reads), divided(Effect::overwrites, 1)), CL_INVALID_VALUE,
                 "not split alike");
    EXPECT_ERROR(check_both(whole(Effect::reads), whole(Effect::reduces, 1)), CL_INVALID_VALUE, "is reduced");
}

}  // namespace declaration_test
