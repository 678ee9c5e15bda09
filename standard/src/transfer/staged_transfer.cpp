// Keeps the bus and the copying threads busy at the same time. Only the calling thread talks to the driver.
#include "transfer/staged_transfer.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <oclpp/core.hpp>

#include "transfer/staging_policy.hpp"

namespace oclpp::internal {
namespace {

core::Event enqueue_transfer(const Transfer& transfer, const core::Queue& queue, const WaitList& waits) {
    core::Event event;
    if (transfer.direction == Direction::to_device) {
        core::enqueue_write_buffer(queue, transfer.buffer, Block::no, transfer.offset, transfer.host, waits,
                                   event);
    } else {
        core::enqueue_read_buffer(queue, transfer.buffer, Block::no, transfer.offset, transfer.host, waits,
                                  event);
    }
    return event;
}

/// Whether a command of `transfer` is complete; an Error if it has failed.
bool has_completed(const core::Event& event, const Transfer& transfer) {
    const cl_int status = core::get_event_info(event, event_info::command_execution_status);
    if (status >= CL_COMPLETE) return status == CL_COMPLETE;
    throw Error(status, fmt::format("{} of {} bytes did not complete",
                                    transfer.direction == Direction::to_device ? "write" : "read",
                                    transfer.host.size()));
}

void await_completion(const core::Event& event, const Transfer& transfer) {
    try {
        core::wait_for_events(event);
    } catch (const Error&) {
        // The event's own status says more than the wait's.
        if (!has_completed(event, transfer)) throw;
    }
}

class ChunkPipeline {
public:
    ChunkPipeline(std::span<std::byte> ring, const Transfer& transfer, const DriverCall& call)
        : transfer_(transfer), call_(call), copy_(transfer.direction, transfer.host, ring) {}
    ChunkPipeline(const ChunkPipeline&) = delete;
    ChunkPipeline& operator=(const ChunkPipeline&) = delete;

    /// After an error, the device may still be using slots.
    ~ChunkPipeline() {
        for (; arrived_ < sent_; ++arrived_) {
            try {
                core::wait_for_events(events_[arrived_ % slots]);
            } catch (const Error&) {
                continue;  // The first error is on its way to the caller.
            }
        }
    }

    void run() {
        const std::size_t chunks = copy_.chunks();
        while (arrived_ < chunks || copied_ < chunks) {
            while (copied_ < copyable() && copy_.is_copied(copied_)) ++copied_;
            send();
            collect();
            copy_.allow(copyable());
            if (copied_ == copyable() && arrived_ < sent_) {
                await_completion(events_[arrived_ % slots], transfer_);
            } else {
                copy_.work();
            }
        }
        // A blocking transfer is a synchronisation point, which the queries that saw the chunks arrive are
        // not.
        core::Event& last = events_[(chunks - 1) % slots];
        await_completion(last, transfer_);
        if (call_.out) call_.out.store(last.detach());
    }

private:
    static constexpr std::size_t slots = StagingPolicy::slots_per_ring;

    // One side fills slots, and runs at most a ring ahead of the side that empties them.
    bool is_write() const { return transfer_.direction == Direction::to_device; }
    std::size_t copyable() const {
        return std::min(copy_.chunks(), is_write() ? arrived_ + slots : arrived_);
    }
    std::size_t sendable() const { return std::min(copy_.chunks(), is_write() ? copied_ : copied_ + slots); }

    void send() {
        if (sent_ == sendable()) return;
        for (; sent_ < sendable(); ++sent_) {
            const Transfer chunk{transfer_.direction, transfer_.buffer,
                                 transfer_.offset + copy_.offset_of(sent_), copy_.slot_of(sent_)};
            events_[sent_ % slots] = enqueue_transfer(chunk, call_.queue, {});
            if (sent_ == 0 && call_.first_out != nullptr) *call_.first_out = events_[0];
        }
        core::flush(call_.queue);
    }

    void collect() {
        while (arrived_ < sent_ && has_completed(events_[arrived_ % slots], transfer_)) ++arrived_;
    }

    const Transfer& transfer_;
    const DriverCall& call_;
    RingCopy copy_;
    std::array<core::Event, slots> events_;
    /// How many chunks the host has copied, the driver has been given, and the driver has finished.
    std::size_t copied_ = 0, sent_ = 0, arrived_ = 0;
};

}  // namespace

void transfer_whole(const Transfer& transfer, const DriverCall& call) {
    core::Event event = enqueue_transfer(transfer, call.queue, call.waits);
    await_completion(event, transfer);
    if (call.out) call.out.store(event.detach());
}

void transfer_through(std::span<std::byte> ring, const Transfer& transfer, const DriverCall& call) {
    ChunkPipeline(ring, transfer, call).run();
}

}  // namespace oclpp::internal
