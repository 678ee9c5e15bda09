// What a device across a link costs, and what the executor makes of one. Run by `./dev bench --cluster`, with
// a local device first and a remote one second.
#include <oclpp/executor.hpp>

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

namespace {

using namespace oclpp;

constexpr auto source = R"(
    kernel void smooth(global const float* from, global float* to, int rounds) {
        size_t x = get_global_id(0), y = get_global_id(1), i = y * SIDE + x;
        float v = y == 0 || y == SIDE - 1 ? 0 : from[i - SIDE] + from[i + SIDE];
        for (int round = 0; round < rounds; ++round) v = v * 0.5f + from[i];
        to[i] = v * 0.25f;
    })";
constexpr std::size_t side = 1024;

ProgramBuilder program() { return Program::builder().src(source).define("SIDE", int{side}); }

/// Of `rounds` calls, after as many to warm up.
double median_seconds(int rounds, const auto& call) {
    std::vector<double> times;
    for (int round = -rounds; round < rounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        call();
        if (round >= 0)
            times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void measure_device(const char* name, const Device& device) {
    const Queue queue{Context(device)};
    std::vector<float> host(std::size_t{16} << 20U);
    const auto from = Buffer<float>::builder().queue(queue).len(host.size()).fill_val(0).build();
    const auto to = Buffer<float>::builder().queue(queue).len(side).build();
    const auto kernel = Kernel::builder()
                            .program(program().build(queue.context()))
                            .name("smooth")
                            .queue(queue)
                            .args(from, to, 0)
                            .global_work_size(1, 1)
                            .build();
    const double launch = median_seconds(500, [&] {
        kernel.enq();
        queue.finish();
    });
    const double megabytes = double(host.size() * sizeof(float)) / 1e6;
    const double write = median_seconds(5, [&] { from.write(host).enq(); });
    const double read = median_seconds(5, [&] { from.read(host).enq(); });
    fmt::print("| {} | {:.0f} | {:.0f} | {:.0f} |\n", name, launch * 1e6, megabytes / write,
               megabytes / read);
}

struct Workload {
    const char* name;
    int rounds;
    bool crosses_link;  ///< Whether the plate comes from the host, and goes back, at every step.
};

/// A step's time, and the remote device's part of the last one.
std::string measure_steps(const Executor& executor, const Device& remote, const Workload& workload) {
    const auto built = executor.build_program(program());
    std::vector<float> host(side * side, 1);
    auto from = executor.create_array(host), to = executor.create_array(host);
    Report last;
    const double step = median_seconds(40, [&] {
        if (workload.crosses_link) from.write_async(host).get();
        auto task = executor.task(built, "smooth");
        task.args(in(split(from).halo(1)), out(split(to)), workload.rounds);
        if (workload.crosses_link) task.read(to, host);
        last = task.global_work_size(side, side).local_work_size(64, 1).run().get();
        std::swap(from, to);
    });
    std::size_t rows = 0;
    for (const Share& share : last.shares()) rows += share.device == remote ? share.end - share.begin : 0;
    return fmt::format("{:.1f} ({}%)", step * 1e3, 100 * rows / side);
}

}  // namespace

int main() try {
    const auto devices = Device::list();
    const Device &local = devices.at(0), &remote = devices.at(1);
    fmt::print(
        "| Device | Launch and finish (µs) | Write 64 MiB (MB/s) | Read 64 MiB (MB/s) "
        "|\n|---|---|---|---|\n");
    measure_device("local", local);
    measure_device("remote", remote);

    fmt::print(
        "\n| A step in ms (the remote share) | Local alone | Equal shares | Measured shares "
        "|\n|---|---|---|---|\n");
    for (const Workload& workload :
         {Workload{"light kernel, data from the host and back", 1, true},
          Workload{"light kernel, data stays", 1, false}, Workload{"heavy kernel, data stays", 64, false}}) {
        const auto with = [&](const ExecutorBuilder& builder) {
            return measure_steps(builder.build(), remote, workload);
        };
        const auto both = Executor::builder().devices({local, remote});
        const std::string alone = with(Executor::builder().devices({local}));
        const std::string equal = with(ExecutorBuilder(both).balance(Balance::equal));
        fmt::print("| {} | {} | {} | {} |\n", workload.name, alone, equal, with(both));
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
