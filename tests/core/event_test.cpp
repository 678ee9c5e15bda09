// Queues, events, wait lists and the places that new events go to.
#include <deque>
#include <memory>
#include <stdexcept>

#include "rig.hpp"

namespace oclpp::core::event_test {

/// An event and a list in the manner of the standard tier.
struct SharedEvent {
    std::shared_ptr<Event> event;
    static SharedEvent adopt(cl_event raw) { return {std::make_shared<Event>(Event::adopt(raw))}; }
    cl_event raw() const { return event ? event->raw() : nullptr; }
};
struct PushList {
    using value_type = SharedEvent;
    void push(SharedEvent event) { events.push_back(std::move(event)); }
    std::vector<SharedEvent> events;
};
static_assert(!std::is_constructible_v<EventOut, const Event&> && !std::is_constructible_v<EventOut, Event>);

using Raws = std::vector<cl_event>;

void write_one(const WaitList& wait, EventOut out = {}) {
    const auto buffer = create_buffer<int>(rig::context(), {}, 1);
    enqueue_write_buffer(rig::queue(), buffer, Block::yes, 0, rig::counting(1), wait, out);
}

Event new_event() {
    Event event;
    write_one({}, event);
    wait_for_events(event);
    return event;
}

Raws seen_by_driver(const WaitList& wait) {
    const test::CallLog log;
    write_one(wait);
    return log.calls("clEnqueueWriteBuffer").at(0).wait_list;
}

cl_int status_of(const Event& event) { return get_event_info(event, event_info::command_execution_status); }

TEST(WaitList, TakesAnyEventsAndSkipsEmptyOnes) {
    const Event a = new_event();
    const Event b = new_event();
    const auto shared = SharedEvent::adopt(Event(b).detach());
    const Raws both{a.raw(), b.raw()};

    EXPECT_EQ(seen_by_driver({}), Raws());
    EXPECT_EQ(seen_by_driver(Event()), Raws());
    EXPECT_EQ(seen_by_driver(a), Raws{a.raw()});
    EXPECT_EQ(seen_by_driver({a, Event(), shared}), both);
    EXPECT_EQ(seen_by_driver(std::span(both)), both);
    EXPECT_EQ(seen_by_driver(std::vector{a, b}), both);
    EXPECT_EQ(seen_by_driver(std::vector{Event(), a, Event(), b}), both);
    EXPECT_EQ(seen_by_driver(std::deque{a, b}), both);
    EXPECT_EQ(seen_by_driver(std::vector{SharedEvent(), shared}), Raws{b.raw()});
    EXPECT_EQ(seen_by_driver(std::vector<SharedEvent>(3)), Raws());
}

TEST(WaitList, MayBeOfAnyLength) {
    std::vector<SharedEvent> events(1000);
    write_one({}, events.front());
    write_one({}, events.back());
    EXPECT_EQ(seen_by_driver(events), (Raws{events.front().raw(), events.back().raw()}));
}

TEST(EventOut, NoEventIsMadeUnlessAskedFor) {
    const test::CallLog log;
    write_one({});
    EXPECT_FALSE(log.calls("clEnqueueWriteBuffer").at(0).wants_event);
}

TEST(EventOut, ReplacesAnEventAndAppendsToAList) {
    Event event = new_event();
    const Event first = event;
    write_one(event, event);
    EXPECT_NE(event, first);
    EXPECT_EQ(test::references(first.raw()), 1U);

    std::vector<Event> list;
    for (int i = 0; i < 5; ++i) write_one(list, list);
    EXPECT_EQ(list.size(), 5U);
    PushList pushed;
    write_one({}, pushed);
    EXPECT_NE(pushed.events.at(0).raw(), nullptr);
}

TEST(EventOut, IsUntouchedByAFailure) {
    Event event = new_event();
    const Event before = event;
    std::vector<Event> list;
    const test::FailCall fault("clEnqueueWriteBuffer", CL_OUT_OF_RESOURCES, 1, 2);
    EXPECT_ERROR(write_one({}, event), CL_OUT_OF_RESOURCES, "enqueue_write_buffer");
    EXPECT_ERROR(write_one({}, list), CL_OUT_OF_RESOURCES);
    EXPECT_EQ(event, before);
    EXPECT_TRUE(list.empty());
}

TEST(Event, AUserEventHoldsACommandBack) {
    const auto buffer = rig::upload<int>({1, 0});
    const auto gate = create_user_event(rig::context());
    Event copied;
    enqueue_copy_buffer(rig::queue(), buffer, buffer, 0, 1, 1, gate, copied);
    EXPECT_GT(status_of(copied), CL_COMPLETE);
    EXPECT_ERROR(set_user_event_status(gate, CL_RUNNING), CL_INVALID_VALUE, "CL_COMPLETE or negative");
    set_user_event_status(gate, CL_COMPLETE);
    flush(rig::queue());
    wait_for_events({gate, copied});
    EXPECT_EQ(status_of(copied), CL_COMPLETE);
    EXPECT_LE(get_event_profiling_info(copied, profiling_info::start),
              get_event_profiling_info(copied, profiling_info::end));
    wait_for_events({});
}

TEST(Event, ACallbackRunsOnceAndIsThenDestroyed) {
    const auto event = create_user_event(rig::context());
    std::atomic<int> calls = 0;
    std::atomic<int> destroyed = 0;
    std::shared_ptr<void> token(nullptr, [&](void*) { ++destroyed; });
    set_event_callback(event, ExecutionStatus::complete, [&, own = std::move(token)](cl_int status) {
        calls += status == CL_COMPLETE ? 1 : 100;
    });
    EXPECT_EQ(calls, 0);
    set_user_event_status(event, CL_COMPLETE);
    EXPECT_TRUE(rig::reaches(destroyed, 1));
    EXPECT_EQ(calls, 1);
}

TEST(Event, ARefusedCallbackIsDestroyed) {
    const auto event = new_event();
    const auto token = std::make_shared<int>();
    const test::FailCall fault("clSetEventCallback");
    EXPECT_ERROR(set_event_callback(event, ExecutionStatus::complete, [token](cl_int) {}),
                 CL_OUT_OF_RESOURCES);
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_ERROR(set_event_callback(event, ExecutionStatus::complete, {}), CL_INVALID_VALUE, "empty");
}

TEST(Event, AnExceptionFromACallbackGoesToTheErrorHandler) {
    std::atomic<int> reports = 0;
    auto original = set_error_handler([&](const std::exception_ptr& error) {
        EXPECT_THROW(std::rethrow_exception(error), std::logic_error);
        ++reports;
    });
    const auto event = create_user_event(rig::context());
    set_event_callback(event, ExecutionStatus::complete, [](cl_int) { throw std::logic_error("oops"); });
    set_user_event_status(event, CL_COMPLETE);
    EXPECT_TRUE(rig::reaches(reports, 1));
    set_error_handler(std::move(original));
}

/// Expects that what `enqueue(gate, out)` puts in a queue completes only after the gate.
void expect_held_back(void (*enqueue)(const Event& gate, Event& out)) {
    const auto gate = create_user_event(rig::context());
    Event last;
    enqueue(gate, last);
    EXPECT_GT(status_of(last), CL_COMPLETE);
    set_user_event_status(gate, CL_COMPLETE);
    finish(rig::queue());
    EXPECT_EQ(status_of(last), CL_COMPLETE);
}

TEST(Queue, MarkersAndBarriersWait) {
    SKIP_BEFORE(1, 2);
    expect_held_back(
        [](const Event& gate, Event& out) { enqueue_marker_with_wait_list(rig::queue(), gate, out); });
    expect_held_back(
        [](const Event& gate, Event& out) { enqueue_barrier_with_wait_list(rig::queue(), gate, out); });
}

TEST(Queue, TheOldMarkersAndBarriersWait) {
    expect_held_back([](const Event& gate, Event& out) {
        enqueue_wait_for_events(rig::queue(), gate);
        enqueue_barrier(rig::queue());
        enqueue_marker(rig::queue(), out);
    });
    EXPECT_ERROR(enqueue_marker(rig::queue(), {}), CL_INVALID_VALUE, "needs an event");
}

TEST(Queue, TakesAPropertyList) {
    SKIP_BEFORE(2, 0);
    const auto queue = create_command_queue_with_properties(
        rig::context(), rig::device(), {{CL_QUEUE_PROPERTIES, QueueProperties::profiling}});
    EXPECT_EQ(get_command_queue_info(queue, queue_info::properties), QueueProperties::profiling);
    const auto plain = create_command_queue_with_properties(rig::context(), rig::device());
    EXPECT_EQ(get_command_queue_info(plain, queue_info::properties), QueueProperties::none);
}

TEST(Queue, RefusedPropertiesAreNamed) {
    const auto& context = rig::context();
    const test::FailCall fault("clCreateCommandQueue", CL_INVALID_QUEUE_PROPERTIES);
    EXPECT_ERROR(create_command_queue(context, rig::device(), QueueProperties::out_of_order),
                 CL_INVALID_QUEUE_PROPERTIES, "asked for out_of_order");
}

TEST(Queue, APropertyChangesOrTheDriverRefusesWithoutCrashing) {
    SKIP_ON_DEFECT("queue_property_ignored");
    const auto queue = create_command_queue(rig::context(), rig::device());
    auto expected = QueueProperties::profiling;
    try {
        EXPECT_EQ(set_command_queue_property(queue, QueueProperties::profiling, true), QueueProperties::none);
    } catch (const Error& error) {
        EXPECT_TRUE(error.message().starts_with("set_command_queue_property")) << error.what();
        expected = QueueProperties::none;
    }
    EXPECT_EQ(get_command_queue_info(queue, queue_info::properties), expected);
}

TEST(Queue, ADeviceQueueBecomesTheDefault) {
    SKIP_WITHOUT(device_queues);
    const auto flags = QueueProperties::on_device | QueueProperties::out_of_order;
    const auto context = create_context({}, rig::device());
    const auto queue = create_command_queue_with_properties(
        context, rig::device(), {{CL_QUEUE_PROPERTIES, flags}, {CL_QUEUE_SIZE, 16384}});
    EXPECT_EQ(get_command_queue_info(queue, queue_info::size), 16384U);
    set_default_device_command_queue(context, rig::device(), queue);
    EXPECT_EQ(get_command_queue_info(queue, queue_info::device_default), queue);
}

}  // namespace oclpp::core::event_test
