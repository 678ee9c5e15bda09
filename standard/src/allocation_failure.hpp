// Explains a command that failed for want of device memory.
#pragma once
#include "submit.hpp"

namespace oclpp::internal {

/// `error`, with the sizes of the command's objects against the device's memory. NVIDIA's driver allocates an
/// object at its first use, so that is where a lack of memory shows.
Error explain_allocation_failure(const Error& error, const Device& device, const Submission& command);

}  // namespace oclpp::internal
