// Transfers of ordinary memory are plain blocking ones, which the standard tier stages where it pays.
#include "executor/stream_lane.hpp"

#include <algorithm>

#include <oclpp/event_future.hpp>
#include <oclpp/pinned_vector.hpp>

namespace oclpp::internal::exec {
namespace {

std::span<std::byte> chunk_of(const detail::StreamRange& range, Interval chunk) {
    return range.host.bytes.subspan(chunk.begin * range.element->bytes, chunk.len() * range.element->bytes);
}

}  // namespace

ChunkResult StreamLane::run(Interval chunk) {
    ChunkResult result;
    result.chunk = chunk;
    if (!queue_) result.bytes_moved = prepare();
    const auto turn = take_driver_turn();
    // NVIDIA runs one blocking transfer at a time, so page-locked memory, which needs no staging, goes
    // without.
    const bool block = !has_only_page_locked_ranges();
    try {
        result.bytes_moved += upload(chunk, block);
        const Event kernel = launch(chunk);
        if (!block) download(result, false);
        queue_.flush();

        // A blocking read would do, but NVIDIA's driver would spin in it for as long as the kernel runs.
        as_future(kernel).get();
        if (plan_.engine().profiling) result.kernel_time = kernel.duration();

        const auto began = std::chrono::steady_clock::now();
        block ? download(result, true) : queue_.finish();
        result.read_time = std::chrono::steady_clock::now() - began;
    } catch (...) {
        if (!block) queue_.finish();  // Transfers may still be using the host ranges.
        throw;
    }
    return result;
}

bool StreamLane::has_only_page_locked_ranges() const {
    return std::ranges::all_of(plan_.spec.args, [](const detail::StreamArg& arg) {
        return !arg.range || is_pinned(arg.range->host.bytes);
    });
}

void StreamLane::retire() {
    if (queue_) plan_.engine().give_back(device_, std::exchange(queue_, {}));
}

/// Gives the bytes that it moved.
std::size_t StreamLane::prepare() {
    queue_ = plan_.engine().borrow_queue(device_);
    const auto allocate = [&](std::size_t bytes) {
        const auto turn = take_driver_turn();
        return Buffer<std::byte>::builder().queue(queue_).len(bytes).build();
    };
    const std::size_t len = std::min(plan_.chunking().longest, plan_.chunking().len);
    std::size_t moved = 0;
    for (const detail::StreamArg& arg : plan_.spec.args) {
        Buffer<std::byte>& buffer = buffers_.emplace_back();
        if (arg.range) buffer = allocate(len * arg.range->element->bytes);
        if (!arg.whole.array) continue;
        ArrayState& array = *arg.whole.array.state();
        if (!arg.whole.reducer) moved += array.bring_to_device(array.whole(), device_);
        buffer = arg.whole.reducer ? allocate(array.bytes_of(array.whole())) : array.buffer(device_);
    }
    return moved;
}

std::size_t StreamLane::upload(Interval chunk, bool block) const {
    std::size_t moved = 0;
    for (std::size_t index = 0; index < buffers_.size(); ++index) {
        const auto& range = plan_.spec.args[index].range;
        if (!range || !range->uploads) continue;
        const std::span<const std::byte> host = chunk_of(*range, chunk);
        buffers_[index].write(host).offset(0).block(block).enq();
        moved += host.size();
    }
    return moved;
}

Event StreamLane::launch(Interval chunk) const {
    auto command = plan_.kernel().kernels[device_].cmd();
    for (std::size_t index = 0; index < buffers_.size(); ++index) {
        const detail::StreamArg& arg = plan_.spec.args[index];
        if (arg.range) {
            command.arg(index, arg.range->element->argument(buffers_[index]));
        } else if (arg.whole.array) {
            const ArrayState& array = *arg.whole.array.state();
            if (arg.whole.reducer)
                array.element.fill(buffers_[index], queue_, arg.whole.reducer->identity.data(), 0, array.len);
            command.arg(index, array.element.argument(buffers_[index]));
        } else {
            command.arg(index, arg.is_offset ? KernelArg(cl_ulong{chunk.begin}) : arg.whole.value);
        }
    }
    if (plan_.spec.local_size) command.local_work_size(*plan_.spec.local_size);
    Event event;
    command.global_work_size(chunk.len()).queue(queue_).enew(event).enq();
    return event;
}

void StreamLane::download(ChunkResult& result, bool block) const {
    for (std::size_t index = 0; index < buffers_.size(); ++index) {
        const detail::StreamArg& arg = plan_.spec.args[index];
        std::span<std::byte> host;
        if (arg.range && arg.range->downloads) {
            host = chunk_of(*arg.range, result.chunk);
        } else if (arg.whole.reducer) {
            const std::size_t bytes = buffers_[index].len();
            host = {result.partials.emplace_back(bytes).data(), bytes};
        }
        if (!host.empty()) buffers_[index].read(host).offset(0).block(block).enq();
        result.bytes_moved += host.size();
    }
}

}  // namespace oclpp::internal::exec
