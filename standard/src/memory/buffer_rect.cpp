// Turns rectangles of elements into the driver's origins and pitches.
#include "memory/buffer_rect.hpp"

#include <fmt/core.h>

#include "memory/linear_state.hpp"
#include "memory/ranges.hpp"
#include "remote/remote_command.hpp"

namespace oclpp::internal {
namespace {

using detail::Operation;

/// One side of a rectangle in bytes, as the driver takes it.
struct Pitched {
    Dims origin{};
    std::size_t row_pitch = 0, slice_pitch = 0;  ///< 0 packs the region tightly.
};

Pitched in_root(const LinearState& part, Pitched side) {
    const auto [x, y, z] = side.origin.as_origin();
    side.origin = {part.root_offset + x, y, z};
    return side;
}

class RectSubmitter {
public:
    RectSubmitter(const detail::BufferRequest& request, const detail::CommandOptions& options)
        : request_(request), options_(options), buffer_(LinearState::of(request.memory)), rect_(resolve()) {}

    Event read() const {
        return submit([&](const DriverCall& call) {
            const Pitched from = pitched(rect_.src);
            read_to_host(call, buffer_.context, host_rows(rect_.dst),
                         [&](const DriverCall& read, const HostRows& to) {
                             core::enqueue_read_buffer_rect(read.queue, buffer_.as_buffer(), read.block,
                                                            from.origin, to.origin, in_bytes(rect_.region),
                                                            from.row_pitch, from.slice_pitch, to.row_pitch,
                                                            to.slice_pitch, to.bytes, read.waits, read.out);
                         });
        });
    }

    Event write() const {
        return submit([&](const DriverCall& call) {
            const HostRows from = host_rows(rect_.src);
            const Pitched to = pitched(rect_.dst);
            if (must_write_by_rows(buffer_.context, from)) {
                const auto start = to.origin.as_origin();
                return write_by_rows(call, from, [&](const DriverCall& write, auto row, auto y, auto z) {
                    buffer_.write(write,
                                  (start[2] + z) * to.slice_pitch + (start[1] + y) * to.row_pitch + start[0],
                                  row);
                });
            }
            core::enqueue_write_buffer_rect(call.queue, buffer_.as_buffer(), call.block, to.origin,
                                            from.origin, in_bytes(rect_.region), to.row_pitch, to.slice_pitch,
                                            from.row_pitch, from.slice_pitch, from.bytes, call.waits,
                                            call.out);
        });
    }

    /// No version of OpenCL has this.
    Event fill() const {
        if (!request_.rect->src.shape.is_unspecified() || !request_.rect->src.origin.is_unspecified())
            throw Error(CL_INVALID_VALUE, "fill has no source, so its rect(…) takes only a region and dst");
        return submit([&](const DriverCall& call) {
            through_scratch(
                buffer_.context, call, bytes(),
                [&](const DriverCall& step, const LinearState& scratch) {
                    scratch.fill(step, 0, bytes(), request_.host.bytes);
                },
                [&](const DriverCall& step, const LinearState& scratch) {
                    copy(step, scratch, {}, buffer_, pitched(rect_.dst));
                });
        });
    }

    Event copy() const {
        const LinearState& destination = LinearState::of(request_.destination);
        const bool may_alias = buffer_.shares_addresses_with(destination);
        if (may_alias &&
            rects_overlap(rect_, request_.element_bytes, buffer_.root_offset, destination.root_offset)) {
            throw Error(CL_MEM_COPY_OVERLAP,
                        fmt::format("copy of the region {} from origin {} to origin {} overlaps itself",
                                    to_string(rect_.region), to_string(rect_.src.origin),
                                    to_string(rect_.dst.origin)));
        }
        return submit([&](const DriverCall& call) {
            const Pitched from = pitched(rect_.src), to = pitched(rect_.dst);
            // Within one allocation, OpenCL copies only between rectangles of one and the same array.
            const bool is_one_allocation = buffer_.root().as_buffer() == destination.root().as_buffer();
            const bool is_one_array =
                buffer_.as_buffer() == destination.as_buffer() && rect_.src.shape == rect_.dst.shape;
            if (!is_one_allocation || (is_one_array && !quirks_of(buffer_.context).sees_false_overlaps))
                return copy(call, buffer_, from, destination, to);
            through_scratch(
                buffer_.context, call, bytes(),
                [&](const DriverCall& step, const LinearState& scratch) {
                    copy(step, buffer_, from, scratch, {});
                },
                [&](const DriverCall& step, const LinearState& scratch) {
                    copy(step, scratch, {}, destination, to);
                });
        });
    }

private:
    HostRows host_rows(const RectSide& side) const {
        const Pitched host = pitched(side);
        return {request_.host.bytes, in_bytes(rect_.region).as_region(), host.origin, host.row_pitch,
                host.slice_pitch};
    }

    Rect resolve() const {
        const Side own = own_side(request_), other = other_side(request_);
        const bool is_source = request_.operation == Operation::read || request_.operation == Operation::copy;
        return is_source ? resolve_rect(request_, own, other) : resolve_rect(request_, other, own);
    }

    std::size_t bytes() const { return rect_.region.len() * request_.element_bytes; }
    Dims in_bytes(const Dims& dims) const {
        return dims.is_unspecified() ? dims : dims.with(0, dims[0] * request_.element_bytes);
    }
    Pitched pitched(const RectSide& side) const {
        const std::size_t row_pitch = side.shape[0] * request_.element_bytes;
        return {in_bytes(side.origin), row_pitch, side.shape[1] * row_pitch};
    }

    void copy(const DriverCall& call, const LinearState& source, const Pitched& from,
              const LinearState& destination, const Pitched& to) const {
        if ((source.parent || destination.parent) && quirks_of(source.context).cannot_copy_sub_buffer_rects)
            return copy(call, source.root(), in_root(source, from), destination.root(),
                        in_root(destination, to));
        core::enqueue_copy_buffer_rect(call.queue, source.as_buffer(), destination.as_buffer(), from.origin,
                                       to.origin, in_bytes(rect_.region), from.row_pitch, from.slice_pitch,
                                       to.row_pitch, to.slice_pitch, call.waits, call.out);
    }

    Event submit(Enqueue enqueue) const {
        return submit_on_memory(buffer_, request_.destination.get(), request_.operation, bytes(), options_,
                                enqueue);
    }

    const detail::BufferRequest& request_;
    const detail::CommandOptions& options_;
    LinearState& buffer_;
    const Rect rect_;
};

}  // namespace

Event submit_rect(const detail::BufferRequest& request, const detail::CommandOptions& options) {
    const RectSubmitter submitter(request, options);
    switch (request.operation) {
        case Operation::read: return submitter.read();
        case Operation::write: return submitter.write();
        case Operation::fill: return submitter.fill();
        default: return submitter.copy();
    }
}

}  // namespace oclpp::internal
