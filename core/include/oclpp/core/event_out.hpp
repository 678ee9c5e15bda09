// Where the event of a new command goes.
#pragma once

#include <oclpp/core/cl.hpp>

namespace oclpp {
namespace detail {

/// An event of either tier.
template <class E>
concept AdoptsEvent = requires(E& event, cl_event raw) { event = E::adopt(raw); };

template <class L>
concept EventSink = AdoptsEvent<typename L::value_type> && (requires(L& list, typename L::value_type event) {
                        list.push_back(event);
                    } || requires(L& list, typename L::value_type event) { list.push(event); });

}  // namespace detail

/// Nothing, so that no event is made; an event, which is replaced; or a list of events, which is appended to.
/// It is touched only when the command was enqueued, so one event or list may be waited on and filled at
/// once.
class EventOut {
public:
    /// No event is made.
    EventOut() noexcept = default;

    /// Replaces `event`, which may be of either tier.
    template <detail::AdoptsEvent E>
    EventOut(E& event) noexcept
        : target_(&event),
          store_([](void* target, cl_event raw) { *static_cast<E*>(target) = E::adopt(raw); }) {}

    /// Appends to `list`: an EventList, or a container of events with `push_back`.
    template <detail::EventSink L>
    EventOut(L& list) noexcept : target_(&list), store_(&append<L>) {}

    /// Whether an event is wanted.
    explicit operator bool() const noexcept { return store_ != nullptr; }
    /// Hands over the caller's reference to `event`. An event must be wanted.
    void store(cl_event event) const { store_(target_, event); }

private:
    template <class L>
    static void append(void* target, cl_event raw) {
        L& list = *static_cast<L*>(target);
        if constexpr (requires { list.push_back(L::value_type::adopt(raw)); }) {
            list.push_back(L::value_type::adopt(raw));
        } else {
            list.push(L::value_type::adopt(raw));
        }
    }

    void* target_ = nullptr;
    void (*store_)(void* target, cl_event raw) = nullptr;
};

namespace core {
using oclpp::EventOut;
}

}  // namespace oclpp
