// Compares an image with its device's limits and formats.
#include "memory/image_failure.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "memory/creation.hpp"

namespace oclpp::internal {
namespace {

Dims largest_image(const Device& device, ImageType type) {
    const auto width = device.info(device_info::image2d_max_width),
               height = device.info(device_info::image2d_max_height);
    switch (type) {
        case ImageType::image1d: return width;
        case ImageType::image1d_buffer: return device.info(device_info::image_max_buffer_size);
        case ImageType::image1d_array: return {width, device.info(device_info::image_max_array_size)};
        case ImageType::image2d_array: return {width, height, device.info(device_info::image_max_array_size)};
        case ImageType::image2d: return {width, height};
        case ImageType::image3d: break;
    }
    return {device.info(device_info::image3d_max_width), device.info(device_info::image3d_max_height),
            device.info(device_info::image3d_max_depth)};
}

}  // namespace

void check_image_limits(const Context& context, const detail::ImageShape& shape) {
    const auto fits = [&](const Device& device) {
        const Dims limit = largest_image(device, shape.type);
        return shape.dims[0] <= limit[0] && shape.dims[1] <= limit[1] && shape.dims[2] <= limit[2];
    };
    const auto device = std::ranges::find_if(context.devices(), &Device::supports_images);
    if (device == context.devices().end())
        throw Error(CL_INVALID_OPERATION,
                    fmt::format("device '{}' has no images", context.devices().front().name()));
    if (device->version() < Version{1, 2} && shape.type != ImageType::image2d &&
        shape.type != ImageType::image3d) {
        throw Error(CL_INVALID_OPERATION, fmt::format("device '{}' has no {}, which came with OpenCL 1.2",
                                                      device->name(), to_string(shape.type)));
    }
    if (std::any_of(device, context.devices().end(), fits)) return;
    throw Error(
        CL_INVALID_IMAGE_SIZE,
        fmt::format("an {} of {} pixels is larger than the {} that '{}' allows", to_string(shape.type),
                    to_string(shape.dims), to_string(largest_image(*device, shape.type)), device->name()));
}

void check_image_format(const Context& context, MemFlags flags, const detail::ImageShape& shape) {
    const auto formats = context.image_formats(shape.type, flags & kernel_access_flags);
    if (std::ranges::find(formats, shape.format) != formats.end()) return;
    const Device& device = context.devices().front();
    if (std::ranges::count(context.image_formats(shape.type, MemFlags::read_only), shape.format) > 0) {
        throw Error(CL_IMAGE_FORMAT_NOT_SUPPORTED,
                    fmt::format("device '{}' has an {} of the format {} only with MemFlags::read_only",
                                device.name(), to_string(shape.type), to_string(shape.format)));
    }
    std::string orders;
    for (const ImageFormat& format : formats)
        if (format.type == shape.format.type)
            orders += (orders.empty() ? "" : ", ") + to_string(format.order);
    throw Error(CL_IMAGE_FORMAT_NOT_SUPPORTED,
                fmt::format("device '{}' has no {} of the format {}; with {} it has {}", device.name(),
                            to_string(shape.type), to_string(shape.format), to_string(shape.format.type),
                            orders.empty() ? "none" : orders));
}

void explain_image_failure(const Context& context, MemFlags flags, const detail::ImageShape& shape,
                           cl_int status) {
    check_image_format(context, flags, shape);
    throw_if_too_large(context, "an image",
                       detail::checked_product(shape.dims.len(), shape.format.pixel_bytes()), status);
}

}  // namespace oclpp::internal
