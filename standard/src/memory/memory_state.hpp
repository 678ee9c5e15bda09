// The state that every kind of memory has, and the steps that their builders and maps share.
#pragma once
#include <oclpp/detail/memory_command.hpp>

#include "submit.hpp"

namespace oclpp::internal {

class MemoryState : public Resource {
public:
    /// `handle` is null for a buffer of length 0.
    MemoryState(Context context, ArgKind kind, const char* noun, core::Mem handle, std::size_t bytes,
                MemFlags flags);

    void bind(const core::Kernel& kernel, cl_uint index) const override;
    virtual void unmap(const DriverCall& call, std::span<std::byte> mapped);
    /// Its size, for printing.
    virtual std::string describe(std::size_t element_bytes) const;

    Queue default_queue() const;
    void set_default_queue(const Queue& queue);
    /// The queue that a command runs on; an Error if there is none.
    Queue queue_for(const detail::CommandOptions& options, const char* operation) const;

    const ArgKind kind;
    /// Typed as bytes for the sake of buffers; to others it is a plain `core::Mem`.
    const core::Buffer<std::byte> handle;
    const std::size_t bytes;
    const MemFlags flags;
    /// The memory that this is a view of, which must outlive it. Set before it is shared.
    detail::MemoryPointer parent;

private:
    mutable std::mutex mutex_;
    Queue default_queue_;
};

/// The context that a builder's options give; an Error if they give none, or two.
Context context_for(const detail::MemorySpec& spec, const char* noun);
/// The builder's flags, with the one that its host slice implies.
MemFlags flags_for(const detail::MemorySpec& spec, const char* noun);
/// After a failed allocation of `what`, as in "a buffer": throws a better error if its size is the cause.
void explain_allocation_failure(const Context& context, const char* what, std::size_t bytes, cl_int status);
/// Gives new memory its default queue, and keeps host memory that it uses in place alive.
void finish_creation(MemoryState& memory, const detail::MemorySpec& spec);
/// Runs a command that gives new memory its first contents, and waits for it.
void initialise(const MemoryState& memory,
                const detail::Function<Event(const detail::CommandOptions&)>& command);

/// An Error if the memory's flags forbid the host to read it, or to write it.
void check_host_access(const MemoryState& memory, const char* operation, bool reads, bool writes);

/// Submits any command on memory but a map. `destination` may be null. With 0 `bytes` it only keeps its
/// place.
Event submit_on_memory(MemoryState& memory, MemoryState* destination, detail::Operation operation,
                       std::size_t bytes, const detail::CommandOptions& options, Enqueue enqueue);

/// Submits a map command, whose `map` fills in what is mapped.
detail::Mapping submit_mapping(
    const detail::MemoryPointer& memory, MapFlags flags, std::size_t bytes,
    const detail::CommandOptions& options,
    const detail::Function<void(const DriverCall&, MapFlags, detail::Mapping&)>& map);

}  // namespace oclpp::internal
