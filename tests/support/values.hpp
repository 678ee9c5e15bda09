// Values for tests to move and to compare.
#pragma once

#include <cstddef>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

namespace oclpp::test {

/// `first`, `first + 1`, and so on.
inline std::vector<int> counting(std::size_t len, int first = 0) {
    std::vector<int> values(len);
    std::iota(values.begin(), values.end(), first);
    return values;
}

/// What `<<` makes of `object`.
template <class T>
std::string printed(const T& object) {
    std::ostringstream out;
    out << object;
    return out.str();
}

}  // namespace oclpp::test
