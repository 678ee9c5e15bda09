// Every info key of OpenCL 3.0. A row gives the key's namespace (before `_info`), its name, the type of its
// value, its C name and number, and the version that brought it. Values keep the specification's units: sizes
// are bytes, and times are nanoseconds. Whoever includes this file defines OCLPP_INFO_KEY first.
// clang-format off

OCLPP_INFO_KEY(platform, profile, std::string, CL_PLATFORM_PROFILE, 0x0900, 1, 0)
OCLPP_INFO_KEY(platform, version, std::string, CL_PLATFORM_VERSION, 0x0901, 1, 0)
OCLPP_INFO_KEY(platform, name, std::string, CL_PLATFORM_NAME, 0x0902, 1, 0)
OCLPP_INFO_KEY(platform, vendor, std::string, CL_PLATFORM_VENDOR, 0x0903, 1, 0)
OCLPP_INFO_KEY(platform, extensions, std::vector<std::string>, CL_PLATFORM_EXTENSIONS, 0x0904, 1, 0)
OCLPP_INFO_KEY(platform, host_timer_resolution, cl_ulong, CL_PLATFORM_HOST_TIMER_RESOLUTION, 0x0905, 2, 1)
OCLPP_INFO_KEY(platform, numeric_version, Version, CL_PLATFORM_NUMERIC_VERSION, 0x0906, 3, 0)
OCLPP_INFO_KEY(platform, extensions_with_version, std::vector<NameVersion>,
               CL_PLATFORM_EXTENSIONS_WITH_VERSION, 0x0907, 3, 0)

OCLPP_INFO_KEY(device, type, DeviceType, CL_DEVICE_TYPE, 0x1000, 1, 0)
OCLPP_INFO_KEY(device, vendor_id, cl_uint, CL_DEVICE_VENDOR_ID, 0x1001, 1, 0)
OCLPP_INFO_KEY(device, max_compute_units, cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS, 0x1002, 1, 0)
OCLPP_INFO_KEY(device, max_work_item_dimensions, cl_uint, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 0x1003, 1, 0)
OCLPP_INFO_KEY(device, max_work_group_size, std::size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE, 0x1004, 1, 0)
OCLPP_INFO_KEY(device, max_work_item_sizes, std::vector<std::size_t>,
               CL_DEVICE_MAX_WORK_ITEM_SIZES, 0x1005, 1, 0)
OCLPP_INFO_KEY(device, preferred_vector_width_char, cl_uint,
               CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, 0x1006, 1, 0)
OCLPP_INFO_KEY(device, preferred_vector_width_short, cl_uint,
               CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, 0x1007, 1, 0)
OCLPP_INFO_KEY(device, preferred_vector_width_int, cl_uint,
               CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, 0x1008, 1, 0)
OCLPP_INFO_KEY(device, preferred_vector_width_long, cl_uint,
               CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, 0x1009, 1, 0)
OCLPP_INFO_KEY(device, preferred_vector_width_float, cl_uint,
               CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, 0x100A, 1, 0)
OCLPP_INFO_KEY(device, preferred_vector_width_double, cl_uint,
               CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, 0x100B, 1, 0)
