// Device: a GPU, a CPU or an accelerator, and what it can do.
#pragma once
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/platform.hpp>

namespace oclpp {
namespace internal {
struct DeviceState;
}

/// A device of some platform. The named getters are asked once and remembered. On a temporary, such as
/// `Device::best()`, they give copies, so that nothing dangles.
class Device : public detail::Shared<Device, internal::DeviceState> {
public:
    /// An empty device.
    Device() = default;
    /// Shares `device`.
    explicit Device(core::Device device);
    /// Takes over the caller's reference to `raw`.
    static Device adopt(cl_device_id raw) { return Device(core::Device::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Device retain(cl_device_id raw) { return Device(core::Device::retain(raw)); }

    /// The devices of that type on all platforms, which may be none.
    static std::vector<Device> list(DeviceType type = DeviceType::all);
    /// The default device: the one that OCLPP_DEVICE names, or else the strongest, GPUs first. If there is
    /// none, an Error that lists what there is or says how to install a driver.
    static Device best();

    /// The platform that it belongs to.
    const Platform& platform() const&;
    Platform platform() const&& { return platform(); }
    /// Its name, which another device may have too.
    const std::string& name() const&;
    std::string name() const&& { return name(); }
    /// Its maker.
    const std::string& vendor() const&;
    std::string vendor() const&& { return vendor(); }
    /// The version of its driver, in the maker's own words.
    const std::string& driver_version() const&;
    std::string driver_version() const&& { return driver_version(); }
    /// Whether it is a GPU, a CPU or something else.
    DeviceType type() const;
    /// The OpenCL version that it supports.
    Version version() const;
    /// The names of its extensions.
    const std::vector<std::string>& extensions() const&;
    std::vector<std::string> extensions() const&&;
    /// Whether `name` is among extensions(), as a whole word.
    bool has_extension(std::string_view name) const;

    /// How many work-groups it can run side by side.
    unsigned compute_units() const;
    /// The most work-items in a work-group; a kernel's own limit may be lower.
    std::size_t max_work_group_size() const;
    /// The size of its memory.
    std::uint64_t global_memory_bytes() const;
    /// The local memory that one work-group may use.
    std::uint64_t local_memory_bytes() const;
    /// The size of the largest buffer that it promises to allocate.
    std::uint64_t max_allocation_bytes() const;
    /// Whether it works in the host's own memory, so that a transfer crosses no bus.
    bool shares_host_memory() const;
    /// Whether it has an optional feature. Safe to ask on any version.
    bool supports(Feature feature) const;
    /// Whether it has images and samplers.
    bool supports_images() const { return supports(Feature::images); }
    /// Whether it has shared virtual memory.
    bool supports_svm() const { return supports(Feature::svm); }
    /// The kinds of shared virtual memory that it has. Safe to ask on any version.
    SvmCapabilities svm_capabilities() const;

    /// Divides it into sub-devices. An Error if it cannot be divided that way.
    std::vector<Device> partition(const Partition& partition) const;

    /// The driver's answer to a `device_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::device, Value> key) const {
        return core::get_device_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Device as_core() const;
    /// The C handle, valid while this object lives; null if empty.
    cl_device_id raw() const noexcept;

private:
    static constexpr const char* type_name = "Device";
    friend detail::Access;
};

/// Prints its name, type and platform.
std::ostream& operator<<(std::ostream& out, const Device& device);

}  // namespace oclpp
