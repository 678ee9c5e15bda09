// What buffers, images and pipes have in common.
#pragma once

#include <oclpp/core/event_out.hpp>
#include <oclpp/core/flags.hpp>
#include <oclpp/core/function.hpp>
#include <oclpp/core/handle_list.hpp>
#include <oclpp/core/wait_list.hpp>

namespace oclpp::core {

/// Calls `callback` when the driver is done with `mem`, and so with any host memory that it used in place.
void set_mem_object_destructor_callback(const Mem& mem, detail::Function<void()> callback);

/// Ends the mapping of `mem` that starts at `mapped`.
void enqueue_unmap_mem_object(const Queue& queue, const Mem& mem, void* mapped, const WaitList& wait = {},
                              EventOut out = {});

/// Moves memory objects to the queue's device, or to the host, ahead of their use there (OpenCL 1.2).
void enqueue_migrate_mem_objects(const Queue& queue, const detail::MemList& mems, MigrationFlags flags = {},
                                 const WaitList& wait = {}, EventOut out = {});

}  // namespace oclpp::core
