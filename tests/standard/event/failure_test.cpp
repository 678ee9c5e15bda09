// A failure reaches exactly its dependants, whatever the driver makes of it.
#include <atomic>
#include <future>
#include <thread>

#include "queue/queue_state.hpp"
#include "standard/command_support.hpp"

namespace failure_test {

using namespace oclpp;
using FailureTest = test::OnQueue;

constexpr cl_int cause = CL_OUT_OF_HOST_MEMORY;

TEST_F(FailureTest, ItReachesThoseThatNameItAndThoseQueuedBehindThem) {
    SKIP_WITHOUT_CONCURRENCY();
    const Queue other(context), unrelated(context);
    const Event gate = Event::user(context);
    const Event before = fill(1, queue), names_it = fill(2, queue, gate);
    buffer.cmd().fill(3).enq();
    const Event behind = fill(4, queue), transitive = fill(5, other, behind);
    std::atomic<cl_int> seen = CL_QUEUED;
    transitive.set_callback([&](cl_int status) { seen = status; });
    const Event elsewhere = unrelated.marker();
    gate.set_failed(cause);

    for (const Event& dependant : {gate, names_it, behind, transitive}) {
        EXPECT_ERROR(dependant.wait_for(), cause, "user event");
        EXPECT_ERROR(dependant.is_complete(), cause);
        EXPECT_EQ(dependant.info(event_info::command_execution_status), cause);
    }
    EXPECT_NO_THROW(before.wait_for());
    EXPECT_NO_THROW(elsewhere.wait_for());
    EXPECT_ERROR(other.finish(), cause);
    EXPECT_EQ(seen, cause);
    EXPECT_NO_THROW(unrelated.finish());
}

TEST_F(FailureTest, TheQueuesNextBlockingCallReportsItOnceAndTheQueueGoesOn) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event gate = Event::user(context);
    buffer.cmd().fill(1).ewait(gate).enq();
    gate.set_failed(cause);
    const Event later = fill(2, queue);
    EXPECT_ERROR(buffer.to_vector(), cause, "did not complete");
    EXPECT_TRUE(later.is_complete());
    EXPECT_EQ(buffer.to_vector()[0], 2);
    queue.finish();
}

TEST_F(FailureTest, EnqueueingBehindAKnownFailureThrowsWithoutCallingTheDriver) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event gate = Event::user(context);
    EventList list(fill(1, queue, gate));
    gate.set_failed(cause);
    list.push(fill(2, queue));  // Later in the same queue, and sound: it must not hide the first.

    Event untouched;
    const test::CallLog log;
    EXPECT_ERROR(buffer.cmd().fill(3).ewait(gate).enew(untouched).enq(), cause, "fill was not enqueued");
    EXPECT_ERROR(buffer.cmd().fill(3).ewait(list).enew(list).enq(), cause);
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
    EXPECT_FALSE(untouched);
    EXPECT_EQ(list.size(), 2U);
    EXPECT_ERROR(queue.finish(), cause);
}

TEST_F(FailureTest, AUserEventDroppedWhileUnsetFails) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event dependant = fill(1, queue, Event::user(context));
    EXPECT_ERROR(dependant.wait_for(), CL_INVALID_EVENT, "dropped before it was set");
    EXPECT_ERROR(queue.finish(), CL_INVALID_EVENT);
}

TEST_F(FailureTest, AUserEventIsNotDroppedWhileACopyMadeFromItsHandleLives) {
    Event original = Event::user(context);
    const Event copy(original.as_core());
    original = {};
    ASSERT_FALSE(copy.has_ended());
    copy.set_complete();
    EXPECT_TRUE(copy.is_complete());
}

TEST_F(FailureTest, AFailureThatTheUserKnowsOfDoesNotHideAnother) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event known = Event::user(context);
    Event dropped = Event::user(context);
    fill(1, queue, known);
    fill(2, queue, dropped);
    known.set_failed(cause);
    dropped = {};
    EXPECT_ERROR(queue.finish(), CL_INVALID_EVENT, "dropped before it was set");
}

TEST_F(FailureTest, OfTwoCausesACommandNamesTheFirstAndItsQueueTheOneThatIsNews) {
    SKIP_WITHOUT_CONCURRENCY();
    for (const bool is_dropped_first : {true, false}) {
        const Event known = Event::user(context);
        Event dropped = Event::user(context);
        const Event both = fill(1, queue, {known, dropped});
        if (is_dropped_first) dropped = {};
        known.set_failed(cause);
        dropped = {};
        EXPECT_ERROR(queue.finish(), CL_INVALID_EVENT, "dropped before it was set");
        EXPECT_EQ(both.status(), is_dropped_first ? CL_INVALID_EVENT : cause);
    }
}

