// Making images, and reading, writing, filling, copying and mapping them. Origins and regions count pixels,
// and the layers of an array are its last dimension. Pitches count bytes, and a pitch of 0 packs the pixels
// tightly. Host data is a range of any element type. A region that leaves the image, the buffer or the range
// is refused.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <oclpp/core/dims.hpp>
#include <oclpp/core/host_range.hpp>
#include <oclpp/core/image_format.hpp>
#include <oclpp/core/mem.hpp>
#include <oclpp/core/property.hpp>
#include <oclpp/core/vector.hpp>

namespace oclpp::detail {

void copy_image_to_buffer(const core::Queue& queue, const core::Image& src, const core::Mem& dst,
                          const Dims& origin, const Dims& region, std::size_t element_bytes,
                          std::size_t offset, const WaitList& wait, EventOut out);
void copy_buffer_to_image(const core::Queue& queue, const core::Mem& src, const core::Image& dst,
                          const Dims& origin, const Dims& region, std::size_t element_bytes,
                          std::size_t offset, const WaitList& wait, EventOut out);

}  // namespace oclpp::detail

namespace oclpp::core {

/// The type and size of an image. Sizes that the type lacks are ignored.
struct ImageDesc {
    ImageType type = ImageType::image2d;  ///< Its dimensions, and whether it is an array.
    std::size_t width = 0;                ///< In pixels.
    std::size_t height = 0;               ///< In pixels, from two dimensions on.
    std::size_t depth = 0;                ///< In pixels, for a 3D image.
    std::size_t array_size = 0;           ///< The layers of an array.
    /// The bytes from row to row of the host data or of `mem`; 0 if they are packed tightly.
    std::size_t row_pitch = 0;
    /// Likewise from slice to slice, or from layer to layer.
    std::size_t slice_pitch = 0;
    cl_uint num_mip_levels = 0;  ///< 0, unless an extension gives it a meaning.
    cl_uint num_samples = 0;     ///< 0, unless an extension gives it a meaning.
    /// The buffer or image whose memory this image shares, if any. An `image1d_buffer` needs one.
    Mem mem{};
};

/// An image (OpenCL 1.2, `Feature::images`). With `host`, the flags hold `copy_host_ptr` or `use_host_ptr`.
Image create_image(const Context& context, MemFlags flags, const ImageFormat& format, const ImageDesc& desc,
                   detail::HostSource host = {});

/// `create_image` with the properties of an extension (OpenCL 3.0).
Image create_image_with_properties(const Context& context, const Properties& properties, MemFlags flags,
                                   const ImageFormat& format, const ImageDesc& desc,
                                   detail::HostSource host = {});

/// OpenCL 1.1's ways to make an image.
///@{
Image create_image2d(const Context& context, MemFlags flags, const ImageFormat& format, std::size_t width,
                     std::size_t height, std::size_t row_pitch = 0, detail::HostSource host = {});
Image create_image3d(const Context& context, MemFlags flags, const ImageFormat& format, std::size_t width,
                     std::size_t height, std::size_t depth, std::size_t row_pitch = 0,
                     std::size_t slice_pitch = 0, detail::HostSource host = {});
///@}

/// The formats that images of `type` may have; none when no device of the context has images.
std::vector<ImageFormat> get_supported_image_formats(const Context& context, MemFlags flags, ImageType type);

/// Reads a region into `host`. The layers of a 1D array lie `slice_pitch` apart, or `row_pitch` if that is 0.
void enqueue_read_image(const Queue& queue, const Image& image, Block block, const Dims& origin,
                        const Dims& region, std::size_t row_pitch, std::size_t slice_pitch,
                        detail::HostTarget host, const WaitList& wait = {}, EventOut out = {});

/// Writes a region from `host`, laid out as for a read. A temporary container needs `Block::yes`.
void enqueue_write_image(const Queue& queue, const Image& image, Block block, const Dims& origin,
                         const Dims& region, std::size_t row_pitch, std::size_t slice_pitch,
                         detail::HostSource host, const WaitList& wait = {}, EventOut out = {});

/// Sets a region to an RGBA colour (OpenCL 1.2): `Int4` or `Uint4` for integer channels, and `Float4` for the
/// rest.
///@{
void enqueue_fill_image(const Queue& queue, const Image& image, const Float4& color, const Dims& origin,
                        const Dims& region, const WaitList& wait = {}, EventOut out = {});
void enqueue_fill_image(const Queue& queue, const Image& image, const Int4& color, const Dims& origin,
                        const Dims& region, const WaitList& wait = {}, EventOut out = {});
void enqueue_fill_image(const Queue& queue, const Image& image, const Uint4& color, const Dims& origin,
                        const Dims& region, const WaitList& wait = {}, EventOut out = {});
///@}

/// Copies a region between images of one format.
void enqueue_copy_image(const Queue& queue, const Image& src, const Image& dst, const Dims& src_origin,
                        const Dims& dst_origin, const Dims& region, const WaitList& wait = {},
                        EventOut out = {});

/// Copies a region, tightly packed, to the elements of `dst` from `dst_offset` on.
template <Element T>
void enqueue_copy_image_to_buffer(const Queue& queue, const Image& src, const Buffer<T>& dst,
                                  const Dims& src_origin, const Dims& region, std::size_t dst_offset,
                                  const WaitList& wait = {}, EventOut out = {}) {
    detail::copy_image_to_buffer(queue, src, dst, src_origin, region, sizeof(T), dst_offset, wait, out);
}

/// Copies tightly packed pixels, from the element `src_offset` of `src` on, to a region.
template <Element T>
void enqueue_copy_buffer_to_image(const Queue& queue, const Buffer<T>& src, const Image& dst,
                                  std::size_t src_offset, const Dims& dst_origin, const Dims& region,
                                  const WaitList& wait = {}, EventOut out = {}) {
    detail::copy_buffer_to_image(queue, src, dst, dst_origin, region, sizeof(T), src_offset, wait, out);
}

/// A mapped region, from its first pixel to its last, with the driver's pitches. The layers of a 1D array lie
/// `slice_pitch` apart; that pitch is 0 for an image with neither slices nor layers.
struct ImageMapping {
    std::span<std::byte> bytes{};  ///< The pixels, with the padding between them.
    std::size_t row_pitch = 0;     ///< The bytes from row to row.
    std::size_t slice_pitch = 0;   ///< The bytes from slice to slice.
};

/// Maps a region. It may be used from when the command is complete until `enqueue_unmap_mem_object`.
[[nodiscard]] ImageMapping enqueue_map_image(const Queue& queue, const Image& image, Block block,
                                             MapFlags flags, const Dims& origin, const Dims& region,
                                             const WaitList& wait = {}, EventOut out = {});

}  // namespace oclpp::core
