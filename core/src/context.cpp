// Context creation, and the lifetime of a context's error callback.
#include <oclpp/core/context.hpp>

#include <bit>
#include <memory>

#include <oclpp/core/info.hpp>
#include <oclpp/core/platform.hpp>

#include "arguments.hpp"
#include "callback.hpp"
#include "capabilities.hpp"

namespace oclpp::core {
namespace {

void CL_CALLBACK notify_context_error(const char* message, const void* private_info, std::size_t size,
                                      void* data) {
    internal::call_guarded(
        *static_cast<const ContextCallback*>(data), message != nullptr ? message : "",
        std::span(static_cast<const std::byte*>(private_info), private_info != nullptr ? size : 0));
}

/// Runs `call(notify, data, status)`, which are the last parameters of both C functions.
template <class Call>
Context new_context(const char* operation, ContextCallback on_error, const Call& call) {
    auto callback = on_error ? std::make_unique<ContextCallback>(std::move(on_error)) : nullptr;
    auto context = internal::create<Context>(operation, [&](cl_int* status) {
        return call(callback ? notify_context_error : nullptr, callback.get(), status);
    });
    if (!callback) return context;

    // From here on the driver may call it until the context is gone, which only OpenCL 3.0 announces.
    ContextCallback* const kept = callback.release();
    if (internal::Capabilities(operation, context)
            .has({3, 0}, &cl_icd_dispatch::clSetContextDestructorCallback)) {
        set_context_destructor_callback(context, [kept] { delete kept; });
    }
    return context;
}

}  // namespace

ContextProperties& ContextProperties::property(cl_context_properties key, cl_context_properties value) & {
    if (list_.empty()) list_.push_back(0);
    for (std::size_t i = 0; i + 1 < list_.size(); i += 2) {
        if (list_[i] != key) continue;
        list_[i + 1] = value;
        return *this;
    }
    list_.insert(list_.end() - 1, {key, value});
    return *this;
}

Platform ContextProperties::platform() const {
    for (std::size_t i = 0; i + 1 < list_.size(); i += 2) {
        if (list_[i] == CL_CONTEXT_PLATFORM)
            return Platform::retain(std::bit_cast<cl_platform_id>(list_[i + 1]));
    }
    return {};
}

Context create_context(const ContextProperties& properties, const detail::DeviceList& devices,
                       ContextCallback on_error) {
    const auto raws = internal::live_and_some(__func__, devices);
    // The loader hands all of the devices to one driver, which would take a foreign one for its own.
    const Platform named = properties.platform();
    const Platform platform = named ? named : internal::Capabilities(__func__, raws.data[0]).platform();
    for (auto* raw : devices.raws()) {
        const auto device = Device::retain(raw);
        if (get_device_info(device, device_info::platform) == platform) continue;
        internal::refuse(CL_INVALID_DEVICE, __func__, "device '{}' is not of the context's platform, '{}'",
                         get_device_info(device, device_info::name),
                         get_platform_info(platform, platform_info::name));
    }
    const auto complete = ContextProperties(properties).platform(platform);
    return new_context(__func__, std::move(on_error), [&](auto... rest) {
        return clCreateContext(complete.raw(), raws.count, raws.data, rest...);
    });
}

Context create_context_from_type(const ContextProperties& properties, DeviceType type,
                                 ContextCallback on_error) {
    const Platform named = properties.platform();
    const Platform platform = named ? named : default_platform();
    if (get_device_ids(platform, type).empty()) {
        internal::refuse(CL_DEVICE_NOT_FOUND, __func__, "platform '{}' has no device of type {}",
                         get_platform_info(platform, platform_info::name), to_string(type));
    }
    const auto complete = ContextProperties(properties).platform(platform);
    return new_context(__func__, std::move(on_error), [&](auto... rest) {
        return clCreateContextFromType(complete.raw(), internal::bits(type), rest...);
    });
}

void set_context_destructor_callback(const Context& context, detail::Function<void()> callback) {
    internal::Capabilities(__func__, context)
        .require({3, 0}, &cl_icd_dispatch::clSetContextDestructorCallback);
    internal::on_destruction(__func__, clSetContextDestructorCallback, context.raw(), callback);
}

}  // namespace oclpp::core
