// Tells which drivers are loaded, and reads their defects from the table in docs/drivers.md.
#include <algorithm>
#include <sstream>

#include "support/driver/layer.hpp"
#include "support/test.hpp"

namespace oclpp::test {
namespace {

std::vector<std::string> loaded_drivers() {
    cl_uint count = 0;
    if (!layer::real.clGetPlatformIDs)
        clGetPlatformIDs(0, nullptr, &count);  // Makes the loader load the layer.
    if (!layer::real.clGetPlatformIDs || layer::real.clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS)
        return {};
    std::vector<cl_platform_id> platforms(count);
    layer::real.clGetPlatformIDs(count, platforms.data(), nullptr);
    std::vector<std::string> names;
    for (cl_platform_id platform : platforms)
        if (layer::real.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_SUCCESS &&
            count > 0)
            names.push_back(layer::driver_name(platform));
    return names;
}

}  // namespace

bool on_driver(std::string_view name) {
    static const auto drivers = loaded_drivers();
    return std::ranges::any_of(drivers, [&](const auto& driver) { return driver.starts_with(name); });
}

// A row reads: | `defect` | driver, driver | reason |
bool has_defect(std::string_view name) {
    static const std::string page = read_file(build_path("tests/support/drivers.md"));
    const std::string row_start = "\n| `" + std::string(name) + "` |";
    const auto row = page.find(row_start, page.find("## Driver defects"));
    if (row == std::string::npos) {
        ADD_FAILURE() << "docs/drivers.md lists no defect named " << name;
        return false;
    }
    const auto first = row + row_start.size();
    std::string drivers = page.substr(first, page.find('|', first) - first);
    std::ranges::replace(drivers, ',', ' ');
    std::istringstream words(drivers);
    for (std::string driver; words >> driver;)
        if (on_driver(driver)) return true;
    return false;
}

}  // namespace oclpp::test
