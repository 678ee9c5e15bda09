// Rectangles of buffers and of shared virtual memory.
#include <algorithm>

#include "memory_support.hpp"

namespace oclpp::test::buffer_rect_test {

template <class Kind>
using Rectangles = LinearTest<Kind>;
TYPED_TEST_SUITE(Rectangles, LinearKinds, );

constexpr std::size_t array_len = std::size_t{7} * 6 * 5;

/// A rectangle of one to three dimensions between two arrays of at most `array_len` elements.
Rect random_rect(Random& random) {
    const Dims largest = std::array{Dims(40), Dims(14, 15), Dims(7, 6, 5)}.at(random.between(0, 2));
    const Dims region = random.region_in(random.region_in(largest));
    const auto side = [&] {
        Dims shape = region;
        for (std::size_t d = 0; d < region.rank(); ++d)
            shape = shape.with(d, random.between(region[d], largest[d]));
        return RectSide{shape, random.origin_in(shape, region)};
    };
    return {region, side(), side()};
}

TYPED_TEST(Rectangles, AtRandomMatchAHostModel) {
    using Odd = std::array<short, 3>;
    Random random;
    auto model = random.values<Odd>(array_len);
    const auto memory = holding<TypeParam>(model);
    for (int round = 0; round < 160; ++round) {
        const Rect rect = random_rect(random);
        auto host = random.values<Odd>(array_len), expected = host;
        switch (round % 4) {
            case 0:
                memory.read(host).rect(rect).enq();
                move_box(model, expected, rect);
                break;
            case 1:
                memory.write(host).rect(rect).enq();
                move_box(host, model, rect);
                break;
            case 2:
                memory.fill(host[0]).rect({.region = rect.region, .dst = rect.dst}).enq();
                move_box(std::vector(array_len, host[0]), model, rect);
                break;
            default: holding<TypeParam>(host).copy(memory).rect(rect).enq(); move_box(host, model, rect);
        }
        ASSERT_TRUE(host == expected) << "round " << round;
        ASSERT_TRUE(memory.to_vector() == model) << "round " << round;
    }
}

TYPED_TEST(Rectangles, CopyWithinOneArrayExactlyWhenTheyShareNoElement) {
    Random random;
    Ints model = counting(array_len);
    const auto memory = holding<TypeParam>(model);
    int copied = 0;
    for (int round = 0; round < 300; ++round) {
        Rect rect = random_rect(random);
        if (round % 2 == 0) rect.dst = {rect.src.shape, random.origin_in(rect.src.shape, rect.region)};
        const auto from = indices_of(rect.src.shape, rect.src.origin, rect.region);
        if (std::ranges::find_first_of(from, indices_of(rect.dst.shape, rect.dst.origin, rect.region)) !=
            from.end()) {
            EXPECT_REFUSED(memory.copy(memory).rect(rect).enq(), CL_MEM_COPY_OVERLAP, "overlaps itself");
            continue;
        }
        ++copied;
        memory.copy(memory).rect(rect).enq();
        move_box(model, model, rect);
        ASSERT_EQ(memory.to_vector(), model) << "round " << round;
    }
    EXPECT_GT(copied, 50);
    EXPECT_LT(copied, 250);
}

TYPED_TEST(Rectangles, DefaultToTheRegionAndToZero) {
    const auto memory = holding<TypeParam>(counting(16));
    EXPECT_EQ(memory.read().rect({.region = {2, 2}, .src = {.shape = {4, 4}, .origin = {1, 2}}}).enq(),
              (Ints{9, 10, 13, 14}));
    EXPECT_EQ(memory.read().rect({.region = {1, 2}, .dst = {.shape = {2, 2}}}).enq(), (Ints{0, 0, 1, 0}));
}

TYPED_TEST(Rectangles, ThatLeaveEitherSideNeverReachTheDriver) {
    const auto memory = holding<TypeParam>(counting(64));
    Ints host(15);
    const auto read = [&](const Rect& rect) { memory.read(host).rect(rect).enq(); };
    const RectSide square{.shape = {8, 8}};
    EXPECT_REFUSED(read({{4, 4}, square}), CL_INVALID_VALUE, "16 elements", "a host range of 15");
    EXPECT_REFUSED(read({{2, 2}, {{8, 9}}}), CL_INVALID_VALUE, "72 elements", "a buffer of 64");
    EXPECT_REFUSED(read({{2, 2}, {{8, 8}, {7, 0}}}), CL_INVALID_VALUE, "{7, 0}", "src shape", "dimension 0");
    EXPECT_REFUSED(read({{2, 2}, square, {{3, 3}, {0, 2}}}), CL_INVALID_VALUE, "dst shape", "dimension 1");
    EXPECT_REFUSED(read({{2, 2}, {{8, 8}, {0, 0, 1}}}), CL_INVALID_VALUE, "dimension 2");
    EXPECT_REFUSED(read({{2, 2}, {{8, 8}, {SIZE_MAX, 0}}}), CL_INVALID_VALUE, "runs past");
    EXPECT_REFUSED(read({{2, 1}, {{SIZE_MAX / 4 + 3, 1}}}), CL_INVALID_VALUE, "a buffer of 64");
    EXPECT_REFUSED(memory.read().rect({2, {}, {SIZE_MAX}}).enq(), CL_INVALID_VALUE, "the largest vector");
    EXPECT_REFUSED(memory.write(host).rect({{4, 4}, {}, square}).enq(), CL_INVALID_VALUE,
                   "a host range of 15");
    EXPECT_REFUSED(memory.fill(0).rect({{9, 1}, {}, square}).enq(), CL_INVALID_VALUE, "dst shape");
    EXPECT_REFUSED(memory.fill(0).rect({{2, 2}, square}).enq(), CL_INVALID_VALUE, "fill has no source");
    EXPECT_REFUSED(read({}), CL_INVALID_VALUE, "needs a region");
    EXPECT_REFUSED(memory.read(host).offset(1).rect({2}).enq(), CL_INVALID_VALUE, "not both");
}

TYPED_TEST(Rectangles, OfSeveralDriverCallsKeepTheirOrderInAnOutOfOrderQueue) {
    SKIP_UNLESS(has(device().info(device_info::queue_properties), QueueProperties::out_of_order),
                "out-of-order queues");
    SKIP_ON_DEFECT("one_host_thread");
    using Odd = std::array<char, 3>;
    const std::size_t side = 400;
    const Queue loose(context(), QueueProperties::out_of_order);
    const auto memory = holding<TypeParam>(std::vector<Odd>(side * side), loose);
    const Event go = Event::user(context());
    Event filled;
    memory.fill(Odd{1, 2, 3}).rect({.region = {side, side}}).ewait(go).enew(filled).enq();
    EXPECT_FALSE(filled.wait_for(std::chrono::milliseconds(20)));
    go.set_complete();
    EXPECT_TRUE(memory.read().ewait(filled).enq() == std::vector(side * side, Odd{1, 2, 3}));
}

}  // namespace oclpp::test::buffer_rect_test
