// Emulates cl_gl.h with plain buffers and images, checking what a driver with GL sharing would check.
#include "layer.hpp"

#include <atomic>
#include <map>
#include <optional>

namespace oclpp::test {
namespace layer {
namespace {

std::atomic<bool> gl_enabled = false;

struct GlObject {
    cl_gl_object_type type = 0;
    std::size_t width = 0, height = 0, depth = 0;
};

struct SharedObject {
    cl_gl_object_type type = 0;
    cl_GLuint name = 0;
    cl_GLenum target = 0;
    bool acquired = false;
};

struct Gl {
    std::vector<GlObject> objects;  ///< An object's name is its index plus one.
    std::map<cl_context, std::vector<cl_context_properties>> contexts;
    std::map<cl_mem, SharedObject> shared;
};

cl_GLuint add_gl_object(const GlObject& object) {
    const auto guard = lock();
    instance<Gl>().objects.push_back(object);
    return static_cast<cl_GLuint>(instance<Gl>().objects.size());
}

template <class Key, class Value>
std::optional<Value> look_up(const std::map<Key, Value>& map, Key key) {
    const auto guard = lock();
    const auto found = map.find(key);
    return found == map.end() ? std::nullopt : std::optional(found->second);
}

bool shares_gl(cl_context context) { return look_up(instance<Gl>().contexts, context).has_value(); }

std::nullptr_t fail_with(cl_int status, cl_int* status_out) {
    if (status_out) *status_out = status;
    return nullptr;
}

/// A context's properties, as given and without those that only a driver with GL sharing knows.
struct Properties {
    std::vector<cl_context_properties> given, plain;
    cl_platform_id platform = nullptr;
    bool has_gl_context = false;

