// Converts a colour to a stored pixel, for drivers that cannot fill an image themselves.
#pragma once
#include <vector>

#include <oclpp/image.hpp>

namespace oclpp::internal {

/// The bytes that a kernel's write of the colour would store, rounded to nearest and saturated. The colour's
/// type must suit the format.
std::vector<std::byte> pixel_of(const detail::Color& given, const ImageFormat& format);

/// `color` within the range of such channels. Given more, Intel's runtime stores 0 and Oclgrind wraps around.
detail::Color saturated(const detail::Color& color, ChannelType type);

}  // namespace oclpp::internal
