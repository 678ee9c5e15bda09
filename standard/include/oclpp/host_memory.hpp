// HostMemory: whether dropping a future has to wait.
#pragma once
#include <cstdint>

namespace oclpp {

/// Whether asynchronous work uses host memory that its caller must keep alive.
enum class HostMemory : std::uint8_t {
    owned,     ///< It uses none, or owns what it uses: dropping its future returns at once.
    borrowed,  ///< Dropping its future waits until the work has ended.
};

}  // namespace oclpp
