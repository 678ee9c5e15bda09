// Commands on rectangles of buffers and of shared virtual memory.
#pragma once
#include <oclpp/detail/buffer_command.hpp>

namespace oclpp::internal {

/// Checks and submits a read, write, fill or copy that has a `rect`.
Event submit_rect(const detail::BufferRequest& request, const detail::CommandOptions& options);

}  // namespace oclpp::internal
