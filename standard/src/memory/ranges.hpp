// Works out and checks which elements or pixels a command touches. Nothing here calls the driver.
#pragma once
#include <string_view>

#include <oclpp/detail/buffer_command.hpp>

namespace oclpp::internal {

/// One end of a transfer: how many elements it has, and what messages call it, as in "a buffer".
struct Side {
    std::size_t len = 0;
    const char* noun = "";
};

/// A checked run of elements.
struct Run {
    std::size_t offset = 0;
    std::size_t len = 0;
    std::size_t other_offset = 0;  ///< In the host range or the destination.
};

constexpr const char* name_of(detail::Operation operation) {
    using detail::Operation;
    switch (operation) {
        case Operation::read: return "read";
        case Operation::write: return "write";
        case Operation::fill: return "fill";
        case Operation::copy: return "copy";
        case Operation::copy_to_image: return "copy_to_image";
        case Operation::copy_to_buffer: return "copy_to_buffer";
        case Operation::map: return "map";
        case Operation::migrate: return "migrate";
        case Operation::none: break;
    }
    return "command";
}

/// An Error unless `len` elements at `offset` lie within `side`.
void check_run(const char* operation, std::size_t offset, std::size_t len, const Side& side);

/// An Error if a modifier was given, before the operation, that the operation does not take.
void check_modifiers(const detail::BufferRequest& request);

/// The buffer that the command was started on.
Side own_side(const detail::BufferRequest& request);
/// The host range or the destination. A fill's value never runs out.
Side other_side(const detail::BufferRequest& request);

/// Applies the defaults of `offset` and `len`, and checks the run on both sides.
Run resolve_run(const detail::BufferRequest& request);
/// The same for a command that has no other side.
Run resolve_own_run(const detail::BufferRequest& request);

/// The rectangle with its shapes filled in; an Error if it leaves a shape, or a shape leaves its side.
Rect resolve_rect(const detail::BufferRequest& request, const Side& src, const Side& dst);

/// The region, or if that is unspecified the rest of the image; an Error if it leaves the image.
Dims resolve_region(const char* operation, const Dims& image, const Dims& origin, const Dims& region);

/// Whether two boxes of one size, in one array, share an element.
bool boxes_overlap(const Dims& first_origin, const Dims& second_origin, const Dims& region);

/// Whether the two sides of a resolved rectangle share a byte, when their arrays start at these addresses.
bool rects_overlap(const Rect& rect, std::size_t element_bytes, std::size_t src_start, std::size_t dst_start);

}  // namespace oclpp::internal
