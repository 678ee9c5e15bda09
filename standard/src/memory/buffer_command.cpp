// Turns a buffer's request into a checked command. This is where its elements become bytes.
#include <fmt/core.h>

#include "memory/buffer_rect.hpp"
#include "memory/image_state.hpp"
#include "memory/linear_state.hpp"
#include "memory/ranges.hpp"
#include "transfer/staging.hpp"

namespace oclpp::detail {
namespace {

using internal::DriverCall;
using internal::LinearState;
using internal::Side;

class BufferSubmitter {
public:
    BufferSubmitter(const BufferRequest& request, const CommandOptions& options)
        : request_(request), options_(options), buffer_(LinearState::of(request.memory)) {}

    Event transfer() const {
        const internal::Run run = internal::resolve_run(request_);
        return transfer(run.offset * element(),
                        request_.host.bytes.subspan(run.other_offset * element(), run.len * element()));
    }

    /// Whether it reads or writes the whole buffer, with no modifier to check and no range to work out.
    bool is_whole_transfer() const {
        return (request_.operation == Operation::read || request_.operation == Operation::write) &&
               !request_.offset && !request_.len && !request_.src_offset && !request_.dst_offset &&
               !request_.rect && request_.host.bytes.size() == buffer_.bytes;
    }

    /// `offset` counts bytes.
    Event transfer(std::size_t offset, std::span<std::byte> host) const {
        const Operation operation = request_.operation;
        if (submit_staged(buffer_, operation, offset, host, options_)) return {};
        return submit_on_memory(buffer_, nullptr, operation, host.size(), options_,
                                [&](const DriverCall& call) {
                                    if (operation == Operation::read) return buffer_.read(call, offset, host);
                                    buffer_.write(call, offset, host);
                                });
    }

    Event fill() const {
        const internal::Run run = internal::resolve_own_run(request_);
        return submit(run.len, [&](const DriverCall& call) {
            buffer_.fill(call, run.offset * element(), run.len * element(), request_.host.bytes);
        });
    }

    Event copy() const {
        const LinearState& destination = LinearState::of(request_.destination);
        const internal::Run run = internal::resolve_run(request_);
        const std::size_t from = run.offset * element(), to = run.other_offset * element(),
                          bytes = run.len * element();
        if (buffer_.shares_addresses_with(destination) &&
            internal::boxes_overlap(buffer_.root_offset + from, destination.root_offset + to, bytes)) {
            throw Error(CL_MEM_COPY_OVERLAP,
                        fmt::format("copy of {} elements from offset {} to offset {} overlaps itself",
                                    run.len, run.offset, run.other_offset));
        }
        return submit(run.len,
                      [&](const DriverCall& call) { buffer_.copy(call, from, bytes, destination, to); });
    }

    Event copy_to_image() const {
        const internal::ImageState& image = internal::ImageState::of(request_.destination);
        const Dims region =
            internal::resolve_region(name(), image.shape.dims, request_.dst_origin, request_.region);
        const std::size_t offset = request_.offset.value_or(0), len = image.elements_in(region, element());
        check_run(name(), offset, len, own());
        return submit(len, [&](const DriverCall& call) {
            image.copy_from(call, {request_.dst_origin, region}, buffer_, offset * element());
        });
    }

    Event migrate() const {
        // Migration is a hint, so where there is none, keeping its place is all that is left of it.
        return submit(buffer_.can_migrate() ? own().len : 0,
                      [&](const DriverCall& call) { buffer_.migrate(call, request_.migration); });
    }

private:
    const char* name() const { return internal::name_of(request_.operation); }
    std::size_t element() const { return request_.element_bytes; }
    Side own() const { return internal::own_side(request_); }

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
    const Operation operation = request.operation;
    check_host_access(*request.memory, operation);
    const BufferSubmitter submitter(request, options);
    if (submitter.is_whole_transfer()) return submitter.transfer(0, request.host.bytes);
    internal::check_modifiers(request);
    if (request.rect) return internal::submit_rect(request, options);
    switch (operation) {
        case Operation::fill: return submitter.fill();
        case Operation::copy: return submitter.copy();
        case Operation::copy_to_image: return submitter.copy_to_image();
        case Operation::migrate: return submitter.migrate();
        default: return submitter.transfer();
    }
}

Mapping submit_map(const BufferRequest& request, MapFlags flags, const CommandOptions& options) {
    internal::check_modifiers(request);
    const internal::Run run = internal::resolve_own_run(request);
    const std::size_t offset = run.offset * request.element_bytes, bytes = run.len * request.element_bytes;
    const auto part =
        internal::MappedBox::of_bytes(LinearState::of(request.memory).root_offset + offset, bytes);
    return internal::submit_mapping(request.memory, flags, part, bytes, options,
                                    [&](const DriverCall& call, MapFlags access, Mapping& mapping) {
                                        mapping.bytes =
                                            LinearState::of(request.memory).map(call, access, offset, bytes);
                                    });
}

std::size_t host_len_of(const BufferRequest& request) {
    internal::check_modifiers(request);
    const Side longest{PTRDIFF_MAX / request.element_bytes, "the largest vector"};
    if (request.rect) return resolve_rect(request, internal::own_side(request), longest).dst.shape.len();
    const internal::Run run = internal::resolve_own_run(request);
    check_run("read", run.other_offset, run.len, longest);
    return run.other_offset + run.len;
}

}  // namespace oclpp::detail
