// Keeps a queue's record short and collects its failures.
#include "queue/ledger.hpp"

#include <algorithm>

namespace oclpp::internal {

Ledger::~Ledger() {
    for (const auto& event : pending_) note_failure_of(*event);
    if (!unreported_ || unreported_->seen) return;
    try {
        throw_failure(*unreported_, "a queue was destroyed before it could report a failure");
    } catch (...) {
        detail::report_unreceived(std::current_exception());
    }
}

void Ledger::add(EventState::Pointer event, bool is_barrier) {
    // Those that others have seen to end go at once; asking the driver about the rest is amortised.
    while (!pending_.empty() && pending_.front()->has_succeeded()) pending_.pop_front();
    if (pending_.size() >= limit_) drop_ended();
    if (!in_order_ && is_barrier) fence_ = event;
    pending_.push_back(std::move(event));
}

Node::Causes Ledger::open_ends() const {
    Node::Causes ends;
    if (in_order_) {
        if (fence()) ends.push_back(fence());
    } else {
        for (const auto& event : pending_) ends.push_back(event);
    }
    return ends;
}

std::shared_ptr<Failure> Ledger::take_failure() {
    if (in_order_ && !pending_.empty()) drop_ended();
    if (const std::uint64_t now = failure_clock(); std::exchange(checked_at_, now) != now) {
        for (const auto& event : pending_) note_failure_of(*event);
    }
    return std::exchange(unreported_, nullptr);
}

void Ledger::drop_ended() {
    const auto has_ended = [this](const EventState::Pointer& event) {
        if (event->advance()) return false;
        note_failure_of(*event);
        return true;
    };
    if (in_order_) {
        while (!pending_.empty() && has_ended(pending_.front())) {
            fence_ = std::move(pending_.front());
            pending_.pop_front();
        }
    } else {
        std::erase_if(pending_, has_ended);
    }
    if (fence_ && fence_->has_succeeded()) fence_.reset();
    limit_ = std::max(least_limit, 2 * pending_.size());
}

void Ledger::note_failure_of(EventState& event) {
    if (event.reported_by_queue) return;
    const Failures failures = event.known_failures();
    if (!failures.first) return;
    event.reported_by_queue = true;
    // Only one is reported, so one that the user knows of must not hide one that is news.
    for (const auto& failure : {failures.first, failures.newest})
        if (!unreported_ || (unreported_->seen && !failure->seen)) unreported_ = failure;
}

}  // namespace oclpp::internal
