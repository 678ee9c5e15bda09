// What the executor gains from a second device, what a weak one costs it, and what it adds to a launch.
#include <oclpp/executor.hpp>

#include <algorithm>
#include <memory>
#include <thread>

#include "harness.hpp"

namespace executor_bench {
using namespace bench;

constexpr auto source = R"(
    kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }
    kernel void churn(global float* v, int rounds) {
        float x = v[get_global_id(0)];
        for (int i = 0; i < rounds; ++i) x = x * x * 0.5f + 0.25f;
        v[get_global_id(0)] = x;
    })";

/// An executor with measured shares, and one array on it.
struct Setup {
    Setup(const std::vector<oclpp::Device>& devices, std::size_t len)
        : executor(oclpp::Executor::builder().devices(devices).build()),
          values(executor.create_array<float>(len)) {}

    Timing run(const char* kernel, auto argument, int tasks) const {
        return timed([&] {
            for (int i = 0; i < tasks; ++i)
                executor.task(program, kernel)
                    .args(oclpp::split(values), argument)
                    .global_work_size(values.len())
                    .run();
            executor.finish();
        });
    }

    oclpp::Executor executor;
    oclpp::ExecutorProgram program = executor.build_program(source);
    oclpp::Array<float> values;
};

Contender warmed(std::string name, const std::vector<oclpp::Device>& devices, std::size_t len, int rounds,
                 int tasks) {
    const auto setup = std::make_shared<Setup>(devices, len);
    setup->run("churn", rounds, 10);
    return {std::move(name), [=] { return setup->run("churn", rounds, tasks); }};
}

/// Half of the work on each device, from a thread each. Where this gains nothing, the two share their cores.
Contender halves_by_hand(const std::vector<oclpp::Device>& devices, std::size_t len, int rounds) {
    std::vector<oclpp::Kernel> kernels;
    for (const oclpp::Device& device : devices) {
        const auto pro_que = oclpp::ProQue::builder().device(device).src(source).dims(len / 2).build();
        kernels.push_back(
            pro_que.kernel_builder("churn").args(pro_que.create_buffer<float>(), rounds).build());
    }
    const auto run = [](const oclpp::Kernel& kernel) { kernel.cmd().enq_async().get(); };
    return {"halves by hand (limit)", [=] {
                return timed([&] {
                    const std::jthread other(run, kernels[1]);
                    run(kernels[0]);
                });
            }};
}

/// Two of the default device's model, or else two single cores of it.
std::vector<oclpp::Device> twins() {
    const oclpp::Device best = oclpp::Device::best();
    std::vector<oclpp::Device> devices = best.platform().devices();
    std::erase_if(devices, [&](const oclpp::Device& device) { return device.name() != best.name(); });
    if (devices.size() < 2 && best.compute_units() > 1 && best.supports(oclpp::Feature::sub_devices))
        devices = best.partition(oclpp::Partition::equally(1));
    devices.resize(devices.size() < 2 ? 0 : 2);
    return devices;
}

const Register two_devices({
    .work = "executor: compute-bound task on two equal devices",
    .target = {.against = {"one device"}, .speed_at_least = 1.8},
    .repeats = 15,
    .contenders = []() -> std::vector<Contender> {
        const auto both = twins();
        if (both.empty()) return {};
        const std::size_t len = has(both[0].type(), oclpp::DeviceType::gpu) ? 1 << 24 : 1 << 14;
        return {warmed("two devices", both, len, 1000, 1), warmed("one device", {both[0]}, len, 1000, 1),
                halves_by_hand(both, len, 1000)};
    },
});

Row gpu_with_cpu(const std::string& size, std::size_t len, int rounds, int tasks) {
    const auto contenders = [=]() -> std::vector<Contender> {
        const auto gpus = oclpp::Device::list(oclpp::DeviceType::gpu),
                   cpus = oclpp::Device::list(oclpp::DeviceType::cpu);
        if (gpus.empty() || cpus.empty()) return {};
        return {warmed("GPU with CPU", {gpus[0], cpus[0]}, len, rounds, tasks),
                warmed("GPU alone", {gpus[0]}, len, rounds, tasks)};
    };
    return {.work = "executor: " + size + " tasks on a GPU with a CPU",
            .target = {.against = {"GPU alone"}, .time_at_most = 1.05},
            .operations = double(tasks),
            .contenders = contenders};
}

const Register small_tasks(gpu_with_cpu("small", 1 << 12, 1, 1000));
const Register light_tasks(gpu_with_cpu("memory-bound", 1 << 26, 1, 50));
const Register heavy_tasks(gpu_with_cpu("compute-bound", 1 << 24, 4000, 5));

/// Many launches and one wait, or a wait after each.
Row small_task(const std::string& work, int per_wait) {
    constexpr int launches = 1000;
    const auto contenders = [=]() -> std::vector<Contender> {
        const auto setup = std::make_shared<Setup>(std::vector{oclpp::Device::best()}, 1024);
        const oclpp::Queue queue = setup->executor.queue();
        const auto buffer = oclpp::Buffer<float>::builder().queue(queue).len(1024).fill_val(0.0F).build();
        const auto add = oclpp::Kernel::builder()
                             .program(setup->program.for_device(queue.device()))
                             .name("add")
                             .queue(queue)
                             .global_work_size(1024)
                             .args(buffer, 1.0F)
                             .build();
        const auto in_rounds = [=](auto round) {
            return [=] {
                return timed([&] {
                    for (int done = 0; done < launches; done += per_wait) round();
                });
            };
        };
        return {{"task", in_rounds([=] { setup->run("add", 1.0F, per_wait); })},
                {"standard tier", in_rounds([=] {
                     for (int i = 0; i < per_wait; ++i) add.enq();
                     queue.finish();
                 })}};
    };
    return {.work = work,
            .target = {.against = {"standard tier"}, .seconds_added_at_most = 10e-6},
            .operations = launches,
            .contenders = contenders};
}

const Register in_a_row(small_task("executor: small task", 1000));
const Register one_at_a_time(small_task("executor: small task, then finish", 1));

}  // namespace executor_bench
