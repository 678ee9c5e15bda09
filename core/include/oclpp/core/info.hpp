// Info keys, each of which knows the type of its value, and the queries that take them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include <oclpp/core/dims.hpp>
#include <oclpp/core/flags.hpp>
#include <oclpp/core/handle.hpp>
#include <oclpp/core/image_format.hpp>
#include <oclpp/core/version.hpp>

namespace oclpp {

/// What a key asks about. The keys of `InfoKind::device` are in the namespace `device_info`, and so on.
enum class InfoKind : std::uint8_t {
    platform,    ///< For core::get_platform_info().
    device,      ///< For core::get_device_info().
    context,     ///< For core::get_context_info().
    queue,       ///< For core::get_command_queue_info().
    mem,         ///< For core::get_mem_object_info().
    image,       ///< For core::get_image_info().
    pipe,        ///< For core::get_pipe_info().
    sampler,     ///< For core::get_sampler_info().
    program,     ///< For core::get_program_info().
    build,       ///< For core::get_program_build_info().
    kernel,      ///< For core::get_kernel_info().
    arg,         ///< For core::get_kernel_arg_info().
    work_group,  ///< For core::get_kernel_work_group_info().
    sub_group,   ///< For core::get_kernel_sub_group_info().
    event,       ///< For core::get_event_info().
    profiling,   ///< For core::get_event_profiling_info().
    gl_texture,  ///< For core::get_gl_texture_info().
    gl_context,  ///< For core::get_gl_context_info_khr().
};

namespace detail {

/// A key without its types.
struct InfoId {
    /// The number of the C constant.
    cl_uint id = 0;
    /// The C name, for messages; null for a key given by number.
    const char* name = nullptr;
    /// The version of OpenCL that brought it.
    Version since{};
};

}  // namespace detail

/// A key whose value is a `T`. An extension's key is made from its number:
/// `get_device_info<cl_uint>(device, 0x4003)`.
template <InfoKind Kind, class T>
struct InfoKey : detail::InfoId {
    /// The type of the answer.
    using value_type = T;

