// Refuses a call that the platform or the device lacks, before the loader can jump through a null pointer.
#pragma once

#include <oclpp/core/cl.hpp>

#include <CL/cl_icd.h>

#include <string>
#include <string_view>
#include <vector>

#include <oclpp/core/device.hpp>

namespace oclpp::core::internal {

/// The platform and the devices behind a handle. What they lack is an `Error` that names it and the devices.
class Capabilities {
public:
    Capabilities(const char* operation, cl_platform_id platform);
    Capabilities(const char* operation, cl_device_id device);
    Capabilities(const char* operation, cl_context context);
    Capabilities(const char* operation, cl_command_queue queue);
    Capabilities(const char* operation, cl_program program);
    Capabilities(const char* operation, cl_kernel kernel);
    Capabilities(const char* operation, cl_mem mem);

    template <class Raw>
    Capabilities(const char* operation, const Handle<Raw>& handle) : Capabilities(operation, handle.raw()) {}

    void require(Version version) const;
    /// One of the devices must have it.
    void require(Feature feature) const;
    void require(Version version, Feature feature) const;

    /// For the functions that drivers leave out although their version has them.
    template <class F>
    void require(Version version, F cl_icd_dispatch::* function) const {
        require(version);
        if (!has(version, function)) refuse_missing("a function");
    }

    template <class F>
    bool has(Version version, F cl_icd_dispatch::* function) const {
        // An older driver's table ends before the function's place.
        if (!has(version)) return false;
        const cl_icd_dispatch* table = dispatch_table();
        return table == nullptr || table->*function != nullptr;
    }
    bool has(Version version) const;
    bool has(Feature feature) const;

    /// The function `name` of an extension that one of the devices must have.
    template <class F>
    F extension_function(std::string_view extension, const char* name) const {
        return reinterpret_cast<F>(extension_address(extension, name));
    }

    const Platform& platform() const noexcept { return platform_; }
    const std::vector<Device>& devices() const noexcept { return devices_; }

private:
    Capabilities(const char* operation, std::vector<Device> devices);

    const cl_icd_dispatch* dispatch_table() const;
    void* extension_address(std::string_view extension, const char* name) const;
    std::string describe() const;
    [[noreturn]] void refuse_missing(std::string_view what) const;

    const char* operation_;
    std::vector<Device> devices_;
    Platform platform_;
};

}  // namespace oclpp::core::internal
