// Transfers of rectangles, each checked on both sides before the driver sees it.
#include <oclpp/core/buffer_rect.hpp>

#include <oclpp/core/info.hpp>

#include "arguments.hpp"
#include "enqueue.hpp"

namespace oclpp::core::internal {
namespace {

struct RectExtent {
    const char* name;
    std::size_t bytes;
};

RectExtent buffer_extent(const char* operation, const char* name, const Mem& buffer) {
    live(operation, buffer);
    return {name, get_mem_object_info(buffer, mem_info::size)};
}

/// A move in the units of the C functions.
struct PlacedMove {
    Placement src;
    Placement dst;
    std::array<std::size_t, 3> region;
};

PlacedMove place_move(const char* operation, const detail::RectMove& move, RectExtent src, RectExtent dst) {
    const auto place_side = [&](const detail::PitchedSide& side, RectExtent extent) {
        const auto placed =
            place(operation, move.element_bytes, side.origin, move.region, side.row_pitch, side.slice_pitch);
        if (placed.slice_pitch % placed.row_pitch != 0) {
            refuse(CL_INVALID_VALUE, operation,
                   "the slice pitch of {}, {} bytes, is no multiple of its row pitch, {}", extent.name,
                   placed.slice_pitch, placed.row_pitch);
        }
        check_covers(operation, extent.name, extent.bytes, move.region, placed.end);
        return placed;
    };
    return {place_side(move.src, src),
            place_side(move.dst, dst),
            {move.region[0] * move.element_bytes, move.region[1], move.region[2]}};
}

}  // namespace
}  // namespace oclpp::core::internal

namespace oclpp::detail {

void read_rect(const core::Queue& queue, const core::Mem& buffer, Block block, const RectMove& move,
               HostTarget host, const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_read_buffer_rect";
    auto* const raw = live(operation, queue);
    const auto placed = place_move(operation, move, buffer_extent(operation, "the buffer", buffer),
                                   {"the host range", host.bytes.size()});
    enqueue(operation, wait, out, [&](auto... events) {
        const auto& [src, dst, region] = placed;
        return clEnqueueReadBufferRect(raw, buffer.raw(), blocking(block), src.origin.data(),
                                       dst.origin.data(), region.data(), src.row_pitch, src.slice_pitch,
                                       dst.row_pitch, dst.slice_pitch, host.bytes.data(), events...);
    });
}

void write_rect(const core::Queue& queue, const core::Mem& buffer, Block block, const RectMove& move,
                HostSource host, const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_write_buffer_rect";
    auto* const raw = live(operation, queue);
    const void* const data = source_address(operation, host, block);
    const auto placed = place_move(operation, move, {"the host range", host.bytes.size()},
                                   buffer_extent(operation, "the buffer", buffer));
    enqueue(operation, wait, out, [&](auto... events) {
        const auto& [src, dst, region] = placed;
        return clEnqueueWriteBufferRect(raw, buffer.raw(), blocking(block), dst.origin.data(),
                                        src.origin.data(), region.data(), dst.row_pitch, dst.slice_pitch,
                                        src.row_pitch, src.slice_pitch, data, events...);
    });
}

void copy_rect(const core::Queue& queue, const core::Mem& src, const core::Mem& dst, const RectMove& move,
               const WaitList& wait, EventOut out) {
    using namespace core::internal;
    const char* operation = "enqueue_copy_buffer_rect";
    auto* const raw = live(operation, queue);
    const auto placed = place_move(operation, move, buffer_extent(operation, "the source", src),
                                   buffer_extent(operation, "the destination", dst));
    enqueue(operation, wait, out, [&](auto... events) {
        const auto& [from, to, region] = placed;
        return clEnqueueCopyBufferRect(raw, src.raw(), dst.raw(), from.origin.data(), to.origin.data(),
                                       region.data(), from.row_pitch, from.slice_pitch, to.row_pitch,
                                       to.slice_pitch, events...);
    });
}

}  // namespace oclpp::detail
