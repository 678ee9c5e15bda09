// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace oclpp::fuzz {

/// Stops the fuzzer, which then saves the input.
inline void require(bool holds, const char* property) {
    if (holds) return;
    std::fprintf(stderr, "broken property: %s\n", property);
    std::abort();
}

/// Each target defines this.
void check(std::string_view input);

}  // namespace oclpp::fuzz

extern "C" [[gnu::used]] inline int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    oclpp::fuzz::check({reinterpret_cast<const char*>(data), size});
    return 0;
}
