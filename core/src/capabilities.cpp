// Finds the platform and the devices behind a handle, and words the refusals.
#include "capabilities.hpp"

#include <algorithm>

#include <oclpp/core/info.hpp>
#include <oclpp/core/platform.hpp>

#include "check.hpp"

namespace oclpp::core::internal {
namespace {

/// Reads an info key whose value is a handle, without touching either reference count.
template <class Raw, InfoKind Kind, class Object>
Raw related(const char* operation, Object* object, InfoKey<Kind, Handle<Raw>> key) {
    return detail::get_info<Raw>({Kind, key, live(operation, object)});
}

std::string_view feature_name(Feature feature) {
    switch (feature) {
        case Feature::images: return "images";
        case Feature::sub_devices: return "sub-devices";
        case Feature::svm: return "shared virtual memory (SVM)";
        case Feature::pipes: return "pipes";
        case Feature::il: return "SPIR-V (IL) programs";
        case Feature::sub_groups: return "sub-groups";
        case Feature::device_queues: return "on-device queues";
        case Feature::native_kernels: return "native kernels";
        case Feature::host_timer: return "a host timer";
        case Feature::gl_sharing: return "OpenGL sharing (cl_khr_gl_sharing)";
    }
    return "an unknown feature";
}

}  // namespace

Capabilities::Capabilities(const char* operation, std::vector<Device> devices)
    : operation_(operation),
      devices_(std::move(devices)),
      platform_(get_device_info(devices_.empty() ? Device() : devices_.front(), device_info::platform)) {}

Capabilities::Capabilities(const char* operation, cl_platform_id platform)
    : operation_(operation), platform_(Platform::retain(live(operation, platform))) {}

Capabilities::Capabilities(const char* operation, cl_device_id device)
    : Capabilities(operation, std::vector{Device::retain(live(operation, device))}) {}

Capabilities::Capabilities(const char* operation, cl_context context)
    : Capabilities(operation, detail::get_info<std::vector<Device>>(
                                  {InfoKind::context, context_info::devices, live(operation, context)})) {}

Capabilities::Capabilities(const char* operation, cl_command_queue queue)
    : Capabilities(operation, related(operation, queue, queue_info::device)) {}

Capabilities::Capabilities(const char* operation, cl_program program)
    : Capabilities(operation, related(operation, program, program_info::context)) {}

Capabilities::Capabilities(const char* operation, cl_kernel kernel)
    : Capabilities(operation, related(operation, kernel, kernel_info::context)) {}

Capabilities::Capabilities(const char* operation, cl_mem mem)
    : Capabilities(operation, related(operation, mem, mem_info::context)) {}

bool Capabilities::has(Version version) const { return platform_version(platform_) >= version; }

bool Capabilities::has(Feature feature) const {
    return std::ranges::any_of(devices_.empty() ? get_device_ids(platform_) : devices_,
                               [&](const Device& device) { return supports(device, feature); });
}

void Capabilities::require(Version version) const {
    if (has(version)) return;
    throw Error(CL_INVALID_OPERATION,
                fmt::format("{} needs OpenCL {}, but {} has only {}", operation_, to_string(version),
                            describe(), to_string(platform_version(platform_))));
}

void Capabilities::require(Feature feature) const {
    if (!has(feature)) refuse_missing(feature_name(feature));
}

void Capabilities::require(Version version, Feature feature) const {
    if (!has(version))
        refuse_missing(fmt::format("OpenCL {} with {}", to_string(version), feature_name(feature)));
    require(feature);
}

const cl_icd_dispatch* Capabilities::dispatch_table() const {
    // cl_khr_icd promises that every object begins with the address of its driver's table.
    if (!has_extension(platform_, "cl_khr_icd")) return nullptr;
    return *reinterpret_cast<const cl_icd_dispatch* const*>(platform_.raw());
}

void* Capabilities::extension_address(std::string_view extension, const char* name) const {
    const bool listed =
        std::ranges::any_of(devices_.empty() ? get_device_ids(platform_) : devices_,
                            [&](const Device& device) { return has_extension(device, extension); });
    if (!listed) refuse_missing(extension);
    void* address = has(Version{1, 2}) ? clGetExtensionFunctionAddressForPlatform(platform_.raw(), name)
                                       : clGetExtensionFunctionAddress(name);
    if (address == nullptr) refuse_missing(name);
    return address;
}

std::string Capabilities::describe() const {
    const auto platform = get_platform_info(platform_, platform_info::name);
    if (devices_.empty()) return fmt::format("platform '{}'", platform);
    std::vector<std::string> names;
    names.reserve(devices_.size());
    for (const Device& device : devices_) names.push_back(get_device_info(device, device_info::name));
    return fmt::format("device '{}' of platform '{}'", fmt::join(names, "' or '"), platform);
}

void Capabilities::refuse_missing(std::string_view what) const {
    throw Error(CL_INVALID_OPERATION,
                fmt::format("{} needs {}, which {} lacks", operation_, what, describe()));
}

}  // namespace oclpp::core::internal
