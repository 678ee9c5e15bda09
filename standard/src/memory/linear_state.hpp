// Memory that is one run of bytes, and the driver calls for it. Ranges are checked before they get here.
#pragma once
#include <oclpp/buffer.hpp>

#include "memory/memory_state.hpp"

namespace oclpp::internal {

/// A buffer. Shared virtual memory overrides the calls that it makes differently. Offsets count bytes.
class LinearState : public MemoryState {
public:
    using MemoryState::MemoryState;
    LinearState(Context context, core::Mem handle, std::size_t bytes, MemFlags flags)
        : MemoryState(std::move(context), ArgKind::buffer, "buffer", std::move(handle), bytes, flags) {}

    static LinearState& of(const detail::MemoryPointer& memory) noexcept {
        return static_cast<LinearState&>(*memory);
    }

    MappedBox bytes_in_whole() const override { return MappedBox::of_bytes(root_offset, bytes); }

    /// What the calls that only buffers have are made on.
    virtual const core::Buffer<std::byte>& as_buffer() const { return handle; }
    virtual void read(const DriverCall& call, std::size_t offset, std::span<std::byte> host) const;
    virtual void write(const DriverCall& call, std::size_t offset, std::span<const std::byte> host) const;
    void fill(const DriverCall& call, std::size_t offset, std::size_t len,
              std::span<const std::byte> pattern) const;
    virtual void copy(const DriverCall& call, std::size_t offset, std::size_t len,
                      const LinearState& destination, std::size_t destination_offset) const;
    virtual std::span<std::byte> map(const DriverCall& call, MapFlags access, std::size_t offset,
                                     std::size_t len);
    virtual bool can_migrate() const;
    virtual void migrate(const DriverCall& call, MigrationFlags migration) const;

    /// The allocation that it is part of, which is itself unless it is a sub-buffer, and where it starts
    /// there.
    const LinearState& root() const noexcept { return parent ? of(parent) : *this; }
    std::size_t root_offset = 0;
    /// Whether the `root_offset` of both count from one place, so that they may overlap.
    bool shares_addresses_with(const LinearState& other) const noexcept {
        return root().handle == other.root().handle;
    }

private:
    /// The size of `pattern` is one that OpenCL takes.
    virtual void fill_in_driver(const DriverCall& call, std::size_t offset, std::size_t len,
                                std::span<const std::byte> pattern) const;
};

/// One of the two steps of a command that OpenCL has no single call for.
using ScratchStep = detail::Function<void(const DriverCall&, const LinearState& scratch)>;

/// Makes `call` in two steps, which pass their data through a temporary buffer of `bytes`.
void through_scratch(const Context& context, const DriverCall& call, std::size_t bytes,
                     const ScratchStep& produce, const ScratchStep& consume);

}  // namespace oclpp::internal
