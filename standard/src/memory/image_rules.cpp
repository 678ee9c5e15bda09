// The rules for images' formats and sizes.
#include "memory/image_rules.hpp"

#include <fmt/core.h>

#include "type_names.hpp"

namespace oclpp::internal {
namespace {

using detail::ScalarKind;

/// The host type of one channel; for a packed format, of one pixel.
ScalarKind storage_of(ChannelType type) {
    switch (type) {
        case ChannelType::snorm_int8:
        case ChannelType::signed_int8: return ScalarKind::int8;
        case ChannelType::unorm_int8:
        case ChannelType::unsigned_int8: return ScalarKind::uint8;
        case ChannelType::snorm_int16:
        case ChannelType::signed_int16: return ScalarKind::int16;
        case ChannelType::unorm_int16:
        case ChannelType::unsigned_int16:
        case ChannelType::unorm_short_565:
        case ChannelType::unorm_short_555: return ScalarKind::uint16;
        case ChannelType::signed_int32: return ScalarKind::int32;
        case ChannelType::half_float: return ScalarKind::float16;
        case ChannelType::float32: return ScalarKind::float32;
        default: return ScalarKind::uint32;
    }
}

ChannelType implied_channel_type(const detail::TypeInfo& element) {
    switch (element.scalar) {
        case ScalarKind::float32: return ChannelType::float32;
        case ScalarKind::float16: return ChannelType::half_float;
        case ScalarKind::int32: return ChannelType::signed_int32;
        case ScalarKind::uint32: return ChannelType::unsigned_int32;
        default:
            throw Error(
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                fmt::format(
                    "an image of {} needs channel_type(…), such as unorm_int8 for kernels that read 0 to 1 "
                    "or unsigned_int8 for those that read integers",
                    name_of(element)));
    }
}

std::size_t rank_of(ImageType type) {
    if (type == ImageType::image1d || type == ImageType::image1d_buffer) return 1;
    return type == ImageType::image2d || type == ImageType::image1d_array ? 2 : 3;
}

ImageType implied_type(const detail::ImageSpec& spec) {
    if (spec.dims.rank() == 1) return spec.buffer ? ImageType::image1d_buffer : ImageType::image1d;
    return spec.dims.rank() == 2 ? ImageType::image2d : ImageType::image3d;
}

/// A pitch spans at least `tight` bytes, in whole steps: pixels for a row, rows for a slice.
std::size_t checked_pitch(std::size_t given, std::size_t tight, std::size_t step, const char* name) {
    if (given == 0) return tight;
    if (given >= tight && given % step == 0) return given;
    throw Error(
        CL_INVALID_VALUE,
        fmt::format("a {} pitch of {} bytes must be at least the {} that a {} takes, and a multiple of {}",
                    name, given, tight, name, step));
}

}  // namespace

detail::ImageShape resolve_shape(const detail::ImageSpec& spec) {
    if (spec.dims.is_unspecified() || spec.dims.empty())
        throw Error(
            CL_INVALID_IMAGE_SIZE,
            "the image's builder needs dims(…) of at least one pixel, but has " + to_string(spec.dims));
    const ImageType type = spec.type.value_or(implied_type(spec));
    if (rank_of(type) != spec.dims.rank()) {
        throw Error(CL_INVALID_IMAGE_SIZE, fmt::format("an {} has {} dimensions, but was given the dims {}",
                                                       to_string(type), rank_of(type), to_string(spec.dims)));
    }
    if (type == ImageType::image1d_buffer && !spec.buffer)
        throw Error(CL_INVALID_VALUE, "an image1d_buffer needs buffer(…)");
    const ImageFormat format{spec.order,
                             spec.channel_type ? *spec.channel_type : implied_channel_type(spec.element)};
    check_element(spec.element, format);
    return {type, spec.dims, format};
}

void check_element(const detail::TypeInfo& element, const ImageFormat& format) {
    const ScalarKind storage = storage_of(format.type);
    const bool is_cl_half = storage == ScalarKind::float16 && element.scalar == ScalarKind::uint16;
    const bool scalar_fits = element.scalar == storage || element.scalar == ScalarKind::none || is_cl_half;
    const bool is_channel = element.lanes == 1 && element.scalar != ScalarKind::none;
    if (scalar_fits && (is_channel || element.size == format.pixel_bytes())) return;
    throw Error(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                fmt::format("the format {} holds {} in pixels of {} bytes, which does not fit elements of {}",
                            to_string(format), name_of(storage), format.pixel_bytes(), name_of(element)));
}

void check_color(const detail::Color& color, const ImageFormat& format) {
    const auto type_name = [](ScalarKind scalar) {
        return scalar == ScalarKind::int32 ? "Int4" : scalar == ScalarKind::uint32 ? "Uint4" : "Float4";
    };
    // Each kind of integer channel has three consecutive numbers.
    const bool is_signed =
        format.type >= ChannelType::signed_int8 && format.type <= ChannelType::signed_int32;
    const bool is_unsigned =
        format.type >= ChannelType::unsigned_int8 && format.type <= ChannelType::unsigned_int32;
    const ScalarKind needed = is_signed     ? ScalarKind::int32
                              : is_unsigned ? ScalarKind::uint32
                                            : ScalarKind::float32;
    if (color.scalar == needed) return;
    throw Error(CL_INVALID_VALUE, fmt::format("fill of an image of {} takes {}, but was given {}",
                                              to_string(format), type_name(needed), type_name(color.scalar)));
}

HostExtent host_extent_of(const detail::ImageShape& shape, const Dims& region, std::size_t row_pitch,
                          std::size_t slice_pitch) {
    if (region.empty()) return {};
    const bool layers_are_rows = shape.type == ImageType::image1d_array;
    const std::size_t rows = layers_are_rows ? 1 : region[1],
                      slices = layers_are_rows ? region[1] : region[2];
    const std::size_t pixel_bytes = shape.format.pixel_bytes();
    const std::size_t row_bytes = detail::checked_product(region[0], pixel_bytes);
    row_pitch = checked_pitch(row_pitch, row_bytes, pixel_bytes, "row");
    slice_pitch = checked_pitch(slice_pitch, detail::checked_product(rows, row_pitch),
                                layers_are_rows ? pixel_bytes : row_pitch, "slice");
    const std::size_t padded = detail::checked_product(slices, slice_pitch);  // The sum below is no larger.
    return {(slices - 1) * slice_pitch + (rows - 1) * row_pitch + row_bytes, padded, row_pitch, slice_pitch};
}

}  // namespace oclpp::internal
