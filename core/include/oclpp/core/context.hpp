// Making contexts.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <oclpp/core/flags.hpp>
#include <oclpp/core/function.hpp>
#include <oclpp/core/handle_list.hpp>

namespace oclpp::core {

/// The properties of a context. Setting one again replaces its value.
class ContextProperties {
public:
    /// The platform of the context's devices.
    ContextProperties& platform(const Platform& value) & { return property(0x1084, address(value.raw())); }
    ContextProperties platform(const Platform& value) && { return std::move(platform(value)); }

    /// Whether the user keeps OpenCL and a graphics API in step (OpenCL 1.2).
    ContextProperties& interop_user_sync(bool value) & { return property(0x1085, value ? 1 : 0); }
    ContextProperties interop_user_sync(bool value) && { return std::move(interop_user_sync(value)); }

    /// The OpenGL context to share objects with.
    ContextProperties& gl_context(void* value) & { return property(0x2008, address(value)); }
    ContextProperties gl_context(void* value) && { return std::move(gl_context(value)); }

    /// Its `EGLDisplay`.
    ContextProperties& egl_display(void* value) & { return property(0x2009, address(value)); }
    ContextProperties egl_display(void* value) && { return std::move(egl_display(value)); }

    /// Its X11 `Display*`.
    ContextProperties& glx_display(void* value) & { return property(0x200A, address(value)); }
    ContextProperties glx_display(void* value) && { return std::move(glx_display(value)); }

    /// Its Windows `HDC`.
    ContextProperties& wgl_hdc(void* value) & { return property(0x200B, address(value)); }
    ContextProperties wgl_hdc(void* value) && { return std::move(wgl_hdc(value)); }

    /// Its CGL share group.
    ContextProperties& cgl_sharegroup(void* value) & { return property(0x200C, address(value)); }
    ContextProperties cgl_sharegroup(void* value) && { return std::move(cgl_sharegroup(value)); }

    /// Any property, by number.
    ContextProperties& property(cl_context_properties key, cl_context_properties value) &;
    ContextProperties property(cl_context_properties key, cl_context_properties value) && {
        return std::move(property(key, value));
    }

    /// The platform that was set, or a null handle.
    Platform platform() const;
    /// The C property list; null when nothing is set.
    const cl_context_properties* raw() const noexcept { return list_.empty() ? nullptr : list_.data(); }

private:
    static cl_context_properties address(const void* pointer) noexcept {
        return reinterpret_cast<cl_context_properties>(pointer);
    }

    std::vector<cl_context_properties> list_;
};

/// Receives the driver's reports of errors in a context, with data for the driver's makers, on any thread.
/// It is destroyed with the context; before OpenCL 3.0 nothing tells when that is, so it is kept for good.
using ContextCallback =
    detail::Function<void(std::string_view message, std::span<const std::byte> private_info)>;

/// A context of one device, of `{a, b}` or of a range of devices, all of one platform.
Context create_context(const ContextProperties& properties, const detail::DeviceList& devices,
                       ContextCallback on_error = {});

/// A context of a platform's devices of `type`. The platform is `default_platform()` unless the properties
/// name one.
Context create_context_from_type(const ContextProperties& properties, DeviceType type,
                                 ContextCallback on_error = {});

/// Calls `callback` when the context is destroyed (OpenCL 3.0).
void set_context_destructor_callback(const Context& context, detail::Function<void()> callback);

}  // namespace oclpp::core
