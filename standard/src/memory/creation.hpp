// The steps that the builders of every kind of memory share. `noun` names it in messages, as in "buffer".
#pragma once
#include <oclpp/buffer.hpp>

#include "memory/memory_state.hpp"

namespace oclpp::internal {

/// What kernels may do with memory, and what the host may.
inline constexpr MemFlags kernel_access_flags =
    MemFlags::read_write | MemFlags::read_only | MemFlags::write_only;
inline constexpr MemFlags host_access_flags =
    MemFlags::host_no_access | MemFlags::host_read_only | MemFlags::host_write_only;

/// The context that a builder's options give; an Error if they give none, or two.
Context context_for(const detail::MemorySpec& spec, const char* noun);
/// The length that a builder's options give, in bytes; an Error if they give none, or two that differ.
std::size_t bytes_for(const detail::MemorySpec& memory, const detail::LinearSpec& linear, const char* noun);

/// `flags`, with `read_write` if they say nothing of kernels; an Error if they contradict each other.
MemFlags complete_flags(MemFlags flags, const char* noun);
/// The builder's complete flags, with the one that its host slice implies.
MemFlags flags_for(const detail::MemorySpec& spec, const char* noun);
/// The flags of a view, which inherits what it is not told; an Error if it asks for more than `parent`
/// allows.
MemFlags flags_for_view(MemFlags own, MemFlags parent, const char* noun);
/// OpenCL 1.1 has no flags for the host's access. The library enforces them, so there they are left out.
MemFlags flags_for_driver(const Context& context, MemFlags flags);

/// After a failed allocation of `what`, as in "a buffer": throws a better error if its size is the cause.
void throw_if_too_large(const Context& context, const char* what, std::size_t bytes, cl_int status);
/// Calls `allocate`, and again for as long as memory is short and a pool has some to give back.
void retry_while_pools_give_way(const Context& context, const detail::Function<void()>& allocate);
/// The same for a run of `bytes`, with an error that says so if that is too large.
void allocate_linear(const Context& context, const char* what, std::size_t bytes,
                     const detail::Function<void()>& allocate);

/// Gives new memory its default queue, and keeps host memory that it uses in place alive.
void finish_creation(MemoryState& memory, const detail::MemorySpec& spec);
/// Runs a command that gives new memory its first contents, and waits for it.
void initialise(const MemoryState& memory, const Submit& command);
/// Applies a builder's `fill_val`, if it has one.
void apply_fill_val(const detail::MemoryPointer& memory, const detail::LinearSpec& linear);

}  // namespace oclpp::internal
