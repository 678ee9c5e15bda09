// The state behind an Event: its driver handle, and the ways to wait for its true status.
#pragma once
#include <chrono>
#include <condition_variable>
#include <vector>

#include <oclpp/event.hpp>

#include "device/context_state.hpp"
#include "event/node.hpp"

namespace oclpp::internal {

class QueueState;

/// Where an event belongs. A queue's events share one, so that each counts one reference instead of three.
struct EventHome {
    std::shared_ptr<ContextState> context;
    /// Both are empty for user and adopted events.
    std::weak_ptr<QueueState> queue{};
    Device device{};
};

class EventState final : public Node {
public:
    using Pointer = std::shared_ptr<EventState>;

    /// A command of ours, with its queue locked. `handle` is null if only its dependencies need remembering.
    EventState(QueueState& queue, core::Event handle, const char* operation);
    /// A new user event.
    explicit EventState(std::shared_ptr<ContextState> context);
    /// An event made elsewhere.
    EventState(core::Event adopted, const Context& context);
    ~EventState() override;

    /// Every node outside the tests is an EventState.
    static EventState& of(Node& node) noexcept { return static_cast<EventState&>(node); }
    Pointer pointer() { return std::static_pointer_cast<EventState>(shared_from_this()); }

    /// Whether it has ended. If not, makes sure that the driver is working on it.
    bool poll();
    /// Blocks until it has ended, with or without success.
    void wait();
    /// Once it has ended: lets the driver wait for it, if only a query has seen it succeed. That query is no
    /// synchronisation point, so other queues need not see what the command wrote.
    void synchronise();
    /// False if it has not ended in time.
    bool wait_for(std::chrono::duration<double> timeout);
    /// Once it has ended: throws its failure, if any.
    void rethrow_failure();
    /// The true status, polled. A failure counts as seen.
    cl_int status();
    /// Runs `job` exactly once, on a worker, after it has ended, whatever the driver does.
    void subscribe(detail::Function<void()> job);
    /// For the watcher, once it has ended: releases whatever waits for it.
    void announce_end();

    /// Ends a user event.
    void set_status(cl_int status);
    /// Fails a user event that nobody is left to set.
    void abandon() noexcept;

    /// Makes sure that its command has been sent to the device.
    void flush();
    /// What the driver must wait for in its place; null if that is nothing any more.
    cl_event handle_to_wait_for();
    /// The handle for code outside the standard tier, which may then set or adopt it.
    cl_event expose();

    const core::Event& handle() const noexcept { return handle_; }
    const std::shared_ptr<ContextState>& context() const noexcept { return home_->context; }
    /// Null for user and adopted events, and once the queue is gone.
    std::shared_ptr<QueueState> queue() const noexcept { return home_->queue.lock(); }
    /// Counts the events of its queue, from 1.
    std::uint64_t sequence() const noexcept { return sequence_; }
    bool is_user_event() const noexcept { return is_user_; }
    const char* operation() const noexcept { return operation_; }

    /// Whether its queue has reported its failure. Guarded by that queue's lock.
    bool reported_by_queue = false;
    /// Of a command made of several: the first one's, since its own handle is the last one's. Set before it
    /// is shared.
    core::Event first_handle;

private:
    /// What waits for it outside the driver. Most events have nothing, and lists keep thousands of them.
    struct Waiters {
        std::mutex mutex;  ///< Guards the rest.
        std::condition_variable announced;
        std::vector<detail::Function<void()>> subscribers;
        bool is_awaited = false;
        bool is_watched = false;
        core::Event gate;
        bool gate_is_closed = false;
    };

    /// Makes them at the first call.
    Waiters& waiters();
    cl_int own_status() noexcept override;
    cl_int driver_status() noexcept;
    bool is_cut_off() const noexcept;
    std::string origin() const override;
    void wait_in_driver();
    void watch_if_needed();
    bool end_user_event(cl_int status);

    const std::shared_ptr<const EventHome> home_;
    const core::Event handle_;
    const std::uint64_t sequence_ = 0;
    const char* const operation_;
    const bool is_adopted_ = false;
    const bool is_user_ = false;
    std::atomic<bool> is_exposed_ = false;
    std::atomic<bool> is_abandoned_ = false;
    std::atomic<bool> is_flushed_ = false;
    std::atomic<cl_int> outcome_of_wait_ = CL_QUEUED;
    std::atomic<Waiters*> waiters_ = nullptr;  ///< Owned.
};

/// Marks `failure` as seen and throws it. `consequence` says what it means for the caller.
[[noreturn]] void throw_failure(Failure& failure, std::string_view consequence);

}  // namespace oclpp::internal
