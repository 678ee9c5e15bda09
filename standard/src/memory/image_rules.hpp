// Which types, formats, colours and pitches suit an image. Nothing here calls the driver.
#pragma once
#include <oclpp/image.hpp>

namespace oclpp::internal {

/// The shape that a builder's options give; an Error if they are incomplete or do not fit together.
detail::ImageShape resolve_shape(const detail::ImageSpec& spec);

/// An Error unless `element` is one channel or one pixel of `format`.
void check_element(const detail::TypeInfo& element, const ImageFormat& format);

/// An Error unless `color` is of the type that kernels write to `format`.
void check_color(const detail::Color& color, const ImageFormat& format);

/// The bytes from a region's first pixel to its last, in host memory with these pitches (0 for tight ones).
std::size_t host_bytes_for(const detail::ImageShape& shape, const Dims& region, std::size_t row_pitch,
                           std::size_t slice_pitch);

}  // namespace oclpp::internal
