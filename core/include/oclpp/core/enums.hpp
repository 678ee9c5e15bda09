// OpenCL's constants as scoped enums. The library checks each value against the C header when it is compiled.
#pragma once

#include <cstdint>
#include <type_traits>

#include <oclpp/core/cl.hpp>

namespace oclpp {

/// Whether a call returns only once its command is complete.
enum class Block : cl_bool {
    no = 0,
    yes = 1,
};

/// The channels of a pixel, in the order in which they are stored.
enum class ChannelOrder : cl_uint {
    r = 0x10B0,
    a = 0x10B1,
    rg = 0x10B2,
    ra = 0x10B3,
    rgb = 0x10B4,
    rgba = 0x10B5,
    bgra = 0x10B6,
    argb = 0x10B7,
    intensity = 0x10B8,
    luminance = 0x10B9,
    rx = 0x10BA,
    rgx = 0x10BB,
    rgbx = 0x10BC,
    depth = 0x10BD,
    depth_stencil = 0x10BE,
    srgb = 0x10BF,
    srgbx = 0x10C0,
    srgba = 0x10C1,
    sbgra = 0x10C2,
    abgr = 0x10C3,
};

/// How a channel is stored. Kernels see `unorm` as 0 to 1, and `snorm` as -1 to 1.
enum class ChannelType : cl_uint {
    snorm_int8 = 0x10D0,
    snorm_int16 = 0x10D1,
    unorm_int8 = 0x10D2,
    unorm_int16 = 0x10D3,
    unorm_short_565 = 0x10D4,
    unorm_short_555 = 0x10D5,
    unorm_int_101010 = 0x10D6,
    signed_int8 = 0x10D7,
    signed_int16 = 0x10D8,
    signed_int32 = 0x10D9,
    unsigned_int8 = 0x10DA,
    unsigned_int16 = 0x10DB,
    unsigned_int32 = 0x10DC,
    half_float = 0x10DD,
    float32 = 0x10DE,
    unorm_int24 = 0x10DF,
    unorm_int_101010_2 = 0x10E0,
};

/// The six kinds of image.
enum class ImageType : cl_uint {
    image2d = 0x10F1,
    image3d = 0x10F2,
    image2d_array = 0x10F3,
    image1d = 0x10F4,
    image1d_array = 0x10F5,
    image1d_buffer = 0x10F6,
};

/// What a memory object is. Images have the values of `ImageType`.
enum class MemType : cl_uint {
    buffer = 0x10F0,
    image2d = 0x10F1,
    image3d = 0x10F2,
    image2d_array = 0x10F3,
    image1d = 0x10F4,
    image1d_array = 0x10F5,
    image1d_buffer = 0x10F6,
    pipe = 0x10F7,
};

/// What a sampler gives outside the image.
enum class AddressingMode : cl_uint {
    none = 0x1130,
    clamp_to_edge = 0x1131,
    clamp = 0x1132,
    repeat = 0x1133,
    mirrored_repeat = 0x1134,
};

/// What a sampler gives between pixels.
enum class FilterMode : cl_uint {
    nearest = 0x1140,
    linear = 0x1141,
};

/// The cache in front of a device's global memory.
enum class CacheType : cl_uint {
    none = 0x0,
    read_only = 0x1,
    read_write = 0x2,
};

/// Whether a device's local memory is its own, or part of global memory.
enum class LocalMemType : cl_uint {
    none = 0x0,
    local = 0x1,
    global = 0x2,
};

/// The ways to divide a device.
enum class PartitionType : std::intptr_t {
    none = 0,
    equally = 0x1086,
    by_counts = 0x1087,
    by_affinity_domain = 0x1088,
};

/// How far the build of a program has come on a device.
enum class BuildStatus : cl_int {
    success = 0,
    none = -1,
    error = -2,
    in_progress = -3,
};

/// What a program's binary holds.
enum class BinaryType : cl_uint {
    none = 0x0,
    compiled_object = 0x1,
    library = 0x2,
    executable = 0x4,
};

/// The address space of a kernel parameter; a value is in `private_memory`.
enum class AddressQualifier : cl_uint {
    global = 0x119B,
    local = 0x119C,
    constant = 0x119D,
    private_memory = 0x119E,
};

/// How a kernel uses an image or a pipe; `none` for other parameters.
enum class AccessQualifier : cl_uint {
    read_only = 0x11A0,
    write_only = 0x11A1,
    read_write = 0x11A2,
    none = 0x11A3,
};

/// The stages of a command. A failed one has a negative status instead.
enum class ExecutionStatus : cl_int {
    complete = 0x0,
    running = 0x1,
    submitted = 0x2,
    queued = 0x3,
};

/// The command that an event stands for.
enum class CommandType : cl_uint {
    ndrange_kernel = 0x11F0,
    task = 0x11F1,
    native_kernel = 0x11F2,
    read_buffer = 0x11F3,
    write_buffer = 0x11F4,
    copy_buffer = 0x11F5,
    read_image = 0x11F6,
    write_image = 0x11F7,
    copy_image = 0x11F8,
    copy_image_to_buffer = 0x11F9,
    copy_buffer_to_image = 0x11FA,
    map_buffer = 0x11FB,
    map_image = 0x11FC,
    unmap_mem_object = 0x11FD,
    marker = 0x11FE,
    acquire_gl_objects = 0x11FF,
    release_gl_objects = 0x1200,
    read_buffer_rect = 0x1201,
    write_buffer_rect = 0x1202,
    copy_buffer_rect = 0x1203,
    user = 0x1204,
    barrier = 0x1205,
    migrate_mem_objects = 0x1206,
    fill_buffer = 0x1207,
    fill_image = 0x1208,
    svm_free = 0x1209,
    svm_memcpy = 0x120A,
    svm_memfill = 0x120B,
    svm_map = 0x120C,
    svm_unmap = 0x120D,
    svm_migrate_mem = 0x120E,
    gl_fence_sync_object_khr = 0x200D,
};

/// The kinds of OpenGL object that a memory object can share.
enum class GlObjectType : cl_uint {
    buffer = 0x2000,
    texture2d = 0x2001,
    texture3d = 0x2002,
    renderbuffer = 0x2003,
    texture2d_array = 0x200E,
    texture1d = 0x200F,
    texture1d_array = 0x2010,
    texture_buffer = 0x2011,
};

namespace detail {

template <class T, class... Candidates>
concept OneOf = (std::is_same_v<T, Candidates> || ...);

template <class E>
concept Enumeration = OneOf<E, Block, ChannelOrder, ChannelType, ImageType, MemType, AddressingMode,
                            FilterMode, CacheType, LocalMemType, PartitionType, BuildStatus, BinaryType,
                            AddressQualifier, AccessQualifier, ExecutionStatus, CommandType, GlObjectType>;

}  // namespace detail
}  // namespace oclpp
