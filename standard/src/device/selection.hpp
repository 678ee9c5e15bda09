// Which of the listed devices a choice means, decided from plain descriptions.
#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <oclpp/core/flags.hpp>

namespace oclpp::internal {

struct ListedDevice {
    std::size_t platform_index = 0;
    std::size_t device_index = 0;
    std::string platform_name{};
    std::string name{};
    DeviceType type = DeviceType::cpu;
    bool shares_host_memory = false;
    bool available = true;
    std::uint64_t speed = 0;  ///< Compute units times clock; comparable only within a type.
};

/// Whether `device` fits `gpu`, `cpu`, `accelerator`, `PLATFORM:DEVICE` or part of a name, in any letter
/// case.
bool matches(const ListedDevice& device, std::string_view wanted);

/// Discrete GPUs, then other GPUs, accelerators and CPUs; then by speed.
bool is_better(const ListedDevice& a, const ListedDevice& b);

/// Each device, with the indices that select it.
std::string describe(std::span<const ListedDevice> devices);

}  // namespace oclpp::internal