TEST_F(FailureTest, ACommandQueuedBetweenTwoFailuresInheritsOnlyTheSecond) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event first = Event::user(context), second = Event::user(context);
    fill(1, queue, {first, second});
    first.set_failed(cause);
    const Event between = fill(2, queue);
    second.set_failed(CL_OUT_OF_RESOURCES);
    EXPECT_ERROR(between.wait_for(), CL_OUT_OF_RESOURCES);
    EXPECT_ERROR(queue.finish(), cause);
}

TEST_F(FailureTest, ACommandThatIsOvertakenOnItsWayIntoTheQueueStillFailsWithWhatItNames) {
    SKIP_WITHOUT_CONCURRENCY();
    for (int round = 0; round < 10; ++round) {
        const Event gate = Event::user(context), named = fill(1, queue, gate);
        std::unique_lock held(detail::Access::state(queue).mutex);
        auto overtaken = std::async(std::launch::async, [&] { fill(2, queue, named).wait_for(); });
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        gate.set_failed(cause);
        held.unlock();
        const Event overtaking = queue.marker();
        EXPECT_ERROR(overtaken.get(), cause);
        EXPECT_ERROR(queue.finish(), cause);
    }
}

TEST_F(FailureTest, AnAdoptedUserEventThatFailsThroughCoreFailsItsDependants) {
    SKIP_WITHOUT_CONCURRENCY();
    const core::Event foreign = core::create_user_event(context.as_core());
    buffer.cmd().fill(1).ewait(foreign).enq();
    const Event behind = fill(2, queue);
    core::set_user_event_status(foreign, cause);
    EXPECT_THROW(behind.wait_for(), Error);
    EXPECT_THROW(queue.finish(), Error);
    EXPECT_THROW(fill(3, queue, foreign), Error);
}

TEST_F(FailureTest, ACommandThatTheDriverFailsIsNotHiddenByPruning) {
    SKIP_WITHOUT_CONCURRENCY();
    std::vector<int> host(buffer.len());
    EventList list;
    {
        const test::FailCommand fault("clEnqueueReadBuffer", cause);
        buffer.read(host).block(false).enew(list).enq();
    }
    list.push(fill(1, queue));
    const Queue other(context);
    EXPECT_ERROR(fill(2, other, list).wait_for(), cause, "read failed");
    EXPECT_ERROR(queue.finish(), cause);
}

TEST_F(FailureTest, OutOfOrderOnlyThoseThatNameItFail) {
    SKIP_WITHOUT_CONCURRENCY();
    SKIP_UNLESS(has_out_of_order_queues(), "out-of-order queues");
    const Queue unordered(context, QueueProperties::out_of_order);
    const Event gate = Event::user(context);
    const Event names_it = fill(1, unordered, gate), independent = fill(2, unordered);
    const Event barrier = unordered.barrier(), behind_barrier = fill(3, unordered);
    gate.set_failed(cause);
    EXPECT_NO_THROW(independent.wait_for());
    for (const Event& dependant : {names_it, barrier, behind_barrier})
        EXPECT_ERROR(dependant.wait_for(), cause);
    EXPECT_ERROR(unordered.finish(), cause);
    EXPECT_NO_THROW(fill(4, unordered).wait_for());
}

TEST_F(FailureTest, AFailureThatNobodySawGoesToTheHandlerWithItsQueue) {
    SKIP_WITHOUT_CONCURRENCY();
    int reports = 0;
    auto previous = set_error_handler([&](const std::exception_ptr&) { ++reports; });
    {
        const Queue doomed(context);
        buffer.cmd().fill(1).queue(doomed).ewait(Event::user(context)).enq();
        core::finish(doomed.as_core());
    }
    set_error_handler(std::move(previous));
    EXPECT_EQ(reports, 1);
}

TEST_F(FailureTest, MakingMemoryDoesNotWaitBehindAnUnsetUserEvent) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event gate = Event::user(context);
    fill(1, queue, gate);
    const auto made = Buffer<int>::builder().queue(queue).len(4).fill_val(9).build();
    gate.set_complete();
    EXPECT_EQ(made.to_vector(), std::vector(4, 9));
}

}  // namespace failure_test
