// Lets the standard tier decide how a reference is given up, for drivers in which a release can hang.
#pragma once

#include <oclpp/core/cl.hpp>

namespace oclpp::detail {

/// A reference that a handle's destructor is giving up.
struct Release {
    void* raw;
    bool is_event;
    /// Asks the driver. Null for a platform or a device.
    cl_context (*context_of)(void* raw);
    /// Whether this may free something of a device's. Only for PoCL, whose events keep their queues alive.
    bool (*may_free)(void* raw);
    void (*run)(void* raw);
};

/// From now on, `hook` runs each release, or leaks the reference.
void set_release_hook(void (*hook)(const Release&)) noexcept;

}  // namespace oclpp::detail
