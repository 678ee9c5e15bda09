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
                        operation, to_string(region), origin.is_unspecified() ? "0" : to_string(origin), noun,
                        to_string(whole), d));
    }
}

RectSide resolve_side(const char* operation, RectSide rect, const Dims& region, const Side& side,
                      const char* which) {
    if (rect.shape.is_unspecified()) rect.shape = region;
    check_box(operation, rect.origin, region, rect.shape, fmt::format("a {} shape", which));
    if (rect.shape.len() > side.len) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("{}: the {} shape {} has {} elements, more than {} of {}", operation, which,
                                to_string(rect.shape), rect.shape.len(), side.noun, side.len));
    }
    return rect;
}

}  // namespace

void check_run(const char* operation, std::size_t offset, std::size_t len, const Side& side) {
    if (lies_within(offset, len, side.len)) return;
    throw Error(CL_INVALID_VALUE, fmt::format("{} of {} elements at offset {} runs past the end of {} of {}",
                                              operation, len, offset, side.noun, side.len));
}

void check_modifiers(const detail::BufferRequest& request) {
    const Operation operation = request.operation;
    const auto check = [&](bool is_given, bool is_taken, const char* modifier) {
        if (is_given && !is_taken)
            throw Error(CL_INVALID_VALUE, fmt::format("{} takes no {}(…)", name_of(operation), modifier));
    };
    check(request.offset.has_value(), detail::BufferRequest::takes_offset(operation), "offset");
    check(request.len.has_value(), detail::BufferRequest::takes_len(operation), "len");
    check(request.dst_offset.has_value(), detail::BufferRequest::takes_dst_offset(operation), "dst_offset");
    check(request.rect != nullptr, detail::BufferRequest::takes_rect(operation), "rect");
}

Side own_side(const detail::BufferRequest& request) {
    return {detail::size_bytes_of(*request.memory) / request.element_bytes, "a buffer"};
}

Side other_side(const detail::BufferRequest& request) {
    if (request.destination)
        return {detail::size_bytes_of(*request.destination) / request.element_bytes, "a destination"};
    if (request.operation == Operation::fill) return {SIZE_MAX};
    return {request.host.bytes.size() / request.element_bytes, "a host range"};
}

Run resolve_own_run(const detail::BufferRequest& request) {
    const Side own = own_side(request);
    const std::size_t offset = request.offset.value_or(0);
    const std::size_t len = request.len.value_or(own.len - std::min(offset, own.len));
    check_run(name_of(request.operation), offset, len, own);
    return {offset, len, request.dst_offset.value_or(0)};
}

Run resolve_run(const detail::BufferRequest& request) {
    const char* const operation = name_of(request.operation);
    const Side own = own_side(request), other = other_side(request);
    Run run;
    if (request.destination) {
        run = resolve_own_run(request);
    } else {
        const auto host_offset = request.src_offset ? request.src_offset : request.dst_offset;
        if (!request.offset && !request.len && !host_offset && !request.reads_one && other.len != own.len) {
            throw Error(
                CL_INVALID_VALUE,
                fmt::format("{} of {} of {} elements was given a host range of {}; resize it, or give "
                            "offset(…) or len(…) to {} a part",
                            operation, own.noun, own.len, other.len, operation));
        }
        run = {.offset = request.offset.value_or(0), .other_offset = host_offset.value_or(0)};
        run.len = request.len.value_or(other.len - std::min(run.other_offset, other.len));
        check_run(operation, run.offset, run.len, own);
    }
    check_run(operation, run.other_offset, run.len, other);
    return run;
}

Rect resolve_rect(const detail::BufferRequest& request, const Side& src, const Side& dst) {
    const char* const operation = name_of(request.operation);
    const Rect& rect = *request.rect;
    if (request.offset || request.len || request.src_offset || request.dst_offset)
        throw Error(CL_INVALID_VALUE,
                    fmt::format("{} takes either rect(…) or offsets and a length, not both", operation));
    if (rect.region.is_unspecified())
        throw Error(CL_INVALID_VALUE, fmt::format("{}: rect(…) needs a region", operation));
    return {rect.region, resolve_side(operation, rect.src, rect.region, src, "src"),
            resolve_side(operation, rect.dst, rect.region, dst, "dst")};
}

Dims resolve_region(const char* operation, const Dims& image, const Dims& origin, const Dims& region) {
    Dims resolved = region;
    if (region.is_unspecified()) {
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

bool rects_overlap(const Rect& rect, std::size_t element_bytes, std::size_t src_start,
                   std::size_t dst_start) {
    if (rect.region.empty()) return false;
    const std::size_t height = rect.region[1], rows = height * rect.region[2];
    const auto row_start = [&](const RectSide& side, std::size_t start, std::size_t row) {
        const auto [x, y, z] = side.origin.as_origin();
        return start +
               (((z + row / height) * side.shape[1] + y + row % height) * side.shape[0] + x) * element_bytes;
    };
    // Each side's rows ascend, so one walk along both finds any that meet.
    for (std::size_t src_row = 0, dst_row = 0; src_row < rows && dst_row < rows;) {
        const std::size_t src = row_start(rect.src, src_start, src_row),
                          dst = row_start(rect.dst, dst_start, dst_row);
        if (boxes_overlap(src, dst, rect.region[0] * element_bytes)) return true;
        ++(src < dst ? src_row : dst_row);
    }
    return false;
}

}  // namespace oclpp::internal
