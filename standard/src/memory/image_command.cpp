// Turns an image's request into a checked command.
#include <fmt/core.h>

#include "memory/image_rules.hpp"
#include "memory/image_state.hpp"
#include "memory/ranges.hpp"

namespace oclpp::detail {
namespace {

using internal::DriverCall;
using internal::ImageState;

class ImageSubmitter {
public:
    explicit ImageSubmitter(const ImageRequest& request)
        : request_(request),
          image_(ImageState::of(request.memory)),
          region_(internal::resolve_region(name(), image_.shape.dims, request.origin, request.region)) {
        if (!request.dst_origin.is_unspecified() && request.operation != Operation::copy)
            throw Error(CL_INVALID_VALUE, fmt::format("{} takes no dst_origin(…)", name()));
    }

    std::size_t host_len() const {
        const std::size_t bytes = internal::host_extent_of(image_.shape, region_, request_.row_pitch_bytes,
                                                           request_.slice_pitch_bytes)
                                      .bytes;
        return bytes / request_.element_bytes;
    }

    Event transfer(const CommandOptions& options) const {
        const bool is_read = request_.operation == Operation::read;
        check_host_access(image_, request_.operation);
        const std::size_t needed = host_len(), given = request_.host.bytes.size() / request_.element_bytes;
        const bool is_whole = request_.origin.is_unspecified() && request_.region.is_unspecified() &&
                              request_.row_pitch_bytes == 0 && request_.slice_pitch_bytes == 0;
        if (given < needed || (is_whole && given != needed)) {
            throw Error(
                CL_INVALID_VALUE,
                fmt::format("{} of {} pixels of {} takes {} elements, but was given a host range of {}",
                            name(), to_string(region_), to_string(image_.shape.format), needed, given));
        }
        const internal::HostPixels host{request_.host.bytes, request_.row_pitch_bytes,
                                        request_.slice_pitch_bytes};
        if (is_read) return submit(options, [&](const DriverCall& call) { image_.read(call, box(), host); });
        return submit(options, [&](const DriverCall& call) { image_.write(call, box(), host); });
    }

    Event fill(const CommandOptions& options) const {
        const Color& color = request_.color;
        internal::check_color(color, image_.shape.format);
        return submit(options, [&](const DriverCall& call) { image_.fill(call, box(), color); });
    }

    Event copy(const CommandOptions& options) const {
        const ImageState& destination = ImageState::of(request_.destination);
        if (destination.shape.format != image_.shape.format) {
            throw Error(CL_IMAGE_FORMAT_MISMATCH,
                        fmt::format("copy from an image of {} to one of {}: the formats must be the same",
                                    to_string(image_.shape.format), to_string(destination.shape.format)));
        }
        internal::resolve_region(name(), destination.shape.dims, request_.dst_origin, region_);
        if (destination.handle == image_.handle &&
            internal::boxes_overlap(request_.origin, request_.dst_origin, region_)) {
            throw Error(
                CL_MEM_COPY_OVERLAP,
                fmt::format("copy of the region {} from origin {} to origin {} overlaps itself",
                            to_string(region_), to_string(request_.origin), to_string(request_.dst_origin)));
        }
        return submit(options, [&](const DriverCall& call) {
            image_.copy(call, box(), destination, request_.dst_origin);
        });
    }

    Event copy_to_buffer(const CommandOptions& options) const {
        const auto& buffer = internal::LinearState::of(request_.destination);
        const std::size_t element = request_.element_bytes;
        internal::check_run(name(), request_.dst_offset, image_.elements_in(region_, element),
                            {buffer.bytes / element, "a buffer"});
        return submit(options, [&](const DriverCall& call) {
            image_.copy_to(call, box(), buffer, request_.dst_offset * element);
        });
    }

    Mapping map(MapFlags flags, const CommandOptions& options) const {
        const auto map_box = [&](const DriverCall& call, MapFlags access, Mapping& mapping) {
            const core::ImageMapping mapped = image_.map(call, box(), access);
            const bool rows_are_layers = image_.shape.type == ImageType::image1d_array;
            mapping.bytes = mapped.bytes;
            mapping.region = region_;
            mapping.strides[0] = image_.pixel_bytes;
            mapping.strides[1] = rows_are_layers ? mapped.slice_pitch : mapped.row_pitch;
            mapping.strides[2] = mapped.slice_pitch;
        };
        return internal::submit_mapping(request_.memory, flags, image_.part_at(box()), bytes(), options,
                                        map_box);
    }

private:
    const char* name() const { return internal::name_of(request_.operation); }
    internal::ImageBox box() const { return {request_.origin, region_}; }
    std::size_t bytes() const { return region_.len() * image_.pixel_bytes; }

    Event submit(const CommandOptions& options, internal::Enqueue enqueue) const {
        return submit_on_memory(image_, request_.destination.get(), request_.operation, bytes(), options,
                                enqueue);
    }

    const ImageRequest& request_;
    ImageState& image_;
    const Dims region_;
};

}  // namespace

Event submit_request(const ImageRequest& request, const CommandOptions& options) {
    const ImageSubmitter submitter(request);
    switch (request.operation) {
        case Operation::fill: return submitter.fill(options);
        case Operation::copy: return submitter.copy(options);
        case Operation::copy_to_buffer: return submitter.copy_to_buffer(options);
        default: return submitter.transfer(options);
    }
}

Mapping submit_map(const ImageRequest& request, MapFlags flags, const CommandOptions& options) {
    return ImageSubmitter(request).map(flags, options);
}

std::size_t host_len_of(const ImageRequest& request) { return ImageSubmitter(request).host_len(); }

}  // namespace oclpp::detail
