// What `ewait` takes: any mix of events and ranges of them, pruned as they are added.
#pragma once
#include <concepts>

#include <oclpp/detail/frontier.hpp>
#include <oclpp/event_list.hpp>

namespace oclpp::detail {

template <class T>
concept AnyEvent = std::same_as<T, Event> || std::same_as<T, core::Event>;

template <class T>
concept Waitable =
    AnyEvent<T> || AnyEvent<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>;

class Waits {
public:
    Waits() = default;
    /// Variadic, because g++ 12 cannot compile an initializer_list inside co_await.
    template <Waitable... Each>
    Waits(const Each&... each) {
        (add(each), ...);
    }

    void add(const Event& event);
    void add(const core::Event& event) { add(Event(event)); }
    void add(const EventList& list) { list.add_to(frontier_); }
    void add(const Waits& other) { frontier_.add(other.frontier_); }
    template <Waitable Range>
    void add(const Range& events) {
        for (const auto& event : events) add(event);
    }

    const Frontier& frontier() const noexcept { return frontier_; }

private:
    Frontier frontier_;
};

}  // namespace oclpp::detail
