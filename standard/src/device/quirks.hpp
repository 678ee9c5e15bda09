// Where drivers depart from the specification, or promise more than it, in ways that the library acts on.
#pragma once
#include <oclpp/core/handle.hpp>

namespace oclpp::internal {

struct Quirks {
    explicit Quirks(const core::Platform& platform);

    /// PoCL 3.1 aborts or hangs when a command waits for an event that fails, so it is never shown one that
    /// may.
    bool cannot_wait_for_failure = false;
    /// The specification lets a blocking write return once the host memory is free again. PoCL's and NVIDIA's
    /// return only when the command is complete, so they need no event to wait for.
    bool blocking_write_completes = false;
    /// Clover (Mesa 22.3) reads a kernel and its arguments only when a launch is free to run, and retains
    /// neither.
    bool launch_reads_kernel_late = false;
};

}  // namespace oclpp::internal
