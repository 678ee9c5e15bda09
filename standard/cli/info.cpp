// `oclpp info`: the platforms and devices. The text is a rendering of the same report as the JSON.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <oclpp/device.hpp>

#include "commands.hpp"

namespace oclpp::cli {
namespace {

using Report = nlohmann::ordered_json;

std::vector<std::string> features_of(const Device& device) {
    constexpr std::pair<Feature, const char*> features[] = {{Feature::images, "images"},
                                                            {Feature::svm, "svm"},
                                                            {Feature::pipes, "pipes"},
                                                            {Feature::il, "il"},
                                                            {Feature::sub_devices, "sub_devices"},
                                                            {Feature::sub_groups, "sub_groups"},
                                                            {Feature::device_queues, "device_queues"},
                                                            {Feature::native_kernels, "native_kernels"},
                                                            {Feature::host_timer, "host_timer"},
                                                            {Feature::gl_sharing, "gl_sharing"}};
    std::vector<std::string> names;
    if (device.has_extension("cl_khr_fp64")) names.emplace_back("double");
    if (device.has_extension("cl_khr_fp16")) names.emplace_back("half");
    for (const auto& [feature, name] : features) {
        if (device.supports(feature)) names.emplace_back(name);
    }
    return names;
}

/// From OpenCL 3.0 on, the plain query leaves out the versions whose features are optional.
std::vector<std::string> language_versions_of(const Device& device) {
    if (device.version() < Version{3, 0})
        return {to_string(Version::parse(device.info(device_info::opencl_c_version)))};
    std::vector<std::string> versions;
    for (const NameVersion& language : device.info(device_info::opencl_c_all_versions))
        versions.push_back(to_string(language.version));
    return versions;
}

Report device_report(const Device& device, const std::string& id, bool is_default) {
    return {{"id", id},
            {"name", device.name()},
            {"default", is_default},
            {"type", to_string(device.type())},
            {"vendor", device.vendor()},
            {"version", to_string(device.version())},
            {"language_versions", language_versions_of(device)},
            {"driver", device.driver_version()},
            {"compute_units", device.compute_units()},
            {"clock_mhz", device.info(device_info::max_clock_frequency)},
            {"max_work_group_size", device.max_work_group_size()},
            {"global_memory_bytes", device.global_memory_bytes()},
            {"max_allocation_bytes", device.max_allocation_bytes()},
            {"local_memory_bytes", device.local_memory_bytes()},
            {"shares_host_memory", device.shares_host_memory()},
            {"features", features_of(device)},
            {"extensions", device.extensions()}};
}

Report full_report() {
    Report report = {{"platforms", Report::array()}, {"error", nullptr}};
    Device best;
    try {
        best = Device::best();
    } catch (const Error& error) {
        report["error"] = error.message();
    }
    for (const Platform& platform : Platform::list()) {
        Report devices = Report::array();
        for (const Device& device : platform.devices()) {
            devices.push_back(device_report(
                device, fmt::format("{}:{}", report["platforms"].size(), devices.size()), device == best));
        }
        report["platforms"].push_back({{"name", platform.name()},
                                       {"vendor", platform.vendor()},
                                       {"version", to_string(platform.version())},
                                       {"devices", devices}});
    }
    return report;
}

std::string readable_bytes(double bytes) {
    if (bytes >= 1 << 30) return fmt::format("{:.1f} GiB", bytes / (1 << 30));
    return bytes >= 1 << 20 ? fmt::format("{:.0f} MiB", bytes / (1 << 20))
                            : fmt::format("{:.0f} KiB", bytes / (1 << 10));
}

void print_fact(std::string key, const Report& value) {
    constexpr std::string_view in_bytes = "_bytes";
    std::string text;
    if (key.ends_with(in_bytes)) {
        key.resize(key.size() - in_bytes.size());
        text = readable_bytes(value.get<double>());
    } else if (value.is_array()) {
        text =
            value.empty() ? "none" : fmt::format("{}", fmt::join(value.get<std::vector<std::string>>(), " "));
    } else if (value.is_boolean()) {
        text = value.get<bool>() ? "yes" : "no";
    } else {
        text = value.is_string() ? value.get<std::string>() : value.dump();
    }
    std::ranges::replace(key, '_', ' ');
    fmt::print("      {:<21}{}\n", key, text);
}

void print_report(const Report& report) {
    const auto text = [](const Report& object, const char* key) { return object[key].get<std::string>(); };
    for (const Report& platform : report["platforms"]) {
        fmt::print("{} (OpenCL {}, {}){}\n", text(platform, "name"), text(platform, "version"),
                   text(platform, "vendor"), platform["devices"].empty() ? ": no devices" : "");
        for (const Report& device : platform["devices"]) {
            fmt::print("  {} {}{}\n", text(device, "id"), text(device, "name"),
                       device["default"].get<bool>() ? "  [default]" : "");
            for (const auto& fact : device.items()) {
                if (fact.key() != "id" && fact.key() != "name" && fact.key() != "default")
                    print_fact(fact.key(), fact.value());
            }
        }
    }
    std::fflush(stdout);
    if (!report["error"].is_null()) fmt::print(stderr, "oclpp: {}\n", text(report, "error"));
}

}  // namespace

int info(bool as_json) {
    const Report report = full_report();
    if (as_json) {
        fmt::print("{}\n", report.dump(2, ' ', false, Report::error_handler_t::replace));
    } else {
        print_report(report);
    }
    return report["error"].is_null() ? 0 : 1;
}

}  // namespace oclpp::cli
