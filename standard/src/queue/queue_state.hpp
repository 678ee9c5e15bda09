// The state behind a Queue.
#pragma once
#include <oclpp/queue.hpp>

#include "event/callback_tally.hpp"
#include "queue/ledger.hpp"
#include "queue/turnstile.hpp"
#include "trace/tracer.hpp"

namespace oclpp::internal {

class QueueState : public std::enable_shared_from_this<QueueState> {
public:
    explicit QueueState(core::Queue queue);
    QueueState(const QueueState&) = delete;
    QueueState& operator=(const QueueState&) = delete;
    ~QueueState();

    ContextState& context_state() const noexcept { return *context_state_; }

    /// The sequence number of its newest event. Only submit() moves it, under `mutex`.
    std::uint64_t last_sequence() const noexcept { return last_sequence_; }
    /// Needs `mutex`.
    const std::shared_ptr<const EventHome>& event_home();
    /// Comes before the driver call of a command that will be recorded. Needs `mutex`.
    void expect_record() noexcept { has_records_.store(true, std::memory_order_release); }
    /// False while the ledger is known to be blank, which spares blocking calls the lock.
    bool has_records() const noexcept { return has_records_.load(std::memory_order_acquire); }
    /// Enters the newest event. Needs `mutex`.
    void record(EventState::Pointer event, bool is_barrier);

    /// Flushes, unless a flush has already covered the event with that sequence number.
    void flush_through(std::uint64_t sequence);
    void flush();
    /// Ends a blocking call: throws the failure that the queue owes a report, if any.
    void report_failure() {
        if (has_records()) report_recorded_failure();
    }

    const core::Queue handle;
    const Context context;
    const Device device;
    /// As the user asked for them: without the profiling that only a trace needs.
    QueueProperties properties;
    const bool in_order;
    /// See DeviceQuirks::commands_must_take_turns.
    const bool takes_turns;
    /// The chain of an in-order queue's events; it identifies any queue, and is never used again.
    const std::uint64_t id = Place::new_chain();
    /// Null unless tracing is on.
    const std::shared_ptr<TraceTrack> trace = new_trace_track(device, in_order);

    /// Held while a command that makes an event is enqueued, so that sequence numbers follow the driver's
    /// order. Never held while blocking.
    std::mutex mutex;
    Ledger ledger;
    CallbackTally callbacks;

    std::atomic<bool> allows_staging = true;
    /// Held throughout a staged transfer on an in-order queue, so that such transfers take turns.
    std::mutex staging_mutex;
    Turnstile turnstile;

private:
    void report_recorded_failure();

    ContextState* const context_state_;
    std::shared_ptr<const EventHome> event_home_;
    std::atomic<bool> has_records_ = false;
    std::atomic<std::uint64_t> last_sequence_ = 0;
    std::atomic<std::uint64_t> flushed_through_ = 0;
};

}  // namespace oclpp::internal
