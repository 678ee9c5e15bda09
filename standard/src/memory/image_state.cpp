// An image's sizes, and the driver calls that fill it.
#include "memory/image_state.hpp"

#include <bit>

#include <fmt/core.h>

#include "memory/linear_state.hpp"
#include "memory/pixel.hpp"

namespace oclpp::internal {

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

void ImageState::fill(const DriverCall& call, const detail::Color& color, const Dims& origin,
                      const Dims& region) const {
    if (context.platform().version() < Version{1, 2}) return fill_by_copy(call, color, origin, region);
    const auto fill_with = [&](const auto& typed) {
        core::enqueue_fill_image(call.queue, image, typed, origin, region, call.waits, call.out);
    };
    if (color.scalar == detail::ScalarKind::float32) return fill_with(std::bit_cast<Float4>(color.bits));
    if (color.scalar == detail::ScalarKind::int32) return fill_with(std::bit_cast<Int4>(color.bits));
    fill_with(color.bits);
}

void ImageState::fill_by_copy(const DriverCall& call, const detail::Color& color, const Dims& origin,
                              const Dims& region) const {
    through_scratch(
        context, call, region.len() * pixel_bytes,
        [&](const DriverCall& step, const LinearState& scratch) {
            scratch.fill(step, 0, scratch.bytes, pixel_of(color, shape.format));
        },
        [&](const DriverCall& step, const LinearState& scratch) {
            core::enqueue_copy_buffer_to_image(step.queue, scratch.handle, image, 0, origin, region,
                                               step.waits, step.out);
        });
}

}  // namespace oclpp::internal
