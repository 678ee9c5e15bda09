// Every change to the graph is made under one lock, and acted on after it, in a loop.
#include "executor/scheduler.hpp"

#include <bit>

#include <fmt/core.h>

#include <oclpp/event_future.hpp>

#include "executor/driver_limits.hpp"
#include "executor/work_scope.hpp"

namespace oclpp::internal::exec {
namespace {

/// Most futures in a run of tasks are dropped, and a driver's callback costs several times what a small task
/// does. So such jobs are seen to end by whoever drops every so-manyth future, and the last by a sweep.
constexpr std::uint64_t dropped_between_looks = 6;
constexpr std::chrono::milliseconds sweep_delay{10};

/// Unlike the driver's own wait, a future's does not spin on one of the library's threads.
void wait_quietly(const Event& event) {
    as_future(event, [](const std::exception_ptr&) {}).wait();
}

}  // namespace

template <class Change>
void Scheduler::change(Agenda* running, Change change) {
    std::unique_lock lock(mutex_);
    if (running != nullptr) return change(lock, *running);
    Agenda own;
    change(lock, own);
    lock.unlock();
    if (!own.is_empty()) act(own);
}

std::optional<std::size_t> Turn::behind() const noexcept {
    if (!std::has_single_bit(lanes_ahead_)) return std::nullopt;
    return std::countr_zero(lanes_ahead_);
}

Event Turn::event_ahead(std::size_t lane) const {
    const std::scoped_lock lock(scheduler_->mutex_);
    for (const Ticket ticket : entry_->ahead()) {
        const auto* const queued =
            ticket.lane == lane ? scheduler_->lanes_[lane].find(ticket.sequence) : nullptr;
        if (queued != nullptr) return queued->event;
    }
    return {};
}

Turn Turn::kept() const {
    Turn turn = *this;
    turn.agenda_ = nullptr;
    return turn;
}

void Turn::enqueue(std::size_t lane_index, const Queue& queue,
                   const detail::Function<Event()>& commands) const {
    Scheduler::Lane& lane = scheduler_->lanes_[lane_index];
    std::unique_lock order(lane.order);
    Event event = scheduler_->enqueue_in_order(lane, queue, commands);
    scheduler_->change(agenda_, [&](auto&, Agenda& agenda) {
        const Ticket ticket{lane_index, lane.first + lane.queued.size()};
        lane.queued.push_back({entry_, std::move(event)});
        order.unlock();
        entry_->queue(ticket, agenda);
        if (entry_->is_awaited) {
            scheduler_->want(ticket, agenda);
        } else if (entry_->reply->is_neglected_) {
            scheduler_->sweep_later();
        }
    });
}

void Turn::finish(std::exception_ptr failure) const {
    scheduler_->change(
        agenda_, [&](auto&, Agenda& agenda) { scheduler_->finish(entry_, std::move(failure), agenda); });
}

void Reply::send(const std::exception_ptr& failure) {
    if (failure) return promise_.set_failed(failure);
    try {
        promise_.set_value(is_neglected_ ? nullptr : value());
    } catch (...) {
        promise_.set_failed(std::current_exception());
    }
}

void Reply::look() {
    scheduler_->change(nullptr, [&](auto& lock, Agenda& agenda) {
        if (entry_->is_queued()) scheduler_->settle(lock, entry_->ticket(), false, agenda);
    });
}

void Reply::hurry() {
    scheduler_->change(nullptr, [&](auto&, Agenda& agenda) {
        entry_->is_awaited = true;
        if (entry_->is_queued()) scheduler_->want(entry_->ticket(), agenda);
    });
}

void Reply::wait() {
    scheduler_->change(nullptr, [&](auto& lock, Agenda& agenda) {
        entry_->is_awaited = true;
        if (entry_->is_queued()) scheduler_->settle(lock, entry_->ticket(), true, agenda);
    });
}

void Reply::neglect() {
    scheduler_->change(nullptr, [&](auto& lock, Agenda& agenda) {
        is_neglected_ = true;
        if (!entry_->is_queued()) return;
        if (const auto [lane, sequence] = entry_->ticket(); sequence % dropped_between_looks == 0)
            scheduler_->settle(lock, {lane, sequence - 1}, false, agenda);
        scheduler_->sweep_later();
    });
}

const Scheduler::Lane::Queued* Scheduler::Lane::find(std::uint64_t sequence) const {
    return sequence < first ? nullptr : &queued[sequence - first];
}

void Scheduler::wait_for(const Entry::Pointer& entry, const Event& event) {
    // The callback keeps no copy of the event, so a user event that is dropped unset still fails.
    const auto arrive = [self = shared_from_this(), entry](cl_int status) {
        const auto message = [&] {
            return entry->name + " did not run, because an event that it waits for failed";
        };
        self->let_go(entry, status < 0 ? std::make_exception_ptr(Error(status, message())) : nullptr);
    };
    change(nullptr, [&](auto&, Agenda&) { entry->hold(); });
    try {
        if (const cl_int status = event.status(); status <= CL_COMPLETE) return arrive(status);
        event.set_callback(arrive);
    } catch (const Error&) {
        let_go(entry, std::current_exception());
    }
}

void Scheduler::at_end(const Entry::Pointer& entry,
                       detail::Function<void(const std::exception_ptr&)> action) {
    const std::scoped_lock lock(mutex_);
    entry->at_end.push_back(std::move(action));
    entry->is_awaited = true;
}

std::optional<Places> Scheduler::lanes_ahead_if_ready(const Entry& entry) {
    const std::scoped_lock lock(mutex_);
    if (!entry.awaits_one_release() || entry.failure()) return std::nullopt;
    return lanes_ahead(entry);
}

void Scheduler::let_go(const Entry::Pointer& entry, const std::exception_ptr& failure) {
    change(nullptr, [&](auto&, Agenda& agenda) { GraphNode::release(entry, failure, agenda); });
}

detail::AnyFuture Scheduler::release(const Entry::Pointer& entry, std::shared_ptr<Reply> reply,
                                     const std::exception_ptr& failure) {
    auto future = detail::FutureAccess::typed<void>(reply->promise_.future());
    detail::AnyFuture& untyped = detail::FutureAccess::untyped(future);
    reply->scheduler_ = shared_from_this();
    reply->entry_ = entry;
    detail::set_producer(untyped, reply);
    entry->reply = std::move(reply);
    futures_.add(future);
    let_go(entry, failure);
    return std::move(untyped);
}

Event Scheduler::enqueue_aside(std::size_t lane, const Queue& queue,
                               const detail::Function<Event()>& commands) {
    const std::scoped_lock order(lanes_[lane].order);
    return enqueue_in_order(lanes_[lane], queue, commands);
}

Event Scheduler::enqueue_in_order(Lane& lane, const Queue& queue, const detail::Function<Event()>& commands) {
    const auto turn = take_driver_turn();
    Event event = commands();
    try {
        queue.flush();
    } catch (const Error&) {
        event.wait_for();  // The commands may be using memory that the job's end will free.
        throw;
    }
    return lane.last = std::move(event);
}

void Scheduler::drain(std::size_t lane) {
    std::unique_lock order(lanes_[lane].order);
    const Event last = lanes_[lane].last;
    order.unlock();
    if (last && !last.has_ended()) wait_quietly(last);
}

void Scheduler::await_writer(const UseRecord& uses) {
    change(nullptr, [&](auto& lock, Agenda& agenda) {
        if (uses.writer() && uses.writer()->is_queued()) settle(lock, uses.writer()->ticket(), true, agenda);
    });
}

void Scheduler::await_queued() {
    change(nullptr, [&](auto& lock, Agenda& agenda) {
        for (std::size_t index = 0; index < lanes_.size(); ++index)
            settle(lock, {index, lanes_[index].newest()}, true, agenda);
    });
}

void Scheduler::act(Agenda& agenda) {
    const WorkScope scope(*this);
    while (!agenda.is_empty()) {
        for (const auto& node : agenda.ended) {
            auto& entry = static_cast<Entry&>(*node);
            for (const auto& action : std::exchange(entry.at_end, {})) action(entry.failure());
            std::exchange(entry.reply, nullptr)->send(entry.failure());
        }
        agenda.ended.resize(0);
        for (const auto& [ticket, event] : std::exchange(agenda.to_watch, {})) {
            const auto notice = [self = shared_from_this(), ended = ticket](cl_int) {
                self->change(nullptr, [&](auto& lock, Agenda& next) { self->notice(lock, ended, next); });
            };
            try {
                event.set_callback(notice);
            } catch (const Error&) {
                run_async([notice] { notice(CL_RUNNING); });  // It waits for the event by itself.
            }
        }
        auto offered = std::move(agenda.offered);
        for (auto& node : offered) offer(std::static_pointer_cast<Entry>(std::move(node)), agenda);
    }
}

void Scheduler::offer(Entry::Pointer offered, Agenda& agenda) {
    Turn turn;
    turn.scheduler_ = shared_from_this();
    const Entry::Pointer& entry = turn.entry_ = std::move(offered);
    turn.agenda_ = &agenda;
    std::unique_lock lock(mutex_);
    std::shared_ptr<Job> job = std::move(entry->job);
    turn.lanes_ahead_ = lanes_ahead(*entry);
    std::exception_ptr failure = entry->failure();
    lock.unlock();

    try {
        if (!failure && job->start(turn)) return;
    } catch (...) {
        failure = std::current_exception();
    }
    if (failure) {
        job.reset();
        return turn.finish(failure);
    }
    lock.lock();
    entry->job = std::move(job);
    const auto ahead = entry->ahead();
    for (const Ticket ticket : ahead) settle(lock, ticket, false, agenda);
    GraphNode::decline(entry, agenda);
    for (const Ticket ticket : ahead) want(ticket, agenda);
}

Places Scheduler::lanes_ahead(const Entry& entry) const {
    Places lanes = 0;
    for (const Ticket ticket : entry.ahead())
        if (ticket.sequence >= lanes_[ticket.lane].first) lanes |= on_device(ticket.lane);
    return lanes;
}

void Scheduler::finish(const Entry::Pointer& entry, std::exception_ptr failure, Agenda& agenda) {
    GraphNode::finish(entry, std::move(failure), agenda);
    if (entry->has_ended()) return;
    for (const Ticket ticket : entry->ahead()) want(ticket, agenda);
}

/// A lane has a callback only on the earliest job that is wanted, so a backlog is noticed in batches.
void Scheduler::want(Ticket ticket, Agenda& agenda) {
    Lane& lane = lanes_[ticket.lane];
    const auto* const queued = lane.find(ticket.sequence);
    if (queued == nullptr) return;
    lane.wanted.insert(lane.wanted.end(), ticket.sequence);
    if (lane.watched != 0 && lane.watched <= ticket.sequence) return;
    lane.watched = ticket.sequence;
    agenda.to_watch.emplace_back(ticket, queued->event);
}

void Scheduler::sweep_later() {
    if (std::exchange(sweep_is_due_, true)) return;
    // Queued jobs keep the scheduler alive, and without them there is nothing to sweep.
    detail::run_after(sweep_delay, [weak = weak_from_this()] {
        const auto self = weak.lock();
        if (!self) return;
        self->change(nullptr, [&](auto& lock, Agenda& agenda) {
            self->sweep_is_due_ = false;
            for (std::size_t lane = 0; lane < self->lanes_.size(); ++lane) {
                const Ticket newest{lane, self->lanes_[lane].newest()};
                self->settle(lock, newest, false, agenda);
                self->want(newest, agenda);
            }
        });
    });
}

void Scheduler::notice(std::unique_lock<std::mutex>& lock, Ticket ended, Agenda& agenda) {
    Lane& lane = lanes_[ended.lane];
    settle(lock, ended, true, agenda);
    if (!lane.wanted.empty()) settle(lock, {ended.lane, *lane.wanted.rbegin()}, false, agenda);
    lane.wanted.erase(lane.wanted.begin(), lane.wanted.lower_bound(lane.first));
    if (lane.watched == ended.sequence) lane.watched = 0;
    if (!lane.wanted.empty()) want({ended.lane, *lane.wanted.begin()}, agenda);
}

/// Ends a lane's jobs, oldest first.
void Scheduler::settle(std::unique_lock<std::mutex>& lock, Ticket through, bool blocking, Agenda& agenda) {
    Lane& lane = lanes_[through.lane];
    while (lane.first <= through.sequence) {
        const auto& [entry, event] = lane.queued.front();
        std::exception_ptr failure;
        std::optional<Ticket> unsettled;
        try {
            if (!event.is_complete()) unsettled = through;
        } catch (const Error& error) {
            failure = std::make_exception_ptr(
                Error(error.status(), fmt::format("{}: {}", entry->name, error.message())));
        }
        // A job may have waited for another lane in the driver, and it ends only after what it follows.
        for (const Ticket ticket : entry->ahead())
            if (!unsettled && ticket.lane != through.lane && ticket.sequence >= lanes_[ticket.lane].first)
                unsettled = ticket;

        if (!unsettled) {
            const Entry::Pointer ended = std::move(lane.queued.front().entry);
            lane.queued.pop_front();
            ++lane.first;
            finish(ended, std::move(failure), agenda);
        } else if (unsettled->lane != through.lane) {
            settle(lock, *unsettled, blocking, agenda);
            if (unsettled->sequence >= lanes_[unsettled->lane].first) return;
        } else if (blocking) {
            const Event last = lane.find(through.sequence)->event;
            const Event next = event;
            lock.unlock();
            wait_quietly(last);
            wait_quietly(next);
            lock.lock();
        } else {
            return;
        }
    }
}

}  // namespace oclpp::internal::exec
