// What the objects of one context share.
#pragma once
#include <atomic>
#include <mutex>

#include <oclpp/context.hpp>

#include "device/platform_state.hpp"

namespace oclpp::internal {

class StagingSlots;

struct ContextState {
    /// Asks the driver for its devices.
    explicit ContextState(const core::Context& context);
    ContextState(core::Context context, std::vector<Device> members);
    ContextState(const ContextState&) = delete;
    ContextState& operator=(const ContextState&) = delete;
    ~ContextState();

    const core::Context handle;
    const std::vector<Device> devices;
    const PlatformState& platform;
    /// Whether one of its devices is on another machine, so that no call may wait in the driver.
    const bool is_remote;

    std::mutex event_graph_mutex;
    /// The unset user events that commands wait for. While there are any, a wait that the user did not ask
    /// for could last for ever.
    std::atomic<int> closed_gates = 0;

    std::mutex staging_mutex;
    /// In the order of `devices`, from the first large transfer on.
    std::vector<std::shared_ptr<StagingSlots>> staging;
};

inline const Quirks& quirks_of(const Context& context) {
    return detail::Access::state(context).platform.quirks;
}

}  // namespace oclpp::internal
