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

/// How far a region reaches in host memory.
struct HostExtent {
    std::size_t bytes = 0;         ///< To the end of its last pixel, as a transfer needs.
    std::size_t padded_bytes = 0;  ///< With the padding after that, as a new image needs.
    std::size_t row_pitch = 0, slice_pitch = 0;
};

/// A pitch of 0 is tight; one that is too small or splits a pixel or a row is an Error.
HostExtent host_extent_of(const detail::ImageShape& shape, const Dims& region, std::size_t row_pitch,
                          std::size_t slice_pitch);

}  // namespace oclpp::internal
