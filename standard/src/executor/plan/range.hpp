// A launch's range, how its last dimension is cut into shares, and what a share touches of an array.
#pragma once

#include <span>
#include <vector>

#include <oclpp/core/dims.hpp>

#include "executor/plan/interval.hpp"

namespace oclpp::internal::exec {

/// A step is one global id of the last dimension, with all the work-items that have it.
struct Range {
    Dims global;
    Dims local;
    Dims offset;

    std::size_t last_dimension() const noexcept { return global.rank() - 1; }
    Interval steps() const noexcept;
    std::size_t items_per_step() const noexcept;
    /// The steps that must stay together: a work-group's, or one.
    std::size_t group_steps() const noexcept;
    /// Whether work-groups tile it exactly, so that every share is a valid launch if the whole is.
    bool is_regular() const noexcept;
    /// The launch that runs only these of its steps.
    Range restricted_to(Interval share) const;
};

/// One device's steps.
struct DeviceShare {
    std::size_t device = 0;
    Interval steps;

    friend bool operator==(const DeviceShare&, const DeviceShare&) = default;
};
using Shares = std::vector<DeviceShare>;

/// Deals out `steps` in order, in proportion to each device's weight, cutting only at multiples of `granule`
/// from the first. A device that gets nothing has no share. Some weight must be positive.
Shares cut(Interval steps, std::size_t granule, std::span<const double> weights);

/// How an array is divided among steps: step `i` owns part `i`, and reads so many parts before and after.
struct Parts {
    std::size_t len = 0;
    std::size_t before = 0;
    std::size_t after = 0;

    /// The elements that `steps` own, clipped to the array.
    Interval owned(Interval steps, std::size_t array_len) const noexcept;
    /// The same with the halo.
    Interval reached(Interval steps, std::size_t array_len) const noexcept;

    friend bool operator==(const Parts&, const Parts&) = default;
};

}  // namespace oclpp::internal::exec
