// Names the real driver. It asks that directly, so poses, faults and call logs neither affect nor see it.
#include "layer.hpp"

#include <algorithm>
#include <cctype>

namespace oclpp::test::layer {
namespace {

std::string real_platform_text(cl_platform_id platform, cl_platform_info key) {
    char text[1024] = {};
    real.clGetPlatformInfo(platform, key, sizeof text - 1, text, nullptr);
    return text;
}

}  // namespace

std::string driver_name(cl_platform_id platform) {
    const std::string version = real_platform_text(platform, CL_PLATFORM_VERSION);
    if (const auto at = version.find("PoCL "); at != std::string::npos)
        return "pocl" + std::to_string(std::stoi(version.substr(at + 5)));
    std::string name = real_platform_text(platform, CL_PLATFORM_NAME);
    std::ranges::transform(name, name.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return name;
}

}  // namespace oclpp::test::layer