OCLPP_INFO_KEY(device, max_clock_frequency, cl_uint, CL_DEVICE_MAX_CLOCK_FREQUENCY, 0x100C, 1, 0)
OCLPP_INFO_KEY(device, address_bits, cl_uint, CL_DEVICE_ADDRESS_BITS, 0x100D, 1, 0)
OCLPP_INFO_KEY(device, max_read_image_args, cl_uint, CL_DEVICE_MAX_READ_IMAGE_ARGS, 0x100E, 1, 0)
OCLPP_INFO_KEY(device, max_write_image_args, cl_uint, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 0x100F, 1, 0)
OCLPP_INFO_KEY(device, max_mem_alloc_size, cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0x1010, 1, 0)
OCLPP_INFO_KEY(device, image2d_max_width, std::size_t, CL_DEVICE_IMAGE2D_MAX_WIDTH, 0x1011, 1, 0)
OCLPP_INFO_KEY(device, image2d_max_height, std::size_t, CL_DEVICE_IMAGE2D_MAX_HEIGHT, 0x1012, 1, 0)
OCLPP_INFO_KEY(device, image3d_max_width, std::size_t, CL_DEVICE_IMAGE3D_MAX_WIDTH, 0x1013, 1, 0)
OCLPP_INFO_KEY(device, image3d_max_height, std::size_t, CL_DEVICE_IMAGE3D_MAX_HEIGHT, 0x1014, 1, 0)
OCLPP_INFO_KEY(device, image3d_max_depth, std::size_t, CL_DEVICE_IMAGE3D_MAX_DEPTH, 0x1015, 1, 0)
OCLPP_INFO_KEY(device, image_support, bool, CL_DEVICE_IMAGE_SUPPORT, 0x1016, 1, 0)
OCLPP_INFO_KEY(device, max_parameter_size, std::size_t, CL_DEVICE_MAX_PARAMETER_SIZE, 0x1017, 1, 0)
OCLPP_INFO_KEY(device, max_samplers, cl_uint, CL_DEVICE_MAX_SAMPLERS, 0x1018, 1, 0)
OCLPP_INFO_KEY(device, mem_base_addr_align, cl_uint, CL_DEVICE_MEM_BASE_ADDR_ALIGN, 0x1019, 1, 0)
OCLPP_INFO_KEY(device, min_data_type_align_size, cl_uint, CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, 0x101A, 1, 0)
OCLPP_INFO_KEY(device, single_fp_config, FpConfig, CL_DEVICE_SINGLE_FP_CONFIG, 0x101B, 1, 0)
OCLPP_INFO_KEY(device, global_mem_cache_type, CacheType, CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, 0x101C, 1, 0)
OCLPP_INFO_KEY(device, global_mem_cacheline_size, cl_uint, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 0x101D, 1, 0)
OCLPP_INFO_KEY(device, global_mem_cache_size, cl_ulong, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 0x101E, 1, 0)
OCLPP_INFO_KEY(device, global_mem_size, cl_ulong, CL_DEVICE_GLOBAL_MEM_SIZE, 0x101F, 1, 0)
OCLPP_INFO_KEY(device, max_constant_buffer_size, cl_ulong, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 0x1020, 1, 0)
OCLPP_INFO_KEY(device, max_constant_args, cl_uint, CL_DEVICE_MAX_CONSTANT_ARGS, 0x1021, 1, 0)
OCLPP_INFO_KEY(device, local_mem_type, LocalMemType, CL_DEVICE_LOCAL_MEM_TYPE, 0x1022, 1, 0)
OCLPP_INFO_KEY(device, local_mem_size, cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE, 0x1023, 1, 0)
OCLPP_INFO_KEY(device, error_correction_support, bool, CL_DEVICE_ERROR_CORRECTION_SUPPORT, 0x1024, 1, 0)
OCLPP_INFO_KEY(device, profiling_timer_resolution, std::size_t,
               CL_DEVICE_PROFILING_TIMER_RESOLUTION, 0x1025, 1, 0)
OCLPP_INFO_KEY(device, endian_little, bool, CL_DEVICE_ENDIAN_LITTLE, 0x1026, 1, 0)
OCLPP_INFO_KEY(device, available, bool, CL_DEVICE_AVAILABLE, 0x1027, 1, 0)
OCLPP_INFO_KEY(device, compiler_available, bool, CL_DEVICE_COMPILER_AVAILABLE, 0x1028, 1, 0)
OCLPP_INFO_KEY(device, execution_capabilities, ExecCapabilities,
               CL_DEVICE_EXECUTION_CAPABILITIES, 0x1029, 1, 0)
OCLPP_INFO_KEY(device, queue_properties, QueueProperties, CL_DEVICE_QUEUE_PROPERTIES, 0x102A, 1, 0)
OCLPP_INFO_KEY(device, queue_on_host_properties, QueueProperties,
               CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, 0x102A, 2, 0)
