// Contexts and their builder.
#include <algorithm>
#include <ostream>

#include "device/context_state.hpp"
#include "device/quiet_exit.hpp"
#include "registry.hpp"
#include "remote/link.hpp"
#include "workers.hpp"

namespace oclpp {
namespace {

std::vector<Device> devices_of(const core::Context& context) {
    const auto handles = core::get_context_info(context, context_info::devices);
    return {handles.begin(), handles.end()};
}

/// The driver is not asked for the devices: PoCL lists a sub-device's root in its stead.
Context new_context(const core::Context& handle, const std::vector<Device>& devices) {
    return detail::Access::make<Context>(internal::Registry<internal::ContextState>::add(
        handle.raw(), std::make_shared<internal::ContextState>(handle, devices)));
}

}  // namespace

internal::ContextState::ContextState(const core::Context& context)
    : ContextState(context, devices_of(context)) {}

internal::ContextState::ContextState(core::Context context, std::vector<Device> members)
    : handle(std::move(context)),
      devices(std::move(members)),
      platform(detail::Access::state(devices.at(0).platform())),
      is_remote(note_remote_devices(devices)) {
    prepare_for_exit(devices);
}

internal::ContextState::~ContextState() { Registry<ContextState>::forget(handle.raw()); }

Context::Context(const Device& device) : Context(builder().device(device).build()) {}

Context::Context(core::Context context) { state_ = internal::shared_state<internal::ContextState>(context); }

const std::vector<Device>& Context::devices() const& { return state().devices; }
std::vector<Device> Context::devices() const&& { return devices(); }
const Platform& Context::platform() const { return devices().front().platform(); }

std::vector<ImageFormat> Context::image_formats(ImageType type, MemFlags flags) const {
    return core::get_supported_image_formats(state().handle, flags, type);
}

SvmCapabilities Context::svm_capabilities() const {
    SvmCapabilities common = ~SvmCapabilities::none;
    for (const Device& device : devices()) common &= device.svm_capabilities();
    return common;
}

void Context::set_destructor_callback(detail::Function<void()> callback) const {
    if (!callback) throw Error(CL_INVALID_VALUE, "a context's destructor callback must not be null");
    core::set_context_destructor_callback(
        state().handle, [callback = std::move(callback)]() mutable { internal::post(std::move(callback)); });
}

core::Context Context::as_core() const { return state_ ? state_->handle : core::Context(); }
cl_context Context::raw() const noexcept { return state_ ? state_->handle.raw() : nullptr; }

std::ostream& operator<<(std::ostream& out, const Context& context) {
    if (!context) return out << "empty Context";
    const char* separator = "Context of ";
    for (const Device& device : context.devices()) out << std::exchange(separator, ", ") << device;
    return out;
}

ContextBuilder& ContextBuilder::platform(const Platform& platform) & {
    detail::Access::state(platform);
    return detail::set(*this, platform_, platform);
}

ContextBuilder& ContextBuilder::device(DeviceSpecifier device) & {
    devices_ = {std::move(device)};
    all_of_type_ = {};
    return *this;
}

ContextBuilder& ContextBuilder::devices(const std::vector<Device>& devices) & {
    devices_ = {devices.begin(), devices.end()};
    all_of_type_ = {};
    return *this;
}

ContextBuilder& ContextBuilder::devices(DeviceType type) & {
    return detail::set(device(type), all_of_type_, type);
}

ContextBuilder& ContextBuilder::on_error(ErrorCallback callback) & {
    on_error_ = callback ? std::make_shared<ErrorCallback>(std::move(callback)) : nullptr;
    return *this;
}

std::vector<Device> ContextBuilder::chosen_devices() const {
    if (devices_.empty())
        throw Error(CL_INVALID_VALUE, "a context needs a device, but the list given is empty");
    const Device first = devices_.front().resolve(platform_);
    if (all_of_type_ != DeviceType{}) return first.platform().devices(all_of_type_);

    std::vector<Device> chosen{first};
    for (std::size_t i = 1; i < devices_.size(); ++i) {
        const Device device = devices_[i].resolve(first.platform());
        if (std::ranges::find(chosen, device) == chosen.end()) chosen.push_back(device);
    }
    return chosen;
}

Context ContextBuilder::build() const {
    const std::vector<Device> devices = chosen_devices();
    // PoCL 6.0 keeps a lock of the whole process when it refuses a device that is gone.
    if (internal::link_is_lost() && internal::note_remote_devices(devices))
        internal::refuse_if_link_is_lost();
    core::ContextCallback forward_error;
    if (on_error_) {
        // The driver lets go of it in a callback, where the destructors of what it captured must not run.
        const std::shared_ptr<ErrorCallback> callback(
            on_error_.get(),
            [kept = on_error_](ErrorCallback*) mutable { internal::post([kept = std::move(kept)] {}); });
        forward_error = [callback](std::string_view message, std::span<const std::byte>) {
            internal::post([callback, text = std::string(message)] { (*callback)(text); });
        };
    }
    const auto properties =
        core::ContextProperties(properties_).platform(devices.front().platform().as_core());
    if (internal::note_remote_devices(devices)) {
        // PoCL gives a context queues of its own, for which it awaits the server.
        const auto made = std::make_shared<core::Context>();
        internal::relay([made, properties, devices, forward = std::move(forward_error)]() mutable {
            *made = core::create_context(properties, devices, std::move(forward));
        });
        return new_context(*made, devices);
    }
    return new_context(core::create_context(properties, devices, std::move(forward_error)), devices);
}

ContextBuilder::ContextBuilder() : devices_(1) {}
ContextBuilder::ContextBuilder(const ContextBuilder& other) = default;
ContextBuilder::ContextBuilder(ContextBuilder&& other) noexcept = default;
ContextBuilder& ContextBuilder::operator=(const ContextBuilder& other) = default;
ContextBuilder& ContextBuilder::operator=(ContextBuilder&& other) noexcept = default;
ContextBuilder::~ContextBuilder() = default;

ContextBuilder& ContextBuilder::properties(const core::ContextProperties& properties) & {
    return detail::set(*this, properties_, properties);
}

}  // namespace oclpp
