// Creating and adopting pipes.
#include <oclpp/pipe.hpp>

#include <fmt/core.h>

#include <oclpp/core/pipe.hpp>

#include "memory/creation.hpp"

namespace oclpp::detail {
namespace {

/// The only flags that OpenCL allows a pipe.
constexpr MemFlags pipe_flags = MemFlags::read_write | MemFlags::host_no_access;

MemoryPointer make_pipe_state(Context context, core::Mem pipe, std::size_t bytes) {
    return std::make_shared<internal::MemoryState>(std::move(context), ArgKind::pipe, "pipe", std::move(pipe),
                                                   bytes, pipe_flags);
}

}  // namespace

MemoryPointer create_pipe(const MemorySpec& memory, std::size_t packet_bytes, std::size_t max_packets) {
    const Context context = internal::context_for(memory, "pipe");
    if (max_packets == 0)
        throw Error(CL_INVALID_PIPE_SIZE, "the pipe's builder needs max_packets(…) of at least 1");
    const std::size_t bytes = checked_product(packet_bytes, max_packets);
    core::Mem handle;
    internal::retry_while_pools_give_way(context, [&] {
        handle = core::create_pipe_bytes(context.as_core(), pipe_flags, packet_bytes, max_packets);
    });
    MemoryPointer pipe = make_pipe_state(context, std::move(handle), bytes);
    internal::finish_creation(*pipe, memory);
    return pipe;
}

MemoryPointer adopt_pipe(core::Mem pipe, std::size_t packet_bytes) {
    if (!pipe) return nullptr;
    if (const MemType type = core::get_mem_object_info(pipe, mem_info::type); type != MemType::pipe)
        throw Error(CL_INVALID_MEM_OBJECT, "a Pipe cannot be made from a handle of type " + to_string(type));
    if (const cl_uint actual = core::get_pipe_info(pipe, pipe_info::packet_size); actual != packet_bytes) {
        throw Error(
            CL_INVALID_PIPE_SIZE,
            fmt::format("a pipe with packets of {} bytes does not fit elements of {}", actual, packet_bytes));
    }
    const std::size_t bytes = packet_bytes * core::get_pipe_info(pipe, pipe_info::max_packets);
    return make_pipe_state(Context(core::get_mem_object_info(pipe, mem_info::context)), pipe, bytes);
}

}  // namespace oclpp::detail
