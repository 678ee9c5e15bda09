// Context: the devices of one platform that share memory objects, programs and events.
#pragma once
#include <iosfwd>
#include <string_view>
#include <vector>

#include <oclpp/device_specifier.hpp>

namespace oclpp {
namespace internal {
struct ContextState;
}
class ContextBuilder;

/// An OpenCL context.
class Context : public detail::Shared<Context, internal::ContextState> {
public:
    /// An empty context.
    Context() = default;
    /// A new context for one device.
    explicit Context(const Device& device);
    /// Shares `context`.
    explicit Context(core::Context context);
    /// Takes over the caller's reference to `raw`.
    static Context adopt(cl_context raw) { return Context(core::Context::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Context retain(cl_context raw) { return Context(core::Context::retain(raw)); }
    /// With no options, it builds a context for the default device.
    static ContextBuilder builder();

    /// Its devices: at least one.
    const std::vector<Device>& devices() const&;
    std::vector<Device> devices() const&&;
    /// The platform of its devices.
    const Platform& platform() const;
    /// The formats that at least one of its devices supports for such images.
    std::vector<ImageFormat> image_formats(ImageType type = ImageType::image2d,
                                           MemFlags flags = MemFlags::read_write) const;
    /// The kinds of shared virtual memory that all its devices have.
    SvmCapabilities svm_capabilities() const;
    /// Calls `callback` on one of the library's threads once the driver has destroyed it. Needs OpenCL 3.0.
    /// Such callbacks run in no set order, and `on_error` may still be running, so let each own what it uses.
    void set_destructor_callback(detail::Function<void()> callback) const;

    /// The driver's answer to a `context_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::context, Value> key) const {
        return core::get_context_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Context as_core() const;
    /// The C handle, valid while this object lives; null if empty.
    cl_context raw() const noexcept;

private:
    static constexpr const char* type_name = "Context";
    friend detail::Access;
};

/// Prints its devices.
std::ostream& operator<<(std::ostream& out, const Context& context);

using core::ContextProperties;

/// Chooses a context's devices and properties.
class [[nodiscard]] ContextBuilder {
public:
    /// Receives the driver's own description of an error.
    using ErrorCallback = detail::Function<void(std::string_view)>;

    /// Copies are independent of each other.
    ///@{
    ContextBuilder();
    ContextBuilder(const ContextBuilder& other);
    ContextBuilder(ContextBuilder&& other) noexcept;
    ContextBuilder& operator=(const ContextBuilder& other);
    ContextBuilder& operator=(ContextBuilder&& other) noexcept;
    ~ContextBuilder();
    ///@}

    /// Chooses among this platform's devices only.
    ContextBuilder& platform(const Platform& platform) &;
    ContextBuilder platform(const Platform& platform) && { return std::move(this->platform(platform)); }
    /// One device: a Device, a wrapping index, a DeviceType or a name.
    ContextBuilder& device(DeviceSpecifier device) &;
    ContextBuilder device(DeviceSpecifier device) && { return std::move(this->device(std::move(device))); }
    /// Exactly these devices, all of one platform.
    ContextBuilder& devices(const std::vector<Device>& devices) &;
    ContextBuilder devices(const std::vector<Device>& devices) && {
        return std::move(this->devices(devices));
    }
    /// Every device of this type on the platform that has the best one.
    ContextBuilder& devices(DeviceType type) &;
    ContextBuilder devices(DeviceType type) && { return std::move(devices(type)); }
    /// Further properties, such as those for OpenGL sharing. The platform is filled in.
    ContextBuilder& properties(const core::ContextProperties& properties) &;
    ContextBuilder properties(const core::ContextProperties& properties) && {
        return std::move(this->properties(properties));
    }
    /// Calls `callback`, on one of the library's threads, with each error that the driver reports.
    ContextBuilder& on_error(ErrorCallback callback) &;
    ContextBuilder on_error(ErrorCallback callback) && { return std::move(on_error(std::move(callback))); }

    /// Creates the context. If no device fits, an Error lists those there are.
    Context build() const;

private:
    std::vector<Device> chosen_devices() const;

    Platform platform_;
    std::vector<DeviceSpecifier> devices_;
    DeviceType all_of_type_{};
    core::ContextProperties properties_;
    std::shared_ptr<ErrorCallback> on_error_;
};

inline ContextBuilder Context::builder() { return {}; }

}  // namespace oclpp
