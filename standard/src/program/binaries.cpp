// Binaries out of a driver and into one, and the checks on those that users saved.
#include "program/binaries.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oclpp::internal {
namespace {

std::vector<std::byte> binary_from_chars(std::string_view chars) {
    const auto bytes = std::as_bytes(std::span(chars));
    return {bytes.begin(), bytes.end()};
}

/// The place of `device` in the driver's list. PoCL lists a sub-device's root in its stead.
std::size_t binary_index(const std::vector<core::Device>& listed, core::Device device) {
    while (device) {
        const auto found = std::ranges::find(listed, device);
        if (found != listed.end()) return static_cast<std::size_t>(found - listed.begin());
        device = core::get_device_info(device, device_info::parent_device);
    }
    return listed.size();
}

[[noreturn]] void refuse_binary(std::size_t index, const Device& device, std::string_view cause) {
    throw Error(CL_INVALID_BINARY,
                fmt::format("binary {}, for device '{}', {}", index, device.name(), cause));
}

}  // namespace

std::vector<Device> in_driver_order(const ProgramState& program) {
    std::vector<Device> devices = program.devices;
    if (devices.size() == 1) return devices;
    const auto listed = core::get_program_info(program.handle, program_info::devices);
    std::ranges::sort(devices, {},
                      [&](const Device& device) { return binary_index(listed, device.as_core()); });
    return devices;
}

StoredProgram to_stored(const ProgramState& program) {
    auto listed = core::get_program_info(program.handle, program_info::devices);
    const auto binaries = core::get_program_info(program.handle, program_info::binaries);
    if (binaries.size() < listed.size()) {
        // PoCL 3.1 lists every device, but gives binaries only for those that it built for.
        std::vector<bool> built(listed.size() + 1);
        for (const Device& device : program.devices) built[binary_index(listed, device.as_core())] = true;
        for (std::size_t i = listed.size(); i-- > 0;) {
            if (!built[i]) listed.erase(listed.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    StoredProgram stored{"", program.options, program.signatures, {}};
    for (const Device& device : program.devices) {
        const std::size_t index = binary_index(listed, device.as_core());
        if (index >= binaries.size() || binaries[index].empty()) {
            throw Error(
                CL_INVALID_PROGRAM_EXECUTABLE,
                fmt::format("the driver has no binary of this program for device '{}'", device.name()));
        }
        stored.binaries.push_back({device.platform().name(),
                                   fmt::format("'{}' with driver {}", device.name(), device.driver_version()),
                                   "", std::string(as_chars(binaries[index]))});
    }
    return stored;
}

core::Program create_from_stored(const ProgramState& state, const StoredProgram& stored) {
    std::vector<std::vector<std::byte>> binaries;
    for (const StoredBinary& binary : stored.binaries) binaries.push_back(binary_from_chars(binary.bytes));
    return core::create_program_with_binary(state.context.as_core(), state.devices, binaries);
}

std::vector<std::vector<std::byte>> save_binaries(const ProgramState& program) {
    const StoredProgram all = to_stored(program);
    const std::string signatures = program.signature_table.encode_resolved();
    std::vector<std::vector<std::byte>> saved;
    for (const StoredBinary& binary : all.binaries) {
        saved.push_back(binary_from_chars(encode({"", all.options, signatures, {binary}})));
    }
    return saved;
}

StoredProgram open_saved_binaries(const std::vector<std::vector<std::byte>>& binaries,
                                  const std::vector<Device>& devices) {
    if (binaries.size() != devices.size()) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("a program needs one binary for each device, but was given {} for {}",
                                binaries.size(), devices.size()));
    }
    StoredProgram all;
    for (std::size_t i = 0; i < binaries.size(); ++i) {
        if (binaries[i].empty()) refuse_binary(i, devices[i], "is empty");
        auto [outcome, saved] = decode(as_chars(binaries[i]));
        if (outcome == Decoded::Outcome::foreign) {
            all.binaries.push_back({"", "", "", std::string(as_chars(binaries[i]))});
            continue;
        }
        if (outcome == Decoded::Outcome::newer_version)
            refuse_binary(i, devices[i], "was saved by a newer release of oclpp");
        if (outcome == Decoded::Outcome::damaged || saved.binaries.size() != 1) {
            refuse_binary(
                i, devices[i],
                fmt::format("is damaged: its {} bytes were cut short or altered", binaries[i].size()));
        }
        if (const StoredBinary& binary = saved.binaries[0]; binary.platform != devices[i].platform().name()) {
            refuse_binary(i, devices[i],
                          fmt::format("was built for {} of platform '{}', not for platform '{}'",
                                      binary.device, binary.platform, devices[i].platform().name()));
        }
        all.options = std::move(saved.options);
        all.signatures = std::move(saved.signatures);
        all.binaries.push_back(std::move(saved.binaries[0]));
    }
    return all;
}

}  // namespace oclpp::internal
