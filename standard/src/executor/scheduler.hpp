// Gives each job its turn, follows the commands that jobs queue, and ends their futures.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>

#include <oclpp/detail/future_producer.hpp>
#include <oclpp/future_group.hpp>
#include <oclpp/queue.hpp>

#include "executor/plan/interval.hpp"
#include "executor/plan/task_graph.hpp"

namespace oclpp::internal::exec {

class Reply;
class Scheduler;
class Turn;

/// Anything that takes a turn on arrays.
class Job : public std::enable_shared_from_this<Job> {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// Begins the work, on whichever thread made that possible, so it must not block. It gives false, having
    /// done nothing, to wait for the work that is still queued ahead. What it throws is its failure. A job
    /// that needs the result of a failed one is never started.
    virtual bool start(const Turn& turn) = 0;
};

/// A job in the graph.
struct Entry : GraphNode {
    using Pointer = std::shared_ptr<Entry>;

    std::string name;  ///< Such as "kernel 'blur'", for messages.
    std::shared_ptr<Job> job;
    std::vector<detail::Function<void(const std::exception_ptr&)>> at_end;
    std::shared_ptr<Reply> reply;  ///< Until it has ended.
    bool is_awaited = false;       ///< Something other than a later job waits for its end.
};

/// Ends a job's future, and tells the scheduler how soon that is wanted.
class Reply : public detail::FutureProducer {
public:
    explicit Reply(HostMemory memory) : promise_(memory) {}

private:
    friend Scheduler;
    friend Turn;

    /// The future's value, once the job has succeeded.
    virtual detail::AnyValuePtr value() = 0;
    void send(const std::exception_ptr& failure);

    void look() final;
    void hurry() final;
    void wait() final;
    void neglect() final;

    detail::AnyPromise promise_;
    std::shared_ptr<Scheduler> scheduler_;
    Entry::Pointer entry_;
    std::atomic<bool> is_neglected_ = false;
};

/// The reply whose value is what `make()` gives.
template <class Make>
std::shared_ptr<Reply> reply_with(HostMemory memory, Make make) {
    struct Made final : Reply {
        Made(HostMemory memory, Make make) : Reply(memory), make(std::move(make)) {}
        detail::AnyValuePtr value() override { return make(); }
        Make make;
    };
    return std::make_shared<Made>(memory, std::move(make));
}

/// What is left to do once the scheduler's lock is released.
struct Agenda : GraphNode::Agenda {
    std::vector<std::pair<Ticket, Event>> to_watch;

    bool is_empty() const noexcept { return ended.empty() && offered.empty() && to_watch.empty(); }
};

/// A job's right to use its arrays. It ends by exactly one call of enqueue() or finish().
class Turn {
public:
    Turn() = default;

    /// A bit for each lane in which work that the job follows is still queued.
    Places lanes_ahead() const noexcept { return lanes_ahead_; }
    /// The one lane in lanes_ahead(), if there is just one.
    std::optional<std::size_t> behind() const noexcept;
    /// The last event that the job follows in this lane; empty if all have ended.
    Event event_ahead(std::size_t lane) const;

    /// The same turn, to be used after Job::start() has returned.
    Turn kept() const;
    /// All that is left is what `commands` enqueues, whose last event it gives. Later jobs may go behind it
    /// at once. If this throws, the turn has not ended.
    void enqueue(std::size_t lane, const Queue& queue, const detail::Function<Event()>& commands) const;
    /// The work is over.
    void finish(std::exception_ptr failure) const;

private:
    friend Scheduler;

    std::shared_ptr<Scheduler> scheduler_;
    Entry::Pointer entry_;
    Places lanes_ahead_ = 0;
    Agenda* agenda_ = nullptr;  // The scheduler's own while it is starting jobs, so that they do not recurse.
};

/// A lane is an in-order queue. Nothing is asked of a driver about a queued job until somebody needs to know.
class Scheduler : public std::enable_shared_from_this<Scheduler> {
public:
    explicit Scheduler(std::size_t lanes) : lanes_(lanes) {}

    /// Adds a job, held back until release(). `link(node)` enters it in the UseRecords of its data, under the
    /// lock that guards them all.
    template <class Link>
    Entry::Pointer add(std::string name, std::shared_ptr<Job> job, Link link) {
        auto entry = std::make_shared<Entry>();
        entry->name = std::move(name);
        entry->job = std::move(job);
        entry->hold();
        const GraphNode::Pointer node = entry;
        const std::scoped_lock lock(mutex_);
        link(node);
        return entry;
    }
    /// Before release(): the job also waits for `event`, and fails if that does.
    void wait_for(const Entry::Pointer& entry, const Event& event);
    /// Before release(): `action` is to run when the job ends, before its future does.
    void at_end(const Entry::Pointer& entry, detail::Function<void(const std::exception_ptr&)> action);
    /// Before release(): the lanes that it would go behind, or nothing if it could not start at once.
    std::optional<Places> lanes_ahead_if_ready(const Entry& entry);
    /// Lets the job start, or fails it. Gives its future, which futures() then counts.
    detail::AnyFuture release(const Entry::Pointer& entry, std::shared_ptr<Reply> reply,
                              const std::exception_ptr& failure = nullptr);

    /// Enqueues commands that no later job will go behind, and gives their last event.
    Event enqueue_aside(std::size_t lane, const Queue& queue, const detail::Function<Event()>& commands);
    /// Blocks until all that is in the lane now has ended, well or not.
    void drain(std::size_t lane);
    /// If the last writer of some data is queued, waits for it here, which is quicker than being told.
    void await_writer(const UseRecord& uses);
    /// The same for every job that is queued now.
    void await_queued();

    /// Every future that was handed out.
    const FutureGroup& futures() const noexcept { return futures_; }

private:
    friend Reply;
    friend Turn;

    struct Lane {
        struct Queued {
            Entry::Pointer entry;
            Event event;
        };

        std::mutex order;  ///< Held from an enqueue until it is recorded. It guards `last`.
        Event last;
        std::deque<Queued> queued;
        std::uint64_t first = 1;         ///< The sequence number of `queued.front()`.
        std::set<std::uint64_t> wanted;  ///< Those whose end something is waiting for.
        std::uint64_t watched = 0;       ///< The earliest that has a callback; 0 for none.

        const Queued* find(std::uint64_t sequence) const;
        std::uint64_t newest() const noexcept { return first + queued.size() - 1; }
    };

    template <class Change>
    void change(Agenda* running, Change change);
    Event enqueue_in_order(Lane& lane, const Queue& queue, const detail::Function<Event()>& commands);
    void let_go(const Entry::Pointer& entry, const std::exception_ptr& failure);
    void act(Agenda& agenda);
    void offer(Entry::Pointer offered, Agenda& agenda);

    // These need the lock.
    Places lanes_ahead(const Entry& entry) const;
    void finish(const Entry::Pointer& entry, std::exception_ptr failure, Agenda& agenda);
    void want(Ticket ticket, Agenda& agenda);
    void sweep_later();
    void settle(std::unique_lock<std::mutex>& lock, Ticket through, bool blocking, Agenda& agenda);
    void notice(std::unique_lock<std::mutex>& lock, Ticket ended, Agenda& agenda);

    std::mutex mutex_;
    std::vector<Lane> lanes_;
    bool sweep_is_due_ = false;
    FutureGroup futures_;
};

}  // namespace oclpp::internal::exec
