// Event lists, and the frontier that each keeps up to date so that waiting on it stays cheap.
#include <oclpp/event_list.hpp>

#include <ostream>

#include <fmt/core.h>
#include <oclpp/queue.hpp>

#include "event/event_state.hpp"

namespace oclpp {
namespace {

// Not the Event's own pointer, which would keep a dropped user event from failing.
internal::Node::Pointer node_of(const Event& event) {
    return detail::Access::state(event).shared_from_this();
}

}  // namespace

void detail::Waits::add(const Event& event) {
    if (event) frontier_.add(node_of(event));
}

void EventList::add_to(detail::Frontier& frontier) const {
    if (!frontier_is_stale_) return frontier.add(frontier_);
    for (const Event& event : events_) frontier.add(node_of(event));
}

void EventList::push(Event event) {
    if (!event) return;
    if (frontier_is_stale_) add_to(frontier_);
    frontier_is_stale_ = false;
    frontier_.add(node_of(event));
    events_.push_back(std::move(event));
}

Event EventList::pop() {
    Event event = last();
    events_.pop_back();
    frontier_ = {};
    frontier_is_stale_ = true;
    return event;
}

void EventList::clear_completed() {
    for (const Event& event : events_) detail::Access::state(event).poll();
    std::erase_if(events_, [](const Event& event) { return detail::Access::state(event).has_succeeded(); });
    frontier_.compact();
}

void EventList::wait_for() const {
    // Newest first: once that has ended, so have those before it in its queue, without a call to the driver.
    internal::Place covered;
    for (std::size_t i = events_.size(); i-- > 0;) {
        internal::EventState& event = detail::Access::state(events_[i]);
        event.wait();
        const internal::Place place = event.place();
        if (place.chain != 0 && place.chain == covered.chain && place.position <= covered.position) continue;
        event.synchronise();
        covered = place;
    }
    for (const Event& event : events_) detail::Access::state(event).rethrow_failure();
}

const Event& EventList::last() const {
    if (events_.empty()) throw Error(CL_INVALID_VALUE, "the EventList is empty, so it has no last event");
    return events_.back();
}

const Event& EventList::operator[](std::size_t index) const {
    if (index >= events_.size())
        throw Error(CL_INVALID_VALUE,
                    fmt::format("index {} is past the end of an EventList of {}", index, size()));
    return events_[index];
}

std::vector<core::Event> EventList::as_core() const {
    std::vector<core::Event> handles;
    handles.reserve(size());
    for (const Event& event : events_) handles.push_back(event.as_core());
    return handles;
}

std::vector<cl_event> EventList::raw() const {
    std::vector<cl_event> handles;
    handles.reserve(size());
    for (const Event& event : events_) handles.push_back(event.raw());
    return handles;
}

bool EventList::operator==(const EventList& other) const { return events_ == other.events_; }

std::ostream& operator<<(std::ostream& out, const EventList& list) {
    const char* separator = "";
    out << '[';
    for (const Event& event : list) out << std::exchange(separator, ", ") << event;
    return out << ']';
}

void EventList::clear() noexcept { *this = {}; }

}  // namespace oclpp