OCLPP_INFO_KEY(device, name, std::string, CL_DEVICE_NAME, 0x102B, 1, 0)
OCLPP_INFO_KEY(device, vendor, std::string, CL_DEVICE_VENDOR, 0x102C, 1, 0)
OCLPP_INFO_KEY(device, driver_version, std::string, CL_DRIVER_VERSION, 0x102D, 1, 0)
OCLPP_INFO_KEY(device, profile, std::string, CL_DEVICE_PROFILE, 0x102E, 1, 0)
OCLPP_INFO_KEY(device, version, std::string, CL_DEVICE_VERSION, 0x102F, 1, 0)
OCLPP_INFO_KEY(device, extensions, std::vector<std::string>, CL_DEVICE_EXTENSIONS, 0x1030, 1, 0)
OCLPP_INFO_KEY(device, platform, core::Platform, CL_DEVICE_PLATFORM, 0x1031, 1, 0)
OCLPP_INFO_KEY(device, double_fp_config, FpConfig, CL_DEVICE_DOUBLE_FP_CONFIG, 0x1032, 1, 0)
OCLPP_INFO_KEY(device, half_fp_config, FpConfig, CL_DEVICE_HALF_FP_CONFIG, 0x1033, 1, 0)
OCLPP_INFO_KEY(device, preferred_vector_width_half, cl_uint,
               CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, 0x1034, 1, 1)
OCLPP_INFO_KEY(device, host_unified_memory, bool, CL_DEVICE_HOST_UNIFIED_MEMORY, 0x1035, 1, 1)
OCLPP_INFO_KEY(device, native_vector_width_char, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, 0x1036, 1, 1)
OCLPP_INFO_KEY(device, native_vector_width_short, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, 0x1037, 1, 1)
OCLPP_INFO_KEY(device, native_vector_width_int, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, 0x1038, 1, 1)
OCLPP_INFO_KEY(device, native_vector_width_long, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, 0x1039, 1, 1)
OCLPP_INFO_KEY(device, native_vector_width_float, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, 0x103A, 1, 1)
OCLPP_INFO_KEY(device, native_vector_width_double, cl_uint,
               CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, 0x103B, 1, 1)
OCLPP_INFO_KEY(device, native_vector_width_half, cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, 0x103C, 1, 1)
OCLPP_INFO_KEY(device, opencl_c_version, std::string, CL_DEVICE_OPENCL_C_VERSION, 0x103D, 1, 1)
OCLPP_INFO_KEY(device, linker_available, bool, CL_DEVICE_LINKER_AVAILABLE, 0x103E, 1, 2)
OCLPP_INFO_KEY(device, built_in_kernels, std::vector<std::string>, CL_DEVICE_BUILT_IN_KERNELS, 0x103F, 1, 2)
OCLPP_INFO_KEY(device, image_max_buffer_size, std::size_t, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 0x1040, 1, 2)
OCLPP_INFO_KEY(device, image_max_array_size, std::size_t, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 0x1041, 1, 2)
OCLPP_INFO_KEY(device, parent_device, core::Device, CL_DEVICE_PARENT_DEVICE, 0x1042, 1, 2)
OCLPP_INFO_KEY(device, partition_max_sub_devices, cl_uint, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 0x1043, 1, 2)
OCLPP_INFO_KEY(device, partition_properties, std::vector<PartitionType>,
               CL_DEVICE_PARTITION_PROPERTIES, 0x1044, 1, 2)
OCLPP_INFO_KEY(device, partition_affinity_domain, AffinityDomain,
               CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0x1045, 1, 2)
