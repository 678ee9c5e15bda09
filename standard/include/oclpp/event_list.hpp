// EventList: events to wait for together, which may grow without ever being trimmed.
#pragma once
#include <concepts>
#include <iosfwd>
#include <vector>

#include <oclpp/detail/frontier.hpp>
#include <oclpp/event.hpp>

namespace oclpp {
namespace detail {
class Waits;
}

/// A read-only range of events. Waiting on it costs amortised O(1), however long it is.
class EventList {
public:
    /// The type of its elements.
    using value_type = Event;

    /// An empty list.
    EventList() = default;
    /// A list of these events.
    template <std::same_as<Event>... Rest>
    EventList(const Event& first, const Rest&... rest) {
        push(first);
        (push(rest), ...);
    }
    /// A list of the events in a range, of either tier or of the C API. Each is retained.
    template <detail::RangeOfHandles<cl_event> R>
    explicit EventList(const R& events) {
        for (const auto& event : events) {
            if constexpr (std::is_constructible_v<Event, decltype(event)>) {
                push(Event(event));
            } else if (cl_event raw = detail::raw_of<cl_event>(event)) {
                push(Event::retain(raw));
            }
        }
    }

    /// Appends `event`, unless it is empty.
    void push(Event event);
    /// Removes the last event and gives it. An Error if there is none.
    Event pop();
    /// Removes every event.
    void clear() noexcept;
    /// Removes the events that have succeeded. Failed ones stay, so that no failure is lost.
    void clear_completed();

    /// Blocks until all have ended, then throws a failure if there was one.
    void wait_for() const;

    /// The newest event. An Error if there is none.
    const Event& last() const;
    /// The event at `index`. An Error if there is none.
    const Event& operator[](std::size_t index) const;
    /// The number of events.
    std::size_t len() const noexcept { return events_.size(); }
    /// The number of events.
    std::size_t size() const noexcept { return events_.size(); }
    /// Whether there are none.
    bool empty() const noexcept { return events_.empty(); }
    /// Whether there are any.
    explicit operator bool() const noexcept { return !events_.empty(); }
    /// The events, oldest first.
    const Event* data() const noexcept { return events_.data(); }
    /// The start of the range.
    const Event* begin() const noexcept { return data(); }
    /// The end of the range.
    const Event* end() const noexcept { return data() + size(); }

    /// The core tier's handles.
    std::vector<core::Event> as_core() const;
    /// The C handles, valid while the events are in the list.
    std::vector<cl_event> raw() const;
    /// Whether both hold the same events in the same order.
    bool operator==(const EventList& other) const;

private:
    void add_to(detail::Frontier& frontier) const;
    friend detail::Waits;

    std::vector<Event> events_;
    detail::Frontier frontier_;
    bool frontier_is_stale_ = false;
};

/// Prints every event.
std::ostream& operator<<(std::ostream& out, const EventList& list);

}  // namespace oclpp
