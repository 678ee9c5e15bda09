// Commands on regions of images, each checked on both sides before the driver sees it.
#include <oclpp/core/image.hpp>
#include <oclpp/core/info.hpp>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "enqueue.hpp"
#include "image_shape.hpp"

namespace oclpp::core {
namespace {

/// A region that is known to lie inside its image.
struct ImageWindow {
    ImageType type;
    std::size_t pixel_bytes;
    std::array<std::size_t, 3> origin;
    std::array<std::size_t, 3> region;
};

ImageWindow window_of(const char* operation, const Image& image, const Dims& origin, const Dims& region) {
    internal::live(operation, image);
    const MemType mem_type = get_mem_object_info(image, mem_info::type);
    if (mem_type == MemType::buffer || mem_type == MemType::pipe) {
        internal::refuse(CL_INVALID_MEM_OBJECT, operation, "the image is a {}", to_string(mem_type));
    }
    const auto type = static_cast<ImageType>(mem_type);
    const Dims extent = internal::image_extent(
        {.type = type,
         .width = get_image_info(image, image_info::width),
         .height = get_image_info(image, image_info::height),
         .depth = get_image_info(image, image_info::depth),
         .array_size = internal::has_layers(type) ? get_image_info(image, image_info::array_size) : 0});

    internal::check_region(operation, region);
    const auto first = origin.as_origin();
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (region[i] <= extent[i] && first[i] <= extent[i] - region[i]) continue;
        internal::refuse(CL_INVALID_VALUE, operation,
                         "the region {} at {} leaves an {} of {} in dimension {}", to_string(region),
                         to_string(origin), to_string(type), to_string(extent), i);
    }
    return {type, get_image_info(image, image_info::element_size), first, region.as_region()};
}

struct HostPitches {
    std::size_t row;
    std::size_t slice;
};

/// The pitches to give the driver for a host range, which must cover the region.
HostPitches host_pitches(const char* operation, const ImageWindow& window, const Dims& region,
                         HostPitches given, std::size_t available) {
    const bool is_1d_array = window.type == ImageType::image1d_array;
    const bool is_solid = internal::has_slice_pitch(window.type) && !is_1d_array;
    const auto placed = internal::place(operation, window.pixel_bytes, {}, region,
                                        internal::second_pitch(window.type, given.row, given.slice),
                                        is_solid ? given.slice : 0);
    internal::check_covers(operation, "the host range", available, region, placed.end);
    // Both pitches of a 1D array say the same, whichever of them the driver reads.
    if (is_1d_array) return {placed.row_pitch, placed.row_pitch};
    return {placed.row_pitch, is_solid ? placed.slice_pitch : 0};
}

/// The byte offset of tightly packed pixels in `buffer`, which must hold them all.
std::size_t packed_offset(const char* operation, const ImageWindow& window, const Dims& region,
                          const Mem& buffer, std::size_t element_bytes, std::size_t offset) {
    internal::live(operation, buffer);
    const std::size_t start = internal::to_bytes(operation, element_bytes, offset, 0).offset;
    const auto range =
        internal::to_bytes(operation, 1, start, detail::checked_product(region.len(), window.pixel_bytes));
    internal::check_covers(operation, "the buffer", get_mem_object_info(buffer, mem_info::size), region,
                           range.offset + range.size);
    return start;
}

std::string_view color_type_for(ChannelType type) {
    using enum ChannelType;
    if (type == signed_int8 || type == signed_int16 || type == signed_int32) return "Int4";
    if (type == unsigned_int8 || type == unsigned_int16 || type == unsigned_int32) return "Uint4";
    return "Float4";
}

void fill_with_color(const Queue& queue, const Image& image, const void* color, std::string_view color_type,
                     const Dims& origin, const Dims& region, const WaitList& wait, EventOut out) {
    const char* operation = "enqueue_fill_image";
    internal::Capabilities(operation, queue).require({1, 2}, Feature::images);
    const auto window = window_of(operation, image, origin, region);
    const ChannelType channel = get_image_info(image, image_info::format).type;
    if (color_type != color_type_for(channel)) {
        internal::refuse(CL_INVALID_VALUE, operation,
                         "channels of {} are filled from {}, but the colour is {}", to_string(channel),
                         color_type_for(channel), color_type);
    }
    internal::enqueue(operation, wait, out, [&](auto... events) {
        return clEnqueueFillImage(queue.raw(), image.raw(), color, window.origin.data(), window.region.data(),
                                  events...);
    });
}

}  // namespace

void enqueue_read_image(const Queue& queue, const Image& image, Block block, const Dims& origin,
                        const Dims& region, std::size_t row_pitch, std::size_t slice_pitch,
                        detail::HostTarget host, const WaitList& wait, EventOut out) {
    auto* const raw = internal::live(__func__, queue);
    const auto window = window_of(__func__, image, origin, region);
    const auto pitches = host_pitches(__func__, window, region, {row_pitch, slice_pitch}, host.bytes.size());
    internal::enqueue(__func__, wait, out, [&](auto... events) {
        return clEnqueueReadImage(raw, image.raw(), internal::blocking(block), window.origin.data(),
                                  window.region.data(), pitches.row, pitches.slice, host.bytes.data(),
                                  events...);
    });
}

