// The functions of cl_gl.h.
#include <oclpp/core/gl.hpp>

#include <CL/cl_gl.h>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "enqueue.hpp"

namespace oclpp::core {
namespace {

/// `object` is what the C function `share` takes between its flags and its status.
template <class H, class Share, class... Object>
H share_gl_object(const char* operation, Share share, const Context& context, MemFlags flags,
                  Object... object) {
    internal::Capabilities(operation, context).require(Feature::gl_sharing);
    return internal::create<H>(
        operation,
        [&](cl_int* status) { return share(context.raw(), internal::bits(flags), object..., status); },
        [](cl_int status) {
            if (status == CL_INVALID_CONTEXT) return "the context was not made with an OpenGL context";
            return status == CL_INVALID_GL_OBJECT ? "OpenGL has no such object, or it has no storage yet"
                                                  : "";
        });
}

void pass_gl_objects(const char* operation, decltype(&clEnqueueAcquireGLObjects) pass, const Queue& queue,
                     const detail::MemList& mems, const WaitList& wait, EventOut out) {
    internal::Capabilities(operation, queue).require(Feature::gl_sharing);
    const auto raws = internal::live(operation, mems);
    internal::enqueue(operation, wait, out,
                      [&](auto... events) { return pass(queue.raw(), raws.count, raws.data, events...); });
}

}  // namespace

Image create_from_gl_texture(const Context& context, MemFlags flags, cl_uint target, cl_int mip_level,
                             cl_uint texture) {
    internal::Capabilities(__func__, context).require(Version{1, 2});
    return share_gl_object<Image>(__func__, clCreateFromGLTexture, context, flags, target, mip_level,
                                  texture);
}

Image create_from_gl_texture2d(const Context& context, MemFlags flags, cl_uint target, cl_int mip_level,
                               cl_uint texture) {
    return share_gl_object<Image>(__func__, clCreateFromGLTexture2D, context, flags, target, mip_level,
                                  texture);
}

Image create_from_gl_texture3d(const Context& context, MemFlags flags, cl_uint target, cl_int mip_level,
                               cl_uint texture) {
    return share_gl_object<Image>(__func__, clCreateFromGLTexture3D, context, flags, target, mip_level,
                                  texture);
}

Image create_from_gl_renderbuffer(const Context& context, MemFlags flags, cl_uint renderbuffer) {
    return share_gl_object<Image>(__func__, clCreateFromGLRenderbuffer, context, flags, renderbuffer);
}

GlObject get_gl_object_info(const Mem& mem) {
    internal::Capabilities(__func__, mem).require(Feature::gl_sharing);
    cl_gl_object_type type = 0;
    cl_uint name = 0;
    internal::check(clGetGLObjectInfo(mem.raw(), &type, &name), __func__);
    return {GlObjectType{type}, name};
}

void enqueue_acquire_gl_objects(const Queue& queue, const detail::MemList& mems, const WaitList& wait,
                                EventOut out) {
    pass_gl_objects(__func__, clEnqueueAcquireGLObjects, queue, mems, wait, out);
}

void enqueue_release_gl_objects(const Queue& queue, const detail::MemList& mems, const WaitList& wait,
                                EventOut out) {
    pass_gl_objects(__func__, clEnqueueReleaseGLObjects, queue, mems, wait, out);
}

Event create_event_from_gl_sync_khr(const Context& context, void* sync) {
    const auto function = internal::Capabilities(__func__, context)
                              .extension_function<decltype(&clCreateEventFromGLsyncKHR)>(
                                  "cl_khr_gl_event", "clCreateEventFromGLsyncKHR");
    return internal::create<Event>(__func__, [&](cl_int* status) {
        return function(context.raw(), static_cast<cl_GLsync>(sync), status);
    });
}

std::vector<cl_uint> get_supported_gl_texture_formats_intel(const Context& context, MemFlags flags,
                                                            ImageType type) {
    const auto function = internal::Capabilities(__func__, context)
                              .extension_function<decltype(&clGetSupportedGLTextureFormatsINTEL)>(
                                  "cl_intel_sharing_format_query", "clGetSupportedGLTextureFormatsINTEL");
    return internal::list<cl_uint>(__func__, [&](auto... answer) {
        return function(context.raw(), internal::bits(flags), internal::bits(type), answer...);
    });
}

}  // namespace oclpp::core

oclpp::core::Mem oclpp::detail::share_gl_buffer(const core::Context& context, MemFlags flags,
                                                cl_uint buffer) {
    return core::share_gl_object<core::Mem>("create_from_gl_buffer", clCreateFromGLBuffer, context, flags,
                                            buffer);
}
