// A half-open run of elements or of steps, and sets of the places where data can be.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace oclpp::internal::exec {

struct Interval {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t len() const noexcept { return end - begin; }
    bool empty() const noexcept { return begin == end; }
    bool contains(Interval other) const noexcept { return begin <= other.begin && other.end <= end; }

    friend bool operator==(Interval, Interval) = default;
};

/// A bit for each device, by its index in the executor, and two more.
using Places = std::uint64_t;

inline constexpr std::size_t max_devices = 62;
inline constexpr Places on_host = Places{1} << 63;
/// Every element has the array's fill value, so any place can make the part by itself.
inline constexpr Places uniform = Places{1} << 62;

constexpr Places on_device(std::size_t index) noexcept { return Places{1} << index; }

}  // namespace oclpp::internal::exec
