// Turns the timeout that a user gives into a moment on the clock.
#pragma once
#include <algorithm>
#include <chrono>

namespace oclpp::internal {

/// Now if `timeout` is not positive, and at most a century on, beyond which the clock's type would overflow.
inline std::chrono::steady_clock::time_point deadline_after(std::chrono::duration<double> timeout) {
    const std::chrono::duration<double> century = std::chrono::years(100);
    const auto bounded = timeout > timeout.zero() ? std::min(timeout, century) : timeout.zero();
    return std::chrono::steady_clock::now() + std::chrono::ceil<std::chrono::steady_clock::duration>(bounded);
}

}  // namespace oclpp::internal
