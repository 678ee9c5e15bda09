// How the pixels of an image are stored.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>

#include <oclpp/core/flags.hpp>

namespace oclpp {

/// The channels of a pixel, and the type of each.
struct ImageFormat {
    ChannelOrder order = ChannelOrder::rgba;     ///< Which channels there are, and in what order.
    ChannelType type = ChannelType::unorm_int8;  ///< How each is stored.

    /// How many channels a pixel stores, padding included. An order that OpenCL does not define is an
    /// `Error`.
    std::size_t channel_count() const;
    /// The size of a pixel. A format that OpenCL does not define is an `Error`.
    std::size_t pixel_bytes() const;

    /// Whether every field is equal.
    friend bool operator==(const ImageFormat&, const ImageFormat&) = default;
};

/// The order and the type, as in "rgba unorm_int8".
///@{
std::string to_string(const ImageFormat& format);
std::ostream& operator<<(std::ostream& stream, const ImageFormat& format);
///@}

}  // namespace oclpp
