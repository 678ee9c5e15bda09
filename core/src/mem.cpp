// The calls that take any kind of memory object, and the creation of pipes.
#include <oclpp/core/mem.hpp>

#include <limits>

#include <oclpp/core/pipe.hpp>

#include "arguments.hpp"
#include "callback.hpp"
#include "enqueue.hpp"
#include "gate.hpp"

namespace oclpp::core {

void set_mem_object_destructor_callback(const Mem& mem, detail::Function<void()> callback) {
    internal::on_destruction(__func__, clSetMemObjectDestructorCallback, internal::live(__func__, mem),
                             callback);
}

void enqueue_unmap_mem_object(const Queue& queue, const Mem& mem, void* mapped, const WaitList& wait,
                              EventOut out) {
    auto* const raw_queue = internal::live(__func__, queue);
    auto* const raw_mem = internal::live(__func__, mem);
    internal::enqueue(
        __func__, wait, out,
        [&](auto... events) { return clEnqueueUnmapMemObject(raw_queue, raw_mem, mapped, events...); },
        [&](cl_int status) {
            return status == CL_INVALID_VALUE ? fmt::format("no mapping of the object starts at {}", mapped)
                                              : "";
        });
}

void enqueue_migrate_mem_objects(const Queue& queue, const detail::MemList& mems, MigrationFlags flags,
                                 const WaitList& wait, EventOut out) {
    internal::Gate(__func__, queue).require({1, 2}, &cl_icd_dispatch::clEnqueueMigrateMemObjects);
    const auto raws = internal::live_and_some(__func__, mems);
    internal::enqueue(__func__, wait, out, [&](auto... events) {
        return clEnqueueMigrateMemObjects(queue.raw(), raws.count, raws.data, internal::bits(flags),
                                          events...);
    });
}

Mem create_pipe_bytes(const Context& context, MemFlags flags, std::size_t packet_bytes,
                      std::size_t max_packets) {
    const char* operation = "create_pipe";
    internal::Gate(operation, context).require({2, 0}, Feature::pipes);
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
