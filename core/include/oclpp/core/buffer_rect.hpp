// Reading, writing and copying rectangles of buffers. Origins and regions count elements, rows and slices.
// Pitches count bytes, and a pitch of 0 packs the region tightly. A rectangle that leaves either side is
// refused.
#pragma once

#include <cstddef>
#include <utility>

#include <oclpp/core/dims.hpp>
#include <oclpp/core/host_range.hpp>
#include <oclpp/core/mem.hpp>

namespace oclpp::detail {

/// Where a rectangle lies in one buffer or host range.
struct PitchedSide {
    Dims origin;
    std::size_t row_pitch;
    std::size_t slice_pitch;
};

/// A rectangle, and where it moves from and to.
struct RectMove {
    std::size_t element_bytes;
    Dims region;
    PitchedSide src;
    PitchedSide dst;
};

void read_rect(const core::Queue& queue, const core::Mem& buffer, Block block, const RectMove& move,
               HostTarget host, const WaitList& wait, EventOut out);
void write_rect(const core::Queue& queue, const core::Mem& buffer, Block block, const RectMove& move,
                HostSource host, const WaitList& wait, EventOut out);
void copy_rect(const core::Queue& queue, const core::Mem& src, const core::Mem& dst, const RectMove& move,
               const WaitList& wait, EventOut out);

}  // namespace oclpp::detail

namespace oclpp::core {

/// Reads a rectangle of `buffer` into a rectangle of `host`.
template <Element T, detail::HostTargetOf<T> R>
void enqueue_read_buffer_rect(const Queue& queue, const Buffer<T>& buffer, Block block,
                              const Dims& buffer_origin, const Dims& host_origin, const Dims& region,
                              std::size_t buffer_row_pitch, std::size_t buffer_slice_pitch,
                              std::size_t host_row_pitch, std::size_t host_slice_pitch, R&& host,
                              const WaitList& wait = {}, EventOut out = {}) {
    const detail::PitchedSide src{buffer_origin, buffer_row_pitch, buffer_slice_pitch};
    const detail::PitchedSide dst{host_origin, host_row_pitch, host_slice_pitch};
    detail::read_rect(queue, buffer, block, {sizeof(T), region, src, dst}, host, wait, out);
}

/// Writes a rectangle of `host` to a rectangle of `buffer`. A temporary container needs `Block::yes`.
template <Element T, HostRangeOf<T> R>
void enqueue_write_buffer_rect(const Queue& queue, const Buffer<T>& buffer, Block block,
                               const Dims& buffer_origin, const Dims& host_origin, const Dims& region,
                               std::size_t buffer_row_pitch, std::size_t buffer_slice_pitch,
                               std::size_t host_row_pitch, std::size_t host_slice_pitch, R&& host,
                               const WaitList& wait = {}, EventOut out = {}) {
    const detail::PitchedSide src{host_origin, host_row_pitch, host_slice_pitch};
    const detail::PitchedSide dst{buffer_origin, buffer_row_pitch, buffer_slice_pitch};
    detail::write_rect(queue, buffer, block, {sizeof(T), region, src, dst}, std::forward<R>(host), wait, out);
}

/// Copies a rectangle. Within one buffer, the two must not overlap.
template <Element T>
void enqueue_copy_buffer_rect(const Queue& queue, const Buffer<T>& src, const Buffer<T>& dst,
                              const Dims& src_origin, const Dims& dst_origin, const Dims& region,
                              std::size_t src_row_pitch, std::size_t src_slice_pitch,
                              std::size_t dst_row_pitch, std::size_t dst_slice_pitch,
                              const WaitList& wait = {}, EventOut out = {}) {
    const detail::PitchedSide from{src_origin, src_row_pitch, src_slice_pitch};
    const detail::PitchedSide to{dst_origin, dst_row_pitch, dst_slice_pitch};
    detail::copy_rect(queue, src, dst, {sizeof(T), region, from, to}, wait, out);
}

}  // namespace oclpp::core
