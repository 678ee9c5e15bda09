// Makes the shared objects of the core tier's tests.
#include "rig.hpp"

#include <chrono>
#include <thread>

namespace oclpp::core::rig {

const char* const source = R"(
    kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }

    kernel void describe_range(global uint* out) {
        if (get_global_id(0) != get_global_offset(0) || get_global_id(1) != get_global_offset(1) ||
            get_global_id(2) != get_global_offset(2)) return;
        out[0] = get_work_dim();
        for (int i = 0; i < 3; ++i) {
            out[1 + i] = get_global_offset(i);
            out[4 + i] = get_global_size(i);
            out[7 + i] = get_local_size(i);
        }
    }

    typedef struct { int whole; float part; } Pair;
    kernel void take_each_kind(global float* out, float3 v, Pair pair, local float* scratch,
                               global const int* maybe) {
        scratch[3] = v.z;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[0] = scratch[3];
        out[1] = pair.whole + pair.part;
        out[2] = maybe ? *maybe : -1;
    }

    kernel __attribute__((reqd_work_group_size(2, 1, 1))) void in_pairs(global int* out) { out[0] = 1; }
)";

Platform platform() { return default_platform(); }

Device device() { return get_device_ids(platform()).front(); }

bool has_version(unsigned major, unsigned minor) {
    return platform_version(platform()) >= Version{major, minor};
}

const Context& context() {
    return test::per_suite([] { return create_context({}, device()); });
}

const Queue& queue() {
    return test::per_suite(
        [] { return create_command_queue(context(), device(), QueueProperties::profiling); });
}

const Program& program() {
    return test::per_suite([] {
        auto built = create_program_with_source(context(), source);
        build_program(built, {}, has_version(1, 2) ? "-cl-kernel-arg-info" : "");
        return built;
    });
}

bool adds(const Program& program) {
    const auto buffer = upload(counting<float>(8));
    const auto kernel = create_kernel(program, "add");
    set_kernel_arg(kernel, 0, buffer);
    set_kernel_arg(kernel, 1, 10.0F);
    enqueue_kernel(queue(), kernel, {}, 8);
    return download(buffer) == counting<float>(8, 10);
}

bool reaches(const std::atomic<int>& counter, int value) {
    for (int waited = 0; counter != value && waited < 10'000; ++waited) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return counter == value;
}

}  // namespace oclpp::core::rig
