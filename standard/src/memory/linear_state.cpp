// The driver calls for buffers.
#include "memory/linear_state.hpp"

#include <algorithm>

#include "remote/remote_command.hpp"

namespace oclpp::internal {
namespace {

constexpr std::size_t largest_driver_pattern = 128;
constexpr std::size_t seed_bytes = std::size_t{64} << 10;

/// The longest start of `pattern` that the driver can repeat to make it; empty if there is none.
std::span<const std::byte> driver_pattern(std::span<const std::byte> pattern) {
    // Long patterns fill fastest, so the search goes downwards.
    for (std::size_t period = largest_driver_pattern; period > 0; period /= 2) {
        if (pattern.size() % period == 0 &&
            std::ranges::equal(pattern.subspan(period), pattern.first(pattern.size() - period)))
            return pattern.first(period);
    }
    return {};
}

/// Seeds the start of the range from a temporary buffer, then doubles what is there. No host memory is
/// borrowed.
void fill_by_copies(const LinearState& buffer, const DriverCall& call, std::size_t offset, std::size_t len,
                    std::span<const std::byte> pattern) {
    std::vector<std::byte> seed;
    while (seed.size() < std::min(len, seed_bytes)) seed.insert(seed.end(), pattern.begin(), pattern.end());
    const auto source =
        core::create_buffer(detail::Access::state(buffer.context).handle, MemFlags::copy_host_ptr, seed);

    const auto& target = buffer.as_buffer();
    core::Event copied;
    enqueue_keeping(buffer.context, source, {}, {call.queue, Block::no, call.waits, copied},
                    [&](const DriverCall& step) {
                        core::enqueue_copy_buffer(step.queue, source, target, 0, offset, seed.size(),
                                                  step.waits, step.out);
                    });
    if (call.first_out) *call.first_out = copied;
    for (std::size_t done = seed.size(); done < len; done *= 2) {
        core::enqueue_copy_buffer(call.queue, target, target, offset, offset + done,
                                  std::min(done, len - done), copied, copied);
    }
    if (call.out) call.out.store(copied.detach());
}

}  // namespace

void LinearState::read(const DriverCall& call, std::size_t offset, std::span<std::byte> host) const {
    read_to_host(call, context, {host}, [&](const DriverCall& read, const HostRows& into) {
        core::enqueue_read_buffer(read.queue, handle, read.block, offset, into.bytes, read.waits, read.out);
    });
}

void LinearState::write(const DriverCall& call, std::size_t offset, std::span<const std::byte> host) const {
    core::enqueue_write_buffer(call.queue, handle, call.block, offset, host, call.waits, call.out);
}

void LinearState::fill(const DriverCall& call, std::size_t offset, std::size_t len,
                       std::span<const std::byte> pattern) const {
    const auto repeated = driver_pattern(pattern);
    if (repeated.empty() || context.platform().version() < Version{1, 2})
        return fill_by_copies(*this, call, offset, len, pattern);
    fill_in_driver(call, offset, len, repeated);
}

void LinearState::fill_in_driver(const DriverCall& call, std::size_t offset, std::size_t len,
                                 std::span<const std::byte> pattern) const {
    core::enqueue_fill_buffer_bytes(call.queue, handle, pattern, offset, len, call.waits, call.out);
}

void LinearState::copy(const DriverCall& call, std::size_t offset, std::size_t len,
                       const LinearState& destination, std::size_t destination_offset) const {
    // NVIDIA (580) loses a copy between two sub-buffers of one buffer, so that is made within the whole.
    if (const auto& whole = root().handle; whole == destination.root().handle) {
        return core::enqueue_copy_buffer(call.queue, whole, whole, root_offset + offset,
                                         destination.root_offset + destination_offset, len, call.waits,
                                         call.out);
    }
    core::enqueue_copy_buffer(call.queue, handle, destination.handle, offset, destination_offset, len,
                              call.waits, call.out);
}

std::span<std::byte> LinearState::map(const DriverCall& call, MapFlags access, std::size_t offset,
                                      std::size_t len) {
    return core::enqueue_map_buffer(call.queue, handle, call.block, access, offset, len, call.waits,
                                    call.out);
}

bool LinearState::can_migrate() const { return context.platform().version() >= Version{1, 2}; }

void LinearState::migrate(const DriverCall& call, MigrationFlags migration) const {
    core::enqueue_migrate_mem_objects(call.queue, handle, migration, call.waits, call.out);
}

void through_scratch(const Context& context, const DriverCall& call, std::size_t bytes,
                     const ScratchStep& produce, const ScratchStep& consume) {
    const MemFlags flags = MemFlags::read_write;
    const LinearState scratch(context, core::create_buffer<std::byte>(context.as_core(), flags, bytes), bytes,
                              flags);
    core::Event produced;
    produce({call.queue, Block::no, call.waits, produced, call.first_out}, scratch);
    if (call.first_out && !*call.first_out) *call.first_out = produced;
    cl_event after = produced.raw();
    enqueue_keeping(context, scratch.handle, {}, {call.queue, Block::no, {&after, 1}, call.out},
                    [&](const DriverCall& step) { consume(step, scratch); });
}

}  // namespace oclpp::internal
