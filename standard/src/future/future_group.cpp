// A group's record of its pending futures and unseen failures.
#include <oclpp/future_group.hpp>

#include <cstdint>
#include <deque>
#include <list>
#include <mutex>

#include "future/future_state.hpp"

namespace oclpp {
namespace internal {

/// A future's lock is held while it calls in, so this never calls a future with its own lock held.
class FutureGroupState {
public:
    using Ticket = std::uint64_t;

    using Pending = std::list<std::pair<Ticket, std::shared_ptr<FutureState>>>;

    Pending::iterator enter(std::shared_ptr<FutureState> future) {
        const std::lock_guard lock(mutex_);
        return pending_.emplace(pending_.end(), next_ticket_++, std::move(future));
    }

    void leave(Pending::iterator place, const std::shared_ptr<FutureFailure>& failure) {
        const std::lock_guard lock(mutex_);
        pending_.erase(place);
        while (!failures_.empty() && failures_.front()->seen()) {
            failures_.pop_front();
        }
        if (!failure || failure->seen()) {
            return;
        }
        if (failures_.size() == kept_failures) {
            std::erase_if(failures_, [](const auto& kept) { return kept->seen(); });
        }
        if (failures_.size() < kept_failures) {
            failures_.push_back(failure);
        } else {
            failure->mark_seen();  // the earlier ones stand for it
        }
    }

    Ticket next_ticket() {
        const std::lock_guard lock(mutex_);
        return next_ticket_;
    }

    /// The earliest pending future that entered before `end`, or null.
    std::shared_ptr<FutureState> first_pending(Ticket end) {
        const std::lock_guard lock(mutex_);
        return pending_.empty() || pending_.begin()->first >= end ? nullptr : pending_.begin()->second;
    }

    std::deque<std::shared_ptr<FutureFailure>> take_failures() {
        const std::lock_guard lock(mutex_);
        return std::exchange(failures_, {});
    }

private:
    static constexpr std::size_t kept_failures = 1024;

    std::mutex mutex_;
    Ticket next_ticket_ = 0;
    Pending pending_;
    std::deque<std::shared_ptr<FutureFailure>> failures_;
};

}  // namespace internal

FutureGroup::FutureGroup() : state_(std::make_shared<internal::FutureGroupState>()) {}

void FutureGroup::add_untyped(const detail::AnyFuture& future) const {
    const auto place = state_->enter(future.state());
    future.state()->observe([group = state_, place](const std::shared_ptr<internal::FutureFailure>& failure) {
        group->leave(place, failure);
    });
}

void FutureGroup::wait() const {
    const auto end = state_->next_ticket();
    while (const auto future = state_->first_pending(end)) {
        future->wait();
    }
}

void FutureGroup::finish() const {
    wait();
    std::shared_ptr<internal::FutureFailure> first;
    for (const auto& failure : state_->take_failures()) {
        if (!first && !failure->seen()) {
            first = failure;
        }
        failure->mark_seen();
    }
    if (first) {
        first->rethrow();
    }
}

}  // namespace oclpp
