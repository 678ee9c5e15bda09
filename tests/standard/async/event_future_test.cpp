// Futures of events, and awaiting events and lists of them.
#include <oclpp/event_future.hpp>
#include <oclpp/future_group.hpp>
#include <oclpp/oclpp.hpp>

#include <atomic>

#include "async_support.hpp"

namespace event_future_test {
using namespace async_support;
using namespace oclpp;
using testing::ElementsAre;
using testing::HasSubstr;

class EventFuture : public testing::Test {
protected:
    Queue queue = Queue::builder().build();
    Event gate = Event::user(queue.context());
};

TEST_F(EventFuture, EndsWithItsEventWithoutAFlushOrAPoll) {
    std::atomic<bool> ran = false;
    as_future(queue.marker()).then([&] { ran = true; });
    EXPECT_TRUE(eventually([&] { return ran.load(); }));
}

TEST_F(EventFuture, IsPendingUntilItsEventEnds) {
    auto future = as_future(gate);
    EXPECT_FALSE(future.is_ready());
    EXPECT_FALSE(future.wait_for(moment));
    gate.set_complete();
    EXPECT_TRUE(future.wait_for(patience));
}

TEST_F(EventFuture, SetsNoDriverCallbackForGetAndFinishesOnTheCallingThread) {
    const test::CallLog log;
    auto future = as_future(queue.marker(), [] { return std::this_thread::get_id(); });
    EXPECT_EQ(future.get(), std::this_thread::get_id());
    EXPECT_EQ(log.count("clSetEventCallback"), 0U);
}

TEST_F(EventFuture, FinishesOnceHoweverManyWait) {
    std::atomic<int> calls = 0;
    const auto future = as_future(gate, [&] { return ++calls; });
    const FutureGroup group;
    group.add(future);
    std::vector<std::jthread> threads;
    threads.emplace_back([&] { EXPECT_EQ(future.get(), 1); });
    threads.emplace_back([&] { EXPECT_TRUE(future.wait_for(patience)); });
    threads.emplace_back([&] { group.wait(); });
    threads.push_back(soon([&] { gate.set_complete(); }));
    threads.clear();
    EXPECT_EQ(calls, 1);
}

TEST_F(EventFuture, SkipsItsFinisherAfterAFailureUnlessThatTakesIt) {
    auto skipped = as_future(gate, [] { ADD_FAILURE(); });
    auto told = as_future(gate, [](const std::exception_ptr& error) { return error != nullptr; });
    gate.set_failed(CL_OUT_OF_RESOURCES);
    EXPECT_ERROR(skipped.get(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_TRUE(told.get());
}

TEST_F(EventFuture, FailsWithWhatItsFinisherThrows) {
    gate.set_complete();
    EXPECT_EQ(failure_of(as_future(gate, [] { throw std::runtime_error("unfit"); })), "unfit");
}

TEST_F(EventFuture, WhenDroppedKeepsItsCapturesUntilTheEndAndReportsAFailure) {
    Unreceived unreceived;
    const auto captured = std::make_shared<int>();
    as_future(gate, [captured] {});
    EXPECT_EQ(captured.use_count(), 2);
    gate.set_failed(CL_OUT_OF_RESOURCES);
    EXPECT_THAT(unreceived.after(1), ElementsAre(HasSubstr("CL_OUT_OF_RESOURCES")));
    EXPECT_EQ(captured.use_count(), 1);
}

TEST_F(EventFuture, FailsWhenItsUserEventIsDroppedUnset) {
    auto future = as_future(gate).then([] {});
    gate = Event();
    EXPECT_THAT(failure_of(std::move(future)), HasSubstr("dropped before it was set"));
}

TEST_F(EventFuture, RefusesAnEmptyEvent) { EXPECT_THROW(as_future(Event()), Error); }

template <class Events>
Future<int> after(Events events, int value) {
    co_await events;
    co_return value;
}

TEST_F(EventFuture, ResumesACoroutineThatAwaitsAnEvent) {
    auto waiting = after(gate, 1);
    EXPECT_EQ(after(queue.marker(), 2).get(), 2);
    EXPECT_FALSE(waiting.is_ready());
    gate.set_complete();
    EXPECT_EQ(waiting.get(), 1);
}

TEST_F(EventFuture, AwaitsAllOfAListAlsoAfterOneHasFailed) {
    const Event failing = Event::user(queue.context());
    auto waiting = after(EventList(queue.marker(), gate, failing), 1);
    failing.set_failed(CL_OUT_OF_RESOURCES);
    EXPECT_FALSE(waiting.wait_for(moment));
    gate.set_complete();
    EXPECT_ERROR(waiting.get(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_EQ(after(EventList(), 2).get(), 2);
}

}  // namespace event_future_test
