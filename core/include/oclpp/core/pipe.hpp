// Making pipes, through which kernels pass packets to each other.
#pragma once

#include <cstddef>

#include <oclpp/core/flags.hpp>
#include <oclpp/core/handle.hpp>

namespace oclpp::core {

/// A pipe whose packets are known only by their size (OpenCL 2.0, `Feature::pipes`).
Mem create_pipe_bytes(const Context& context, MemFlags flags, std::size_t packet_bytes,
                      std::size_t max_packets);

/// A pipe with room for `max_packets` (OpenCL 2.0, `Feature::pipes`). OpenCL defines no properties for one.
template <Element T>
Pipe<T> create_pipe(const Context& context, MemFlags flags, std::size_t max_packets) {
    return Pipe<T>(create_pipe_bytes(context, flags, sizeof(T), max_packets));
}

}  // namespace oclpp::core
