// The sizes of pixels.
#include <oclpp/core/image_format.hpp>

#include <ostream>

#include <oclpp/core/error.hpp>

namespace oclpp {
namespace {

[[noreturn]] void throw_undefined_format(const ImageFormat& format) {
    throw Error(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                "OpenCL does not define the image format " + to_string(format));
}

}  // namespace

std::size_t ImageFormat::channel_count() const {
    using enum ChannelOrder;
    switch (order) {
        case r:
        case a:
        case intensity:
        case luminance:
        case depth: return 1;
        case rg:
        case ra:
        case rx:
        case depth_stencil: return 2;
        case rgb:
        case rgx:
        case srgb: return 3;
        case rgba:
        case bgra:
        case argb:
        case abgr:
        case rgbx:
        case srgbx:
        case srgba:
        case sbgra: return 4;
    }
    throw_undefined_format(*this);
}

std::size_t ImageFormat::pixel_bytes() const {
    using enum ChannelType;
    switch (type) {
        case snorm_int8:
        case unorm_int8:
        case signed_int8:
        case unsigned_int8: return channel_count();
        case snorm_int16:
        case unorm_int16:
        case signed_int16:
        case unsigned_int16:
        case half_float: return 2 * channel_count();
        case signed_int32:
        case unsigned_int32:
        case float32: return 4 * channel_count();
        // These pack a whole pixel into one integer.
        case unorm_short_565:
        case unorm_short_555: return 2;
        case unorm_int_101010:
        case unorm_int_101010_2:
        case unorm_int24: return 4;
    }
    throw_undefined_format(*this);
}

std::string to_string(const ImageFormat& format) {
    return to_string(format.order) + ' ' + to_string(format.type);
}

std::ostream& operator<<(std::ostream& stream, const ImageFormat& format) {
    return stream << to_string(format);
}

}  // namespace oclpp
