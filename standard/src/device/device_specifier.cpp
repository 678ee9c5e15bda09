// Resolves a choice of device against those that are installed.
#include <oclpp/device_specifier.hpp>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <fmt/core.h>

#include "device/selection.hpp"

namespace oclpp {
namespace {

using internal::ListedDevice;

/// The devices to choose from: one platform's, or all.
class Candidates {
public:
    explicit Candidates(const Platform& only) {
        const auto platforms = Platform::list();
        for (std::size_t p = 0; p < platforms.size(); ++p) {
            if (only && platforms[p] != only) continue;
            platform_names_ +=
                fmt::format("{}'{}'", platform_names_.empty() ? "" : ", ", platforms[p].name());
            std::size_t d = 0;
            for (const Device& device : platforms[p].devices()) add(device, p, d++);
        }
        if (devices_.empty()) throw_none_installed();
    }

    /// A sub-device has no indices of its own, and gets those past its platform's last device.
    explicit Candidates(const std::vector<Device>& devices) {
        const auto index_in = [](const auto& list, const auto& item) {
            return static_cast<std::size_t>(std::ranges::find(list, item) - list.begin());
        };
        const auto platforms = Platform::list();
        for (const Device& device : devices)
            add(device, index_in(platforms, device.platform()),
                index_in(device.platform().devices(), device));
    }

    /// The best device that `fits`; of equals, the first.
    template <class Fits>
    std::optional<Device> best(Fits fits) const {
        std::optional<std::size_t> best;
        for (std::size_t i = 0; i < listed_.size(); ++i)
            if (fits(listed_[i]) && (!best || is_better(listed_[i], listed_[*best]))) best = i;
        return best ? std::optional(devices_[*best]) : std::nullopt;
    }

    [[noreturn]] void throw_no_match(std::string_view wanted) const {
        throw Error(CL_DEVICE_NOT_FOUND,
                    fmt::format("no device matches {}; the devices are {}", wanted, describe(listed_)));
    }

private:
    void add(const Device& device, std::size_t platform_index, std::size_t device_index) {
        devices_.push_back(device);
        listed_.push_back(
            {.platform_index = platform_index,
             .device_index = device_index,
             .platform_name = device.platform().name(),
             .name = device.name(),
             .type = device.type(),
             .shares_host_memory = device.shares_host_memory(),
             .available = device.info(device_info::available),
             .speed = std::uint64_t{device.compute_units()} * device.info(device_info::max_clock_frequency)});
    }

    [[noreturn]] void throw_none_installed() const {
        const char* const vendors = std::getenv("OCL_ICD_VENDORS");
        const char* const remedy = platform_names_.find("Portable Computing Language") != std::string::npos
                                       ? "PoCL has none when it cannot write to its cache in the home "
                                         "folder, so set POCL_CACHE_DIR to a folder that it can write to"
                                       : "install your GPU's driver, or PoCL to run on the CPU (on Debian "
                                         "and Ubuntu: apt install pocl-opencl-icd)";
        throw Error(
            CL_DEVICE_NOT_FOUND,
            fmt::format("{}{}; {}",
                        platform_names_.empty() ? "no OpenCL driver was found"
                                                : "no OpenCL device was found on " + platform_names_,
                        vendors ? fmt::format(", with OCL_ICD_VENDORS set to '{}'", vendors) : "", remedy));
    }

    std::vector<Device> devices_;
    std::vector<ListedDevice> listed_;
    std::string platform_names_;
};

/// OCLPP_DEVICE must be met only where the program itself chose nothing; otherwise it settles what is left
/// open.
Device best_device(const Platform& platform, DeviceType type) {
    const Candidates candidates(platform);
    const auto has_type = [&](const ListedDevice& device) { return has_any(device.type, type); };

    if (const char* const wanted = std::getenv("OCLPP_DEVICE")) {
        const auto fits = [&](const ListedDevice& device) {
            return has_type(device) && matches(device, wanted);
        };
        if (const auto device = candidates.best(fits)) return *device;
        if (!platform && type == DeviceType::all)
            candidates.throw_no_match(fmt::format("OCLPP_DEVICE={}", wanted));
    }
    if (const auto device = candidates.best(has_type)) return *device;
    candidates.throw_no_match(fmt::format("the type {}", to_string(type)));
}

}  // namespace

DeviceSpecifier::DeviceSpecifier(const Device& device) : rule_(Rule::exact), device_(device) {
    detail::Access::state(device);
}

Device DeviceSpecifier::resolve(const Platform& platform) const {
    switch (rule_) {
        case Rule::exact:
            if (platform && device_.platform() != platform) {
                throw Error(CL_INVALID_DEVICE,
                            fmt::format("device '{}' belongs to platform '{}', not to '{}'", device_.name(),
                                        device_.platform().name(), platform.name()));
            }
            return device_;
        case Rule::index: {
            const auto devices = best_device(platform, DeviceType::all).platform().devices();
            return devices[index_ % devices.size()];
        }
        case Rule::name: {
            const Candidates candidates(platform);
            if (const auto device =
                    candidates.best([&](const ListedDevice& listed) { return matches(listed, name_); }))
                return *device;
            candidates.throw_no_match(fmt::format("'{}'", name_));
        }
        case Rule::type: break;
    }
    return best_device(platform, type_ == DeviceType::default_device ? DeviceType::all : type_);
}

Device DeviceSpecifier::resolve_among(const std::vector<Device>& devices) const {
    if (devices.empty()) throw Error(CL_DEVICE_NOT_FOUND, "there are no devices to choose among");
    if (rule_ == Rule::index) return devices[index_ % devices.size()];
    const Candidates candidates(devices);
    if (rule_ == Rule::exact) {
        if (std::ranges::find(devices, device_) != devices.end()) return device_;
        candidates.throw_no_match(fmt::format("the given '{}'", device_.name()));
    }
    const auto fits = [&](const ListedDevice& listed) {
        return rule_ == Rule::name ? matches(listed, name_)
                                   : has_any(listed.type, type_) || type_ == DeviceType::default_device;
    };
    if (const auto device = candidates.best(fits)) return *device;
    candidates.throw_no_match(rule_ == Rule::name ? fmt::format("'{}'", name_)
                                                  : "the type " + to_string(type_));
}

}  // namespace oclpp
