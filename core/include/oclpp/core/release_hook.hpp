// Lets the standard tier decide how a reference is given up, for drivers in which a release can hang.
#pragma once

#include <oclpp/core/cl.hpp>

namespace oclpp::detail {

/// Gives up a reference to `raw`, an object of `context`, by calling `release(raw)`; or leaks it.
using ReleaseHook = void (*)(cl_context context, void (*release)(void* raw), void* raw);

/// From now on, a handle's destructor goes through `hook` wherever it may free more than an event.
void set_release_hook(ReleaseHook hook) noexcept;

}  // namespace oclpp::detail