void enqueue_write_image(const Queue& queue, const Image& image, Block block, const Dims& origin,
                         const Dims& region, std::size_t row_pitch, std::size_t slice_pitch,
                         detail::HostSource host, const WaitList& wait, EventOut out) {
    auto* const raw = internal::live(__func__, queue);
    const void* const data = internal::source_address(__func__, host, block);
    const auto window = window_of(__func__, image, origin, region);
    const auto pitches = host_pitches(__func__, window, region, {row_pitch, slice_pitch}, host.bytes.size());
    internal::enqueue(__func__, wait, out, [&](auto... events) {
        return clEnqueueWriteImage(raw, image.raw(), internal::blocking(block), window.origin.data(),
                                   window.region.data(), pitches.row, pitches.slice, data, events...);
    });
}

void enqueue_fill_image(const Queue& queue, const Image& image, const Float4& color, const Dims& origin,
                        const Dims& region, const WaitList& wait, EventOut out) {
    fill_with_color(queue, image, &color, "Float4", origin, region, wait, out);
}

void enqueue_fill_image(const Queue& queue, const Image& image, const Int4& color, const Dims& origin,
                        const Dims& region, const WaitList& wait, EventOut out) {
    fill_with_color(queue, image, &color, "Int4", origin, region, wait, out);
}

void enqueue_fill_image(const Queue& queue, const Image& image, const Uint4& color, const Dims& origin,
                        const Dims& region, const WaitList& wait, EventOut out) {
    fill_with_color(queue, image, &color, "Uint4", origin, region, wait, out);
}

void enqueue_copy_image(const Queue& queue, const Image& src, const Image& dst, const Dims& src_origin,
                        const Dims& dst_origin, const Dims& region, const WaitList& wait, EventOut out) {
    auto* const raw = internal::live(__func__, queue);
    const auto from = window_of(__func__, src, src_origin, region);
    const auto to = window_of(__func__, dst, dst_origin, region);
    internal::enqueue(__func__, wait, out, [&](auto... events) {
        return clEnqueueCopyImage(raw, src.raw(), dst.raw(), from.origin.data(), to.origin.data(),
                                  from.region.data(), events...);
    });
}

ImageMapping enqueue_map_image(const Queue& queue, const Image& image, Block block, MapFlags flags,
                               const Dims& origin, const Dims& region, const WaitList& wait, EventOut out) {
    auto* const raw = internal::live(__func__, queue);
    const auto window = window_of(__func__, image, origin, region);
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
    void* const mapped = internal::enqueue_map(__func__, wait, out, [&](auto... rest) {
        return clEnqueueMapImage(raw, image.raw(), internal::blocking(block), internal::bits(flags),
                                 window.origin.data(), window.region.data(), &row_pitch, &slice_pitch,
                                 rest...);
    });
    const std::size_t step = internal::second_pitch(window.type, row_pitch, slice_pitch);
    // As on the way in, both pitches of a 1D array say the same; rusticl 22.3 gives a row pitch of 0.
    if (window.type == ImageType::image1d_array) row_pitch = slice_pitch = step;
    const std::size_t size =
        (region[2] - 1) * slice_pitch + (region[1] - 1) * step + region[0] * window.pixel_bytes;
    return {{static_cast<std::byte*>(mapped), size},
            row_pitch,
            internal::has_slice_pitch(window.type) ? slice_pitch : 0};
}

}  // namespace oclpp::core

namespace oclpp::detail {

void copy_image_to_buffer(const core::Queue& queue, const core::Image& src, const core::Mem& dst,
                          const Dims& origin, const Dims& region, std::size_t element_bytes,
                          std::size_t offset, const WaitList& wait, EventOut out) {
    const char* operation = "enqueue_copy_image_to_buffer";
    auto* const raw = core::internal::live(operation, queue);
    const auto window = core::window_of(operation, src, origin, region);
    const std::size_t start = core::packed_offset(operation, window, region, dst, element_bytes, offset);
    core::internal::enqueue(operation, wait, out, [&](auto... events) {
        return clEnqueueCopyImageToBuffer(raw, src.raw(), dst.raw(), window.origin.data(),
                                          window.region.data(), start, events...);
    });
}

void copy_buffer_to_image(const core::Queue& queue, const core::Mem& src, const core::Image& dst,
                          const Dims& origin, const Dims& region, std::size_t element_bytes,
                          std::size_t offset, const WaitList& wait, EventOut out) {
    const char* operation = "enqueue_copy_buffer_to_image";
    auto* const raw = core::internal::live(operation, queue);
    const auto window = core::window_of(operation, dst, origin, region);
    const std::size_t start = core::packed_offset(operation, window, region, src, element_bytes, offset);
    core::internal::enqueue(operation, wait, out, [&](auto... events) {
        return clEnqueueCopyBufferToImage(raw, src.raw(), dst.raw(), start, window.origin.data(),
                                          window.region.data(), events...);
    });
}

}  // namespace oclpp::detail
