// Events: status, waits, times, callbacks and adoption.
#include <atomic>
#include <future>
#include <thread>

#include "standard/command_support.hpp"

namespace event_test {

using namespace oclpp;
using namespace std::chrono_literals;
using EventTest = test::OnQueue;

TEST_F(EventTest, AnEmptyEventTestsFalseIsSkippedInListsAndCannotBeUsed) {
    const Event empty;
    EXPECT_FALSE(empty);
    EXPECT_EQ(empty.raw(), nullptr);
    EXPECT_ERROR(empty.wait_for(), CL_INVALID_VALUE, "empty Event");
    fill(1, queue, empty).wait_for();
    EXPECT_EQ(buffer.to_vector()[0], 1);
}

TEST_F(EventTest, PollingAloneBringsACommandToItsEnd) {
    const Event event = fill(3, queue);
    while (!event.is_complete()) std::this_thread::yield();
    EXPECT_EQ(event.status(), CL_COMPLETE);
    EXPECT_EQ(event.context(), context);
    EXPECT_EQ(test::printed(event), "Event (fill, complete)");
}

TEST_F(EventTest, AUserEventHoldsCommandsBackUntilItIsSet) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event gate = Event::user(context);
    const Event filled = fill(7, queue, gate);
    EXPECT_FALSE(filled.wait_for(0.03s));
    EXPECT_FALSE(gate.has_ended());
    gate.set_complete();
    EXPECT_TRUE(filled.wait_for(std::chrono::nanoseconds::max()));
    EXPECT_EQ(buffer.to_vector()[0], 7);
}

TEST_F(EventTest, OnlyAnUnsetUserEventCanBeSet) {
    const Event user = Event::user(context);
    EXPECT_ERROR(user.set_failed(1), CL_INVALID_VALUE, "negative", "1");
    user.set_complete();
    EXPECT_ERROR(user.set_complete(), CL_INVALID_OPERATION, "already");
    EXPECT_ERROR(fill(1, queue).set_complete(), CL_INVALID_EVENT, "only a user event");
    queue.finish();
}

TEST_F(EventTest, AUserEventMayBeSetThroughItsHandle) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event gate = Event::user(context);
    const Event filled = fill(5, queue, gate);
    core::set_user_event_status(gate.as_core(), CL_COMPLETE);
    filled.wait_for();
    EXPECT_TRUE(gate.is_complete());
}

TEST_F(EventTest, TimesNeedProfiling) {
    EXPECT_ERROR(fill(1, queue).duration(), CL_PROFILING_INFO_NOT_AVAILABLE, "QueueProperties::profiling");
    const Event timed = fill(2, Queue(context, QueueProperties::profiling));
    const EventTimes times = timed.times();
    EXPECT_LE(times.started, times.ended);
    EXPECT_EQ(times.ended.count(), core::get_event_profiling_info(timed.as_core(), profiling_info::end));
    EXPECT_EQ(timed.duration(), times.ended - times.started);
}

TEST_F(EventTest, AnEventMadeFromAHandleIsTheSameEvent) {
    const Event event = fill(1, queue);
    EXPECT_EQ(Event::retain(event.raw()), event);
    EXPECT_EQ(Event::adopt(event.as_core().detach()), event);
    EXPECT_NE(fill(2, queue), event);
    queue.finish();
}

TEST_F(EventTest, CoreFillsAndWaitsForTheStandardTiersEvents) {
    std::vector<int> host(buffer.len());
    EventList list(fill(4, queue));
    Event read;
    core::enqueue_read_buffer(queue.as_core(), buffer.as_core(), Block::no, 0, host, list, list);
    core::enqueue_read_buffer(queue.as_core(), buffer.as_core(), Block::no, 0, host, list, read);
    ASSERT_EQ(list.size(), 2U);
    read.wait_for();
    EXPECT_EQ(host[0], 4);
}

TEST_F(EventTest, ACallbackRunsOnceOnAnotherThreadAndMayWait) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event done = fill(6, queue);
    done.wait_for();
    std::atomic<int> calls = 0, seen = 0;
    done.set_callback([&, caller = std::this_thread::get_id()](cl_int status) {
        if (status == CL_COMPLETE && std::this_thread::get_id() != caller) ++calls;
        queue.finish();
        seen = buffer.to_vector()[0];
    });
    queue.finish();
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(seen, 6);
}

