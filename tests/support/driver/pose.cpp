// Poses as another version, or as another kind of device.
#include "layer.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <optional>

namespace oclpp::test {
namespace layer {
namespace {

constexpr int no_version = 1000;
std::atomic<int> posed_version = no_version;

struct Answer {
    const PoseInfo* owner;
    cl_uint key;
    const void* object;
    std::string bytes;
};
struct Answers : std::vector<Answer> {};

std::optional<std::string> posed_answer(cl_uint key, const void* object) {
    const auto guard = lock();
    std::optional<std::string> latest;
    for (const auto& posed : instance<Answers>())
        if (posed.key == key && (!posed.object || posed.object == object)) latest = posed.bytes;
    return latest;
}

/// The version that introduced a query. Keys are unique across the kinds of object.
int version_of_key(cl_uint key) {
    struct Keys {
        cl_uint first, last;
        int version;
    };
    constexpr Keys ranges[] = {
        {CL_PLATFORM_HOST_TIMER_RESOLUTION, CL_PLATFORM_HOST_TIMER_RESOLUTION, 210},
        {CL_PLATFORM_NUMERIC_VERSION, CL_PLATFORM_EXTENSIONS_WITH_VERSION, 300},
        {CL_DEVICE_LINKER_AVAILABLE, CL_DEVICE_PRINTF_BUFFER_SIZE, 120},
        {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 200},
        {CL_DEVICE_IL_VERSION, CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, 210},
        {CL_DEVICE_NUMERIC_VERSION, CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, 300},
        {CL_QUEUE_SIZE, CL_QUEUE_SIZE, 200},
        {CL_QUEUE_DEVICE_DEFAULT, CL_QUEUE_DEVICE_DEFAULT, 210},
        {CL_QUEUE_PROPERTIES_ARRAY, CL_QUEUE_PROPERTIES_ARRAY, 300},
        {CL_MEM_USES_SVM_POINTER, CL_MEM_USES_SVM_POINTER, 200},
        {CL_MEM_PROPERTIES, CL_MEM_PROPERTIES, 300},
        {CL_IMAGE_ARRAY_SIZE, CL_IMAGE_NUM_SAMPLES, 120},
        {CL_PIPE_PROPERTIES, CL_PIPE_PROPERTIES, 300},
        {CL_SAMPLER_PROPERTIES, CL_SAMPLER_PROPERTIES, 300},
        {CL_PROGRAM_NUM_KERNELS, CL_PROGRAM_KERNEL_NAMES, 120},
        {CL_PROGRAM_IL, CL_PROGRAM_IL, 210},
        {CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, 220},
        {CL_PROGRAM_BINARY_TYPE, CL_PROGRAM_BINARY_TYPE, 120},
        {CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 200},
        {CL_KERNEL_ATTRIBUTES, CL_KERNEL_ATTRIBUTES, 120},
        {CL_KERNEL_GLOBAL_WORK_SIZE, CL_KERNEL_GLOBAL_WORK_SIZE, 120},
        {CL_PROFILING_COMMAND_COMPLETE, CL_PROFILING_COMMAND_COMPLETE, 200},
    };
    for (const auto& range : ranges)
        if (range.first <= key && key <= range.last) return range.version;
    return 100;
}

/// Lowers the number in "OpenCL 3.0 ..." or "OpenCL C 1.2 ..." to the posed version.
void lower_version(std::string& text) {
    const std::string posed =
        std::to_string(posed_version / 100) + "." + std::to_string(posed_version / 10 % 10);
    const auto at = text.find_first_of("0123456789");
    if (at != std::string::npos && text.substr(at, posed.size()) > posed)
        text.replace(at, posed.size(), posed);
}

template <auto Query>
cl_int describe_posed(auto object, cl_uint key, std::size_t capacity, void* out, std::size_t* bytes_out) {
    if (version_of_key(key) > posed_version) return CL_INVALID_VALUE;
    if (const auto posed = posed_answer(key, object))
        return answer(posed->data(), posed->size(), capacity, out, bytes_out);

    const bool lowers =
        posed_version != no_version &&
        (key == CL_PLATFORM_VERSION || key == CL_DEVICE_VERSION || key == CL_DEVICE_OPENCL_C_VERSION);
    const bool adds_gl = posing_gl() && (key == CL_PLATFORM_EXTENSIONS || key == CL_DEVICE_EXTENSIONS);
    if (!lowers && !adds_gl) return (real.*Query)(object, key, capacity, out, bytes_out);

    std::size_t bytes = 0;
    if (const cl_int status = (real.*Query)(object, key, 0, nullptr, &bytes)) return status;
    std::string text(bytes, '\0');
    if (const cl_int status = (real.*Query)(object, key, bytes, text.data(), nullptr)) return status;
    text.resize(std::strlen(text.c_str()));
    if (lowers) lower_version(text);
    if (adds_gl) text += " cl_khr_gl_sharing cl_khr_gl_event";
    return answer(text.c_str(), text.size() + 1, capacity, out, bytes_out);
}

template <auto Query>
constexpr auto query_unless_newer = [](auto object, cl_uint key, auto... rest) {
    return version_of_key(key) > posed_version ? CL_INVALID_VALUE : (real.*Query)(object, key, rest...);
};

template <auto Query>
constexpr auto device_query_unless_newer = [](auto object, cl_device_id device, cl_uint key, auto... rest) {
    return version_of_key(key) > posed_version ? CL_INVALID_VALUE
                                               : (real.*Query)(object, device, key, rest...);
};

template <auto... Queries>
void refuse_newer_keys(cl_icd_dispatch& table) {
    ((table.*Queries = query_unless_newer<Queries>), ...);
}

template <auto... Queries>
void refuse_newer_keys_per_device(cl_icd_dispatch& table) {
    ((table.*Queries = device_query_unless_newer<Queries>), ...);
}

bool poses_device_type() {
    const auto guard = lock();
    return std::ranges::count(instance<Answers>(), cl_uint{CL_DEVICE_TYPE}, &Answer::key) > 0;
}

std::vector<cl_device_id> devices_by_posed_type(cl_platform_id platform, cl_device_type wanted) {
    cl_uint count = 0;
    real.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    std::vector<cl_device_id> devices(count);
    if (count) real.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
    std::erase_if(devices, [&](cl_device_id device) {
        cl_device_type type = 0;
        describe_posed<&cl_icd_dispatch::clGetDeviceInfo>(device, CL_DEVICE_TYPE, sizeof type, &type,
                                                          nullptr);
        return (type & wanted) == 0;
    });
    return devices;
}

cl_int CL_API_CALL get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                  cl_device_id* out, cl_uint* count_out) {
    if (!poses_device_type() || type == CL_DEVICE_TYPE_DEFAULT)
        return real.clGetDeviceIDs(platform, type, capacity, out, count_out);
    const auto devices = devices_by_posed_type(platform, type);
    if (out) std::copy_n(devices.begin(), std::min<std::size_t>(capacity, devices.size()), out);
    if (count_out) *count_out = static_cast<cl_uint>(devices.size());
    return devices.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

}  // namespace

cl_int answer(const void* value, std::size_t bytes, std::size_t capacity, void* out, std::size_t* bytes_out) {
    if (out && capacity < bytes) return CL_INVALID_VALUE;
    if (out) std::memcpy(out, value, bytes);
    if (bytes_out) *bytes_out = bytes;
    return CL_SUCCESS;
}

cl_int check_version(const Invocation& call) {
    if (call.version <= posed_version) return CL_SUCCESS;
    add_violation(std::string(call.name) + " was called on a platform too old to have it");
    return CL_INVALID_OPERATION;
}

void install_poses(cl_icd_dispatch& table) {
    using Table = cl_icd_dispatch;
    table.clGetPlatformInfo = describe_posed<&Table::clGetPlatformInfo>;
    table.clGetDeviceInfo = describe_posed<&Table::clGetDeviceInfo>;
    table.clGetDeviceIDs = get_device_ids;
    refuse_newer_keys<&Table::clGetCommandQueueInfo, &Table::clGetMemObjectInfo, &Table::clGetImageInfo,
                      &Table::clGetPipeInfo, &Table::clGetSamplerInfo, &Table::clGetProgramInfo,
                      &Table::clGetKernelInfo, &Table::clGetEventProfilingInfo>(table);
    refuse_newer_keys_per_device<&Table::clGetProgramBuildInfo, &Table::clGetKernelWorkGroupInfo>(table);
}

}  // namespace layer

PoseInfo::PoseInfo(cl_uint key, const std::string& text, const void* object)
    : PoseInfo(key, text.c_str(), text.size() + 1, object) {}

PoseInfo::PoseInfo(cl_uint key, const void* value, std::size_t bytes, const void* object) {
    const auto guard = layer::lock();
    layer::instance<layer::Answers>().push_back(
        {this, key, object, {static_cast<const char*>(value), bytes}});
}

PoseInfo::~PoseInfo() {
    const auto guard = layer::lock();
    std::erase_if(layer::instance<layer::Answers>(), [&](const auto& posed) { return posed.owner == this; });
}

PoseVersion::PoseVersion(int major, int minor) { layer::posed_version = major * 100 + minor * 10; }
PoseVersion::~PoseVersion() { layer::posed_version = layer::no_version; }

}  // namespace oclpp::test
