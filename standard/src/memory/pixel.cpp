// OpenCL's rules for storing a colour.
#include "memory/pixel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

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

long normalized(float value, long most) { return std::lrint(value * static_cast<float>(most)); }

template <class Vector, class Lane>
detail::Color clamped(const detail::Color& color, Lane least, Lane most) {
    auto lanes = std::bit_cast<Vector>(color.bits);
    for (std::size_t i = 0; i < 4; ++i)
        lanes[i] = std::isnan(lanes[i]) ? Lane{0} : std::clamp(lanes[i], least, most);
    return detail::Color(lanes);
}

template <class Stored>
void append_channel(std::vector<std::byte>& pixel, auto value) {
    const auto stored = static_cast<Stored>(value);
    const auto bytes = detail::bytes_of(stored);
    pixel.insert(pixel.end(), bytes.begin(), bytes.end());
}

/// A pixel that is one integer, with `widths` bits for red, green, blue and alpha from the top down.
template <class Stored>
std::vector<std::byte> packed_pixel(const Float4& color, std::array<int, 4> widths) {
    long bits = 0;
    for (std::size_t lane = 0; lane < 4; ++lane)
        bits = bits << widths[lane] | normalized(color[lane], (1L << widths[lane]) - 1);
    std::vector<std::byte> pixel;
    append_channel<Stored>(pixel, bits);
    return pixel;
}

}  // namespace

detail::Color saturated(const detail::Color& color, ChannelType type) {
    using enum ChannelType;
    switch (type) {
        case signed_int8: return clamped<Int4, std::int32_t>(color, INT8_MIN, INT8_MAX);
        case signed_int16: return clamped<Int4, std::int32_t>(color, INT16_MIN, INT16_MAX);
        case unsigned_int8: return clamped<Uint4, std::uint32_t>(color, 0, UINT8_MAX);
        case unsigned_int16: return clamped<Uint4, std::uint32_t>(color, 0, UINT16_MAX);
        case snorm_int8:
        case snorm_int16: return clamped<Float4>(color, -1.0F, 1.0F);
        case signed_int32:
        case unsigned_int32:
        case half_float:
        case float32: return color;
        default: return clamped<Float4>(color, 0.0F, 1.0F);
    }
}

std::vector<std::byte> pixel_of(const detail::Color& given, const ImageFormat& format) {
    using enum ChannelType;
    const detail::Color color = saturated(given, format.type);
    const bool is_srgb = format.order >= ChannelOrder::srgb && format.order <= ChannelOrder::sbgra;
    const auto linear = std::bit_cast<Float4>(color.bits);
    const Float4 real = is_srgb ? to_srgb(linear) : linear;

    std::vector<std::byte> pixel;
    const auto lanes = lanes_of(format.order);
    for (const std::size_t lane : std::span(lanes).first(format.channel_count())) {
        switch (format.type) {
            case unorm_short_565: return packed_pixel<std::uint16_t>(real, {5, 6, 5, 0});
            case unorm_short_555: return packed_pixel<std::uint16_t>(real, {5, 5, 5, 0});
            case unorm_int_101010: return packed_pixel<std::uint32_t>(real, {10, 10, 10, 0});
            case unorm_int_101010_2: return packed_pixel<std::uint32_t>(real, {10, 10, 10, 2});
            case unorm_int24: return packed_pixel<std::uint32_t>(real, {24, 0, 0, 0});
            case snorm_int8: append_channel<std::int8_t>(pixel, normalized(real[lane], INT8_MAX)); break;
            case snorm_int16: append_channel<std::int16_t>(pixel, normalized(real[lane], INT16_MAX)); break;
            case unorm_int8: append_channel<std::uint8_t>(pixel, normalized(real[lane], UINT8_MAX)); break;
            case unorm_int16: append_channel<std::uint16_t>(pixel, normalized(real[lane], UINT16_MAX)); break;
            case signed_int8:
            case unsigned_int8: append_channel<std::uint8_t>(pixel, color.bits[lane]); break;
            case signed_int16:
            case unsigned_int16: append_channel<std::uint16_t>(pixel, color.bits[lane]); break;
            case half_float: append_channel<Half>(pixel, Half(real[lane])); break;
            case signed_int32:
            case unsigned_int32:
            case float32: append_channel<std::uint32_t>(pixel, color.bits[lane]); break;
        }
    }
    return pixel;
}

}  // namespace oclpp::internal