TEST_F(EventTest, FinishWaitsForCallbacksThatCallbacksSet) {
    SKIP_WITHOUT_CONCURRENCY();
    std::atomic<bool> second_ran = false;
    fill(1, queue).set_callback([&](cl_int) {
        std::this_thread::sleep_for(10ms);
        fill(2, queue).set_callback([&](cl_int) {
            std::this_thread::sleep_for(10ms);
            second_ran = true;
        });
    });
    queue.finish();
    EXPECT_TRUE(second_ran);
}

TEST_F(EventTest, FinishRethrowsACallbacksExceptionOnce) {
    SKIP_WITHOUT_CONCURRENCY();
    fill(1, queue).set_callback([](cl_int) { throw std::domain_error("from a callback"); });
    EXPECT_THROW(queue.finish(), std::domain_error);
    queue.finish();
}

TEST_F(EventTest, AnExceptionThatNoQueueCanReportGoesToTheHandler) {
    SKIP_WITHOUT_CONCURRENCY();
    const auto received = std::make_shared<std::promise<void>>();
    auto previous =
        set_error_handler([received](const std::exception_ptr& error) { received->set_exception(error); });
    const Event user = Event::user(context);
    user.set_callback([](cl_int) { throw std::domain_error("from a callback"); });
    user.set_complete();
    EXPECT_THROW(received->get_future().get(), std::domain_error);
    set_error_handler(std::move(previous));
}

TEST_F(EventTest, ACallbackRunsEvenIfTheDriverRefusesOurs) {
    SKIP_WITHOUT_CONCURRENCY();
    const test::FailCall fault("clSetEventCallback", CL_OUT_OF_RESOURCES, 1, 100);
    const Event gate = Event::user(context);
    std::atomic<cl_int> seen = CL_QUEUED;
    fill(1, queue, gate).set_callback([&](cl_int status) { seen = status; });
    gate.set_complete();
    queue.finish();
    EXPECT_TRUE(fault.fired());
    EXPECT_EQ(seen, CL_COMPLETE);
}

TEST_F(EventTest, AListIsARangeThatKeepsItsOrder) {
    const Event first = fill(1, queue), second = fill(2, queue);
    EventList list(first, Event(), second);
    EXPECT_EQ(std::vector(list.begin(), list.end()), (std::vector{first, second}));
    EXPECT_EQ(list.raw(), (std::vector{first.raw(), second.raw()}));
    EXPECT_EQ(list.as_core()[1], second.as_core());
    EXPECT_ERROR(list[2], CL_INVALID_VALUE, "index 2", "of 2");
    queue.marker(list).wait_for();
    EXPECT_TRUE(second.is_complete());
    EXPECT_EQ(list.pop(), second);
    EXPECT_EQ(list, EventList(first));
    list.clear();
    EXPECT_ERROR(list.last(), CL_INVALID_VALUE, "empty");
}

TEST_F(EventTest, AListIsMadeFromARangeOfAnyTier) {
    const EventList list(fill(1, queue), fill(2, queue));
    EXPECT_EQ(EventList(std::vector{list[0], Event(), list[1]}), list);
    EXPECT_EQ(EventList(list.as_core()), list);
    EXPECT_EQ(EventList(list.raw()), list);
    list.wait_for();
}

TEST_F(EventTest, ClearCompletedKeepsWhatIsRunningOrHasFailed) {
    const Event running = Event::user(context), failed = Event::user(context);
    failed.set_failed(CL_OUT_OF_RESOURCES);
    EventList list(fill(1, queue), running, failed);
    queue.finish();
    list.clear_completed();
    EXPECT_EQ(list, EventList(running, failed));
    running.set_complete();
    EXPECT_ERROR(list.wait_for(), CL_OUT_OF_RESOURCES, "user event");

    list.pop();
    EXPECT_NO_THROW(fill(2, queue, list).wait_for());
}

}  // namespace event_test
