// Sends info queries to the driver, and decodes the answers that are more than plain bytes.
#include <oclpp/core/info.hpp>

#include <algorithm>
#include <array>
#include <cstring>

#include <oclpp/core/context.hpp>

#include "capabilities.hpp"
#include "check.hpp"

namespace oclpp::detail {
namespace {

#define OCLPP_INFO_KEY(kind, key, Type, c_name, number, major, minor) static_assert((c_name) == (number));
#include <oclpp/core/info_table.inc>
#undef OCLPP_INFO_KEY

static_assert(sizeof(ImageFormat) == sizeof(cl_image_format));

/// Where a query's answer goes: the last three parameters of each C function.
struct InfoAnswer {
    std::size_t capacity;
    void* value;
    std::size_t* size;
};

std::string explain_info_failure(const InfoId& key, cl_int status) {
    const std::string name = key.name != nullptr ? key.name : fmt::format("the key {:#x}", key.id);
    if (status != CL_INVALID_VALUE) return core::internal::with_usual_cause(name, status);
    if (key.name == nullptr)
        return fmt::format("the driver does not know {}, or its value is larger than the type", name);
    if (key.since <= Version{1, 0}) return fmt::format("the driver gives no {} for this object", name);
    return fmt::format("the driver gives no {}, which came with OpenCL {}", name, to_string(key.since));
}

void ask_driver(const InfoQuery& query, InfoAnswer answer) {
    using core::internal::Capabilities;
    using core::internal::live;

    const auto finish = [&](const char* operation, auto function, auto... arguments) {
        core::internal::check(function(arguments..., answer.capacity, answer.value, answer.size), operation,
                              [&](cl_int status) { return explain_info_failure(query.key, status); });
    };
    // The type of the object is that of the C function's first parameter.
    const auto ask = [&]<class Raw, class... Rest>(
                         const char* operation, cl_int(CL_API_CALL * function)(Raw, Rest...), auto... more) {
        finish(operation, function, live(operation, static_cast<Raw>(const_cast<void*>(query.object))),
               more...);
    };
    auto* const kernel = static_cast<cl_kernel>(const_cast<void*>(query.object));
    auto* const mem = static_cast<cl_mem>(const_cast<void*>(query.object));
    const cl_uint id = query.key.id;

    switch (query.kind) {
        case InfoKind::platform: return ask("get_platform_info", clGetPlatformInfo, id);
        case InfoKind::device: return ask("get_device_info", clGetDeviceInfo, id);
        case InfoKind::context: return ask("get_context_info", clGetContextInfo, id);
        case InfoKind::queue: return ask("get_command_queue_info", clGetCommandQueueInfo, id);
        case InfoKind::mem: return ask("get_mem_object_info", clGetMemObjectInfo, id);
        case InfoKind::image: return ask("get_image_info", clGetImageInfo, id);
        case InfoKind::sampler: return ask("get_sampler_info", clGetSamplerInfo, id);
        case InfoKind::program: return ask("get_program_info", clGetProgramInfo, id);
        case InfoKind::kernel: return ask("get_kernel_info", clGetKernelInfo, id);
        case InfoKind::event: return ask("get_event_info", clGetEventInfo, id);
        case InfoKind::profiling: return ask("get_event_profiling_info", clGetEventProfilingInfo, id);
        case InfoKind::build: {
            const char* operation = "get_program_build_info";
            return ask(operation, clGetProgramBuildInfo, live(operation, query.device), id);
        }
        case InfoKind::work_group: {
            const char* operation = "get_kernel_work_group_info";
            return ask(operation, clGetKernelWorkGroupInfo, live(operation, query.device), id);
        }
        case InfoKind::arg: {
            const char* operation = "get_kernel_arg_info";
            Capabilities(operation, kernel).require(Version{1, 2});
            return ask(operation, clGetKernelArgInfo, query.index, id);
        }
        case InfoKind::pipe: {
            const char* operation = "get_pipe_info";
            Capabilities(operation, mem).require({2, 0}, Feature::pipes);
            return ask(operation, clGetPipeInfo, id);
        }
        case InfoKind::sub_group: {
            const char* operation = "get_kernel_sub_group_info";
            Capabilities(operation, query.device).require({2, 1}, Feature::sub_groups);
            const auto input = query.input.as_region();
            return ask(operation, clGetKernelSubGroupInfo, query.device, id,
                       query.input.rank() * sizeof(std::size_t),
                       query.input.is_unspecified() ? nullptr : input.data());
        }
        case InfoKind::gl_texture: {
            const char* operation = "get_gl_texture_info";
            Capabilities(operation, mem).require(Feature::gl_sharing);
            return ask(operation, clGetGLTextureInfo, id);
        }
        case InfoKind::gl_context: {
            const char* operation = "get_gl_context_info_khr";
            const auto& properties = *static_cast<const core::ContextProperties*>(query.object);
            const Capabilities capabilities(operation, properties.platform().raw());
            const auto function = capabilities.extension_function<decltype(&clGetGLContextInfoKHR)>(
                "cl_khr_gl_sharing", "clGetGLContextInfoKHR");
            return finish(operation, function, properties.raw(), id);
        }
    }
}

Version unpack_version(cl_version packed) {
    return {CL_VERSION_MAJOR(packed), CL_VERSION_MINOR(packed), CL_VERSION_PATCH(packed)};
}

}  // namespace

std::size_t info_size(const InfoQuery& query, std::size_t element_bytes) {
    std::size_t size = 0;
    ask_driver(query, {0, nullptr, &size});
    if (size % element_bytes != 0) {
        throw Error(
            CL_INVALID_VALUE,
            fmt::format("the value of the info key {:#x} has {} bytes, so it is no list of elements of {}",
                        query.key.id, size, element_bytes));
    }
    return size;
}

void read_info_bytes(const InfoQuery& query, void* value, std::size_t size) {
    ask_driver(query, {size, value, nullptr});
}

void read_info(const InfoQuery& query, bool& value) { value = get_info<cl_bool>(query) != CL_FALSE; }

void read_info(const InfoQuery& query, std::string& value) {
    value.assign(info_size(query, 1), '\0');
    if (!value.empty()) read_info_bytes(query, value.data(), value.size());
    value.resize(std::strlen(value.c_str()));
}

void read_info(const InfoQuery& query, Version& value) {
    value = unpack_version(get_info<cl_version>(query));
}

void read_info(const InfoQuery& query, Dims& value) {
    const auto [width, height, depth] = get_info<std::array<std::size_t, 3>>(query);
    value = width == 0 ? Dims() : Dims(width, height, depth);
}

void read_info(const InfoQuery& query, std::vector<std::string>& value) {
    // Extensions are separated by spaces, and kernel names by semicolons.
    constexpr const char* separators = " ;";
    const auto text = get_info<std::string>(query);
    for (auto begin = text.find_first_not_of(separators); begin != std::string::npos;) {
        const auto end = text.find_first_of(separators, begin);
        value.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
}

void read_info(const InfoQuery& query, std::vector<NameVersion>& value) {
    for (const cl_name_version& entry : get_info<std::vector<cl_name_version>>(query)) {
        const std::string_view name(entry.name, sizeof(entry.name));
        value.push_back({std::string(name.substr(0, name.find('\0'))), unpack_version(entry.version)});
    }
}

void read_info(const InfoQuery& query, std::vector<PartitionType>& value) {
    // A device that cannot be divided answers with a single 0.
    for (const auto type : get_info<std::vector<cl_device_partition_property>>(query)) {
        if (type != 0) value.push_back(static_cast<PartitionType>(type));
    }
}

void read_info(const InfoQuery& query, std::vector<core::Device>& value) {
    for (auto* device : get_info<std::vector<cl_device_id>>(query))
        value.push_back(core::Device::retain(device));
}

void read_info(const InfoQuery& query, std::vector<InfoBytes>& value) {
    // The driver writes each of a program's binaries through a pointer of ours.
    for (const auto size :
         get_info<std::vector<std::size_t>>({query.kind, program_info::binary_sizes, query.object})) {
        value.emplace_back(size);
    }
    std::vector<std::byte*> targets;
    targets.reserve(value.size());
    for (InfoBytes& binary : value) targets.push_back(binary.data());
    if (std::ranges::all_of(value, [](const InfoBytes& binary) { return binary.empty(); })) return;
    read_info_bytes(query, static_cast<void*>(targets.data()), targets.size() * sizeof(std::byte*));
}

}  // namespace oclpp::detail
