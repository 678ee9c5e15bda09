// The name of each enum member, beside the C constant that it must equal.
#include <oclpp/core/flags.hpp>

#include <CL/cl_gl.h>
#include <fmt/format.h>

#include <span>
#include <string_view>
#include <vector>

namespace oclpp {
namespace {

template <class E>
struct EnumMember {
    E value;
    std::string_view name;
};

template <auto Value, auto Constant>
constexpr EnumMember<decltype(Value)> checked_member(std::string_view name) {
    static_assert(Value == static_cast<decltype(Value)>(Constant),
                  "an enum member differs from the C header");
    return {Value, name};
}

template <class E>
std::string name_among(std::span<const EnumMember<E>> members, E value) {
    for (const auto& member : members) {
        if (member.value == value) return std::string(member.name);
    }
    std::vector<std::string> parts;
    if constexpr (detail::Flags<E>) {
        for (const auto& member : members) {
            if (member.value == E{} || !has(value, member.value)) continue;
            parts.emplace_back(member.name);
            value &= ~member.value;
        }
    }
    if (parts.empty() || value != E{}) {
        parts.push_back(fmt::format("{:#x}", static_cast<std::underlying_type_t<E>>(value)));
    }
    return fmt::to_string(fmt::join(parts, " | "));
}

}  // namespace

namespace internal {

/// Specialized below for each enum.
template <class E>
struct EnumMembers;

}  // namespace internal

template <class E>
std::string detail::enum_name(E value) {
    return name_among<E>(internal::EnumMembers<E>::all, value);
}

#define OCLPP_IS(member, constant) checked_member<E::member, constant>(#member)
#define OCLPP_NAMES(Enum, ...)                                \
    template <>                                               \
    struct internal::EnumMembers<Enum> {                      \
        using E = Enum;                                       \
        static constexpr EnumMember<E> all[] = {__VA_ARGS__}; \
    };                                                        \
    template std::string detail::enum_name(Enum);

OCLPP_NAMES(Block, OCLPP_IS(no, CL_FALSE), OCLPP_IS(yes, CL_TRUE))

OCLPP_NAMES(ChannelOrder, OCLPP_IS(r, CL_R), OCLPP_IS(a, CL_A), OCLPP_IS(rg, CL_RG), OCLPP_IS(ra, CL_RA),
            OCLPP_IS(rgb, CL_RGB), OCLPP_IS(rgba, CL_RGBA), OCLPP_IS(bgra, CL_BGRA), OCLPP_IS(argb, CL_ARGB),
            OCLPP_IS(intensity, CL_INTENSITY), OCLPP_IS(luminance, CL_LUMINANCE), OCLPP_IS(rx, CL_Rx),
            OCLPP_IS(rgx, CL_RGx), OCLPP_IS(rgbx, CL_RGBx), OCLPP_IS(depth, CL_DEPTH),
            OCLPP_IS(depth_stencil, CL_DEPTH_STENCIL), OCLPP_IS(srgb, CL_sRGB), OCLPP_IS(srgbx, CL_sRGBx),
            OCLPP_IS(srgba, CL_sRGBA), OCLPP_IS(sbgra, CL_sBGRA), OCLPP_IS(abgr, CL_ABGR))

OCLPP_NAMES(ChannelType, OCLPP_IS(snorm_int8, CL_SNORM_INT8), OCLPP_IS(snorm_int16, CL_SNORM_INT16),
            OCLPP_IS(unorm_int8, CL_UNORM_INT8), OCLPP_IS(unorm_int16, CL_UNORM_INT16),
            OCLPP_IS(unorm_short_565, CL_UNORM_SHORT_565), OCLPP_IS(unorm_short_555, CL_UNORM_SHORT_555),
            OCLPP_IS(unorm_int_101010, CL_UNORM_INT_101010), OCLPP_IS(signed_int8, CL_SIGNED_INT8),
            OCLPP_IS(signed_int16, CL_SIGNED_INT16), OCLPP_IS(signed_int32, CL_SIGNED_INT32),
            OCLPP_IS(unsigned_int8, CL_UNSIGNED_INT8), OCLPP_IS(unsigned_int16, CL_UNSIGNED_INT16),
            OCLPP_IS(unsigned_int32, CL_UNSIGNED_INT32), OCLPP_IS(half_float, CL_HALF_FLOAT),
            OCLPP_IS(float32, CL_FLOAT), OCLPP_IS(unorm_int24, CL_UNORM_INT24),
            OCLPP_IS(unorm_int_101010_2, CL_UNORM_INT_101010_2))

OCLPP_NAMES(ImageType, OCLPP_IS(image2d, CL_MEM_OBJECT_IMAGE2D), OCLPP_IS(image3d, CL_MEM_OBJECT_IMAGE3D),
            OCLPP_IS(image2d_array, CL_MEM_OBJECT_IMAGE2D_ARRAY), OCLPP_IS(image1d, CL_MEM_OBJECT_IMAGE1D),
            OCLPP_IS(image1d_array, CL_MEM_OBJECT_IMAGE1D_ARRAY),
            OCLPP_IS(image1d_buffer, CL_MEM_OBJECT_IMAGE1D_BUFFER))

OCLPP_NAMES(MemType, OCLPP_IS(buffer, CL_MEM_OBJECT_BUFFER), OCLPP_IS(image2d, CL_MEM_OBJECT_IMAGE2D),
            OCLPP_IS(image3d, CL_MEM_OBJECT_IMAGE3D), OCLPP_IS(image2d_array, CL_MEM_OBJECT_IMAGE2D_ARRAY),
            OCLPP_IS(image1d, CL_MEM_OBJECT_IMAGE1D), OCLPP_IS(image1d_array, CL_MEM_OBJECT_IMAGE1D_ARRAY),
            OCLPP_IS(image1d_buffer, CL_MEM_OBJECT_IMAGE1D_BUFFER), OCLPP_IS(pipe, CL_MEM_OBJECT_PIPE))

OCLPP_NAMES(AddressingMode, OCLPP_IS(none, CL_ADDRESS_NONE),
            OCLPP_IS(clamp_to_edge, CL_ADDRESS_CLAMP_TO_EDGE), OCLPP_IS(clamp, CL_ADDRESS_CLAMP),
            OCLPP_IS(repeat, CL_ADDRESS_REPEAT), OCLPP_IS(mirrored_repeat, CL_ADDRESS_MIRRORED_REPEAT))

OCLPP_NAMES(FilterMode, OCLPP_IS(nearest, CL_FILTER_NEAREST), OCLPP_IS(linear, CL_FILTER_LINEAR))

OCLPP_NAMES(CacheType, OCLPP_IS(none, CL_NONE), OCLPP_IS(read_only, CL_READ_ONLY_CACHE),
            OCLPP_IS(read_write, CL_READ_WRITE_CACHE))

OCLPP_NAMES(LocalMemType, OCLPP_IS(none, CL_NONE), OCLPP_IS(local, CL_LOCAL), OCLPP_IS(global, CL_GLOBAL))

OCLPP_NAMES(PartitionType, OCLPP_IS(none, 0), OCLPP_IS(equally, CL_DEVICE_PARTITION_EQUALLY),
            OCLPP_IS(by_counts, CL_DEVICE_PARTITION_BY_COUNTS),
            OCLPP_IS(by_affinity_domain, CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN))

OCLPP_NAMES(BuildStatus, OCLPP_IS(success, CL_BUILD_SUCCESS), OCLPP_IS(none, CL_BUILD_NONE),
            OCLPP_IS(error, CL_BUILD_ERROR), OCLPP_IS(in_progress, CL_BUILD_IN_PROGRESS))

OCLPP_NAMES(BinaryType, OCLPP_IS(none, CL_PROGRAM_BINARY_TYPE_NONE),
            OCLPP_IS(compiled_object, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT),
            OCLPP_IS(library, CL_PROGRAM_BINARY_TYPE_LIBRARY),
            OCLPP_IS(executable, CL_PROGRAM_BINARY_TYPE_EXECUTABLE))

OCLPP_NAMES(AddressQualifier, OCLPP_IS(global, CL_KERNEL_ARG_ADDRESS_GLOBAL),
            OCLPP_IS(local, CL_KERNEL_ARG_ADDRESS_LOCAL), OCLPP_IS(constant, CL_KERNEL_ARG_ADDRESS_CONSTANT),
            OCLPP_IS(private_memory, CL_KERNEL_ARG_ADDRESS_PRIVATE))

OCLPP_NAMES(AccessQualifier, OCLPP_IS(read_only, CL_KERNEL_ARG_ACCESS_READ_ONLY),
            OCLPP_IS(write_only, CL_KERNEL_ARG_ACCESS_WRITE_ONLY),
            OCLPP_IS(read_write, CL_KERNEL_ARG_ACCESS_READ_WRITE), OCLPP_IS(none, CL_KERNEL_ARG_ACCESS_NONE))

OCLPP_NAMES(ExecutionStatus, OCLPP_IS(complete, CL_COMPLETE), OCLPP_IS(running, CL_RUNNING),
            OCLPP_IS(submitted, CL_SUBMITTED), OCLPP_IS(queued, CL_QUEUED))

OCLPP_NAMES(CommandType, OCLPP_IS(ndrange_kernel, CL_COMMAND_NDRANGE_KERNEL), OCLPP_IS(task, CL_COMMAND_TASK),
            OCLPP_IS(native_kernel, CL_COMMAND_NATIVE_KERNEL), OCLPP_IS(read_buffer, CL_COMMAND_READ_BUFFER),
            OCLPP_IS(write_buffer, CL_COMMAND_WRITE_BUFFER), OCLPP_IS(copy_buffer, CL_COMMAND_COPY_BUFFER),
            OCLPP_IS(read_image, CL_COMMAND_READ_IMAGE), OCLPP_IS(write_image, CL_COMMAND_WRITE_IMAGE),
            OCLPP_IS(copy_image, CL_COMMAND_COPY_IMAGE),
            OCLPP_IS(copy_image_to_buffer, CL_COMMAND_COPY_IMAGE_TO_BUFFER),
            OCLPP_IS(copy_buffer_to_image, CL_COMMAND_COPY_BUFFER_TO_IMAGE),
            OCLPP_IS(map_buffer, CL_COMMAND_MAP_BUFFER), OCLPP_IS(map_image, CL_COMMAND_MAP_IMAGE),
            OCLPP_IS(unmap_mem_object, CL_COMMAND_UNMAP_MEM_OBJECT), OCLPP_IS(marker, CL_COMMAND_MARKER),
            OCLPP_IS(acquire_gl_objects, CL_COMMAND_ACQUIRE_GL_OBJECTS),
            OCLPP_IS(release_gl_objects, CL_COMMAND_RELEASE_GL_OBJECTS),
            OCLPP_IS(read_buffer_rect, CL_COMMAND_READ_BUFFER_RECT),
            OCLPP_IS(write_buffer_rect, CL_COMMAND_WRITE_BUFFER_RECT),
            OCLPP_IS(copy_buffer_rect, CL_COMMAND_COPY_BUFFER_RECT), OCLPP_IS(user, CL_COMMAND_USER),
            OCLPP_IS(barrier, CL_COMMAND_BARRIER),
            OCLPP_IS(migrate_mem_objects, CL_COMMAND_MIGRATE_MEM_OBJECTS),
            OCLPP_IS(fill_buffer, CL_COMMAND_FILL_BUFFER), OCLPP_IS(fill_image, CL_COMMAND_FILL_IMAGE),
            OCLPP_IS(svm_free, CL_COMMAND_SVM_FREE), OCLPP_IS(svm_memcpy, CL_COMMAND_SVM_MEMCPY),
            OCLPP_IS(svm_memfill, CL_COMMAND_SVM_MEMFILL), OCLPP_IS(svm_map, CL_COMMAND_SVM_MAP),
            OCLPP_IS(svm_unmap, CL_COMMAND_SVM_UNMAP), OCLPP_IS(svm_migrate_mem, CL_COMMAND_SVM_MIGRATE_MEM),
            OCLPP_IS(gl_fence_sync_object_khr, CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR))

OCLPP_NAMES(GlObjectType, OCLPP_IS(buffer, CL_GL_OBJECT_BUFFER), OCLPP_IS(texture2d, CL_GL_OBJECT_TEXTURE2D),
            OCLPP_IS(texture3d, CL_GL_OBJECT_TEXTURE3D), OCLPP_IS(renderbuffer, CL_GL_OBJECT_RENDERBUFFER),
            OCLPP_IS(texture2d_array, CL_GL_OBJECT_TEXTURE2D_ARRAY),
            OCLPP_IS(texture1d, CL_GL_OBJECT_TEXTURE1D),
            OCLPP_IS(texture1d_array, CL_GL_OBJECT_TEXTURE1D_ARRAY),
            OCLPP_IS(texture_buffer, CL_GL_OBJECT_TEXTURE_BUFFER))

OCLPP_NAMES(DeviceType, OCLPP_IS(default_device, CL_DEVICE_TYPE_DEFAULT), OCLPP_IS(cpu, CL_DEVICE_TYPE_CPU),
            OCLPP_IS(gpu, CL_DEVICE_TYPE_GPU), OCLPP_IS(accelerator, CL_DEVICE_TYPE_ACCELERATOR),
            OCLPP_IS(custom, CL_DEVICE_TYPE_CUSTOM), OCLPP_IS(all, CL_DEVICE_TYPE_ALL))

OCLPP_NAMES(QueueProperties, OCLPP_IS(none, 0),
            OCLPP_IS(out_of_order, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
            OCLPP_IS(profiling, CL_QUEUE_PROFILING_ENABLE), OCLPP_IS(on_device, CL_QUEUE_ON_DEVICE),
            OCLPP_IS(on_device_default, CL_QUEUE_ON_DEVICE_DEFAULT))

OCLPP_NAMES(MemFlags, OCLPP_IS(none, 0), OCLPP_IS(read_write, CL_MEM_READ_WRITE),
            OCLPP_IS(write_only, CL_MEM_WRITE_ONLY), OCLPP_IS(read_only, CL_MEM_READ_ONLY),
            OCLPP_IS(use_host_ptr, CL_MEM_USE_HOST_PTR), OCLPP_IS(alloc_host_ptr, CL_MEM_ALLOC_HOST_PTR),
            OCLPP_IS(copy_host_ptr, CL_MEM_COPY_HOST_PTR), OCLPP_IS(host_write_only, CL_MEM_HOST_WRITE_ONLY),
            OCLPP_IS(host_read_only, CL_MEM_HOST_READ_ONLY), OCLPP_IS(host_no_access, CL_MEM_HOST_NO_ACCESS),
            OCLPP_IS(svm_fine_grain_buffer, CL_MEM_SVM_FINE_GRAIN_BUFFER),
            OCLPP_IS(svm_atomics, CL_MEM_SVM_ATOMICS),
            OCLPP_IS(kernel_read_and_write, CL_MEM_KERNEL_READ_AND_WRITE))

OCLPP_NAMES(MapFlags, OCLPP_IS(read, CL_MAP_READ), OCLPP_IS(write, CL_MAP_WRITE),
            OCLPP_IS(write_invalidate, CL_MAP_WRITE_INVALIDATE_REGION))

OCLPP_NAMES(MigrationFlags, OCLPP_IS(none, 0), OCLPP_IS(host, CL_MIGRATE_MEM_OBJECT_HOST),
            OCLPP_IS(content_undefined, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED))

OCLPP_NAMES(FpConfig, OCLPP_IS(none, 0), OCLPP_IS(denorm, CL_FP_DENORM), OCLPP_IS(inf_nan, CL_FP_INF_NAN),
            OCLPP_IS(round_to_nearest, CL_FP_ROUND_TO_NEAREST), OCLPP_IS(round_to_zero, CL_FP_ROUND_TO_ZERO),
            OCLPP_IS(round_to_inf, CL_FP_ROUND_TO_INF), OCLPP_IS(fma, CL_FP_FMA),
            OCLPP_IS(soft_float, CL_FP_SOFT_FLOAT),
            OCLPP_IS(correctly_rounded_divide_sqrt, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))

OCLPP_NAMES(ExecCapabilities, OCLPP_IS(kernel, CL_EXEC_KERNEL),
            OCLPP_IS(native_kernel, CL_EXEC_NATIVE_KERNEL))

OCLPP_NAMES(SvmCapabilities, OCLPP_IS(none, 0),
            OCLPP_IS(coarse_grain_buffer, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER),
            OCLPP_IS(fine_grain_buffer, CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
            OCLPP_IS(fine_grain_system, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
            OCLPP_IS(atomics, CL_DEVICE_SVM_ATOMICS))

OCLPP_NAMES(AffinityDomain, OCLPP_IS(none, 0), OCLPP_IS(numa, CL_DEVICE_AFFINITY_DOMAIN_NUMA),
            OCLPP_IS(l4_cache, CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE),
            OCLPP_IS(l3_cache, CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE),
            OCLPP_IS(l2_cache, CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE),
            OCLPP_IS(l1_cache, CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE),
            OCLPP_IS(next_partitionable, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE))

OCLPP_NAMES(AtomicCapabilities, OCLPP_IS(none, 0), OCLPP_IS(order_relaxed, CL_DEVICE_ATOMIC_ORDER_RELAXED),
            OCLPP_IS(order_acq_rel, CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
            OCLPP_IS(order_seq_cst, CL_DEVICE_ATOMIC_ORDER_SEQ_CST),
            OCLPP_IS(scope_work_item, CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
            OCLPP_IS(scope_work_group, CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP),
            OCLPP_IS(scope_device, CL_DEVICE_ATOMIC_SCOPE_DEVICE),
            OCLPP_IS(scope_all_devices, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES))

OCLPP_NAMES(DeviceEnqueueCapabilities, OCLPP_IS(none, 0), OCLPP_IS(supported, CL_DEVICE_QUEUE_SUPPORTED),
            OCLPP_IS(replaceable_default, CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT))

OCLPP_NAMES(TypeQualifier, OCLPP_IS(none, CL_KERNEL_ARG_TYPE_NONE),
            OCLPP_IS(is_const, CL_KERNEL_ARG_TYPE_CONST), OCLPP_IS(is_restrict, CL_KERNEL_ARG_TYPE_RESTRICT),
            OCLPP_IS(is_volatile, CL_KERNEL_ARG_TYPE_VOLATILE), OCLPP_IS(is_pipe, CL_KERNEL_ARG_TYPE_PIPE))

#undef OCLPP_NAMES
#undef OCLPP_IS

}  // namespace oclpp
