// The state behind an Image.
#pragma once
#include <oclpp/image.hpp>

#include "memory/memory_state.hpp"

namespace oclpp::internal {

class ImageState final : public MemoryState {
public:
    ImageState(Context context, core::Image created, const detail::ImageShape& shape, MemFlags flags);

    static ImageState& of(const detail::MemoryPointer& memory) noexcept {
        return static_cast<ImageState&>(*memory);
    }

    /// How many elements hold a tightly packed region; an Error unless that is a whole number.
    std::size_t elements_in(const Dims& region, std::size_t element_bytes) const;
    std::string describe(std::size_t element_bytes) const override;

    void fill(const DriverCall& call, const detail::Color& color, const Dims& origin,
              const Dims& region) const;

    const core::Image image;
    const detail::ImageShape shape;
    const std::size_t pixel_bytes;

private:
    void fill_by_copy(const DriverCall& call, const detail::Color& color, const Dims& origin,
                      const Dims& region) const;
};

}  // namespace oclpp::internal
