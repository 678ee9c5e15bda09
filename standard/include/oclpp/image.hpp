// Image: pixels in device memory, which kernels read through samplers.
#pragma once
#include <optional>

#include <oclpp/detail/image_command.hpp>
#include <oclpp/detail/join_dims.hpp>

namespace oclpp {
namespace detail {

struct ImageSpec {
    TypeInfo element;
    Dims dims{};
    std::optional<ImageType> type{};
    ChannelOrder order = ChannelOrder::rgba;
    std::optional<ChannelType> channel_type{};
    std::size_t row_pitch_bytes = 0, slice_pitch_bytes = 0;
    MemoryPointer buffer{};
    std::optional<Color> fill{};
};

/// An image's type, size and format.
struct ImageShape {
    ImageType type = ImageType::image2d;
    Dims dims;
    ImageFormat format;
};

MemoryPointer create_image(const MemorySpec& memory, const ImageSpec& image);
MemoryPointer adopt_image(core::Image image, const TypeInfo& element, const Queue& queue);
MemoryPointer image_from_gl_texture(const Queue& queue, const TypeInfo& element, cl_uint target,
                                    cl_uint texture, cl_int mip_level, MemFlags flags);
MemoryPointer image_from_gl_renderbuffer(const Queue& queue, const TypeInfo& element, cl_uint renderbuffer,
                                         MemFlags flags);
const ImageShape& shape_of(const internal::MemoryState& image);

}  // namespace detail

template <Element T>
class ImageBuilder;

/// An image whose host data are elements of `T`: single channels (`float`) or whole pixels (`Float4`).
template <Element T>
class Image : public detail::Commanded<Image<T>, T, detail::ImageChain<T>> {
public:
    /// An empty object.
    Image() = default;
    /// Shares `image`, with `queue` as its default queue if that is not empty. `T` must suit its format.
    explicit Image(core::Image image, const Queue& queue = {}) {
        this->state_ = detail::adopt_image(std::move(image), detail::type_info<T>, queue);
    }
    /// Takes over the caller's reference to `raw`.
    static Image adopt(cl_mem raw, const Queue& queue = {}) { return Image(core::Image::adopt(raw), queue); }
    /// Adds a reference of its own to `raw`.
    static Image retain(cl_mem raw, const Queue& queue = {}) {
        return Image(core::Image::retain(raw), queue);
    }
    /// Shares one level of an OpenGL texture, for use between acquire_gl() and release_gl(). `target` is
    /// `GL_TEXTURE_2D` or the like.
    static Image from_gl_texture(const Queue& queue, cl_uint target, cl_uint texture, cl_int mip_level = 0,
                                 MemFlags flags = {}) {
        return detail::Access::make<Image>(
            detail::image_from_gl_texture(queue, detail::type_info<T>, target, texture, mip_level, flags));
    }
    /// Shares an OpenGL renderbuffer, for use between acquire_gl() and release_gl().
    static Image from_gl_renderbuffer(const Queue& queue, cl_uint renderbuffer, MemFlags flags = {}) {
        return detail::Access::make<Image>(
            detail::image_from_gl_renderbuffer(queue, detail::type_info<T>, renderbuffer, flags));
    }
    /// It needs a queue or a context, and dims.
    static ImageBuilder<T> builder() { return {}; }

    /// Its size in pixels. An array's layers are the last dimension.
    Dims dims() const { return detail::shape_of(this->state()).dims; }
    /// Which of the six kinds it is.
    ImageType image_type() const { return detail::shape_of(this->state()).type; }
    /// Its channel order and type.
    ImageFormat format() const { return detail::shape_of(this->state()).format; }
    /// The number of pixels.
    std::size_t pixel_count() const { return dims().len(); }
    /// The number of `T` that hold all its pixels; the same as len().
    std::size_t element_count() const { return this->len(); }

