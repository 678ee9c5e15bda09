// The kernels of the executor's tests. All are of integers, so that every device gives the same bits.
#include "executor/rig.hpp"

#include <numeric>

namespace oclpp::test {
namespace {

constexpr auto rig_source = R"(
    kernel void add(global uint* v, uint x) { v[get_global_id(0)] += x; }
    kernel void copy(global uint* from, global uint* to) { to[get_global_id(0)] = from[get_global_id(0)]; }
    kernel void stir(global const uint* from, global uint* to, uint len, uint before, uint after) {
        size_t i = get_global_id(0);
        if (i >= len) return;
        to[i] = 3 * from[i] + (i >= before ? from[i - before] : 1) + 7 * (i + after < len ? from[i + after] : 2);
    }
    kernel void gather(global const uint* from, global uint* to, uint len) {
        size_t i = get_global_id(0);
        to[i] ^= from[(7 * i + 3) % len];
    }
    kernel void tally(global const uint* v, global uint* sums, uint bins) {
        #ifdef NO_ATOMICS  // Then there must be a bin for each item.
        sums[get_global_id(0) % bins] += v[get_global_id(0)];
        #else
        atomic_add(&sums[get_global_id(0) % bins], v[get_global_id(0)]);
        #endif
    }
    kernel void group_max(global const uint* v, global uint* most, local uint* tile) {
        tile[get_local_id(0)] = v[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) > 0) return;
        for (size_t i = 0; i < get_local_size(0); ++i) most[get_group_id(0)] = max(most[get_group_id(0)], tile[i]);
    }
    kernel void ids(global uint* v, uint width, uint height) {
        size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
        v[(z * height + y) * width + x] = x + 100 * y + 10000 * z + 1000000 * get_global_size(0);
    }
    kernel void mix_grid(global const uint* from, global uint* to, uint4 shape, uint layer, uint before, uint after) {
        size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
        if (x >= shape.x || y >= shape.y || z >= shape.z) return;
        size_t i = (z * shape.y + y) * shape.x + x, back = before * layer, ahead = i + after * layer;
        to[i] = 3 * to[i] + from[i - x] + (i >= back ? from[i - back] : 1) + 7 * (ahead < shape.w ? from[ahead] : 2);
    }
    kernel void sum_grid(global const uint* v, global uint* sums, uint4 shape) {
        size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
        if (x >= shape.x || y >= shape.y || z >= shape.z) return;
        size_t i = (z * shape.y + y) * shape.x + x;
        #ifdef NO_ATOMICS
        sums[i] += v[i];
        #else
        atomic_add(&sums[x], v[i]);
        #endif
    }
    #define LAST (last_id())
    size_t last_id(void) { return get_global_size(0) - 1; }
    kernel void from_end(global uint* v) { v[get_global_id(0)] = LAST - get_global_id(0); }
    kernel void place_in_group(global uint* v) { v[get_global_id(0)] = get_local_id(0); }
)";

}  // namespace

Words counting(std::size_t len, std::uint32_t first) {
    Words values(len);
    std::iota(values.begin(), values.end(), first);
    return values;
}

std::vector<Device> some_devices(std::size_t count) {
    const std::vector<Device> all = Device::list();
    std::vector<Device> devices;
    for (std::size_t index = 0; index < count; ++index) devices.push_back(all.at(index % all.size()));
    return devices;
}

Rig::Rig(const ExecutorBuilder& builder)
    : executor(builder.build()),
      program(executor.build_program(Program::builder()
                                         .src(rig_source)
                                         .define(has_defect("atomics_abort") ? "NO_ATOMICS" : "ATOMICS"))) {
    // What an executor makes on first use would otherwise count as a leak of the first test to use it.
    for (const std::string& name : program.for_device(executor.devices().front()).kernel_names())
        program.max_work_group_size(name);
    for (const Device& device : executor.devices())
        zeros(0).on_device(device, [](const auto&, const auto&) {}).get();
}

Rig::Rig(std::size_t devices)
    : Rig(Executor::builder().devices(some_devices(devices)).balance(Balance::equal)) {}

Task Rig::add(const Array<std::uint32_t>& array, std::uint32_t x, bool is_split) const {
    Task add = task("add").global_work_size(array.len());
    if (array.len() % 4 == 0) add.local_work_size(4);  // One shape of work-group, and so one compilation.
    return is_split ? add.args(split(array), x) : add.args(array, x);
}

}  // namespace oclpp::test
