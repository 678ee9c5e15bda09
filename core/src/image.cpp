// Image creation.
#include <oclpp/core/image.hpp>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "check.hpp"
#include "image_shape.hpp"

namespace oclpp::core {
namespace {

/// The driver reads whole rows and slices of initial data, padding included.
void check_initial_pixels(const char* operation, const ImageFormat& format, const ImageDesc& desc,
                          std::size_t available) {
    const Dims extent = internal::image_extent(desc);
    const bool is_solid = extent.rank() == 3;
    const auto placed = internal::place(operation, format.pixel_bytes(), {}, extent,
                                        internal::second_pitch(desc.type, desc.row_pitch, desc.slice_pitch),
                                        is_solid ? desc.slice_pitch : 0);
    internal::check_covers(operation, "the host range", available, extent,
                           detail::checked_product(placed.slice_pitch, extent[2]));
}

/// Runs `call(flags, format, desc, host pointer, status)`, after the checks that all four C functions need.
template <class Call>
Image new_image(const char* operation, MemFlags flags, const ImageFormat& format, const ImageDesc& desc,
                const detail::HostSource& host, const Call& call) {
    const Dims extent = internal::image_extent(desc);
    if (extent.empty()) {
        internal::refuse(CL_INVALID_IMAGE_SIZE, operation, "an {} of {} has no pixels", to_string(desc.type),
                         to_string(extent));
    }
    if (desc.type == ImageType::image1d_buffer && !desc.mem) {
        internal::fail(CL_INVALID_IMAGE_DESCRIPTOR, operation,
                       "an image1d_buffer needs a buffer as its `mem`");
    }
    void* const data = internal::initial_address(operation, host, flags);
    if (data != nullptr) check_initial_pixels(operation, format, desc, host.bytes.size());

    const cl_image_format c_format{internal::bits(format.order), internal::bits(format.type)};
    cl_image_desc c_desc{};
    c_desc.image_type = internal::bits(desc.type);
    c_desc.image_width = desc.width;
    c_desc.image_height = desc.type == ImageType::image1d_array || extent.rank() == 1 ? 0 : desc.height;
    c_desc.image_depth = desc.type == ImageType::image3d ? desc.depth : 0;
    c_desc.image_array_size = internal::has_layers(desc.type) ? desc.array_size : 0;
    // Both pitches of a 1D array say the same, whichever of them the driver reads.
    c_desc.image_row_pitch = internal::second_pitch(desc.type, desc.row_pitch, desc.slice_pitch);
    c_desc.image_slice_pitch = internal::has_slice_pitch(desc.type) ? desc.slice_pitch : 0;
    c_desc.num_mip_levels = desc.num_mip_levels;
    c_desc.num_samples = desc.num_samples;
    c_desc.buffer = desc.mem.raw();
    return internal::create<Image>(
        operation,
        [&](cl_int* status) { return call(internal::bits(flags), &c_format, &c_desc, data, status); },
        [&](cl_int status) {
            return internal::with_usual_cause(
                fmt::format("the driver makes no {} of {} in the format {} with the flags {}",
                            to_string(desc.type), to_string(extent), to_string(format), to_string(flags)),
                status);
        });
}

}  // namespace

Image create_image(const Context& context, MemFlags flags, const ImageFormat& format, const ImageDesc& desc,
                   detail::HostSource host) {
    internal::Capabilities(__func__, context).require({1, 2}, Feature::images);
    return new_image(__func__, flags, format, desc, host,
                     [&](auto... rest) { return clCreateImage(context.raw(), rest...); });
}

Image create_image_with_properties(const Context& context, const Properties& properties, MemFlags flags,
                                   const ImageFormat& format, const ImageDesc& desc,
                                   detail::HostSource host) {
    internal::Capabilities(__func__, context).require({3, 0}, Feature::images);
    const auto list = internal::to_list(properties);
    return new_image(__func__, flags, format, desc, host, [&](auto... rest) {
        return clCreateImageWithProperties(context.raw(), properties.empty() ? nullptr : list.data(),
                                           rest...);
    });
}

Image create_image2d(const Context& context, MemFlags flags, const ImageFormat& format, std::size_t width,
                     std::size_t height, std::size_t row_pitch, detail::HostSource host) {
    internal::Capabilities(__func__, context).require(Feature::images);
    const ImageDesc desc{
        .type = ImageType::image2d, .width = width, .height = height, .row_pitch = row_pitch};
    return new_image(
        __func__, flags, format, desc, host,
        [&](cl_mem_flags c_flags, const cl_image_format* c_format, const cl_image_desc*, auto... rest) {
            return clCreateImage2D(context.raw(), c_flags, c_format, width, height, row_pitch, rest...);
        });
}

Image create_image3d(const Context& context, MemFlags flags, const ImageFormat& format, std::size_t width,
                     std::size_t height, std::size_t depth, std::size_t row_pitch, std::size_t slice_pitch,
                     detail::HostSource host) {
    internal::Capabilities(__func__, context).require(Feature::images);
    const ImageDesc desc{.type = ImageType::image3d,
                         .width = width,
                         .height = height,
                         .depth = depth,
                         .row_pitch = row_pitch,
                         .slice_pitch = slice_pitch};
    return new_image(
        __func__, flags, format, desc, host,
        [&](cl_mem_flags c_flags, const cl_image_format* c_format, const cl_image_desc*, auto... rest) {
            return clCreateImage3D(context.raw(), c_flags, c_format, width, height, depth, row_pitch,
                                   slice_pitch, rest...);
        });
}

std::vector<ImageFormat> get_supported_image_formats(const Context& context, MemFlags flags, ImageType type) {
    if (!internal::Capabilities(__func__, context).has(Feature::images)) return {};
    const auto listed = internal::list<cl_image_format>(__func__, [&](auto... answer) {
        return clGetSupportedImageFormats(context.raw(), internal::bits(flags), internal::bits(type),
                                          answer...);
    });
    std::vector<ImageFormat> formats;
    formats.reserve(listed.size());
    for (const auto& [order, channel] : listed)
        formats.push_back({ChannelOrder{order}, ChannelType{channel}});
    return formats;
}

}  // namespace oclpp::core
