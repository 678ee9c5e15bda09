// Maps of buffers and of shared virtual memory, and their guard.
#include <algorithm>
#include <optional>

#include "memory_support.hpp"

namespace oclpp::test::mapping_test {

template <class Kind>
using Maps = LinearTest<Kind>;
TYPED_TEST_SUITE(Maps, LinearKinds, );

static_assert(std::ranges::contiguous_range<Mapped<int>> && !std::copyable<Mapped<int>>);

std::size_t unmaps(const CallLog& log) {
    return log.count("clEnqueueUnmapMemObject") + log.count("clEnqueueSVMUnmap");
}

TYPED_TEST(Maps, OfRandomRunsMatchAHostModel) {
    Random random;
    Ints model = counting(300);
    const auto memory = holding<TypeParam>(model);
    const Queue second(context());
    for (int round = 0; round < 40; ++round) {
        const std::size_t len = random.between(0, 300), offset = random.between(0, 300 - len);
        const auto run = std::span(model).subspan(offset, len);
        ASSERT_TRUE(std::ranges::equal(memory.map().read().offset(offset).len(len).enq(), run));
        const auto command = memory.map().offset(offset).len(len);
        if (round % 2 == 0) {
            std::ranges::fill(std::decay_t<decltype(command)>(command).write_invalidate().enq(), round);
            std::ranges::fill(run, round);
        } else if (len > 0) {
            command.enq()[len / 2] += 1;
            run[len / 2] += 1;
        }
        ASSERT_EQ(memory.read().queue(second).enq(), model) << "round " << round;
    }
}

TYPED_TEST(Maps, AskTheDriverForTheChosenAccess) {
    const auto memory = holding<TypeParam>(counting(4));
    const auto flags_of = [](const auto& command) {
        const CallLog log;
        const auto mapped = command.enq();
        return std::is_same_v<TypeParam, Svms> ? last_flags<MapFlags>(log, "clEnqueueSVMMap", 2)
                                               : last_flags<MapFlags>(log, "clEnqueueMapBuffer", 3);
    };
    EXPECT_EQ(flags_of(memory.map()), MapFlags::read | MapFlags::write);
    EXPECT_EQ(flags_of(memory.map().read()), MapFlags::read);
    EXPECT_EQ(flags_of(memory.map().write()), MapFlags::write);
    EXPECT_EQ(
        flags_of(memory.map().write_invalidate()),
        (context().platform().version() < Version{1, 2} ? MapFlags::write : MapFlags::write_invalidate));
    EXPECT_REFUSED(memory.map().read().write_invalidate().enq(), CL_INVALID_VALUE, "write_invalidate");
}

TYPED_TEST(Maps, AreUndoneOnceHoweverTheyMove) {
    const CallLog log;
    {
        Mapped<int> first = holding<TypeParam>(counting(4)).map().enq();
        Mapped<int> second = std::move(first);
        EXPECT_EQ(second[3], 3);
        EXPECT_EQ(unmaps(log), 0U);
        second = holding<TypeParam>(counting(2, 7)).map().enq();
        EXPECT_EQ(unmaps(log), 1U);
        EXPECT_EQ(second.len(), 2U);
    }
    EXPECT_EQ(unmaps(log), 2U);
}

TYPED_TEST(Maps, CanBeUndoneByACommand) {
    const auto memory = holding<TypeParam>(counting(4));
    const Queue second(context());
    auto mapped = memory.map().enq();
    mapped[0] = 9;
    Event unmapped;
    const CallLog log;
    mapped.unmap().queue(second).enew(unmapped).enq();
    EXPECT_EQ(log.calls("clEnqueue*").at(0).queue, second.raw());
    EXPECT_TRUE(mapped.empty());
    EXPECT_EQ(memory.read().ewait(unmapped).enq(), (Ints{9, 1, 2, 3}));
    EXPECT_REFUSED(mapped.unmap().enq(), CL_INVALID_OPERATION, "nothing to unmap");
}

TYPED_TEST(Maps, WithoutBlockingWaitAtTheFirstAccess) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto memory = holding<TypeParam>(Ints(1 << 18));
    const Event go = Event::user(context());
    memory.fill(6).ewait(go).enq();
    const auto mapped = memory.map().read().block(false).enq();
    go.set_complete();
    EXPECT_EQ(mapped[(1 << 18) - 1], 6);
}

TYPED_TEST(Maps, CanBeDroppedBehindAnUnsetUserEvent) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto memory = holding<TypeParam>(counting(4));
    const Event go = Event::user(context());
    EXPECT_EQ(memory.map().block(false).ewait(go).enq().size(), 4U);
    go.set_complete();
    EXPECT_EQ(memory.to_vector(), counting(4));
}

TYPED_TEST(Maps, AreWaitedForUnlessAUserEventHoldsTheirOwnQueue) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto memory = holding<TypeParam>(counting(4));
    const Queue second(context()), third(context());
    const Event go = Event::user(context());
    const Event held = second.marker(go);
    const auto calls_on_dropping = [&](const Event& ahead, const char* function) {
        std::optional mapped = memory.map().queue(third).enq();
        third.marker(ahead);
        const CallLog log;
        mapped.reset();
        return log.count(function);
    };
    // A wait asks for the status, and sets a callback if the command has not ended.
    EXPECT_GT(calls_on_dropping({}, "clGetEventInfo"), 0U);
    EXPECT_EQ(calls_on_dropping(held, "clSetEventCallback"), 0U);
    go.set_complete();
    third.finish();
}

TYPED_TEST(Maps, BehindAFailureThrowAtAccessAndAreUndone) {
    SKIP_ON_DEFECT("one_host_thread");
    const Queue own(context());
    const auto memory = holding<TypeParam>(counting(4), own);
    const Event go = Event::user(context());
    const CallLog log;
    {
        const auto mapped = memory.map().block(false).ewait(go).enq();
        go.set_failed(CL_OUT_OF_RESOURCES);
        EXPECT_ERROR(mapped[0], CL_OUT_OF_RESOURCES, "user event");
    }
    EXPECT_EQ(unmaps(log), 1U);
    EXPECT_ERROR(own.finish(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_EQ(memory.to_vector(), counting(4));
}

}  // namespace oclpp::test::mapping_test
