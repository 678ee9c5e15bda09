// A queue's commands that have events and are not yet known to have ended, and the failure that it owes a
// report.
#pragma once
#include <deque>

#include "event/event_state.hpp"

namespace oclpp::internal {

/// Guarded by its queue's lock.
class Ledger {
public:
    explicit Ledger(bool in_order) : in_order_(in_order) {}
    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;
    /// A failure that the user never heard of goes to the error handler.
    ~Ledger();

    /// Amortised O(1): ended commands are dropped each time the ledger has doubled.
    void add(EventState::Pointer event, bool is_barrier);

    /// The command that the next one will run after: the last in order, the last barrier otherwise.
    const EventState::Pointer& fence() const noexcept {
        return in_order_ && !pending_.empty() ? pending_.back() : fence_;
    }
    /// The commands that a wait for the whole queue must cover.
    Node::Causes open_ends() const;

    /// Whether a blocking call has nothing to wait for or to report here.
    bool is_blank() const noexcept { return pending_.empty() && !fence_ && !unreported_; }
    /// After a blocking call: a failure that the queue has not reported yet, if there is one.
    std::shared_ptr<Failure> take_failure();
    void drop_ended();

private:
    void note_failure_of(EventState& event);

    static constexpr std::size_t least_limit = 128;

    const bool in_order_;
    std::deque<EventState::Pointer> pending_;
    EventState::Pointer fence_;  ///< In order, it counts only while nothing is pending.
    std::size_t limit_ = least_limit;
    std::uint64_t checked_at_ = 0;
    std::shared_ptr<Failure> unreported_;
};

}  // namespace oclpp::internal
