// Platform: one installed OpenCL driver.
#pragma once
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/core.hpp>
#include <oclpp/detail/shared.hpp>

namespace oclpp {
namespace internal {
struct PlatformState;
}
class Device;

/// An OpenCL driver and its devices. On a temporary, its getters give copies, so that nothing dangles.
class Platform : public detail::Shared<Platform, internal::PlatformState> {
public:
    /// An empty platform.
    Platform() = default;
    /// Shares `platform`.
    explicit Platform(core::Platform platform);
    /// The platform of a C handle. Platforms are not reference-counted, so this is the same as retain().
    static Platform adopt(cl_platform_id raw) { return Platform(core::Platform::adopt(raw)); }
    /// The platform of a C handle.
    static Platform retain(cl_platform_id raw) { return adopt(raw); }

    /// Every platform, those without devices too. Empty if no driver is installed.
    static std::vector<Platform> list();
    /// The platform of Device::best().
    static Platform best();

    /// Its devices of that type, which may be none.
    std::vector<Device> devices(DeviceType type = DeviceType::all) const;
    /// The driver's name.
    const std::string& name() const&;
    std::string name() const&& { return name(); }
    /// The driver's maker.
    const std::string& vendor() const&;
    std::string vendor() const&& { return vendor(); }
    /// The OpenCL version that it implements.
    Version version() const;
    /// The extensions that all its devices have.
    const std::vector<std::string>& extensions() const&;
    std::vector<std::string> extensions() const&&;
    /// Whether `name` is among extensions(), as a whole word.
    bool has_extension(std::string_view name) const;

    /// The driver's answer to a `platform_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::platform, Value> key) const {
        return core::get_platform_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Platform as_core() const { return core::Platform::adopt(raw()); }
    /// The C handle; null if empty.
    cl_platform_id raw() const noexcept;

private:
    static constexpr const char* type_name = "Platform";
    friend detail::Access;
};

/// Prints its name and version.
std::ostream& operator<<(std::ostream& out, const Platform& platform);

}  // namespace oclpp