OCLPP_INFO_KEY(device, partition_type, std::vector<std::intptr_t>, CL_DEVICE_PARTITION_TYPE, 0x1046, 1, 2)
OCLPP_INFO_KEY(device, reference_count, cl_uint, CL_DEVICE_REFERENCE_COUNT, 0x1047, 1, 2)
OCLPP_INFO_KEY(device, preferred_interop_user_sync, bool, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, 0x1048, 1, 2)
OCLPP_INFO_KEY(device, printf_buffer_size, std::size_t, CL_DEVICE_PRINTF_BUFFER_SIZE, 0x1049, 1, 2)
OCLPP_INFO_KEY(device, image_pitch_alignment, cl_uint, CL_DEVICE_IMAGE_PITCH_ALIGNMENT, 0x104A, 2, 0)
OCLPP_INFO_KEY(device, image_base_address_alignment, cl_uint,
               CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, 0x104B, 2, 0)
OCLPP_INFO_KEY(device, max_read_write_image_args, cl_uint, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, 0x104C, 2, 0)
OCLPP_INFO_KEY(device, max_global_variable_size, std::size_t,
               CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, 0x104D, 2, 0)
OCLPP_INFO_KEY(device, queue_on_device_properties, QueueProperties,
               CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, 0x104E, 2, 0)
OCLPP_INFO_KEY(device, queue_on_device_preferred_size, cl_uint,
               CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, 0x104F, 2, 0)
OCLPP_INFO_KEY(device, queue_on_device_max_size, cl_uint, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, 0x1050, 2, 0)
OCLPP_INFO_KEY(device, max_on_device_queues, cl_uint, CL_DEVICE_MAX_ON_DEVICE_QUEUES, 0x1051, 2, 0)
OCLPP_INFO_KEY(device, max_on_device_events, cl_uint, CL_DEVICE_MAX_ON_DEVICE_EVENTS, 0x1052, 2, 0)
OCLPP_INFO_KEY(device, svm_capabilities, SvmCapabilities, CL_DEVICE_SVM_CAPABILITIES, 0x1053, 2, 0)
OCLPP_INFO_KEY(device, global_variable_preferred_total_size, std::size_t,
               CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, 0x1054, 2, 0)
OCLPP_INFO_KEY(device, max_pipe_args, cl_uint, CL_DEVICE_MAX_PIPE_ARGS, 0x1055, 2, 0)
OCLPP_INFO_KEY(device, pipe_max_active_reservations, cl_uint,
               CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, 0x1056, 2, 0)
OCLPP_INFO_KEY(device, pipe_max_packet_size, cl_uint, CL_DEVICE_PIPE_MAX_PACKET_SIZE, 0x1057, 2, 0)
OCLPP_INFO_KEY(device, preferred_platform_atomic_alignment, cl_uint,
               CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, 0x1058, 2, 0)
OCLPP_INFO_KEY(device, preferred_global_atomic_alignment, cl_uint,
               CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, 0x1059, 2, 0)
OCLPP_INFO_KEY(device, preferred_local_atomic_alignment, cl_uint,
               CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, 0x105A, 2, 0)
OCLPP_INFO_KEY(device, il_version, std::string, CL_DEVICE_IL_VERSION, 0x105B, 2, 1)
OCLPP_INFO_KEY(device, max_num_sub_groups, cl_uint, CL_DEVICE_MAX_NUM_SUB_GROUPS, 0x105C, 2, 1)
OCLPP_INFO_KEY(device, sub_group_independent_forward_progress, bool,
               CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, 0x105D, 2, 1)
OCLPP_INFO_KEY(device, numeric_version, Version, CL_DEVICE_NUMERIC_VERSION, 0x105E, 3, 0)
OCLPP_INFO_KEY(device, extensions_with_version, std::vector<NameVersion>,
               CL_DEVICE_EXTENSIONS_WITH_VERSION, 0x1060, 3, 0)
OCLPP_INFO_KEY(device, ils_with_version, std::vector<NameVersion>, CL_DEVICE_ILS_WITH_VERSION, 0x1061, 3, 0)
OCLPP_INFO_KEY(device, built_in_kernels_with_version, std::vector<NameVersion>,
               CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, 0x1062, 3, 0)
OCLPP_INFO_KEY(device, atomic_memory_capabilities, AtomicCapabilities,
               CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, 0x1063, 3, 0)
OCLPP_INFO_KEY(device, atomic_fence_capabilities, AtomicCapabilities,
               CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, 0x1064, 3, 0)
