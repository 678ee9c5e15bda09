// What a command of the soak's mix takes among the usual number of live objects, and among ten times as many.
#include <memory>

#include "executor/soak/workload.hpp"
#include "harness.hpp"

namespace soak_bench {
using namespace bench;

constexpr std::size_t commands = 20'000;

Contender at_scale(std::string name, std::size_t scale) {
    const oclpp::Device device = oclpp::Device::best();
    const auto executor =
        oclpp::Executor::builder().devices({device, device}).balance(oclpp::Balance::equal).build();
    const auto workload = std::make_shared<oclpp::test::soak::Workload>(
        executor,
        executor.build_program("kernel void add(global uint* v, uint x) { v[get_global_id(0)] += x; }"),
        scale);
    return {std::move(name), [=] {
                const std::size_t before = workload->commands();
                const Timing timing = timed([&] { workload->run(commands); });
                // It runs whole rounds, and so a few more commands than were asked for.
                return Timing{.seconds = timing.seconds * commands / double(workload->commands() - before)};
            }};
}

const Register crowded({
    .work = "soak: a mixed command from eight threads",
    .target = {.against = {"usual objects"}, .time_at_most = 1.25},
    .operations = commands,
    .repeats = 7,
    .contenders = []() -> std::vector<Contender> {
        return {at_scale("ten times the objects", 10), at_scale("usual objects", 1)};
    },
});

}  // namespace soak_bench
