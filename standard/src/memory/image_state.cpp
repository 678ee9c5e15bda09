// An image's sizes, and the driver calls for its commands.
#include "memory/image_state.hpp"

#include <bit>

#include <fmt/core.h>

#include "memory/pixel.hpp"
#include "remote/remote_command.hpp"

namespace oclpp::internal {
namespace {

HostRows host_rows(const ImageState& image, const ImageBox& box, const HostPixels& host) {
    HostRows rows{host.bytes, box.region.as_region(), {}, host.row_pitch, host.slice_pitch};
    rows.region[0] *= image.pixel_bytes;
    // The layers of a 1D array lie a slice's pitch apart.
    if (image.shape.type == ImageType::image1d_array) std::swap(rows.region[1], rows.region[2]);
    return rows;
}

}  // namespace

ImageState::ImageState(Context context, core::Image created, const detail::ImageShape& shape, MemFlags flags)
    : MemoryState(std::move(context), ArgKind::image, "image", created,
                  shape.dims.len() * shape.format.pixel_bytes(), flags),
      image(std::move(created)),
      shape(shape),
      pixel_bytes(shape.format.pixel_bytes()) {}

std::size_t ImageState::elements_in(const Dims& region, std::size_t element_bytes) const {
    const std::size_t region_bytes = region.len() * pixel_bytes;
    if (region_bytes % element_bytes != 0) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("the region {} of {} is not a whole number of elements of {} bytes",
                                to_string(region), to_string(shape.format), element_bytes));
    }
    return region_bytes / element_bytes;
}

std::string ImageState::describe(std::size_t /*element_bytes*/) const {
    return fmt::format("{} of {}, {}", to_string(shape.type), to_string(shape.dims), to_string(shape.format));
}

LinearState* ImageState::row_buffer() const noexcept {
    return shape.type == ImageType::image1d_buffer && parent ? &LinearState::of(parent) : nullptr;
}

void ImageState::read(const DriverCall& call, const ImageBox& box, const HostPixels& host) const {
    if (const auto* row = row_buffer())
        return row->read(call, start_of(box.origin), host.bytes.first(bytes_of(box)));
    read_to_host(call, context, host_rows(*this, box, host), [&](const DriverCall& read, const HostRows& to) {
        core::enqueue_read_image(read.queue, image, read.block, box.origin, box.region, to.row_pitch,
                                 to.slice_pitch, to.bytes, read.waits, read.out);
    });
}

void ImageState::write(const DriverCall& call, const ImageBox& box, const HostPixels& host) const {
    if (const auto* row = row_buffer())
        return row->write(call, start_of(box.origin), host.bytes.first(bytes_of(box)));
    if (const HostRows rows = host_rows(*this, box, host); must_write_by_rows(context, rows)) {
        const auto start = box.origin.as_origin();
        const bool layers_are_rows = shape.type == ImageType::image1d_array;
        return write_by_rows(call, rows, [&](const DriverCall& write, auto row, auto y, auto z) {
            const Dims origin(start[0], start[1] + (layers_are_rows ? z : y),
                              start[2] + (layers_are_rows ? 0 : z));
            core::enqueue_write_image(write.queue, image, write.block, origin, box.region[0], 0, 0, row,
                                      write.waits, write.out);
        });
    }
    core::enqueue_write_image(call.queue, image, call.block, box.origin, box.region, host.row_pitch,
                              host.slice_pitch, host.bytes, call.waits, call.out);
}

void ImageState::fill(const DriverCall& call, const ImageBox& box, const detail::Color& color) const {
    if (const auto* row = row_buffer())
        return row->fill(call, start_of(box.origin), bytes_of(box), pixel_of(color, shape.format));
    const bool is_real = color.scalar == detail::ScalarKind::float32;
    const bool is_rounded = is_real && shape.format.type != ChannelType::float32;
    if (context.platform().version() < Version{1, 2} || (is_rounded && quirks_of(context).truncates_colors)) {
        return through_scratch(
            context, call, bytes_of(box),
            [&](const DriverCall& step, const LinearState& scratch) {
                scratch.fill(step, 0, scratch.bytes, pixel_of(color, shape.format));
            },
            [&](const DriverCall& step, const LinearState& scratch) { copy_from(step, box, scratch, 0); });
    }
    const auto fill_with = [&](const auto& typed) {
        core::enqueue_fill_image(call.queue, image, typed, box.origin, box.region, call.waits, call.out);
    };
    const Uint4 bits = saturated(color, shape.format.type).bits;
    if (is_real) return fill_with(std::bit_cast<Float4>(bits));
    if (color.scalar == detail::ScalarKind::int32) return fill_with(std::bit_cast<Int4>(bits));
    fill_with(bits);
}

void ImageState::copy(const DriverCall& call, const ImageBox& box, const ImageState& destination,
                      const Dims& dst_origin) const {
    if (const auto* row = row_buffer())
        return destination.copy_from(call, {dst_origin, box.region}, *row, start_of(box.origin));
    if (const auto* row = destination.row_buffer()) return copy_to(call, box, *row, start_of(dst_origin));
    core::enqueue_copy_image(call.queue, image, destination.image, box.origin, dst_origin, box.region,
                             call.waits, call.out);
}

void ImageState::copy_to(const DriverCall& call, const ImageBox& box, const LinearState& buffer,
                         std::size_t offset) const {
    if (const auto* row = row_buffer()) {
        return core::enqueue_copy_buffer(call.queue, row->handle, buffer.as_buffer(), start_of(box.origin),
                                         offset, bytes_of(box), call.waits, call.out);
    }
    core::enqueue_copy_image_to_buffer(call.queue, image, buffer.as_buffer(), box.origin, box.region, offset,
                                       call.waits, call.out);
}

void ImageState::copy_from(const DriverCall& call, const ImageBox& box, const LinearState& buffer,
                           std::size_t offset) const {
    if (const auto* row = row_buffer()) {
        return core::enqueue_copy_buffer(call.queue, buffer.as_buffer(), row->handle, offset,
                                         start_of(box.origin), bytes_of(box), call.waits, call.out);
    }
    core::enqueue_copy_buffer_to_image(call.queue, buffer.as_buffer(), image, offset, box.origin, box.region,
                                       call.waits, call.out);
}

MappedBox ImageState::part_at(const ImageBox& box) const {
    if (const auto* row = row_buffer())
        return MappedBox::of_bytes(row->root_offset + start_of(box.origin), bytes_of(box));
    return {box.origin.as_origin(), box.region.as_region(), serial};
}

core::ImageMapping ImageState::map(const DriverCall& call, const ImageBox& box, MapFlags access) const {
    if (auto* row = row_buffer())
        return {row->map(call, access, start_of(box.origin), bytes_of(box)), bytes_of(box)};
    if (shape.type == ImageType::image1d_array && box.origin.as_origin()[1] > 0 &&
        quirks_of(context).maps_first_layer_only) {
        throw Error(CL_INVALID_OPERATION,
                    fmt::format("device '{}' maps an image1d_array only from layer 0 on",
                                context.devices().front().name()));
    }
    return core::enqueue_map_image(call.queue, image, call.block, access, box.origin, box.region, call.waits,
                                   call.out);
}

void ImageState::unmap(const DriverCall& call, std::span<std::byte> mapped) {
    if (auto* row = row_buffer()) return row->unmap(call, mapped);
    MemoryState::unmap(call, mapped);
}

}  // namespace oclpp::internal