    explicit Properties(const cl_context_properties* list) {
        for (; list && list[0]; list += 2) {
            given.insert(given.end(), list, list + 2);
            if (list[0] < CL_GL_CONTEXT_KHR || list[0] > CL_CGL_SHAREGROUP_KHR)
                plain.insert(plain.end(), list, list + 2);
            if (list[0] == CL_GL_CONTEXT_KHR || list[0] == CL_CGL_SHAREGROUP_KHR)
                has_gl_context = list[1] != 0;
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenCL passes the platform as an integer.
            if (list[0] == CL_CONTEXT_PLATFORM) platform = reinterpret_cast<cl_platform_id>(list[1]);
        }
        given.push_back(0);
        plain.push_back(0);
    }
};

template <auto Create>
cl_context create_gl_context(const cl_context_properties* list, auto... rest) {
    const Properties properties(list);
    cl_context context =
        (real.*Create)(properties.plain.size() > 1 ? properties.plain.data() : nullptr, rest...);
    const auto guard = lock();
    instance<Gl>().contexts.erase(context);
    if (context && properties.has_gl_context) instance<Gl>().contexts[context] = properties.given;
    return context;
}

cl_int CL_API_CALL get_context_info(cl_context context, cl_context_info key, std::size_t capacity, void* out,
                                    std::size_t* bytes_out) {
    const auto given = look_up(instance<Gl>().contexts, context);
    if (key != CL_CONTEXT_PROPERTIES || !given)
        return real.clGetContextInfo(context, key, capacity, out, bytes_out);
    return answer(given->data(), std::span(*given).size_bytes(), capacity, out, bytes_out);
}

cl_int CL_API_CALL get_gl_context_info(const cl_context_properties* list, cl_gl_context_info key,
                                       std::size_t capacity, void* out, std::size_t* bytes_out) {
    const Properties properties(list);
    if (!properties.has_gl_context) return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    if (key != CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && key != CL_DEVICES_FOR_GL_CONTEXT_KHR)
        return CL_INVALID_VALUE;
    cl_device_id device = nullptr;
    if (const cl_int status =
            real.clGetDeviceIDs(properties.platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr))
        return status;
    return answer(static_cast<const void*>(&device), sizeof(cl_device_id), capacity, out, bytes_out);
}

cl_mem share(cl_context context, cl_mem_flags flags, const SharedObject& wanted, cl_int* status_out) {
    if (!shares_gl(context)) return fail_with(CL_INVALID_CONTEXT, status_out);
    auto guard = lock();
    const auto& objects = instance<Gl>().objects;
    if (wanted.name == 0 || wanted.name > objects.size() || objects[wanted.name - 1].type != wanted.type)
        return fail_with(CL_INVALID_GL_OBJECT, status_out);
    const auto [type, width, height, depth] = objects[wanted.name - 1];
    guard.unlock();

    const cl_image_format rgba{CL_RGBA, CL_UNORM_INT8};
    cl_mem memory = nullptr;
    if (type == CL_GL_OBJECT_BUFFER)
        memory = real.clCreateBuffer(context, flags, width, nullptr, status_out);
    else if (depth)
        memory = real.clCreateImage3D(context, flags, &rgba, width, height, depth, 0, 0, nullptr, status_out);
    else
        memory = real.clCreateImage2D(context, flags, &rgba, width, height, 0, nullptr, status_out);
    guard.lock();
    if (memory) instance<Gl>().shared[memory] = wanted;
    return memory;
}

cl_mem CL_API_CALL share_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                 cl_GLuint name, cl_int* status_out) {
    if (target != PoseGlSharing::texture_2d && target != PoseGlSharing::texture_3d)
        return fail_with(CL_INVALID_VALUE, status_out);
    if (level != 0) return fail_with(CL_INVALID_MIP_LEVEL, status_out);
    const cl_gl_object_type type =
        target == PoseGlSharing::texture_2d ? CL_GL_OBJECT_TEXTURE2D : CL_GL_OBJECT_TEXTURE3D;
    return share(context, flags, {.type = type, .name = name, .target = target}, status_out);
}

template <cl_gl_object_type Type>
cl_mem CL_API_CALL share_object(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status_out) {
    return share(context, flags, {.type = Type, .name = name}, status_out);
}

cl_int CL_API_CALL get_gl_object_info(cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
    const auto shared = look_up(instance<Gl>().shared, memory);
    if (!shared) return CL_INVALID_GL_OBJECT;
    if (type) *type = shared->type;
    if (name) *name = shared->name;
    return CL_SUCCESS;
}

cl_int CL_API_CALL get_gl_texture_info(cl_mem memory, cl_gl_texture_info key, std::size_t capacity, void* out,
                                       std::size_t* bytes_out) {
    const auto shared = look_up(instance<Gl>().shared, memory);
    if (!shared || !shared->target) return CL_INVALID_GL_OBJECT;
    if (key != CL_GL_TEXTURE_TARGET && key != CL_GL_MIPMAP_LEVEL && key != CL_GL_NUM_SAMPLES)
        return CL_INVALID_VALUE;
    const cl_uint value = key == CL_GL_TEXTURE_TARGET ? shared->target : 0;
    return answer(&value, sizeof value, capacity, out, bytes_out);
}

template <bool Acquire>
cl_int CL_API_CALL hand_over(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint wait_count,
                             const cl_event* wait_list, cl_event* event) {
    if ((count == 0) != (objects == nullptr)) return CL_INVALID_VALUE;
    for (cl_mem memory : std::span(objects, count)) {
        const auto guard = lock();
        const auto found = instance<Gl>().shared.find(memory);
        if (found == instance<Gl>().shared.end()) return CL_INVALID_GL_OBJECT;
        found->second.acquired = Acquire;
    }
    return real.clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, event);
}

cl_event CL_API_CALL event_from_gl_sync(cl_context context, cl_GLsync sync, cl_int* status_out) {
    if (!shares_gl(context)) return fail_with(CL_INVALID_CONTEXT, status_out);
    if (!sync) return fail_with(CL_INVALID_GL_OBJECT, status_out);
    cl_event event = real.clCreateUserEvent(context, status_out);
    if (event) real.clSetUserEventStatus(event, CL_COMPLETE);
    return event;
}

cl_int CL_API_CALL list_texture_formats(cl_context context, cl_mem_flags /*flags*/,
                                        cl_mem_object_type /*type*/, cl_uint capacity, cl_GLenum* formats,
                                        cl_uint* count) {
    if (!shares_gl(context)) return CL_INVALID_CONTEXT;
    if (formats && capacity > 0) *formats = 0x8058;  // GL_RGBA8
    if (count) *count = 1;
    return CL_SUCCESS;
}

/// The loader's own entry points, so that a call through the pointer is recorded like any other.
void* gl_extension_function(std::string_view name) {
    if (name == "clGetGLContextInfoKHR") return reinterpret_cast<void*>(clGetGLContextInfoKHR);
    if (name == "clCreateEventFromGLsyncKHR") return reinterpret_cast<void*>(clCreateEventFromGLsyncKHR);
    if (name == "clGetSupportedGLTextureFormatsINTEL") return reinterpret_cast<void*>(list_texture_formats);
    return nullptr;
}

template <auto Function, auto Emulation>
void emulate(cl_icd_dispatch& table) {
    table.*
        Function = [](auto... args) { return gl_enabled ? Emulation(args...) : (real.*Function)(args...); };
}

}  // namespace