    /// The key with this number. Messages call it `c_name`.
    constexpr InfoKey(cl_uint number, const char* c_name = nullptr, Version first_version = {}) noexcept
        : InfoId{number, c_name, first_version} {}
};

#define OCLPP_INFO_KEY(kind, key, Type, c_name, number, major, minor)                        \
    namespace kind##_info {                                                                  \
        inline constexpr InfoKey<InfoKind::kind, Type> key{number, #c_name, {major, minor}}; \
    }
#include <oclpp/core/info_table.inc>
#undef OCLPP_INFO_KEY

namespace detail {

/// What a key given as `{number}` yields.
using InfoBytes = std::vector<std::byte>;

/// A question to the driver. The last three members serve only the kinds that need them.
struct InfoQuery {
    InfoKind kind;
    InfoId key;
    const void* object;
    cl_device_id device = nullptr;
    cl_uint index = 0;
    Dims input{};
};

/// The size of the answer in bytes, which must be a multiple of `element_bytes`.
std::size_t info_size(const InfoQuery& query, std::size_t element_bytes);
void read_info_bytes(const InfoQuery& query, void* value, std::size_t size);

void read_info(const InfoQuery& query, bool& value);
void read_info(const InfoQuery& query, std::string& value);
void read_info(const InfoQuery& query, Version& value);
void read_info(const InfoQuery& query, Dims& value);
void read_info(const InfoQuery& query, std::vector<std::string>& value);
void read_info(const InfoQuery& query, std::vector<NameVersion>& value);
void read_info(const InfoQuery& query, std::vector<PartitionType>& value);
void read_info(const InfoQuery& query, std::vector<core::Device>& value);
void read_info(const InfoQuery& query, std::vector<InfoBytes>& value);

template <class T>
    requires std::is_trivially_copyable_v<T>
void read_info(const InfoQuery& query, T& value) {
    read_info_bytes(query, static_cast<void*>(&value), sizeof(T));
}

template <class T>
    requires std::is_trivially_copyable_v<T>
void read_info(const InfoQuery& query, std::vector<T>& values) {
    values.resize(info_size(query, sizeof(T)) / sizeof(T));
    if (!values.empty()) read_info_bytes(query, static_cast<void*>(values.data()), values.size() * sizeof(T));
}

template <class Raw>
void read_info(const InfoQuery& query, core::Handle<Raw>& handle) {
    Raw raw = nullptr;
    read_info(query, raw);
    handle = core::Handle<Raw>::retain(raw);
}

template <class T>
T get_info(const InfoQuery& query) {
    T value{};
    read_info(query, value);
    return value;
}

}  // namespace detail

namespace core {

/// The value of `key`, as the key's type. A key given as `{number}` yields the driver's bytes.
///@{
template <class T = detail::InfoBytes>
T get_platform_info(const Platform& platform, InfoKey<InfoKind::platform, T> key) {
    return detail::get_info<T>({InfoKind::platform, key, platform.raw()});
}
template <class T = detail::InfoBytes>
T get_device_info(const Device& device, InfoKey<InfoKind::device, T> key) {
    return detail::get_info<T>({InfoKind::device, key, device.raw()});
}
template <class T = detail::InfoBytes>
T get_context_info(const Context& context, InfoKey<InfoKind::context, T> key) {
    return detail::get_info<T>({InfoKind::context, key, context.raw()});
}
template <class T = detail::InfoBytes>
T get_command_queue_info(const Queue& queue, InfoKey<InfoKind::queue, T> key) {
    return detail::get_info<T>({InfoKind::queue, key, queue.raw()});
}
template <class T = detail::InfoBytes>
T get_mem_object_info(const Mem& mem, InfoKey<InfoKind::mem, T> key) {
    return detail::get_info<T>({InfoKind::mem, key, mem.raw()});
}
template <class T = detail::InfoBytes>
T get_image_info(const Image& image, InfoKey<InfoKind::image, T> key) {
    return detail::get_info<T>({InfoKind::image, key, image.raw()});
}
template <class T = detail::InfoBytes>
T get_pipe_info(const Mem& pipe, InfoKey<InfoKind::pipe, T> key) {
    return detail::get_info<T>({InfoKind::pipe, key, pipe.raw()});
}
template <class T = detail::InfoBytes>
T get_sampler_info(const Sampler& sampler, InfoKey<InfoKind::sampler, T> key) {
    return detail::get_info<T>({InfoKind::sampler, key, sampler.raw()});
}
template <class T = detail::InfoBytes>
T get_program_info(const Program& program, InfoKey<InfoKind::program, T> key) {
    return detail::get_info<T>({InfoKind::program, key, program.raw()});
}
template <class T = detail::InfoBytes>
T get_kernel_info(const Kernel& kernel, InfoKey<InfoKind::kernel, T> key) {
    return detail::get_info<T>({InfoKind::kernel, key, kernel.raw()});
}
template <class T = detail::InfoBytes>
T get_event_info(const Event& event, InfoKey<InfoKind::event, T> key) {
    return detail::get_info<T>({InfoKind::event, key, event.raw()});
}
template <class T = detail::InfoBytes>
T get_event_profiling_info(const Event& event, InfoKey<InfoKind::profiling, T> key) {
    return detail::get_info<T>({InfoKind::profiling, key, event.raw()});
}
template <class T = detail::InfoBytes>
T get_gl_texture_info(const Mem& texture, InfoKey<InfoKind::gl_texture, T> key) {
    return detail::get_info<T>({InfoKind::gl_texture, key, texture.raw()});
}
///@}

/// About the last build of `program` on `device`.
template <class T = detail::InfoBytes>
T get_program_build_info(const Program& program, const Device& device, InfoKey<InfoKind::build, T> key) {
    return detail::get_info<T>({InfoKind::build, key, program.raw(), device.raw()});
}

/// About one parameter (OpenCL 1.2). Some drivers answer only after a build with `-cl-kernel-arg-info`.
template <class T = detail::InfoBytes>
T get_kernel_arg_info(const Kernel& kernel, cl_uint index, InfoKey<InfoKind::arg, T> key) {
    return detail::get_info<T>({InfoKind::arg, key, kernel.raw(), nullptr, index});
}

/// About `kernel` on `device`. `compile_work_group_size` is unspecified when the kernel requires none.
template <class T = detail::InfoBytes>
T get_kernel_work_group_info(const Kernel& kernel, const Device& device,
                             InfoKey<InfoKind::work_group, T> key) {
    return detail::get_info<T>({InfoKind::work_group, key, kernel.raw(), device.raw()});
}

/// About sub-groups (OpenCL 2.1). `input` is the local size or the sub-group count, for the keys that take
/// one.
template <class T = detail::InfoBytes>
T get_kernel_sub_group_info(const Kernel& kernel, const Device& device, InfoKey<InfoKind::sub_group, T> key,
                            const Dims& input = {}) {
    return detail::get_info<T>({InfoKind::sub_group, key, kernel.raw(), device.raw(), 0, input});
}

}  // namespace core
}  // namespace oclpp
