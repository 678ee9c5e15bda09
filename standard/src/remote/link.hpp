// Devices on other machines, which PoCL-Remote reaches over the network, and the loss of their servers.
//
// When a server dies, PoCL 6.0 fails none of its commands, and a call that awaits its answer never returns.
// The other servers soon drop the session too, without a sign. So one lost server counts for all, for good.
// The driver also leaves some of the events locked, so after the loss no caller may touch a remote event.
#pragma once
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include <oclpp/core/function.hpp>

#include "device/context_state.hpp"

namespace oclpp::internal {

/// Before platforms are listed: if servers are named, has the driver connect to them on a relayed call's
/// stack.
void connect_to_servers();

/// Whether any of these devices is on another machine. If so, the links to all servers are watched from now.
bool note_remote_devices(std::span<const Device> devices);

/// Asks the driver, which answers from memory. Calls nothing in a process without remote devices.
bool link_is_lost() noexcept;
/// Once the link is lost: a clause that names the device whose server went first.
const std::string& lost_link() noexcept;
/// Throws CL_DEVICE_NOT_AVAILABLE, naming the device, if the link is lost.
void refuse_if_link_is_lost();
/// Runs `action` unless the link is lost, and lets nobody learn of a loss meanwhile.
void unless_link_is_lost(const detail::Function<void()>& action);

/// Over a lost link a flush is no error: the events that it was for report the loss.
void flush_unless_cut_off(const ContextState& context, const core::Queue& queue);

/// Runs `call` on a thread that can be left behind, and waits until it returns or the link is lost. It may
/// outlive the wait, so it must own all that it uses.
void relay(detail::Function<void()> call);

/// `call(args...)`, for a driver call that awaits an answer from the device. In a remote context it is
/// relayed with copies of `args`, so `call` must capture nothing, and `args` must not be views.
template <class Call, class... Args>
auto across_link(const ContextState& context, Call call, const Args&... args) {
    if (!context.is_remote) [[likely]]
        return call(args...);
    refuse_if_link_is_lost();  // Before an event is copied.
    using Result = std::invoke_result_t<Call, const Args&...>;
    if constexpr (std::is_void_v<Result>) {
        relay([=] { call(args...); });
    } else {
        const auto result = std::make_shared<std::optional<Result>>();
        relay([=] { result->emplace(call(args...)); });
        return std::move(**result);
    }
}

template <class Call, class... Args>
auto across_link(const Context& context, Call call, const Args&... args) {
    return across_link(detail::Access::state(context), call, args...);
}

}  // namespace oclpp::internal
