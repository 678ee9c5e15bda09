// Turns a buffer's request into a checked command. This is where its elements become bytes.
#include <fmt/core.h>

#include "memory/image_state.hpp"
#include "memory/linear_state.hpp"
#include "memory/ranges.hpp"

namespace oclpp::detail {
namespace {

using internal::DriverCall;
using internal::LinearState;
using internal::Side;

Side side_of(const BufferRequest& request) {
    return {request.memory->bytes / request.element_bytes, "a buffer"};
}

class BufferSubmitter {
public:
    BufferSubmitter(const BufferRequest& request, const CommandOptions& options)
        : request_(request), options_(options), buffer_(LinearState::of(request.memory)) {}

    Event transfer() const {
        const bool is_read = request_.operation == Operation::read;
        check_host_access(buffer_, name(), is_read, !is_read);
        const Side host{request_.host.bytes.size() / element(), "a host range"};
        if (request_.rect)
            return is_read ? read_rect(resolve_rect(request_, own(), host))
                           : write_rect(resolve_rect(request_, host, own()));

        const internal::Run run = resolve_run(request_, own(), &host);
        const std::size_t offset = run.offset * element();
        const auto bytes = request_.host.bytes.subspan(run.other_offset * element(), run.len * element());
        if (is_read)
            return submit(run.len, [&](const DriverCall& call) { buffer_.read(call, offset, bytes); });
        return submit(run.len, [&](const DriverCall& call) { buffer_.write(call, offset, bytes); });
    }

    Event fill() const {
        const internal::Run run = resolve_run(request_, own(), nullptr);
        return submit(run.len, [&](const DriverCall& call) {
            buffer_.fill(call, run.offset * element(), run.len * element(), request_.host.bytes);
        });
    }

    Event copy() const {
        const LinearState& destination = LinearState::of(request_.destination);
        const Side other{destination.bytes / element(), "a destination"};
        if (request_.rect) return copy_rect(resolve_rect(request_, own(), other), destination);

        const internal::Run run = resolve_run(request_, own(), &other);
        const std::size_t from = run.offset * element(), to = run.other_offset * element(),
                          bytes = run.len * element();
        if (buffer_.root().handle == destination.root().handle &&
            internal::boxes_overlap(buffer_.root_offset + from, destination.root_offset + to, bytes)) {
            throw Error(CL_MEM_COPY_OVERLAP,
                        fmt::format("copy of {} elements from offset {} to offset {} overlaps itself",
                                    run.len, run.offset, run.other_offset));
        }
        return submit(run.len,
                      [&](const DriverCall& call) { buffer_.copy(call, from, bytes, destination, to); });
    }

    Event copy_to_image() const {
        if (request_.len) throw Error(CL_INVALID_VALUE, "copy_to_image takes region(…), not len(…)");
        const internal::ImageState& image = internal::ImageState::of(request_.destination);
        const Dims region =
            internal::resolve_region(name(), image.shape.dims, request_.dst_origin, request_.region);
        const std::size_t offset = request_.offset.value_or(0), len = image.elements_in(region, element());
        check_run(name(), offset, len, own());
        return submit(len, [&](const DriverCall& call) {
            core::enqueue_copy_buffer_to_image(call.queue, buffer_.as_buffer(), image.image,
                                               offset * element(), request_.dst_origin, region, call.waits,
                                               call.out);
        });
    }

    Event migrate() const {
        if (request_.offset || request_.len)
            throw Error(CL_INVALID_VALUE, "migrate moves everything, so it takes no offset or len");
        // Migration is a hint, so where there is none, keeping its place is all that is left of it.
        return submit(buffer_.can_migrate() ? own().len : 0,
                      [&](const DriverCall& call) { buffer_.migrate(call, request_.migration); });
    }

private:
    const char* name() const { return internal::name_of(request_.operation); }
    std::size_t element() const { return request_.element_bytes; }
    Side own() const { return side_of(request_); }

