// Keeps exit() and the drivers that run inside the process out of each other's way. It acts only on Linux.
#pragma once
#include <span>

#include <oclpp/device.hpp>

namespace oclpp::internal {

/// If one of these is a CPU device, exit will first wait, within limits, until the process's other threads
/// have stopped computing. PoCL 3.1 compiles a kernel at its first launch, on a thread of its own, and
/// crashes if LLVM's statics are destroyed meanwhile.
void prepare_for_exit(std::span<const Device> devices);

/// Whether a destructor must no longer call the driver. Oclgrind 21.10 runs a queue's commands when that is
/// flushed or released, with statics that a user's static may outlive. Handles then release nothing.
bool driver_is_closing() noexcept;

}  // namespace oclpp::internal
