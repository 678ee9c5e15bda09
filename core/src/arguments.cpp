// The arithmetic of ranges and rectangles, and the rules for host data.
#include "arguments.hpp"

#include <bit>

#include "check.hpp"

namespace oclpp::core::internal {

void refuse_overflow(const char* operation, std::size_t element_bytes, std::size_t offset, std::size_t len) {
    refuse(CL_INVALID_VALUE, operation, "{} elements of {} bytes at offset {} overflow the address space",
           len, element_bytes, offset);
}

void check_region(const char* operation, const Dims& region) {
    if (region.len() == 0)
        refuse(CL_INVALID_VALUE, operation, "the region {} holds nothing", to_string(region));
}

Placement place(const char* operation, std::size_t element_bytes, const Dims& origin, const Dims& region,
                std::size_t row_pitch, std::size_t slice_pitch) {
    check_region(operation, region);
    // (first + count) * pitch + base
    const auto reach = [&](std::size_t first, std::size_t count, std::size_t pitch, std::size_t base) {
        std::size_t end = 0;
        if (__builtin_add_overflow(first, count, &end) || __builtin_mul_overflow(end, pitch, &end) ||
            __builtin_add_overflow(end, base, &end)) {
            refuse(CL_INVALID_VALUE, operation,
                   "the region {} at {} with pitches of {} and {} bytes overflows the address space",
                   to_string(region), to_string(origin), row_pitch, slice_pitch);
        }
        return end;
    };
    const auto resolve = [&](const char* unit, std::size_t pitch, std::size_t tight) {
        if (pitch != 0 && pitch < tight) {
            refuse(CL_INVALID_VALUE, operation,
                   "a {0} pitch of {1} bytes is less than the {2} of a {0} of the region {3}", unit, pitch,
                   tight, to_string(region));
        }
        return pitch != 0 ? pitch : tight;
    };
    const std::size_t row = resolve("row", row_pitch, reach(0, region[0], element_bytes, 0));
    const std::size_t slice = resolve("slice", slice_pitch, reach(0, region[1], row, 0));

    const auto [x, y, z] = origin.as_origin();
    std::size_t end = reach(x, region[0], element_bytes, 0);
    end = reach(y, region[1] - 1, row, end);
    end = reach(z, region[2] - 1, slice, end);
    return {{x * element_bytes, y, z}, row, slice, end};
}

void check_covers(const char* operation, std::string_view side, std::size_t available, const Dims& region,
                  std::size_t end) {
    if (end <= available) return;
    refuse(CL_INVALID_VALUE, operation, "the region {} needs {} bytes of {}, which has {}", to_string(region),
           end, side, available);
}

void check_pattern(const char* operation, std::span<const std::byte> pattern, ByteRange range) {
    if (!std::has_single_bit(pattern.size()) || pattern.size() > 128) {
        refuse(CL_INVALID_VALUE, operation,
               "a pattern's size must be a power of two up to 128 bytes, but is {}", pattern.size());
    }
    if (range.offset % pattern.size() != 0 || range.size % pattern.size() != 0) {
        refuse(CL_INVALID_VALUE, operation, "a pattern of {} bytes does not tile {} bytes at {}",
               pattern.size(), range.size, range.offset);
    }
}

const void* source_address(const char* operation, const detail::HostSource& host, Block block) {
    if (host.temporary && block == Block::no) {
        fail(CL_INVALID_VALUE, operation,
             "a temporary container would be gone before the command reads it; name it, or block");
    }
    return host.bytes.data();
}

void* initial_address(const char* operation, const detail::HostSource& host, MemFlags flags) {
    const bool wanted = has_any(flags, MemFlags::use_host_ptr | MemFlags::copy_host_ptr);
    if (host.bytes.empty()) {
        if (!wanted) return nullptr;
        refuse(CL_INVALID_HOST_PTR, operation, "the flags {} need host data, but none was given",
               to_string(flags));
    }
    if (!wanted)
        fail(CL_INVALID_HOST_PTR, operation, "host data needs the flag copy_host_ptr or use_host_ptr");
    if (has(flags, MemFlags::use_host_ptr)) {
        if (host.temporary)
            fail(CL_INVALID_HOST_PTR, operation, "use_host_ptr cannot use a temporary container");
        if (!host.writable && !has(flags, MemFlags::read_only)) {
            fail(CL_INVALID_HOST_PTR, operation, "use_host_ptr on const data needs the flag read_only");
        }
    }
    return const_cast<std::byte*>(host.bytes.data());
}

std::vector<cl_properties> to_list(const Properties& properties) {
    std::vector<cl_properties> list;
    for (const Property& property : properties) list.insert(list.end(), {property.key, property.value});
    list.push_back(0);
    return list;
}

}  // namespace oclpp::core::internal
