// Converts a colour to a stored pixel, for drivers that cannot fill an image themselves.
#pragma once
#include <vector>

#include <oclpp/image.hpp>

namespace oclpp::internal {

/// The bytes that a kernel's write of `color` would store, rounded to nearest and saturated. The colour's
/// type must suit the format.
std::vector<std::byte> pixel_of(const detail::Color& color, const ImageFormat& format);

}  // namespace oclpp::internal