OCLPP_INFO_KEY(device, non_uniform_work_group_support, bool,
               CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, 0x1065, 3, 0)
OCLPP_INFO_KEY(device, opencl_c_all_versions, std::vector<NameVersion>,
               CL_DEVICE_OPENCL_C_ALL_VERSIONS, 0x1066, 3, 0)
OCLPP_INFO_KEY(device, preferred_work_group_size_multiple, std::size_t,
               CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 0x1067, 3, 0)
OCLPP_INFO_KEY(device, work_group_collective_functions_support, bool,
               CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, 0x1068, 3, 0)
OCLPP_INFO_KEY(device, generic_address_space_support, bool,
               CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 0x1069, 3, 0)
OCLPP_INFO_KEY(device, opencl_c_features, std::vector<NameVersion>, CL_DEVICE_OPENCL_C_FEATURES, 0x106F, 3, 0)
OCLPP_INFO_KEY(device, device_enqueue_capabilities, DeviceEnqueueCapabilities,
               CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, 0x1070, 3, 0)
OCLPP_INFO_KEY(device, pipe_support, bool, CL_DEVICE_PIPE_SUPPORT, 0x1071, 3, 0)
OCLPP_INFO_KEY(device, latest_conformance_version_passed, std::string,
               CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, 0x1072, 3, 0)

OCLPP_INFO_KEY(context, reference_count, cl_uint, CL_CONTEXT_REFERENCE_COUNT, 0x1080, 1, 0)
OCLPP_INFO_KEY(context, devices, std::vector<core::Device>, CL_CONTEXT_DEVICES, 0x1081, 1, 0)
OCLPP_INFO_KEY(context, properties, std::vector<std::intptr_t>, CL_CONTEXT_PROPERTIES, 0x1082, 1, 0)
OCLPP_INFO_KEY(context, num_devices, cl_uint, CL_CONTEXT_NUM_DEVICES, 0x1083, 1, 1)

OCLPP_INFO_KEY(queue, context, core::Context, CL_QUEUE_CONTEXT, 0x1090, 1, 0)
OCLPP_INFO_KEY(queue, device, core::Device, CL_QUEUE_DEVICE, 0x1091, 1, 0)
OCLPP_INFO_KEY(queue, reference_count, cl_uint, CL_QUEUE_REFERENCE_COUNT, 0x1092, 1, 0)
OCLPP_INFO_KEY(queue, properties, QueueProperties, CL_QUEUE_PROPERTIES, 0x1093, 1, 0)
OCLPP_INFO_KEY(queue, size, cl_uint, CL_QUEUE_SIZE, 0x1094, 2, 0)
OCLPP_INFO_KEY(queue, device_default, core::Queue, CL_QUEUE_DEVICE_DEFAULT, 0x1095, 2, 1)
OCLPP_INFO_KEY(queue, properties_array, std::vector<cl_ulong>, CL_QUEUE_PROPERTIES_ARRAY, 0x1098, 3, 0)

OCLPP_INFO_KEY(mem, type, MemType, CL_MEM_TYPE, 0x1100, 1, 0)
OCLPP_INFO_KEY(mem, flags, MemFlags, CL_MEM_FLAGS, 0x1101, 1, 0)
OCLPP_INFO_KEY(mem, size, std::size_t, CL_MEM_SIZE, 0x1102, 1, 0)
OCLPP_INFO_KEY(mem, host_ptr, void*, CL_MEM_HOST_PTR, 0x1103, 1, 0)
OCLPP_INFO_KEY(mem, map_count, cl_uint, CL_MEM_MAP_COUNT, 0x1104, 1, 0)
OCLPP_INFO_KEY(mem, reference_count, cl_uint, CL_MEM_REFERENCE_COUNT, 0x1105, 1, 0)
OCLPP_INFO_KEY(mem, context, core::Context, CL_MEM_CONTEXT, 0x1106, 1, 0)
OCLPP_INFO_KEY(mem, associated_memobject, core::Mem, CL_MEM_ASSOCIATED_MEMOBJECT, 0x1107, 1, 1)
OCLPP_INFO_KEY(mem, offset, std::size_t, CL_MEM_OFFSET, 0x1108, 1, 1)
OCLPP_INFO_KEY(mem, uses_svm_pointer, bool, CL_MEM_USES_SVM_POINTER, 0x1109, 2, 0)
OCLPP_INFO_KEY(mem, properties, std::vector<cl_ulong>, CL_MEM_PROPERTIES, 0x110A, 3, 0)

