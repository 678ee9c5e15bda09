// Creating and adopting images.
#include <algorithm>

#include <fmt/core.h>

#include "memory/image_rules.hpp"
#include "memory/image_state.hpp"

namespace oclpp {
namespace {

using detail::ImageShape;

core::Image allocate_image(const Context& context, MemFlags flags, const ImageShape& shape,
                           const detail::MemorySpec& memory, const detail::ImageSpec& spec) {
    const core::Context& handle = detail::Access::state(context).handle;
    const detail::HostSource host =
        memory.host ? detail::HostSource(memory.host->bytes) : detail::HostSource();
    const auto [width, second, third] = shape.dims.as_region();
    if (context.platform().version() < Version{1, 2}) {
        if (shape.type == ImageType::image2d && !spec.buffer)
            return core::create_image2d(handle, flags, shape.format, width, second, spec.row_pitch_bytes,
                                        host);
        if (shape.type == ImageType::image3d) {
            return core::create_image3d(handle, flags, shape.format, width, second, third,
                                        spec.row_pitch_bytes, spec.slice_pitch_bytes, host);
        }
    }
    const bool is_1d_array = shape.type == ImageType::image1d_array;
    const core::ImageDesc description{.type = shape.type,
                                      .width = width,
                                      .height = is_1d_array ? 1 : second,
                                      .depth = shape.type == ImageType::image3d ? third : 1,
                                      .array_size = is_1d_array ? second : third,
                                      .row_pitch = spec.row_pitch_bytes,
                                      .slice_pitch = spec.slice_pitch_bytes,
                                      .mem = spec.buffer ? core::Mem(spec.buffer->handle) : core::Mem()};
    return core::create_image(handle, flags, shape.format, description, host);
}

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

/// Throws a better error than the driver's, if it finds the cause.
void explain_image_failure(const Context& context, MemFlags flags, const ImageShape& shape, cl_int status) {
    const Device& device = context.devices().front();
    if (status == CL_INVALID_OPERATION && !device.supports_images()) return;
    const bool has_type = context.platform().version() >= Version{1, 2} || shape.type == ImageType::image2d ||
                          shape.type == ImageType::image3d;
    if (!has_type) return;

    const Dims limit = largest_image(device, shape.type);
    if (shape.dims[0] > limit[0] || shape.dims[1] > limit[1] || shape.dims[2] > limit[2]) {
        throw Error(
            CL_INVALID_IMAGE_SIZE,
            fmt::format("an {} of {} pixels is larger than the {} that '{}' allows", to_string(shape.type),
                        to_string(shape.dims), to_string(limit), device.name()));
    }
    const auto formats = context.image_formats(
        shape.type, flags & (MemFlags::read_write | MemFlags::read_only | MemFlags::write_only));
    if (std::ranges::find(formats, shape.format) == formats.end()) {
        std::string orders;
        for (const ImageFormat& format : formats)
            if (format.type == shape.format.type)
                orders += (orders.empty() ? "" : ", ") + to_string(format.order);
        throw Error(CL_IMAGE_FORMAT_NOT_SUPPORTED,
                    fmt::format("device '{}' has no {} of the format {}; with {} it has {}", device.name(),
                                to_string(shape.type), to_string(shape.format), to_string(shape.format.type),
                                orders.empty() ? "none" : orders));
    }
    internal::explain_allocation_failure(
        context, "an image", detail::checked_product(shape.dims.len(), shape.format.pixel_bytes()), status);
}

void check_image_contents(const ImageShape& shape, const detail::MemorySpec& memory,
                          const detail::ImageSpec& spec) {
    if ((memory.host ? 1 : 0) + (spec.buffer ? 1 : 0) + (spec.fill ? 1 : 0) > 1)
        throw Error(CL_INVALID_VALUE,
                    "the image's builder takes only one of a host slice, buffer(…) and fill_val(…)");
    if (spec.fill) internal::check_color(*spec.fill, shape.format);
    const bool is_tight = spec.row_pitch_bytes == 0 && spec.slice_pitch_bytes == 0;
    if (!memory.host && !spec.buffer) {
        if (!is_tight)
            throw Error(CL_INVALID_VALUE, "the image's pitches need a host slice or buffer(…) to describe");
        return;
    }
    const std::size_t given = memory.host ? memory.host->bytes.size() : spec.buffer->bytes;
    const std::size_t needed =
        internal::host_bytes_for(shape, shape.dims, spec.row_pitch_bytes, spec.slice_pitch_bytes);
    if (given < needed || (given > needed && is_tight && memory.host)) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("an image of {} pixels of {} takes {} elements, but its {} has {}",
                                to_string(shape.dims), to_string(shape.format), needed / spec.element.size,
                                memory.host ? "host slice" : "buffer", given / spec.element.size));
    }
}

