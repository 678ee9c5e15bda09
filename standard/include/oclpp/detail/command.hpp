// The base of every command chain: where it runs, what it waits for, and who gets its event.
#pragma once
#include <utility>

#include <oclpp/detail/waits.hpp>
#include <oclpp/event_future.hpp>
#include <oclpp/queue.hpp>

namespace oclpp::detail {

struct CommandOptions {
    Queue queue;  ///< Empty for the object's default.
    Waits waits;
    Event* event_out = nullptr;
    EventList* list_out = nullptr;
    bool block = false;
    bool chose_block = false;  ///< `block` is the user's choice, not the operation's default.
    bool needs_event = false;  ///< The library itself wants the event back.

    bool wants_event() const noexcept { return needs_event || event_out || list_out; }
    /// The same options for a command that a future will follow.
    CommandOptions for_future() const;
};

template <class Chain>
concept ChoosesBlock = Chain::can_choose_block;

/// The modifiers that every chain has, before and after its operation is chosen.
template <class Derived>
class Chain {
public:
    /// Runs on `queue` instead of the object's default queue.
    Derived& queue(const Queue& queue) & {
        Access::state(queue);
        return set(self(), options_.queue, queue);
    }
    Derived queue(const Queue& queue) && { return std::move(this->queue(queue)); }

    /// Waits for an event, `{a, b}`, an EventList or any range of events. Calls add up.
    template <class Events = Waits>
        requires Waitable<Events> || std::same_as<Events, Waits>
    Derived& ewait(const Events& events) & {
        options_.waits.add(events);
        return self();
    }
    template <class Events = Waits>
        requires Waitable<Events> || std::same_as<Events, Waits>
    Derived ewait(const Events& events) && {
        return std::move(ewait(events));
    }

    /// Replaces `event` with the command's event, if the enqueue succeeds.
    Derived& enew(Event& event) & { return set(self(), options_.event_out, &event); }
    Derived enew(Event& event) && { return std::move(enew(event)); }
    /// Appends the command's event to `list`, if the enqueue succeeds.
    Derived& enew(EventList& list) & { return set(self(), options_.list_out, &list); }
    Derived enew(EventList& list) && { return std::move(enew(list)); }

    /// Whether enq() returns only once the command is complete, as reads, writes and maps do by default.
    /// If not, the host memory must stay alive and untouched until then.
    Derived& block(bool block) &
        requires ChoosesBlock<Derived>
    {
        options_.chose_block = true;
        return set(self(), options_.block, block);
    }
    Derived block(bool block) &&
        requires ChoosesBlock<Derived>
    {
        return std::move(this->block(block));
    }

protected:
    using Self = Derived;

    Chain() = default;
    explicit Chain(const CommandOptions& options) : options_(options) {}

    Derived& self() noexcept { return static_cast<Derived&>(*this); }
    const Derived& self() const noexcept { return static_cast<const Derived&>(*this); }

    CommandOptions options_;
};

/// A chain with its operation. `Derived` has `Event submit(const CommandOptions&) const`, which gives the
/// command's event if the options want one; it may be private if this class is a friend.
template <class Derived>
class Command : public Chain<Derived> {
public:
    /// Enqueues the command. Throws, without calling the driver, if it is invalid or waits for a failed
    /// event.
    void enq() const { this->self().submit(this->options_); }
    /// Enqueues the command as enq() does, flushes its queue, and gives a future that ends with it.
    Future<void> enq_async() const { return as_future(this->self().submit(this->options_.for_future())); }

protected:
    using Chain<Derived>::Chain;
};

}  // namespace oclpp::detail