bool posing_gl() { return gl_enabled; }

void install_gl(cl_icd_dispatch& table) {
    using Table = cl_icd_dispatch;
    emulate<&Table::clCreateContext,
            [](auto... args) { return create_gl_context<&Table::clCreateContext>(args...); }>(table);
    emulate<&Table::clCreateContextFromType,
            [](auto... args) { return create_gl_context<&Table::clCreateContextFromType>(args...); }>(table);
    emulate<&Table::clGetContextInfo, get_context_info>(table);
    emulate<&Table::clGetGLContextInfoKHR, get_gl_context_info>(table);
    emulate<&Table::clCreateFromGLBuffer, share_object<CL_GL_OBJECT_BUFFER>>(table);
    emulate<&Table::clCreateFromGLRenderbuffer, share_object<CL_GL_OBJECT_RENDERBUFFER>>(table);
    emulate<&Table::clCreateFromGLTexture, share_texture>(table);
    emulate<&Table::clCreateFromGLTexture2D, share_texture>(table);
    emulate<&Table::clCreateFromGLTexture3D, share_texture>(table);
    emulate<&Table::clGetGLObjectInfo, get_gl_object_info>(table);
    emulate<&Table::clGetGLTextureInfo, get_gl_texture_info>(table);
    emulate<&Table::clEnqueueAcquireGLObjects, hand_over<true>>(table);
    emulate<&Table::clEnqueueReleaseGLObjects, hand_over<false>>(table);
    emulate<&Table::clCreateEventFromGLsyncKHR, event_from_gl_sync>(table);
    table.clGetExtensionFunctionAddress = [](const char* name) {
        void* function = gl_enabled && name ? gl_extension_function(name) : nullptr;
        return function ? function : real.clGetExtensionFunctionAddress(name);
    };
    table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
        void* function = gl_enabled && name ? gl_extension_function(name) : nullptr;
        return function ? function : real.clGetExtensionFunctionAddressForPlatform(platform, name);
    };
}

}  // namespace layer

PoseGlSharing::PoseGlSharing() { layer::gl_enabled = true; }

PoseGlSharing::~PoseGlSharing() {
    const auto guard = layer::lock();
    layer::gl_enabled = false;
    layer::instance<layer::Gl>() = {};
}

cl_GLuint PoseGlSharing::buffer(std::size_t bytes) {
    return layer::add_gl_object({.type = CL_GL_OBJECT_BUFFER, .width = bytes});
}

cl_GLuint PoseGlSharing::texture(std::size_t width, std::size_t height, std::size_t depth) {
    const cl_gl_object_type type = depth ? CL_GL_OBJECT_TEXTURE3D : CL_GL_OBJECT_TEXTURE2D;
    return layer::add_gl_object({type, width, height, depth});
}

cl_GLuint PoseGlSharing::renderbuffer(std::size_t width, std::size_t height) {
    return layer::add_gl_object({.type = CL_GL_OBJECT_RENDERBUFFER, .width = width, .height = height});
}

bool PoseGlSharing::is_acquired(cl_mem memory) const {
    const auto shared = layer::look_up(layer::instance<layer::Gl>().shared, memory);
    return shared && shared->acquired;
}

}  // namespace oclpp::test