OCLPP_INFO_KEY(image, format, ImageFormat, CL_IMAGE_FORMAT, 0x1110, 1, 0)
OCLPP_INFO_KEY(image, element_size, std::size_t, CL_IMAGE_ELEMENT_SIZE, 0x1111, 1, 0)
OCLPP_INFO_KEY(image, row_pitch, std::size_t, CL_IMAGE_ROW_PITCH, 0x1112, 1, 0)
OCLPP_INFO_KEY(image, slice_pitch, std::size_t, CL_IMAGE_SLICE_PITCH, 0x1113, 1, 0)
OCLPP_INFO_KEY(image, width, std::size_t, CL_IMAGE_WIDTH, 0x1114, 1, 0)
OCLPP_INFO_KEY(image, height, std::size_t, CL_IMAGE_HEIGHT, 0x1115, 1, 0)
OCLPP_INFO_KEY(image, depth, std::size_t, CL_IMAGE_DEPTH, 0x1116, 1, 0)
OCLPP_INFO_KEY(image, array_size, std::size_t, CL_IMAGE_ARRAY_SIZE, 0x1117, 1, 2)
OCLPP_INFO_KEY(image, buffer, core::Mem, CL_IMAGE_BUFFER, 0x1118, 1, 2)
OCLPP_INFO_KEY(image, num_mip_levels, cl_uint, CL_IMAGE_NUM_MIP_LEVELS, 0x1119, 1, 2)
OCLPP_INFO_KEY(image, num_samples, cl_uint, CL_IMAGE_NUM_SAMPLES, 0x111A, 1, 2)

OCLPP_INFO_KEY(pipe, packet_size, cl_uint, CL_PIPE_PACKET_SIZE, 0x1120, 2, 0)
OCLPP_INFO_KEY(pipe, max_packets, cl_uint, CL_PIPE_MAX_PACKETS, 0x1121, 2, 0)
OCLPP_INFO_KEY(pipe, properties, std::vector<std::intptr_t>, CL_PIPE_PROPERTIES, 0x1122, 3, 0)

OCLPP_INFO_KEY(sampler, reference_count, cl_uint, CL_SAMPLER_REFERENCE_COUNT, 0x1150, 1, 0)
OCLPP_INFO_KEY(sampler, context, core::Context, CL_SAMPLER_CONTEXT, 0x1151, 1, 0)
OCLPP_INFO_KEY(sampler, normalized_coords, bool, CL_SAMPLER_NORMALIZED_COORDS, 0x1152, 1, 0)
OCLPP_INFO_KEY(sampler, addressing_mode, AddressingMode, CL_SAMPLER_ADDRESSING_MODE, 0x1153, 1, 0)
OCLPP_INFO_KEY(sampler, filter_mode, FilterMode, CL_SAMPLER_FILTER_MODE, 0x1154, 1, 0)
OCLPP_INFO_KEY(sampler, mip_filter_mode, FilterMode, CL_SAMPLER_MIP_FILTER_MODE, 0x1155, 2, 0)
OCLPP_INFO_KEY(sampler, lod_min, float, CL_SAMPLER_LOD_MIN, 0x1156, 2, 0)
OCLPP_INFO_KEY(sampler, lod_max, float, CL_SAMPLER_LOD_MAX, 0x1157, 2, 0)
OCLPP_INFO_KEY(sampler, properties, std::vector<cl_ulong>, CL_SAMPLER_PROPERTIES, 0x1158, 3, 0)