    /// The driver's answer to an `image_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::image, Value> key) const {
        return core::get_image_info(as_core(), key);
    }
    /// The driver's answer to a `mem_info` key.
    template <class Value>
    Value info(InfoKey<InfoKind::mem, Value> key) const {
        return core::get_mem_object_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Image as_core() const { return core::Image::retain(raw()); }
    /// The C handle, valid while this object lives; null if empty.
    cl_mem raw() const noexcept { return detail::handle_of(this->state_); }

private:
    static constexpr const char* type_name = "Image";
    friend detail::Access;
};

/// Chooses an image's place, size, format and first contents.
template <Element T>
class [[nodiscard]] ImageBuilder : public detail::InPlaceBuilder<ImageBuilder<T>, T> {
public:
    /// The size in pixels: `n`, `{w, h}` or `(w, h)`, and so on. An array's layers come last.
    template <detail::Integer... Sizes>
    ImageBuilder& dims(const Dims& dims, Sizes... more) & {
        return detail::set(*this, image_.dims, detail::join(dims, more...));
    }
    template <detail::Integer... Sizes>
    ImageBuilder dims(const Dims& dims, Sizes... more) && {
        return std::move(this->dims(dims, more...));
    }
    /// By default 1D, 2D or 3D, as the dims are; with buffer(), a 1D image is an `image1d_buffer`.
    ImageBuilder& image_type(ImageType type) & { return detail::set(*this, image_.type, type); }
    ImageBuilder image_type(ImageType type) && { return std::move(image_type(type)); }
    /// RGBA by default.
    ImageBuilder& channel_order(ChannelOrder order) & { return detail::set(*this, image_.order, order); }
    ImageBuilder channel_order(ChannelOrder order) && { return std::move(channel_order(order)); }
    /// Implied by `float`, `Half`, `int` and `unsigned` channels; 8- and 16-bit integers must name it.
    ImageBuilder& channel_type(ChannelType type) & { return detail::set(*this, image_.channel_type, type); }
    ImageBuilder channel_type(ChannelType type) && { return std::move(channel_type(type)); }
    /// The channel order and type together.
    ImageBuilder& format(const ImageFormat& format) & {
        return channel_order(format.order).channel_type(format.type);
    }
    ImageBuilder format(const ImageFormat& format) && { return std::move(this->format(format)); }
    /// The distance between rows of the host slice or buffer; by default they are packed tightly.
    ImageBuilder& row_pitch_bytes(std::size_t pitch) & {
        return detail::set(*this, image_.row_pitch_bytes, pitch);
    }
    ImageBuilder row_pitch_bytes(std::size_t pitch) && { return std::move(row_pitch_bytes(pitch)); }
    /// The distance between slices or layers of the host slice; by default they are packed tightly.
    ImageBuilder& slice_pitch_bytes(std::size_t pitch) & {
        return detail::set(*this, image_.slice_pitch_bytes, pitch);
    }
    ImageBuilder slice_pitch_bytes(std::size_t pitch) && { return std::move(slice_pitch_bytes(pitch)); }
    /// Makes the image a view of `buffer`'s memory, and keeps that alive.
    ImageBuilder& buffer(const Buffer<T>& buffer) & {
        return detail::set(*this, image_.buffer, detail::Access::shared(buffer));
    }
    ImageBuilder buffer(const Buffer<T>& buffer) && { return std::move(this->buffer(buffer)); }
    /// Starts with every pixel set to `color`, as by a fill command.
    template <detail::ColorType Value>
    ImageBuilder& fill_val(const Value& color) & {
        return detail::set(*this, image_.fill, detail::Color(color));
    }
    template <detail::ColorType Value>
    ImageBuilder fill_val(const Value& color) && {
        return std::move(fill_val(color));
    }

    /// Creates the image. Its first contents are complete when this returns.
    Image<T> build() const {
        return detail::Access::make<Image<T>>(detail::create_image(this->spec_, image_));
    }

private:
    detail::ImageSpec image_{detail::type_info<T>};
};

}  // namespace oclpp
