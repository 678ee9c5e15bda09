// What the six types of image have in common: a size of up to three dimensions, the last of which may be
// layers.
#pragma once

#include <oclpp/core/dims.hpp>
#include <oclpp/core/image.hpp>

namespace oclpp::core::internal {

inline Dims image_extent(const ImageDesc& desc) {
    switch (desc.type) {
        case ImageType::image1d_array: return {desc.width, desc.array_size};
        case ImageType::image2d: return {desc.width, desc.height};
        case ImageType::image2d_array: return {desc.width, desc.height, desc.array_size};
        case ImageType::image3d: return {desc.width, desc.height, desc.depth};
        default: return desc.width;
    }
}

constexpr bool has_layers(ImageType type) {
    return type == ImageType::image1d_array || type == ImageType::image2d_array;
}

constexpr bool has_slice_pitch(ImageType type) { return has_layers(type) || type == ImageType::image3d; }

/// The bytes from one step of the second dimension to the next. For a 1D array, that step is a layer.
constexpr std::size_t second_pitch(ImageType type, std::size_t row_pitch, std::size_t slice_pitch) {
    return type == ImageType::image1d_array && slice_pitch != 0 ? slice_pitch : row_pitch;
}

}  // namespace oclpp::core::internal
