// OpenCL's bit fields as scoped enums, with the operators that combine them and the names of all enums.
#pragma once

#include <iosfwd>
#include <string>

#include <oclpp/core/cl.hpp>
#include <oclpp/core/enums.hpp>

namespace oclpp {

/// The kinds of device.
enum class DeviceType : cl_bitfield {
    default_device = 1U << 0,
    cpu = 1U << 1,
    gpu = 1U << 2,
    accelerator = 1U << 3,
    custom = 1U << 4,
    all = 0xFFFFFFFF,
};

/// How a queue runs its commands. With none, it runs them in order and does not time them.
enum class QueueProperties : cl_bitfield {
    none = 0,
    out_of_order = 1U << 0,
    profiling = 1U << 1,
    on_device = 1U << 2,
    on_device_default = 1U << 3,
};

/// Who may read and write a memory object, and where its memory comes from. With none, it is `read_write`.
enum class MemFlags : cl_bitfield {
    none = 0,
    read_write = 1U << 0,
    write_only = 1U << 1,
    read_only = 1U << 2,
    use_host_ptr = 1U << 3,
    alloc_host_ptr = 1U << 4,
    copy_host_ptr = 1U << 5,
    host_write_only = 1U << 7,
    host_read_only = 1U << 8,
    host_no_access = 1U << 9,
    svm_fine_grain_buffer = 1U << 10,
    svm_atomics = 1U << 11,
    kernel_read_and_write = 1U << 12,
};

/// What the host does with a mapping. `write_invalidate` overwrites all of it, so nothing is downloaded.
enum class MapFlags : cl_bitfield {
    read = 1U << 0,
    write = 1U << 1,
    write_invalidate = 1U << 2,
};

/// Where memory migrates to, and whether its contents go along. With none, they go to the queue's device.
enum class MigrationFlags : cl_bitfield {
    none = 0,
    host = 1U << 0,
    content_undefined = 1U << 1,
};

/// What a device's floating point can do.
enum class FpConfig : cl_bitfield {
    none = 0,
    denorm = 1U << 0,
    inf_nan = 1U << 1,
    round_to_nearest = 1U << 2,
    round_to_zero = 1U << 3,
    round_to_inf = 1U << 4,
    fma = 1U << 5,
    soft_float = 1U << 6,
    correctly_rounded_divide_sqrt = 1U << 7,
};

/// The kinds of kernel that a device runs.
enum class ExecCapabilities : cl_bitfield {
    kernel = 1U << 0,
    native_kernel = 1U << 1,
};

/// The kinds of shared virtual memory that a device has.
enum class SvmCapabilities : cl_bitfield {
    none = 0,
    coarse_grain_buffer = 1U << 0,
    fine_grain_buffer = 1U << 1,
    fine_grain_system = 1U << 2,
    atomics = 1U << 3,
};

/// What the compute units of a sub-device share.
enum class AffinityDomain : cl_bitfield {
    none = 0,
    numa = 1U << 0,
    l4_cache = 1U << 1,
    l3_cache = 1U << 2,
    l2_cache = 1U << 3,
    l1_cache = 1U << 4,
    next_partitionable = 1U << 5,
};

/// The memory orders and scopes of a device's atomics and fences.
enum class AtomicCapabilities : cl_bitfield {
    none = 0,
    order_relaxed = 1U << 0,
    order_acq_rel = 1U << 1,
    order_seq_cst = 1U << 2,
    scope_work_item = 1U << 3,
    scope_work_group = 1U << 4,
    scope_device = 1U << 5,
    scope_all_devices = 1U << 6,
};

/// Whether kernels may enqueue kernels.
enum class DeviceEnqueueCapabilities : cl_bitfield {
    none = 0,
    supported = 1U << 0,
    replaceable_default = 1U << 1,
};

/// The qualifiers of a kernel parameter's type.
enum class TypeQualifier : cl_bitfield {
    none = 0,
    is_const = 1U << 0,
    is_restrict = 1U << 1,
    is_volatile = 1U << 2,
    is_pipe = 1U << 3,
};

namespace detail {

template <class E>
concept Flags =
    OneOf<E, DeviceType, QueueProperties, MemFlags, MapFlags, MigrationFlags, FpConfig, ExecCapabilities,
          SvmCapabilities, AffinityDomain, AtomicCapabilities, DeviceEnqueueCapabilities, TypeQualifier>;

template <class E>
concept NamedEnum = Flags<E> || Enumeration<E>;

/// Compiled for each NamedEnum. It has no constraint, which g++ 12 and clang 19 would mangle differently.
template <class E>
std::string enum_name(E value);

}  // namespace detail

/// Flags combine as their bits do.
///@{
template <detail::Flags E>
constexpr E operator|(E a, E b) noexcept {
    return static_cast<E>(static_cast<cl_bitfield>(a) | static_cast<cl_bitfield>(b));
}
template <detail::Flags E>
constexpr E operator&(E a, E b) noexcept {
    return static_cast<E>(static_cast<cl_bitfield>(a) & static_cast<cl_bitfield>(b));
}
template <detail::Flags E>
constexpr E operator~(E flags) noexcept {
    return static_cast<E>(~static_cast<cl_bitfield>(flags));
}
template <detail::Flags E>
constexpr E& operator|=(E& a, E b) noexcept {
    return a = a | b;
}
template <detail::Flags E>
constexpr E& operator&=(E& a, E b) noexcept {
    return a = a & b;
}
///@}

/// Whether `flags` holds every one of `wanted`.
template <detail::Flags E>
constexpr bool has(E flags, E wanted) noexcept {
    return (flags & wanted) == wanted;
}

/// Whether `flags` holds at least one of `wanted`.
template <detail::Flags E>
constexpr bool has_any(E flags, E wanted) noexcept {
    return (flags & wanted) != E{};
}

/// The name of a member, as in "rgba" or "read_only | copy_host_ptr". A value without one is shown as a
/// number.
///@{
template <detail::NamedEnum E>
std::string to_string(E value) {
    return detail::enum_name(value);
}

template <class Traits, detail::NamedEnum E>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, E value) {
    return stream << to_string(value);
}
///@}

}  // namespace oclpp
