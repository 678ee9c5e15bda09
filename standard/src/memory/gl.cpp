// Sharing memory with OpenGL. While OpenGL has an object, no command may use it or a view of it.
#include <oclpp/gl.hpp>

#include <fmt/core.h>

#include <oclpp/core/gl.hpp>

#include "memory/memory_state.hpp"

namespace oclpp {
namespace {

constexpr cl_uint gl_texture_3d = 0x806F;

bool is_with_gl(const detail::MemoryPointer& memory) { return memory->whole_memory().is_with_gl; }

void set_with_gl(const detail::MemoryPointer& memory, bool with_gl) {
    if (memory->whole_memory().is_with_gl.exchange(with_gl) != with_gl)
        memory->whole->holds += with_gl ? 1 : -1;
}

detail::MemoryPointer held_by_gl(detail::MemoryPointer memory) {
    memory->shares_gl = true;
    set_with_gl(memory, true);
    return memory;
}

MemFlags gl_access(MemFlags flags) { return flags == MemFlags::none ? MemFlags::read_write : flags; }

Event hand_over_gl(const detail::GlObjects& objects, const detail::CommandOptions& options, bool acquires) {
    const char* const operation = acquires ? "acquire_gl" : "release_gl";
    std::vector<internal::Resource*> resources;
    std::vector<core::Mem> handles;
    for (const auto& object : objects) {
        // Of an object that was adopted from the core tier, only the driver knows.
        if (object->shares_gl && is_with_gl(object) != acquires) {
            throw Error(CL_INVALID_OPERATION, fmt::format("{}: the {} is {}", operation, object->noun,
                                                          acquires ? "acquired already" : "not acquired"));
        }
        // Its unmap would reach memory that OpenGL has by then.
        if (!acquires && object->whole->holds > 0) {
            throw Error(
                CL_INVALID_OPERATION,
                fmt::format("release_gl: the {} is still mapped; let its mapping go first", object->noun));
        }
        resources.push_back(object.get());
        handles.push_back(object->handle);
    }
    const Queue queue = objects.front()->queue_for(options, operation);
    const internal::Submission command{
        .operation = operation, .resources = resources, .changes_mapping = true};
    return submit(detail::Access::state(queue), options, command, [&](const internal::DriverCall& call) {
        (acquires ? core::enqueue_acquire_gl_objects : core::enqueue_release_gl_objects)(
            call.queue, handles, call.waits, call.out);
        for (const auto& object : objects)
            if (object->shares_gl) set_with_gl(object, !acquires);
    });
}

}  // namespace

namespace detail {

MemoryPointer buffer_from_gl(const Queue& queue, std::size_t element_bytes, cl_uint buffer, MemFlags flags) {
    return held_by_gl(adopt_buffer(
        core::create_from_gl_buffer<std::byte>(queue.context().as_core(), gl_access(flags), buffer),
        element_bytes, queue));
}

MemoryPointer image_from_gl_texture(const Queue& queue, const TypeInfo& element, cl_uint target,
                                    cl_uint texture, cl_int mip_level, MemFlags flags) {
    auto* share = core::create_from_gl_texture;
    if (queue.context().platform().version() < Version{1, 2})
        share = target == gl_texture_3d ? core::create_from_gl_texture3d : core::create_from_gl_texture2d;
    return held_by_gl(adopt_image(
        share(queue.context().as_core(), gl_access(flags), target, mip_level, texture), element, queue));
}

MemoryPointer image_from_gl_renderbuffer(const Queue& queue, const TypeInfo& element, cl_uint renderbuffer,
                                         MemFlags flags) {
    return held_by_gl(adopt_image(
        core::create_from_gl_renderbuffer(queue.context().as_core(), gl_access(flags), renderbuffer), element,
        queue));
}

Event GlAcquireCommand::submit(const CommandOptions& options) const {
    return hand_over_gl(objects_, options, true);
}

GlGuard GlAcquireCommand::enq_guarded() const {
    CommandOptions options = options_;
    options.queue = objects_.front()->queue_for(options, "acquire_gl");
    submit(options);
    GlGuard guard(objects_, options.queue);
    if (!Access::state(options.queue).in_order) options.queue.barrier();
    return guard;
}

Event GlReleaseCommand::submit(const CommandOptions& options) const {
    return hand_over_gl(objects_, options, false);
}

}  // namespace detail

GlGuard::~GlGuard() {
    std::erase_if(objects_, is_with_gl);  // Released already.
    if (objects_.empty()) return;
    const bool is_over = internal::end_guard(queue_, [&](const detail::CommandOptions& options) {
        if (!detail::Access::state(queue_).in_order) queue_.barrier();
        return hand_over_gl(objects_, options, false);
    });
    if (is_over) return;
    detail::report_unreceived(std::make_exception_ptr(
        Error(CL_INVALID_OPERATION,
              "a GlGuard could not wait for its release, because a user event is unset; set that and finish "
              "the queue before OpenGL uses the objects")));
}

}  // namespace oclpp
