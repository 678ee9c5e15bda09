// Pipe creation.
#include <oclpp/core/pipe.hpp>

#include <limits>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "check.hpp"

namespace oclpp::core {

Mem create_pipe_bytes(const Context& context, MemFlags flags, std::size_t packet_bytes,
                      std::size_t max_packets) {
    const char* operation = "create_pipe";
    internal::Capabilities(operation, context).require({2, 0}, Feature::pipes);
    const auto explain = [&](cl_int) {
        return fmt::format("no pipe has {} packets of {} bytes and the flags {}", max_packets, packet_bytes,
                           to_string(flags));
    };
    const auto fits = [](std::size_t count) {
        return count != 0 && count <= std::numeric_limits<cl_uint>::max();
    };
    if (!fits(packet_bytes) || !fits(max_packets)) internal::check(CL_INVALID_PIPE_SIZE, operation, explain);
    return internal::create<Mem>(
        operation,
        [&](cl_int* status) {
            return clCreatePipe(context.raw(), internal::bits(flags), static_cast<cl_uint>(packet_bytes),
                                static_cast<cl_uint>(max_packets), nullptr, status);
        },
        explain);
}

}  // namespace oclpp::core
