// Keeps the load on the machine from deciding what an executor makes of its devices.
#pragma once

#include <oclpp/executor.hpp>

#include <memory>

#include "executor/engine.hpp"
#include "standard/async/async_support.hpp"

namespace oclpp::test {

/// Lets a pose take effect. A Device remembers its facts while any copy of it lives, and an earlier test's
/// executor may still be dying on one of the library's threads after its last handle has gone.
inline void wait_for_fresh_devices() {
    std::vector<std::weak_ptr<const void>> states;
    for (const Device& device : Device::list()) states.emplace_back(detail::Access::shared(device));
    for (const auto& state : states)
        EXPECT_TRUE(async_support::eventually([&] { return state.expired(); })) << "a Device is still held";
}

/// Replaces the links that a new executor with measured shares has timed, by which a device that was slow to
/// be scheduled would seem far away.
inline void pretend_equal_devices(const Executor& executor) {
    namespace exec = internal::exec;
    exec::Engine& engine = detail::Access::state(executor);
    const std::scoped_lock lock(engine.planning);
    engine.planner = exec::Planner(std::vector<exec::DeviceSpeed>(engine.slots.size()), engine.best, {});
}

}  // namespace oclpp::test
