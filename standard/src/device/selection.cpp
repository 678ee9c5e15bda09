// Matching and ranking devices.
#include "device/selection.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>

#include <fmt/core.h>

namespace oclpp::internal {
namespace {

std::string trimmed_lower_case(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(spaces)));
    std::string result(text.substr(0, text.find_last_not_of(spaces) + 1));
    for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return result;
}

bool is_index_pair(std::string_view text) {
    return std::ranges::count(text, ':') == 1 &&
           text.find_first_not_of("0123456789:") == std::string_view::npos;
}

int type_rank(const ListedDevice& device) {
    // A simulator such as Oclgrind claims every type, and is no faster for it.
    if (has(device.type, DeviceType::cpu)) return 1;
    if (has(device.type, DeviceType::gpu)) return device.shares_host_memory ? 3 : 4;
    return has(device.type, DeviceType::accelerator) ? 2 : 0;
}

}  // namespace

bool matches(const ListedDevice& device, std::string_view wanted) {
    const std::string text = trimmed_lower_case(wanted);
    for (const DeviceType type : {DeviceType::gpu, DeviceType::cpu, DeviceType::accelerator})
        if (text == to_string(type)) return has(device.type, type);
    if (is_index_pair(text)) return text == fmt::format("{}:{}", device.platform_index, device.device_index);
    return trimmed_lower_case(device.name).find(text) != std::string::npos ||
           trimmed_lower_case(device.platform_name).find(text) != std::string::npos;
}

bool is_better(const ListedDevice& a, const ListedDevice& b) {
    return std::tuple(a.available, type_rank(a), a.speed) > std::tuple(b.available, type_rank(b), b.speed);
}

std::string describe(std::span<const ListedDevice> devices) {
    std::string lines;
    for (const ListedDevice& device : devices) {
        lines += fmt::format("{}{}:{} '{}' ({}, {})", lines.empty() ? "" : "; ", device.platform_index,
                             device.device_index, device.name, to_string(device.type), device.platform_name);
    }
    return lines;
}

}  // namespace oclpp::internal
