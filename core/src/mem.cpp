// The calls that take any kind of memory object.
#include <oclpp/core/mem.hpp>

#include "arguments.hpp"
#include "callback.hpp"
#include "capabilities.hpp"
#include "enqueue.hpp"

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
    internal::Capabilities(__func__, queue).require({1, 2}, &cl_icd_dispatch::clEnqueueMigrateMemObjects);
    const auto raws = internal::live_and_some(__func__, mems);
    internal::enqueue(__func__, wait, out, [&](auto... events) {
        return clEnqueueMigrateMemObjects(queue.raw(), raws.count, raws.data, internal::bits(flags),
                                          events...);
    });
}

}  // namespace oclpp::core
