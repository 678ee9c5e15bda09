// Sends large transfers of ordinary memory through page-locked slots, where that is faster.
#pragma once
#include "memory/linear_state.hpp"

namespace oclpp::internal {

/// Submits a read or write of `host` at byte `offset` and waits for it, if staging suits it. If not, does
/// nothing and gives false.
bool submit_staged(LinearState& buffer, detail::Operation operation, std::size_t offset,
                   std::span<std::byte> host, const detail::CommandOptions& options);

/// Whether a new buffer should get its host slice by a write. With COPY_HOST_PTR, NVIDIA's driver copies it
/// into new host memory first, which takes five times as long as even a plain write.
bool is_better_written(const detail::MemorySpec& spec, const Context& context);
/// That write, which is complete on return.
void write_first_contents(const detail::MemoryPointer& buffer, const detail::MemorySpec& spec);

}  // namespace oclpp::internal