OCLPP_INFO_KEY(program, reference_count, cl_uint, CL_PROGRAM_REFERENCE_COUNT, 0x1160, 1, 0)
OCLPP_INFO_KEY(program, context, core::Context, CL_PROGRAM_CONTEXT, 0x1161, 1, 0)
OCLPP_INFO_KEY(program, num_devices, cl_uint, CL_PROGRAM_NUM_DEVICES, 0x1162, 1, 0)
OCLPP_INFO_KEY(program, devices, std::vector<core::Device>, CL_PROGRAM_DEVICES, 0x1163, 1, 0)
OCLPP_INFO_KEY(program, source, std::string, CL_PROGRAM_SOURCE, 0x1164, 1, 0)
OCLPP_INFO_KEY(program, binary_sizes, std::vector<std::size_t>, CL_PROGRAM_BINARY_SIZES, 0x1165, 1, 0)
OCLPP_INFO_KEY(program, binaries, std::vector<std::vector<std::byte>>, CL_PROGRAM_BINARIES, 0x1166, 1, 0)
OCLPP_INFO_KEY(program, num_kernels, std::size_t, CL_PROGRAM_NUM_KERNELS, 0x1167, 1, 2)
OCLPP_INFO_KEY(program, kernel_names, std::vector<std::string>, CL_PROGRAM_KERNEL_NAMES, 0x1168, 1, 2)
OCLPP_INFO_KEY(program, il, std::vector<std::byte>, CL_PROGRAM_IL, 0x1169, 2, 1)
OCLPP_INFO_KEY(program, scope_global_ctors_present, bool, CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, 0x116A, 2, 2)
OCLPP_INFO_KEY(program, scope_global_dtors_present, bool, CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, 0x116B, 2, 2)

OCLPP_INFO_KEY(build, status, BuildStatus, CL_PROGRAM_BUILD_STATUS, 0x1181, 1, 0)
OCLPP_INFO_KEY(build, options, std::string, CL_PROGRAM_BUILD_OPTIONS, 0x1182, 1, 0)
OCLPP_INFO_KEY(build, log, std::string, CL_PROGRAM_BUILD_LOG, 0x1183, 1, 0)
OCLPP_INFO_KEY(build, binary_type, BinaryType, CL_PROGRAM_BINARY_TYPE, 0x1184, 1, 2)
OCLPP_INFO_KEY(build, global_variable_total_size, std::size_t,
               CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 0x1185, 2, 0)

OCLPP_INFO_KEY(kernel, function_name, std::string, CL_KERNEL_FUNCTION_NAME, 0x1190, 1, 0)
OCLPP_INFO_KEY(kernel, num_args, cl_uint, CL_KERNEL_NUM_ARGS, 0x1191, 1, 0)
OCLPP_INFO_KEY(kernel, reference_count, cl_uint, CL_KERNEL_REFERENCE_COUNT, 0x1192, 1, 0)
OCLPP_INFO_KEY(kernel, context, core::Context, CL_KERNEL_CONTEXT, 0x1193, 1, 0)
OCLPP_INFO_KEY(kernel, program, core::Program, CL_KERNEL_PROGRAM, 0x1194, 1, 0)
OCLPP_INFO_KEY(kernel, attributes, std::string, CL_KERNEL_ATTRIBUTES, 0x1195, 1, 2)

OCLPP_INFO_KEY(arg, address_qualifier, AddressQualifier, CL_KERNEL_ARG_ADDRESS_QUALIFIER, 0x1196, 1, 2)
OCLPP_INFO_KEY(arg, access_qualifier, AccessQualifier, CL_KERNEL_ARG_ACCESS_QUALIFIER, 0x1197, 1, 2)
OCLPP_INFO_KEY(arg, type_name, std::string, CL_KERNEL_ARG_TYPE_NAME, 0x1198, 1, 2)
OCLPP_INFO_KEY(arg, type_qualifier, TypeQualifier, CL_KERNEL_ARG_TYPE_QUALIFIER, 0x1199, 1, 2)
OCLPP_INFO_KEY(arg, name, std::string, CL_KERNEL_ARG_NAME, 0x119A, 1, 2)

