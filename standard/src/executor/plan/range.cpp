// The arithmetic of shares and parts, safe against overflow.
#include "executor/plan/range.hpp"

#include <cmath>
#include <numeric>

namespace oclpp::internal::exec {

Interval Range::steps() const noexcept {
    const std::size_t first = offset.as_origin()[last_dimension()];
    return {first, first + global.as_region()[last_dimension()]};
}

std::size_t Range::items_per_step() const noexcept {
    return global.empty() ? 0 : global.len() / global.as_region()[last_dimension()];
}

std::size_t Range::group_steps() const noexcept {
    return std::max<std::size_t>(local.as_region()[last_dimension()], 1);
}

bool Range::is_regular() const noexcept {
    if (offset.rank() > global.rank()) return false;
    if (local.is_unspecified()) return true;
    if (local.rank() != global.rank() || local.empty()) return false;
    return std::ranges::equal(global.as_region(), local.as_region(),
                              [](std::size_t size, std::size_t group) { return size % group == 0; });
}

Range Range::restricted_to(Interval share) const {
    if (share == steps()) return *this;
    Dims first = global;
    for (std::size_t dimension = 0; dimension < last_dimension(); ++dimension)
        first = first.with(dimension, offset.as_origin()[dimension]);
    return {global.with(last_dimension(), share.len()), local, first.with(last_dimension(), share.begin)};
}

Shares cut(Interval steps, std::size_t granule, std::span<const double> weights) {
    const long double total = std::accumulate(weights.begin(), weights.end(), 0.0L);
    const std::size_t granules = steps.len() / granule;
    Shares shares;
    long double dealt = 0;
    std::size_t begin = steps.begin;
    for (std::size_t device = 0; device < weights.size(); ++device) {
        dealt += weights[device];
        const auto count = static_cast<std::size_t>(std::round(dealt / total * granules));
        // What is left after the last whole granule goes with it.
        const std::size_t end = count >= granules ? steps.end : steps.begin + count * granule;
        if (end == begin || weights[device] <= 0) continue;
        shares.push_back({device, {begin, end}});
        begin = end;
    }
    return shares;
}

Interval Parts::owned(Interval steps, std::size_t array_len) const noexcept {
    const auto start_of = [&](std::size_t step) {
        return len != 0 && step > array_len / len ? array_len : step * len;
    };
    return {start_of(steps.begin), start_of(steps.end)};
}

Interval Parts::reached(Interval steps, std::size_t array_len) const noexcept {
    if (steps.empty()) return {};
    return owned({steps.begin - std::min(steps.begin, before), steps.end + std::min(after, ~steps.end)},
                 array_len);
}

}  // namespace oclpp::internal::exec
