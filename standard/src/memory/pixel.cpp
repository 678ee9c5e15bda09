// OpenCL's rules for storing a colour.
#include "memory/pixel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace oclpp::internal {
namespace {

/// For each stored channel, the lane of the RGBA colour that it takes. Padding takes alpha's.
std::array<std::size_t, 4> lanes_of(ChannelOrder order) {
    using enum ChannelOrder;
    switch (order) {
        case a: return {3};
        case ra:
        case rx: return {0, 3};
        case rgx: return {0, 1, 3};
        case bgra:
        case sbgra: return {2, 1, 0, 3};
        case argb: return {3, 0, 1, 2};
        case abgr: return {3, 2, 1, 0};
        default: return {0, 1, 2, 3};
    }
}

Float4 to_srgb(Float4 color) {
    for (std::size_t lane = 0; lane < 3; ++lane) {
        const float linear = color[lane];
        color[lane] = linear < 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    }
    return color;
}

long normalized(float value, long least, long most) {
    if (std::isnan(value)) return 0;
    const auto scale = static_cast<float>(most);
    return std::lrint(std::clamp(value * scale, static_cast<float>(least), scale));
}

template <class Stored>
void append_channel(std::vector<std::byte>& pixel, Stored value) {
    const auto bytes = detail::bytes_of(value);
    pixel.insert(pixel.end(), bytes.begin(), bytes.end());
}

template <class Stored>
void append_normalized(std::vector<std::byte>& pixel, float value) {
    using Limits = std::numeric_limits<Stored>;
    append_channel(pixel, static_cast<Stored>(normalized(value, Limits::min(), Limits::max())));
}

template <class Stored>
void append_saturated(std::vector<std::byte>& pixel, std::int64_t value) {
    using Limits = std::numeric_limits<Stored>;
    append_channel(pixel, static_cast<Stored>(std::clamp<std::int64_t>(value, Limits::min(), Limits::max())));
}

/// A pixel that is one integer, with `widths` bits for red, green, blue and alpha from the top down.
template <class Stored>
std::vector<std::byte> packed_pixel(const Float4& color, std::array<int, 4> widths) {
    long bits = 0;
    for (std::size_t lane = 0; lane < 4; ++lane)
        bits = bits << widths[lane] | normalized(color[lane], 0, (1L << widths[lane]) - 1);
    std::vector<std::byte> pixel;
    append_channel(pixel, static_cast<Stored>(bits));
    return pixel;
}

}  // namespace

std::vector<std::byte> pixel_of(const detail::Color& color, const ImageFormat& format) {
    using enum ChannelType;
    const bool is_srgb = format.order >= ChannelOrder::srgb && format.order <= ChannelOrder::sbgra;
    const auto linear = std::bit_cast<Float4>(color.bits);
    const Float4 real = is_srgb ? to_srgb(linear) : linear;
    const auto integer = std::bit_cast<Int4>(color.bits);

    std::vector<std::byte> pixel;
    const auto lanes = lanes_of(format.order);
    for (const std::size_t lane : std::span(lanes).first(format.channel_count())) {
        switch (format.type) {
            case unorm_short_565: return packed_pixel<std::uint16_t>(real, {5, 6, 5, 0});
            case unorm_short_555: return packed_pixel<std::uint16_t>(real, {5, 5, 5, 0});
            case unorm_int_101010: return packed_pixel<std::uint32_t>(real, {10, 10, 10, 0});
            case unorm_int_101010_2: return packed_pixel<std::uint32_t>(real, {10, 10, 10, 2});
            case unorm_int24: return packed_pixel<std::uint32_t>(real, {24, 0, 0, 0});
            case snorm_int8: append_normalized<std::int8_t>(pixel, real[lane]); break;
            case snorm_int16: append_normalized<std::int16_t>(pixel, real[lane]); break;
            case unorm_int8: append_normalized<std::uint8_t>(pixel, real[lane]); break;
            case unorm_int16: append_normalized<std::uint16_t>(pixel, real[lane]); break;
            case signed_int8: append_saturated<std::int8_t>(pixel, integer[lane]); break;
            case signed_int16: append_saturated<std::int16_t>(pixel, integer[lane]); break;
            case unsigned_int8: append_saturated<std::uint8_t>(pixel, color.bits[lane]); break;
            case unsigned_int16: append_saturated<std::uint16_t>(pixel, color.bits[lane]); break;
            case half_float: append_channel(pixel, Half(real[lane])); break;
            case signed_int32:
            case unsigned_int32:
            case float32: append_channel(pixel, color.bits[lane]); break;
        }
    }
    return pixel;
}

}  // namespace oclpp::internal