OCLPP_INFO_KEY(work_group, work_group_size, std::size_t, CL_KERNEL_WORK_GROUP_SIZE, 0x11B0, 1, 0)
OCLPP_INFO_KEY(work_group, compile_work_group_size, Dims, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 0x11B1, 1, 0)
OCLPP_INFO_KEY(work_group, local_mem_size, cl_ulong, CL_KERNEL_LOCAL_MEM_SIZE, 0x11B2, 1, 0)
OCLPP_INFO_KEY(work_group, preferred_work_group_size_multiple, std::size_t,
               CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 0x11B3, 1, 0)
OCLPP_INFO_KEY(work_group, private_mem_size, cl_ulong, CL_KERNEL_PRIVATE_MEM_SIZE, 0x11B4, 1, 0)
OCLPP_INFO_KEY(work_group, global_work_size, Dims, CL_KERNEL_GLOBAL_WORK_SIZE, 0x11B5, 1, 2)

OCLPP_INFO_KEY(sub_group, max_sub_group_size_for_ndrange, std::size_t,
               CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 0x2033, 2, 1)
OCLPP_INFO_KEY(sub_group, sub_group_count_for_ndrange, std::size_t,
               CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, 0x2034, 2, 1)
OCLPP_INFO_KEY(sub_group, local_size_for_sub_group_count, Dims,
               CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 0x11B8, 2, 1)
OCLPP_INFO_KEY(sub_group, max_num_sub_groups, std::size_t, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0x11B9, 2, 1)
OCLPP_INFO_KEY(sub_group, compile_num_sub_groups, std::size_t, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, 0x11BA, 2, 1)

OCLPP_INFO_KEY(event, command_queue, core::Queue, CL_EVENT_COMMAND_QUEUE, 0x11D0, 1, 0)
OCLPP_INFO_KEY(event, command_type, CommandType, CL_EVENT_COMMAND_TYPE, 0x11D1, 1, 0)
OCLPP_INFO_KEY(event, reference_count, cl_uint, CL_EVENT_REFERENCE_COUNT, 0x11D2, 1, 0)
OCLPP_INFO_KEY(event, command_execution_status, cl_int, CL_EVENT_COMMAND_EXECUTION_STATUS, 0x11D3, 1, 0)
OCLPP_INFO_KEY(event, context, core::Context, CL_EVENT_CONTEXT, 0x11D4, 1, 1)

OCLPP_INFO_KEY(profiling, queued, cl_ulong, CL_PROFILING_COMMAND_QUEUED, 0x1280, 1, 0)
OCLPP_INFO_KEY(profiling, submit, cl_ulong, CL_PROFILING_COMMAND_SUBMIT, 0x1281, 1, 0)
OCLPP_INFO_KEY(profiling, start, cl_ulong, CL_PROFILING_COMMAND_START, 0x1282, 1, 0)
OCLPP_INFO_KEY(profiling, end, cl_ulong, CL_PROFILING_COMMAND_END, 0x1283, 1, 0)
OCLPP_INFO_KEY(profiling, complete, cl_ulong, CL_PROFILING_COMMAND_COMPLETE, 0x1284, 2, 0)

OCLPP_INFO_KEY(gl_texture, texture_target, cl_uint, CL_GL_TEXTURE_TARGET, 0x2004, 1, 0)
OCLPP_INFO_KEY(gl_texture, mipmap_level, cl_int, CL_GL_MIPMAP_LEVEL, 0x2005, 1, 0)
OCLPP_INFO_KEY(gl_texture, num_samples, cl_int, CL_GL_NUM_SAMPLES, 0x2012, 1, 2)

OCLPP_INFO_KEY(gl_context, current_device, core::Device, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, 0x2006, 1, 0)
OCLPP_INFO_KEY(gl_context, devices, std::vector<core::Device>, CL_DEVICES_FOR_GL_CONTEXT_KHR, 0x2007, 1, 0)
// clang-format on