ImageShape query_shape(const core::Image& image) {
    const MemType mem_type = core::get_mem_object_info(image, mem_info::type);
    if (mem_type == MemType::buffer || mem_type == MemType::pipe)
        throw Error(CL_INVALID_MEM_OBJECT,
                    "an Image cannot be made from a handle of type " + to_string(mem_type));
    const auto size = [&](auto key) { return core::get_image_info(image, key); };
    ImageShape shape{static_cast<ImageType>(mem_type), size(image_info::width),
                     core::get_image_info(image, image_info::format)};
    const std::size_t width = shape.dims[0];
    if (shape.type == ImageType::image1d_array) shape.dims = {width, size(image_info::array_size)};
    if (shape.type == ImageType::image2d) shape.dims = {width, size(image_info::height)};
    if (shape.type == ImageType::image2d_array)
        shape.dims = {width, size(image_info::height), size(image_info::array_size)};
    if (shape.type == ImageType::image3d)
        shape.dims = {width, size(image_info::height), size(image_info::depth)};
    return shape;
}

}  // namespace

namespace internal {

ImageState::ImageState(Context context, core::Image created, const ImageShape& shape, MemFlags flags)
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

}  // namespace internal

namespace detail {

MemoryPointer create_image(const MemorySpec& memory, const ImageSpec& image) {
    const Context context = internal::context_for(memory, "image");
    const ImageShape shape = internal::resolve_shape(image);
    const MemFlags flags = internal::flags_for(memory, "image");
    check_image_contents(shape, memory, image);
    if (image.buffer && image.buffer->context != context)
        throw Error(CL_INVALID_CONTEXT, "the image's buffer belongs to another context");

    core::Image handle;
    try {
        // A view that is told nothing takes its buffer's flags.
        handle = allocate_image(context, image.buffer ? memory.flags : flags, shape, memory, image);
    } catch (const Error& error) {
        explain_image_failure(context, flags, shape, error.status());
        throw;
    }
    MemoryPointer state = std::make_shared<internal::ImageState>(context, std::move(handle), shape, flags);
    state->parent = image.buffer;
    if (image.buffer) state->usage = image.buffer->usage;
    internal::finish_creation(*state, memory);
    if (image.fill) {
        const ImageRequest fill{.memory = state,
                                .element_bytes = image.element.size,
                                .operation = Operation::fill,
                                .color = *image.fill};
        internal::initialise(*state,
                             [&](const CommandOptions& options) { return submit_request(fill, options); });
    }
    return state;
}

MemoryPointer adopt_image(core::Image image, const TypeInfo& element, const Queue& queue) {
    if (!image) return nullptr;
    const ImageShape shape = query_shape(image);
    internal::check_element(element, shape.format);
    const Context context(core::get_mem_object_info(image, mem_info::context));
    const MemFlags flags = core::get_mem_object_info(image, mem_info::flags);
    MemoryPointer state = std::make_shared<internal::ImageState>(context, std::move(image), shape, flags);
    if (queue) state->set_default_queue(queue);
    return state;
}

const ImageShape& shape_of(const internal::MemoryState& image) {
    return static_cast<const internal::ImageState&>(image).shape;
}

}  // namespace detail
}  // namespace oclpp
