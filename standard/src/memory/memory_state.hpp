// The state that every kind of memory has, and the steps that their commands share.
#pragma once
#include <oclpp/detail/memory_command.hpp>

#include "memory/mapping_log.hpp"
#include "submit.hpp"

namespace oclpp::internal {

class MemoryState : public Resource {
public:
    /// `handle` is null for a buffer of length 0.
    MemoryState(Context context, ArgKind kind, const char* noun, core::Mem handle, std::size_t bytes,
                MemFlags flags);

    void bind(const core::Kernel& kernel, cl_uint index) const override;
    const char* obstacle_to(Use use) const override;
    virtual void unmap(const DriverCall& call, std::span<std::byte> mapped);
    /// Its size, for printing.
    virtual std::string describe(std::size_t element_bytes) const;

    /// Before it is shared: makes it a view of `viewed`, unless that is null.
    void set_parent(detail::MemoryPointer viewed);
    MemoryState& whole_memory() const noexcept { return static_cast<MemoryState&>(*whole); }
    /// Where it lies in the whole allocation.
    virtual MappedBox bytes_in_whole() const;

    Queue default_queue() const;
    void set_default_queue(const Queue& queue);
    /// The queue that a command runs on; an Error if there is none.
    Queue queue_for(const detail::CommandOptions& options, const char* operation) const;

    const ArgKind kind;
    /// Typed as bytes for the sake of buffers; to others it is a plain `core::Mem`.
    const core::Buffer<std::byte> handle;
    const std::size_t bytes;
    const MemFlags flags;
    /// The memory that this is a view of, which must outlive it.
    detail::MemoryPointer parent;
    /// Whether we made it from an OpenGL object, and so track who holds it. Set before it is shared.
    bool shares_gl = false;
    /// These two are kept by the whole allocation, and counted in its `holds`.
    std::atomic<bool> is_with_gl = false;
    MappingLog mappings;
    /// In a remote context: a bit for each device whose server has allocated it.
    std::atomic<std::uint64_t> allocated_on = 0;

private:
    mutable std::mutex mutex_;
    Queue default_queue_;
};

/// Makes the driver call, and sees to it that the two objects, either of which may be null, outlive its
/// command.
void enqueue_keeping(const Context& context, const core::Mem& first, const core::Mem& second,
                     const DriverCall& call, Enqueue enqueue);

/// Submits one command with the options that it is given.
using Submit = detail::Function<Event(const detail::CommandOptions&)>;

/// For a guard's destructor: submits the command that ends it, and waits for that unless an unset user event
/// holds the queue up. False if it stopped waiting. An error goes to the error handler.
bool end_guard(const Queue& queue, const Submit& command) noexcept;

/// An Error if the memory's flags forbid the host to read it, or to write it.
void check_host_access(const MemoryState& memory, const char* operation, bool reads, bool writes);
/// The same for a read or a write; other operations pass.
void check_host_access(const MemoryState& memory, detail::Operation operation);

/// Submits any command on memory but a map. `destination` may be null. With 0 `bytes` it only keeps its
/// place.
Event submit_on_memory(MemoryState& memory, MemoryState* destination, detail::Operation operation,
                       std::size_t bytes, const detail::CommandOptions& options, Enqueue enqueue);

/// Submits a map command, whose `map` fills in what is mapped: `part`, which has that many `bytes`.
detail::Mapping submit_mapping(
    const detail::MemoryPointer& memory, MapFlags flags, const MappedBox& part, std::size_t bytes,
    const detail::CommandOptions& options,
    const detail::Function<void(const DriverCall&, MapFlags, detail::Mapping&)>& map);

}  // namespace oclpp::internal
