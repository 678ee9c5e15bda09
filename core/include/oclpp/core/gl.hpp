// Sharing objects with OpenGL. All of it needs `Feature::gl_sharing`, and a context made with `gl_context`.
// OpenGL's names and enums are plain integers here, so that no OpenGL header is needed.
#pragma once

#include <vector>

#include <oclpp/core/context.hpp>
#include <oclpp/core/info.hpp>
#include <oclpp/core/mem.hpp>

namespace oclpp::detail {

core::Mem share_gl_buffer(const core::Context& context, MemFlags flags, cl_uint buffer);

}  // namespace oclpp::detail

namespace oclpp::core {

/// A buffer that shares an OpenGL buffer object.
template <Element T>
Buffer<T> create_from_gl_buffer(const Context& context, MemFlags flags, cl_uint buffer) {
    return Buffer<T>(detail::share_gl_buffer(context, flags, buffer));
}

/// An image that shares one level of a texture (OpenCL 1.2). `target` is `GL_TEXTURE_2D` or the like.
Image create_from_gl_texture(const Context& context, MemFlags flags, cl_uint target, cl_int mip_level,
                             cl_uint texture);

/// OpenCL 1.1's ways to share a texture.
///@{
Image create_from_gl_texture2d(const Context& context, MemFlags flags, cl_uint target, cl_int mip_level,
                               cl_uint texture);
Image create_from_gl_texture3d(const Context& context, MemFlags flags, cl_uint target, cl_int mip_level,
                               cl_uint texture);
///@}

/// An image that shares a renderbuffer.
Image create_from_gl_renderbuffer(const Context& context, MemFlags flags, cl_uint renderbuffer);

/// An OpenGL object.
struct GlObject {
    GlObjectType type = GlObjectType::buffer;  ///< A buffer, a kind of texture or a renderbuffer.
    cl_uint name = 0;                          ///< OpenGL's number for it.
};

/// The OpenGL object that `mem` shares.
GlObject get_gl_object_info(const Mem& mem);

/// Takes shared objects over from OpenGL, which must have finished with them.
void enqueue_acquire_gl_objects(const Queue& queue, const detail::MemList& mems, const WaitList& wait = {},
                                EventOut out = {});

/// Gives shared objects back to OpenGL.
void enqueue_release_gl_objects(const Queue& queue, const detail::MemList& mems, const WaitList& wait = {},
                                EventOut out = {});

/// The devices that can share with the OpenGL context in `properties`, which also name the platform.
template <class T = detail::InfoBytes>
T get_gl_context_info_khr(const ContextProperties& properties, InfoKey<InfoKind::gl_context, T> key) {
    return detail::get_info<T>({InfoKind::gl_context, key, &properties});
}

/// An event that completes with the `GLsync` fence `sync` (`cl_khr_gl_event`). Of all commands, only an
/// acquire may wait for it.
Event create_event_from_gl_sync_khr(const Context& context, void* sync);

/// The internal formats of the textures that can be shared (`cl_intel_sharing_format_query`).
std::vector<cl_uint> get_supported_gl_texture_formats_intel(const Context& context, MemFlags flags,
                                                            ImageType type);

}  // namespace oclpp::core
