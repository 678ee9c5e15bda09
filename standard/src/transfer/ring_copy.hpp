// The host's half of a staged transfer: several threads copy between the user's memory and a ring of slots.
#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace oclpp::internal {

enum class Direction : std::uint8_t { to_device, to_host };

/// The user's memory is cut into chunks of a slot each, which take the ring's slots in turn. One thread owns
/// the copy and says which chunks may be copied. Workers help if they are free, so none is ever waited for
/// unless it is in the middle of a piece. Copies that run at the same time share the policy's threads.
class RingCopy {
public:
    RingCopy(Direction direction, std::span<std::byte> host, std::span<std::byte> ring);
    RingCopy(const RingCopy&) = delete;
    RingCopy& operator=(const RingCopy&) = delete;
    /// Gives up what has not begun, and returns once no thread touches either memory.
    ~RingCopy();

    std::size_t chunks() const noexcept;
    /// Where a chunk starts in the user's memory.
    std::size_t offset_of(std::size_t chunk) const noexcept;
    /// The part of its slot that a chunk fills.
    std::span<std::byte> slot_of(std::size_t chunk) const noexcept;

    /// Lets the first `count` chunks be copied. It never goes down.
    void allow(std::size_t count);
    /// Copies an allowed piece, or else lets another thread run.
    void work() noexcept;
    /// For a chunk whose slot has not been allowed to a later one.
    bool is_copied(std::size_t chunk) const noexcept;

private:
    bool has_work() const noexcept;

    struct Shared;
    const std::shared_ptr<Shared> shared_;
};

}  // namespace oclpp::internal
