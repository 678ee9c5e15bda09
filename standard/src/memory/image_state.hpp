// The state behind an Image, and the driver calls for it. Regions are checked before they get here.
#pragma once
#include <oclpp/image.hpp>

#include "memory/linear_state.hpp"

namespace oclpp::internal {

/// Some pixels of an image.
struct ImageBox {
    Dims origin, region;
};

/// Host memory that holds a box. A pitch of 0 is tight.
struct HostPixels {
    std::span<std::byte> bytes;
    std::size_t row_pitch = 0, slice_pitch = 0;
};

class ImageState final : public MemoryState {
public:
    ImageState(Context context, core::Image created, const detail::ImageShape& shape, MemFlags flags);

    static ImageState& of(const detail::MemoryPointer& memory) noexcept {
        return static_cast<ImageState&>(*memory);
    }

    /// How many elements hold a tightly packed region; an Error unless that is a whole number.
    std::size_t elements_in(const Dims& region, std::size_t element_bytes) const;
    std::string describe(std::size_t element_bytes) const override;

    void read(const DriverCall& call, const ImageBox& box, const HostPixels& host) const;
    void write(const DriverCall& call, const ImageBox& box, const HostPixels& host) const;
    void fill(const DriverCall& call, const ImageBox& box, const detail::Color& color) const;
    void copy(const DriverCall& call, const ImageBox& box, const ImageState& destination,
              const Dims& dst_origin) const;
    /// `offset` counts bytes, here and in the next.
    void copy_to(const DriverCall& call, const ImageBox& box, const LinearState& buffer,
                 std::size_t offset) const;
    void copy_from(const DriverCall& call, const ImageBox& box, const LinearState& buffer,
                   std::size_t offset) const;
    /// What a mapping of `box` takes up.
    MappedBox part_at(const ImageBox& box) const;
    core::ImageMapping map(const DriverCall& call, const ImageBox& box, MapFlags access) const;
    void unmap(const DriverCall& call, std::span<std::byte> mapped) override;

    const core::Image image;
    const detail::ImageShape shape;
    const std::size_t pixel_bytes;

private:
    /// The buffer of an `image1d_buffer`, on which its commands run: on the image itself, PoCL 3.1 crashes
    /// and rusticl takes pixels for bytes. Null for other images.
    LinearState* row_buffer() const noexcept;
    std::size_t start_of(const Dims& origin) const noexcept { return origin.as_origin()[0] * pixel_bytes; }
    std::size_t bytes_of(const ImageBox& box) const noexcept { return box.region.len() * pixel_bytes; }
};

}  // namespace oclpp::internal
