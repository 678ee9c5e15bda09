// Reads, writes, fills, copies and migration, of buffers and of shared virtual memory alike.
#include <algorithm>
#include <functional>

#include "memory_support.hpp"

namespace oclpp::test::buffer_command_test {

template <class Kind>
using LinearCommands = LinearTest<Kind>;
TYPED_TEST_SUITE(LinearCommands, LinearKinds, );

TYPED_TEST(LinearCommands, RandomRunsMatchAHostModel) {
    Random random;
    std::array models{random.values<int>(61), random.values<int>(61)};
    const std::array memories{holding<TypeParam>(models[0]), holding<TypeParam>(models[1])};
    for (int round = 0; round < 200; ++round) {
        const std::size_t which = random.between(0, 1), len = random.between(0, 61);
        const std::size_t offset = random.between(0, 61 - len), other = random.between(0, 61 - len);
        const auto& memory = memories.at(which);
        const auto run = std::span(models.at(which)).subspan(offset, len);
        Ints host = random.values<int>(61), expected = host;
        switch (round % 4) {
            case 0:
                memory.read(host).offset(offset).len(len).dst_offset(other).enq();
                std::ranges::copy(run, expected.data() + other);
                break;
            case 1:
                memory.write(host).src_offset(other).len(len).offset(offset).enq();
                std::ranges::copy(std::span(host).subspan(other, len), run.begin());
                break;
            case 2:
                memory.fill(host[0]).offset(offset).len(len).enq();
                std::ranges::fill(run, host[0]);
                break;
            default:
                memory.copy(memories.at(1 - which)).offset(offset).len(len).dst_offset(other).enq();
                std::ranges::copy(run, models.at(1 - which).data() + other);
        }
        ASSERT_EQ(host, expected) << "round " << round;
        for (std::size_t i = 0; i < 2; ++i)
            ASSERT_EQ(memories.at(i).to_vector(), models.at(i)) << "round " << round;
    }
}

template <class Kind, std::size_t element_bytes>
void check_fills(std::size_t len) {
    using Odd = std::array<unsigned char, element_bytes>;
    Random random;
    auto model = random.values<Odd>(len);
    const auto memory = holding<Kind>(model);
    for (int round = 0; round < 6; ++round) {
        const std::size_t count = round == 0 ? len : random.between(1, len),
                          offset = random.between(0, len - count);
        Odd value = random.values<Odd>(1)[0];
        if (round == 1) value.fill(7);  // The driver can repeat a part of this one.
        memory.fill(value).offset(offset).len(count).enq();
        std::ranges::fill(std::span(model).subspan(offset, count), value);
        ASSERT_TRUE(memory.to_vector() == model) << element_bytes << " bytes, round " << round;
    }
}

TYPED_TEST(LinearCommands, FillTakesElementsOfAnySize) {
    check_fills<TypeParam, 1>(70);
    check_fills<TypeParam, 3>(100'000);
    check_fills<TypeParam, 12>(70);
    check_fills<TypeParam, 128>(70);
    check_fills<TypeParam, 256>(700);
}

TYPED_TEST(LinearCommands, LengthsDefaultToTheHostRangeOrTheRest) {
    const auto memory = holding<TypeParam>(counting(8)), other = holding<TypeParam>(Ints(8));
    Ints three(3);
    memory.read(three).offset(2).enq();
    EXPECT_EQ(three, counting(3, 2));
    int one = 0;
    memory.read(one).offset(7).enq();
    EXPECT_EQ(one, 7);
    EXPECT_EQ(memory.read().offset(6).enq(), counting(2, 6));
    memory.copy(other).offset(5).enq();
    other.fill(1).offset(6).enq();
    other.write(three).src_offset(1).offset(3).enq();
    EXPECT_EQ(other.to_vector(), (Ints{5, 6, 7, 3, 4, 0, 1, 1}));
}

TYPED_TEST(LinearCommands, CopiesWithinItselfUnlessTheRunsOverlap) {
    const auto memory = holding<TypeParam>(counting(6));
    EXPECT_REFUSED(memory.copy(memory).len(3).dst_offset(2).enq(), CL_MEM_COPY_OVERLAP, "3 elements",
                   "offset 2");
    memory.copy(memory).len(3).dst_offset(3).enq();
    EXPECT_EQ(memory.to_vector(), (Ints{0, 1, 2, 0, 1, 2}));
}

TYPED_TEST(LinearCommands, RunsThatLeaveEitherSideNeverReachTheDriver) {
    const auto memory = holding<TypeParam>(counting(1024)), small = holding<TypeParam>(counting(4));
    Ints host(500), reserved;
    reserved.reserve(1024);
    EXPECT_REFUSED(memory.read(reserved).enq(), CL_INVALID_VALUE, "1024 elements", "host range of 0");
    EXPECT_REFUSED(small.write(host).enq(), CL_INVALID_VALUE, "4 elements", "host range of 500");
    EXPECT_REFUSED(memory.read(host).offset(700).enq(), CL_INVALID_VALUE,
                   "read of 500 elements at offset 700 runs past the end of a buffer of 1024");
    EXPECT_REFUSED(memory.read(host).len(501).enq(), CL_INVALID_VALUE, "a host range of 500");
    EXPECT_REFUSED(memory.write(host).src_offset(501).enq(), CL_INVALID_VALUE, "a host range of 500");
    EXPECT_REFUSED(memory.copy(small).enq(), CL_INVALID_VALUE, "a destination of 4");
    EXPECT_REFUSED(memory.fill(0).offset(1025).enq(), CL_INVALID_VALUE, "offset 1025");
    // Each of these wraps around to something small, in elements or in bytes.
    for (const std::size_t huge : {SIZE_MAX, SIZE_MAX / 4 + 1}) {
        EXPECT_REFUSED(memory.read(host).offset(huge).len(2).enq(), CL_INVALID_VALUE, "runs past");
        EXPECT_REFUSED(memory.read().len(2).dst_offset(huge).enq(), CL_INVALID_VALUE, "runs past");
        EXPECT_REFUSED(memory.fill(0).offset(2).len(huge).enq(), CL_INVALID_VALUE, "runs past");
        EXPECT_REFUSED(memory.copy(small).len(2).dst_offset(huge).enq(), CL_INVALID_VALUE, "runs past");
        EXPECT_REFUSED(memory.map().offset(huge).len(2).enq(), CL_INVALID_VALUE, "runs past");
    }
}

TYPED_TEST(LinearCommands, ObjectsOfAnotherContextAreRefused) {
    const Queue foreign{Context(device())};
    const auto memory = holding<TypeParam>(counting(4)), stranger = holding<TypeParam>(counting(4), foreign);
    const Event event = foreign.marker();
    EXPECT_REFUSED(memory.fill(0).queue(foreign).enq(), CL_INVALID_CONTEXT, "fill", "another context");
    EXPECT_REFUSED(memory.copy(stranger).enq(), CL_INVALID_CONTEXT, "copy", "another context");
    EXPECT_REFUSED(memory.fill(0).ewait(event).enq(), CL_INVALID_CONTEXT, "an event", "another context");
}

TYPED_TEST(LinearCommands, ABlockingWriteIsSeenByEveryQueue) {
    const auto memory = holding<TypeParam>(Ints(1 << 18));
    const Queue second(context());
    memory.write(counting(1 << 18)).enq();
    const CallLog log;
    EXPECT_EQ(memory.read().queue(second).enq(), counting(1 << 18));
    EXPECT_EQ(log.calls("clEnqueue*").at(0).queue, second.raw());
}

TYPED_TEST(LinearCommands, WithoutBlockingTheyWaitForTheirEvents) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto memory = holding<TypeParam>(Ints(4));
    const Ints values = counting(4);
    Ints seen(4, -1);
    const Event go = Event::user(context());
    EventList written;
    Event read;
    memory.write(values).block(false).ewait(go).enew(written).enq();
    memory.cmd().block(false).queue(Queue(context())).read(seen).ewait(written).enew(read).enq();
    EXPECT_FALSE(read.wait_for(std::chrono::milliseconds(20)));
    go.set_complete();
    read.wait_for();
    EXPECT_EQ(seen, values);
}

TYPED_TEST(LinearCommands, ModifiersMayComeBeforeAnOperationThatTakesThem) {
    const auto memory = holding<TypeParam>(counting(4));
    const Ints host(4);
    EXPECT_EQ(memory.cmd().offset(1).len(2).dst_offset(1).read().enq(), (Ints{0, 1, 2}));
    EXPECT_EQ(memory.cmd().rect({.region = 2, .src = {.shape = 4, .origin = 2}}).read().enq(), (Ints{2, 3}));
    EXPECT_REFUSED(memory.cmd().dst_offset(1).write(host).enq(), CL_INVALID_VALUE,
                   "write takes no dst_offset");
    EXPECT_REFUSED(memory.cmd().rect({.region = 2}).map().enq(), CL_INVALID_VALUE, "map takes no rect");
    EXPECT_REFUSED(memory.cmd().offset(1).migrate().enq(), CL_INVALID_VALUE, "migrate takes no offset");
    EXPECT_REFUSED(memory.cmd().block(true).fill(1), CL_INVALID_VALUE, "fill takes no block");
    EXPECT_REFUSED(memory.cmd().block(false).write(counting(4)), CL_INVALID_VALUE, "named host memory");
}

TYPED_TEST(LinearCommands, MigrationKeepsTheContents) {
    const auto memory = holding<TypeParam>(counting(4));
    const CallLog log;
    memory.cmd().migrate().enq();
    memory.cmd().migrate(MigrationFlags::host).enq();
    EXPECT_EQ(memory.to_vector(), counting(4));
    if (context().platform().version() < Version{1, 2}) return;
    EXPECT_EQ(
        (std::is_same_v<TypeParam, Svms> ? last_flags<MigrationFlags>(log, "clEnqueueSVMMigrateMem", 4)
                                         : last_flags<MigrationFlags>(log, "clEnqueueMigrateMemObjects", 3)),
        MigrationFlags::host);
}

TYPED_TEST(LinearCommands, EmptyOnesDoNothingAndKeepTheirPlace) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto none = holding<TypeParam>(Ints()), some = holding<TypeParam>(counting(4));
    Ints nothing;
    const std::function<void(const Event&, Event&)> commands[] = {
        [&](const Event& go, Event& done) { none.read(nothing).block(false).ewait(go).enew(done).enq(); },
        [&](const Event& go, Event& done) {
            some.write(nothing).offset(4).block(false).ewait(go).enew(done).enq();
        },
        [&](const Event& go, Event& done) { some.fill(9).len(0).ewait(go).enew(done).enq(); },
        [&](const Event& go, Event& done) { none.copy(some).ewait(go).enew(done).enq(); },
        [&](const Event& go, Event& done) {
            some.copy(some).rect({.region = {2, 0}}).ewait(go).enew(done).enq();
        },
        [&](const Event& go, Event& done) { none.cmd().migrate().ewait(go).enew(done).enq(); },
        [&](const Event& go, Event& done) {
            none.fill(9).ewait(go).enq();
            some.copy(holding<TypeParam>(Ints(4))).enew(done).enq();
        }};
    for (const auto& command : commands) {
        const Event go = Event::user(context());
        Event done;
        command(go, done);
        EXPECT_FALSE(done.wait_for(std::chrono::milliseconds(5))) << &command - commands;
        go.set_complete();
        done.wait_for();
    }
    EXPECT_TRUE(none.map().enq().empty());
    EXPECT_EQ(some.to_vector(), counting(4));
}

}  // namespace oclpp::test::buffer_command_test
