// Checks and conversions of the arguments that several calls share. None of them asks the driver.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <oclpp/core/dims.hpp>
#include <oclpp/core/flags.hpp>
#include <oclpp/core/host_range.hpp>
#include <oclpp/core/property.hpp>

namespace oclpp::core::internal {

struct ByteRange {
    std::size_t offset;
    std::size_t size;
};

[[noreturn]] void refuse_overflow(const char* operation, std::size_t element_bytes, std::size_t offset,
                                  std::size_t len);

/// The one place where elements become bytes. A range whose end overflows is refused.
inline ByteRange to_bytes(const char* operation, std::size_t element_bytes, std::size_t offset,
                          std::size_t len) {
    std::size_t end = 0;
    if (__builtin_add_overflow(offset, len, &end) || __builtin_mul_overflow(end, element_bytes, &end))
        refuse_overflow(operation, element_bytes, offset, len);
    return {offset * element_bytes, len * element_bytes};
}

/// Where a rectangle lies in linear memory. All of it counts bytes, but for the rows and slices of `origin`.
struct Placement {
    std::array<std::size_t, 3> origin;
    std::size_t row_pitch;
    std::size_t slice_pitch;
    /// One past the last byte that the rectangle touches.
    std::size_t end;
};

/// Places `region` at `origin`, with pitches of 0 made tight. Refuses empty regions, short pitches and
/// overflow.
Placement place(const char* operation, std::size_t element_bytes, const Dims& origin, const Dims& region,
                std::size_t row_pitch, std::size_t slice_pitch);

/// Refuses a region with no size, or with a size of 0.
void check_region(const char* operation, const Dims& region);

/// Refuses a region that ends past the `available` bytes of `side`, such as "the host range".
void check_covers(const char* operation, std::string_view side, std::size_t available, const Dims& region,
                  std::size_t end);

/// Refuses a fill pattern of a size that OpenCL does not take, or that does not tile `range`.
void check_pattern(const char* operation, std::span<const std::byte> pattern, ByteRange range);

/// The address of data that a command will read. Refuses a temporary that the command would outlive.
const void* source_address(const char* operation, const detail::HostSource& host, Block block);

/// The host pointer of a new memory object. Refuses data that does not go with `flags`.
void* initial_address(const char* operation, const detail::HostSource& host, MemFlags flags);

/// A property list as C takes it.
std::vector<cl_properties> to_list(const Properties& properties);

template <detail::NamedEnum E>
constexpr auto bits(E value) {
    return static_cast<std::underlying_type_t<E>>(value);
}

}  // namespace oclpp::core::internal
