// What the driver is handed for a command: its wait list, its event, and flushes.
#include <algorithm>
#include <bit>
#include <random>

#include "standard/command_support.hpp"

namespace submit_test {

using namespace oclpp;

struct SubmitTest : test::OnQueue {
    Buffer<int> target = Buffer<int>::builder().queue(queue).len(buffer.len()).build();

    /// The call that the driver gets for a copy on `on` behind `waits`.
    test::Call copy_call(const Queue& on, const detail::Waits& waits) const {
        const test::CallLog log;
        buffer.cmd().copy(target).queue(on).ewait(waits).enq();
        return log.calls("clEnqueueCopyBuffer").at(0);
    }
};

TEST_F(SubmitTest, EventsOfTheSameInOrderQueueAreLeftOutAndNoEventIsMade) {
    const test::Call call = copy_call(queue, {fill(1, queue), fill(2, queue)});
    EXPECT_TRUE(call.wait_list.empty());
    EXPECT_FALSE(call.wants_event);
    queue.finish();
}

TEST_F(SubmitTest, OfAnotherQueuesEventsOnlyTheLatestIsHandedOverAndThatQueueIsFlushed) {
    SKIP_WITHOUT_CONCURRENCY();
    const Queue other(context);
    const Event gate = Event::user(context);
    std::vector<Event> events;
    for (int i = 0; i < 50; ++i) events.push_back(fill(i, other, gate));
    const Event latest = events.back();
    std::ranges::shuffle(events, std::mt19937(1));  // NOLINT(cert-msc51-cpp): repeatable on purpose.
    EventList list;
    for (const Event& event : events) list.push(event);

    const test::CallLog log;
    const test::Call call = copy_call(queue, list);
    EXPECT_EQ(call.wait_list, std::vector{latest.raw()});
    // On Clover, an event of the library's own keeps the buffers of a held-up command alive.
    EXPECT_EQ(call.wants_event, test::on_driver("clover"));
    EXPECT_EQ(log.calls("clFlush").at(0).args.at(0), std::bit_cast<std::uintptr_t>(other.raw()));
    EXPECT_EQ(list.size(), 50U);
    gate.set_complete();
    EXPECT_EQ(target.to_vector()[0], 49);
}

TEST_F(SubmitTest, SeveralWaitsAddUp) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event a = Event::user(context), b = Event::user(context), c = Event::user(context);
    const test::CallLog log;
    buffer.cmd().ewait(a).copy(target).ewait({b, c}).ewait(std::vector{a}).enq();
    EXPECT_EQ(log.calls("clEnqueueCopyBuffer").at(0).wait_list.size(), 3U);
    for (const Event& gate : {a, b, c}) gate.set_complete();
    queue.finish();
}

TEST_F(SubmitTest, AnEventOfAnotherContextIsRefused) {
    const Event foreign = Event::user(Context(queue.device()));
    EXPECT_ERROR(fill(1, queue, foreign), CL_INVALID_CONTEXT, "fill", "event", "another context");
}

TEST_F(SubmitTest, ReusingOneEventKeepsFewAlive) {
    Event event;
    std::size_t most = 0;
    for (int i = 0; i < 2000; ++i) {
        buffer.cmd().copy(target).ewait(event).enew(event).enq();
        if (i % 50 == 0) event.wait_for();
        most = std::max(most, test::live_count(test::Kind::event));
    }
    queue.finish();
    EXPECT_LT(most, 300U);
    EXPECT_EQ(test::live_count(test::Kind::event), 1U);
}

/// Step i copies cell `from` to cell i + 1, on a random queue, behind a shuffled list of all the steps so
/// far. The first cell's value therefore reaches the last only if pruning keeps every order.
TEST_F(SubmitTest, RandomListsOverMixedQueuesKeepOrderAndFailure) {
    SKIP_WITHOUT_CONCURRENCY();
    constexpr std::size_t steps = 24;
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        std::vector queues{Queue(context), Queue(context)};
        if (has_out_of_order_queues()) queues.emplace_back(context, QueueProperties::out_of_order);
        std::vector<Buffer<int>> cells;
        for (std::size_t i = 0; i <= steps; ++i)
            cells.push_back(
                Buffer<int>::builder().queue(queue).copy_host_slice(std::vector{i == 0 ? 42 : 0}).build());

        const Event gate = Event::user(context);
        std::vector events{gate};
        for (std::size_t i = 0; i < steps; ++i) {
            const Event previous = events.back();
            std::ranges::shuffle(events, random);
            EventList list;
            for (const Event& event : events)
                if (event == previous || random() % 2 == 0) list.push(event);

            const Queue& on = queues[random() % queues.size()];
            Event made;
            // A command of core's must not wait for the user event itself: drivers cannot bear its failure.
            if (i > 0 && seed % 2 == 0 && random() % 4 == 0) {
                for (const Queue& each : queues) each.flush();
                core::enqueue_copy_buffer(on.as_core(), cells[i].as_core(), cells[i + 1].as_core(), 0, 0, 1,
                                          previous, made);
            } else {
                cells[i].cmd().copy(cells[i + 1]).queue(on).ewait(list).enew(made).enq();
            }
            events.push_back(made);
        }

        if (seed % 2 == 0) {
            gate.set_complete();
            EXPECT_EQ(cells.back().read().ewait(events.back()).enq(), std::vector{42});
        } else {
            gate.set_failed(CL_OUT_OF_RESOURCES);
            for (const Event& event : events) EXPECT_ERROR(event.wait_for(), CL_OUT_OF_RESOURCES);
        }
    }
}

TEST_F(SubmitTest, ABlockingTransferOutOfOrderWaitsForNoOtherCommand) {
    SKIP_WITHOUT_CONCURRENCY();
    SKIP_ON_DEFECT("user_event_holds_queue");
    SKIP_UNLESS(has_out_of_order_queues(), "out-of-order queues");
    const Queue unordered(context, QueueProperties::out_of_order);
    const auto other = Buffer<int>::builder().queue(unordered).len(4).build();
    const Event gate = Event::user(context);
    fill(1, unordered, gate);
    other.write(std::vector(4, 7)).enq();
    EXPECT_EQ(other.to_vector(), std::vector(4, 7));
    gate.set_complete();
    unordered.finish();
}

TEST_F(SubmitTest, ACommandMadeOfSeveralIsTimedFromTheFirstToTheLast) {
    SKIP_ON_DEFECT("constant_timestamps");
    const Queue timed(context, QueueProperties::profiling);
    // No driver repeats a pattern of 12 bytes.
    using Triple = std::array<int, 3>;
    const auto triples = Buffer<Triple>::builder().queue(timed).len(1 << 14).build();
    Event plain, in_rect;
    triples.fill(Triple{1, 2, 3}).enew(plain).enq();
    triples.fill(Triple{1, 2, 3})
        .rect({.region = {64, 64}, .dst = {.shape = {128, 128}}})
        .enew(in_rect)
        .enq();
    for (const Event& event : {plain, in_rect}) {
        const EventTimes times = event.times();
        const auto last_step = [&](auto key) {
            return std::chrono::nanoseconds(core::get_event_profiling_info(event.as_core(), key));
        };
        EXPECT_LT(times.started, last_step(profiling_info::start));
        EXPECT_EQ(times.ended, last_step(profiling_info::end));
    }
}

}  // namespace submit_test
