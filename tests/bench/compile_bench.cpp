// How long the quick start takes to compile, beside the same program in opencl.hpp.
#include <cstdlib>
#include <stdexcept>

#include "harness.hpp"

namespace compile_bench {
using namespace bench;

Contender compiling(const char* name, const char* file) {
    const auto run = [=] {
        // The shell expands the variables, so any path is safe.
        setenv("root", source_path("").c_str(), 1);
        setenv("file", file, 1);
        return timed([&] {
            if (std::system(R"(c++ -std=c++20 -O2 -I"$root/core/include" -I"$root/standard/include" )"
                            R"(-c "$root/$file" -o /dev/null)") != 0)
                throw std::runtime_error("cannot compile " + source_path(file));
        });
    };
    return {.name = name, .run = run, .max_repeats = 9};
}

const Register quick_start({
    .work = "compile the quick start at -O2",
    .target = {.against = {"opencl.hpp"}, .time_at_most = 0.7},
    .contenders =
        [] {
            return std::vector{compiling("oclpp", "tests/scenarios/programs/quick_start.cpp"),
                               compiling("opencl.hpp", "tests/bench/programs/quick_start_opencl_hpp.cpp")};
        },
});

}  // namespace compile_bench
