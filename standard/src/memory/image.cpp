// Creating and adopting images.
#include <algorithm>

#include <fmt/core.h>

#include "memory/creation.hpp"
#include "memory/image_failure.hpp"
#include "memory/image_rules.hpp"
#include "memory/image_state.hpp"

namespace oclpp {
namespace {

using detail::ImageShape;

/// The pixels of padded host data, packed tightly.
std::vector<std::byte> without_padding(std::span<const std::byte> host, const ImageShape& shape,
                                       const internal::HostExtent& extent) {
    const std::size_t row_bytes = shape.dims[0] * shape.format.pixel_bytes();
    const std::size_t rows = shape.type == ImageType::image1d_array ? 1 : shape.dims[1];
    std::vector<std::byte> packed;
    packed.reserve(shape.dims.len() * shape.format.pixel_bytes());
    for (std::size_t i = 0; i < shape.dims[1] * shape.dims[2]; ++i) {
        const auto row = host.subspan(i / rows * extent.slice_pitch + i % rows * extent.row_pitch, row_bytes);
        packed.insert(packed.end(), row.begin(), row.end());
    }
    return packed;
}

core::Image allocate_image(const Context& context, MemFlags flags, const ImageShape& shape,
                           const detail::MemorySpec& memory, detail::ImageSpec spec) {
    const core::Context& handle = detail::Access::state(context).handle;
    detail::HostSource host = memory.host ? detail::HostSource(memory.host->bytes) : detail::HostSource();
    const auto extent =
        internal::host_extent_of(shape, shape.dims, spec.row_pitch_bytes, spec.slice_pitch_bytes);
    const internal::Quirks& quirks = internal::quirks_of(context);
    const bool has_padded_slices = shape.dims[2] > 1 && extent.slice_pitch > shape.dims[1] * extent.row_pitch;
    const bool misses_padding =
        quirks.ignores_initial_pitches || detail::Access::state(context).is_remote ||
        (quirks.ignores_slice_pitch_in_place && memory.host_in_place && has_padded_slices);
    std::vector<std::byte> packed;
    if (extent.bytes == shape.dims.len() * shape.format.pixel_bytes()) {
        spec.row_pitch_bytes = spec.slice_pitch_bytes = 0;  // They change nothing, and rusticl refuses some.
    } else if (memory.host && misses_padding) {
        if (memory.host_in_place) {
            throw Error(CL_INVALID_OPERATION, fmt::format("device '{}' cannot use padded pixels in place",
                                                          context.devices().front().name()));
        }
        packed = without_padding(host.bytes, shape, extent);
        host = packed;
        spec.row_pitch_bytes = spec.slice_pitch_bytes = 0;
    }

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
        internal::host_extent_of(shape, shape.dims, spec.row_pitch_bytes, spec.slice_pitch_bytes)
            .padded_bytes;
    if (given < needed || (given > needed && is_tight && memory.host)) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("an image of {} pixels of {} takes {} elements, but its {} has {}",
                                to_string(shape.dims), to_string(shape.format), needed / spec.element.size,
                                memory.host ? "host slice" : "buffer", given / spec.element.size));
    }
}

void check_image_view(const Context& context, const ImageShape& shape, const detail::ImageSpec& spec) {
    if (spec.buffer->context != context)
        throw Error(CL_INVALID_CONTEXT, "the image's buffer belongs to another context");
    if (shape.type == ImageType::image1d_buffer) return;
    if (shape.type != ImageType::image2d)
        throw Error(CL_INVALID_IMAGE_DESCRIPTOR,
                    "an " + to_string(shape.type) + " cannot be a view of a buffer");

    const std::size_t pixel_bytes = shape.format.pixel_bytes();
    const std::size_t pitch = std::max(spec.row_pitch_bytes, shape.dims[0] * pixel_bytes);
    for (const Device& device : context.devices()) {
        const std::size_t step = device.version() < Version{2, 0}
                                     ? 0
                                     : device.info(device_info::image_pitch_alignment) * pixel_bytes;
        if (step == 0) {
            throw Error(CL_INVALID_OPERATION,
                        fmt::format("device '{}' has no 2D images that are views of buffers", device.name()));
        }
        if (pitch % step == 0) continue;
        throw Error(
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
            fmt::format("the rows of a buffer's image must be a multiple of {} bytes apart on '{}', not {}",
                        step, device.name(), pitch));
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

namespace detail {

MemoryPointer create_image(const MemorySpec& memory, const ImageSpec& image) {
    const Context context = internal::context_for(memory, "image");
    const ImageShape shape = internal::resolve_shape(image);
    check_image_contents(shape, memory, image);
    const MemFlags flags = image.buffer ? internal::flags_for_view(memory.flags, image.buffer->flags, "image")
                                        : internal::flags_for(memory, "image");
    internal::check_image_limits(context, shape);
    if (internal::quirks_of(context).takes_unlisted_image_formats)
        internal::check_image_format(context, flags, shape);
    if (image.buffer) check_image_view(context, shape, image);

    core::Image handle;
    internal::retry_while_pools_give_way(context, [&] {
        try {
            handle =
                allocate_image(context, internal::flags_for_driver(context, flags), shape, memory, image);
        } catch (const Error& error) {
            internal::explain_image_failure(context, flags, shape, error.status());
            throw;
        }
    });
    MemoryPointer state = std::make_shared<internal::ImageState>(context, std::move(handle), shape, flags);
    state->set_parent(image.buffer);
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
    const MemFlags flags =
        internal::complete_flags(core::get_mem_object_info(image, mem_info::flags), "image");
    MemoryPointer state = std::make_shared<internal::ImageState>(context, std::move(image), shape, flags);
    if (shape.type == ImageType::image1d_buffer)
        state->set_parent(
            adopt_buffer(core::get_mem_object_info(state->handle, mem_info::associated_memobject), 1, {}));
    if (queue) state->set_default_queue(queue);
    return state;
}

const ImageShape& shape_of(const internal::MemoryState& image) {
    return static_cast<const internal::ImageState&>(image).shape;
}

}  // namespace detail
}  // namespace oclpp
