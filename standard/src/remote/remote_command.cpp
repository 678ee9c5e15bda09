// Allocation ahead of a first use, and reads that land in the user's memory only while the link holds.
#include "remote/remote_command.hpp"

#include <algorithm>
#include <cstring>

#include <oclpp/core/event.hpp>
#include <oclpp/core/mem.hpp>
#include <oclpp/core/queue.hpp>

#include "memory/memory_state.hpp"
#include "remote/link.hpp"

namespace oclpp::internal {
namespace {

void unpack_rows(const std::byte* packed, const HostRows& host) {
    for (std::size_t z = 0; z < host.region[2]; ++z)
        for (std::size_t y = 0; y < host.region[1]; ++y, packed += host.region[0])
            std::memcpy(host.row(y, z).data(), packed, host.region[0]);
}

/// The block that the driver reads into. It is leaked unless the read is known to be over.
struct Landing {
    explicit Landing(std::size_t bytes) : block(std::make_unique_for_overwrite<std::byte[]>(bytes)) {}
    Landing(const Landing&) = delete;
    Landing& operator=(const Landing&) = delete;
    ~Landing() {
        if (may_be_written) static_cast<void>(block.release());  // NOLINT(bugprone-unused-return-value)
    }

    std::unique_ptr<std::byte[]> block;
    bool may_be_written = false;
};

}  // namespace

std::span<std::byte> HostRows::row(std::size_t y, std::size_t z) const noexcept {
    const auto start = origin.as_origin();
    const std::size_t per_row = row_pitch != 0 ? row_pitch : region[0];
    const std::size_t per_slice = slice_pitch != 0 ? slice_pitch : per_row * region[1];
    return bytes.subspan((start[2] + z) * per_slice + (start[1] + y) * per_row + start[0], region[0]);
}

bool HostRows::has_gaps() const noexcept {
    return row(region[1] - 1, region[2] - 1).data() + region[0] != row(0, 0).data() + packed_bytes();
}

void write_by_rows(const DriverCall& call, const HostRows& host, const WriteRow& write) {
    core::Event last;
    for (std::size_t z = 0; z < host.region[2]; ++z) {
        for (std::size_t y = 0; y < host.region[1]; ++y) {
            const cl_event before[] = {last.raw()};
            write({call.queue, Block::no, last ? std::span<const cl_event>(before) : call.waits, last},
                  host.row(y, z), y, z);
            refuse_if_link_is_lost();
            if (call.first_out && y + z == 0) *call.first_out = last;
        }
    }
    if (call.out) call.out.store(last.detach());
}

void prepare_remote_command(QueueState& queue, const Submission& command) {
    refuse_if_link_is_lost();
    const auto& devices = queue.context_state().devices;
    const auto index = std::ranges::find(devices, queue.device) - devices.begin();
    const std::uint64_t bit = index < 64 ? std::uint64_t{1} << index : 0;
    for (Resource* const resource : command.resources) {
        auto* const memory = dynamic_cast<MemoryState*>(resource);
        if (!memory || !memory->handle || (memory->allocated_on & bit) != 0) continue;
        relay([handle = queue.handle, mem = core::Mem(memory->handle)] {
            core::enqueue_migrate_mem_objects(handle, mem);
        });
        memory->allocated_on |= bit;
    }
}

void read_across_link(const DriverCall& call, const Context& context, const HostRows& host,
                      const ReadInto& read) {
    auto landing = std::make_unique<Landing>(host.packed_bytes());
    const core::Event landed = core::create_user_event(detail::Access::state(context).handle);
    core::Event arrived;
    read({call.queue, Block::no, call.waits, arrived},
         {{landing->block.get(), host.packed_bytes()}, host.region});
    landing->may_be_written = true;
    // An enqueue is often what makes the driver notice a loss, and lock the new event for good.
    refuse_if_link_is_lost();
    if (call.first_out) *call.first_out = arrived;

    const Event arrival(arrived);
    const auto wanted = std::make_shared<std::atomic<bool>>(true);
    detail::Access::state(arrival).subscribe([arrival, landed, host, wanted, landing = std::move(landing)] {
        unless_link_is_lost([&] {
            landing->may_be_written = false;
            if (*wanted && detail::Access::state(arrival).has_succeeded())
                unpack_rows(landing->block.get(), host);
        });
        if (!landing->may_be_written) core::set_user_event_status(landed, CL_COMPLETE);
    });
    try {
        refuse_if_link_is_lost();
        // The marker stands for the read, so what follows it finds the data in the user's memory.
        core::enqueue_marker_with_wait_list(call.queue, {arrived, landed}, call.out);
    } catch (const Error&) {
        unless_link_is_lost([&] { *wanted = false; });
        throw;
    }
}

}  // namespace oclpp::internal
