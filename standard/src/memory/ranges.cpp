// Range checks, written so that no sum can overflow.
#include "memory/ranges.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace oclpp::internal {
namespace {

using detail::Operation;

bool lies_within(std::size_t offset, std::size_t len, std::size_t limit) {
    return offset <= limit && len <= limit - offset;
}

void check_box(const char* operation, const Dims& origin, const Dims& region, const Dims& whole,
               std::string_view noun) {
    for (std::size_t d = 0; d < 3; ++d) {
        if (lies_within(origin.as_origin()[d], region[d], whole[d])) continue;
        throw Error(
            CL_INVALID_VALUE,
            fmt::format("{} of the region {} at origin {} runs past the end of {} of {} in dimension {}",
                        operation, to_string(region), origin.unspecified() ? "0" : to_string(origin), noun,
                        to_string(whole), d));
    }
}

RectSide resolve_side(const char* operation, RectSide rect, const Dims& region, const Side& side,
                      const char* which) {
    if (rect.shape.unspecified()) rect.shape = region;
    check_box(operation, rect.origin, region, rect.shape, fmt::format("a {} shape", which));
    if (rect.shape.len() > side.len) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("{}: the {} shape {} has {} elements, more than {} of {}", operation, which,
                                to_string(rect.shape), rect.shape.len(), side.noun, side.len));
    }
    return rect;
}

}  // namespace

const char* name_of(Operation operation) {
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

void check_run(const char* operation, std::size_t offset, std::size_t len, const Side& side) {
    if (lies_within(offset, len, side.len)) return;
    throw Error(CL_INVALID_VALUE, fmt::format("{} of {} elements at offset {} runs past the end of {} of {}",
                                              operation, len, offset, side.noun, side.len));
}

Run resolve_run(const detail::BufferRequest& request, const Side& own, const Side* other) {
    const char* const operation = name_of(request.operation);
    const bool has_host = other && request.operation != Operation::copy;
    Run run{.offset = request.offset.value_or(0), .other_offset = request.other_offset.value_or(0)};

    const bool is_whole = !request.offset && !request.len && !request.other_offset && !request.reads_one;
    if (has_host && is_whole && other->len != own.len) {
        throw Error(
            CL_INVALID_VALUE,
            fmt::format(
                "{} of {} of {} elements was given a host range of {}; resize it, or give offset(…) or "
                "len(…) to {} a part",
                operation, own.noun, own.len, other->len, operation));
    }
    run.len = request.len.value_or(has_host ? other->len - std::min(run.other_offset, other->len)
                                            : own.len - std::min(run.offset, own.len));
    check_run(operation, run.offset, run.len, own);
    if (other) check_run(operation, run.other_offset, run.len, *other);
    return run;
}

Rect resolve_rect(const detail::BufferRequest& request, const Side& src, const Side& dst) {
    const char* const operation = name_of(request.operation);
    const Rect& rect = request.rect.value();
    if (request.offset || request.len || request.other_offset)
        throw Error(CL_INVALID_VALUE,
                    fmt::format("{} takes either rect(…) or offsets and a length, not both", operation));
    if (rect.region.unspecified())
        throw Error(CL_INVALID_VALUE, fmt::format("{}: rect(…) needs a region", operation));
    return {rect.region, resolve_side(operation, rect.src, rect.region, src, "src"),
            resolve_side(operation, rect.dst, rect.region, dst, "dst")};
}

Dims resolve_region(const char* operation, const Dims& image, const Dims& origin, const Dims& region) {
    Dims resolved = region;
    if (region.unspecified()) {
        resolved = image;
        for (std::size_t d = 0; d < image.rank(); ++d)
            resolved = resolved.with(d, image[d] - std::min(origin.as_origin()[d], image[d]));
    }
    check_box(operation, origin, resolved, image, "an image");
    return resolved;
}

bool boxes_overlap(const Dims& first_origin, const Dims& second_origin, const Dims& region) {
    for (std::size_t d = 0; d < 3; ++d) {
        const std::size_t first = first_origin.as_origin()[d], second = second_origin.as_origin()[d];
        if (std::max(first, second) - std::min(first, second) >= region[d]) return false;
    }
    return true;
}

}  // namespace oclpp::internal