    Dims in_bytes(const Dims& dims) const {
        return dims.unspecified() ? dims : dims.with(0, dims[0] * element());
    }
    std::size_t row_pitch(const oclpp::RectSide& side) const { return side.shape[0] * element(); }
    std::size_t slice_pitch(const oclpp::RectSide& side) const { return side.shape[1] * row_pitch(side); }

    Event read_rect(const Rect& rect) const {
        return submit(rect.region.len(), [&](const DriverCall& call) {
            core::enqueue_read_buffer_rect(
                call.queue, buffer_.as_buffer(), call.block, in_bytes(rect.src.origin),
                in_bytes(rect.dst.origin), in_bytes(rect.region), row_pitch(rect.src), slice_pitch(rect.src),
                row_pitch(rect.dst), slice_pitch(rect.dst), request_.host.bytes, call.waits, call.out);
        });
    }

    Event write_rect(const Rect& rect) const {
        return submit(rect.region.len(), [&](const DriverCall& call) {
            core::enqueue_write_buffer_rect(
                call.queue, buffer_.as_buffer(), call.block, in_bytes(rect.dst.origin),
                in_bytes(rect.src.origin), in_bytes(rect.region), row_pitch(rect.dst), slice_pitch(rect.dst),
                row_pitch(rect.src), slice_pitch(rect.src), request_.host.bytes, call.waits, call.out);
        });
    }

    Event copy_rect(const Rect& rect, const LinearState& destination) const {
        if (buffer_.handle == destination.handle && buffer_.root_offset == destination.root_offset &&
            rect.src.shape == rect.dst.shape &&
            internal::boxes_overlap(rect.src.origin, rect.dst.origin, rect.region)) {
            throw Error(
                CL_MEM_COPY_OVERLAP,
                fmt::format("copy of the region {} from origin {} to origin {} overlaps itself",
                            to_string(rect.region), to_string(rect.src.origin), to_string(rect.dst.origin)));
        }
        return submit(rect.region.len(), [&](const DriverCall& call) {
            core::enqueue_copy_buffer_rect(call.queue, buffer_.as_buffer(), destination.as_buffer(),
                                           in_bytes(rect.src.origin), in_bytes(rect.dst.origin),
                                           in_bytes(rect.region), row_pitch(rect.src), slice_pitch(rect.src),
                                           row_pitch(rect.dst), slice_pitch(rect.dst), call.waits, call.out);
        });
    }

    Event submit(std::size_t len, internal::Enqueue enqueue) const {
        return submit_on_memory(buffer_, request_.destination.get(), request_.operation, len * element(),
                                options_, enqueue);
    }

    const BufferRequest& request_;
    const CommandOptions& options_;
    LinearState& buffer_;
};

}  // namespace

Event submit_request(const BufferRequest& request, const CommandOptions& options) {
    const BufferSubmitter submitter(request, options);
    switch (request.operation) {
        case Operation::fill: return submitter.fill();
        case Operation::copy: return submitter.copy();
        case Operation::copy_to_image: return submitter.copy_to_image();
        case Operation::migrate: return submitter.migrate();
        default: return submitter.transfer();
    }
}

Mapping submit_map(const BufferRequest& request, MapFlags flags, const CommandOptions& options) {
    const internal::Run run = resolve_run(request, side_of(request), nullptr);
    const std::size_t offset = run.offset * request.element_bytes, bytes = run.len * request.element_bytes;
    return internal::submit_mapping(request.memory, flags, bytes, options,
                                    [&](const DriverCall& call, MapFlags access, Mapping& mapping) {
                                        mapping.bytes =
                                            LinearState::of(request.memory).map(call, access, offset, bytes);
                                    });
}

std::size_t host_len_of(const BufferRequest& request) {
    if (request.rect) return resolve_rect(request, side_of(request), {SIZE_MAX}).dst.shape.len();
    const internal::Run run = resolve_run(request, side_of(request), nullptr);
    internal::check_run("read", run.other_offset, run.len,
                        {PTRDIFF_MAX / request.element_bytes, "the largest vector"});
    return run.other_offset + run.len;
}

}  // namespace oclpp::detail
