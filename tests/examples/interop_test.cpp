// The examples that share objects with other libraries. Most of their time goes to building kernels, so each
// leaves out the drivers that add least for what they cost.
#include <filesystem>

#include "support/test.hpp"

namespace interop_test {
using namespace oclpp::test;

void expect_passes(const std::string& name, std::initializer_list<std::string_view> drivers_left_out) {
    for (const std::string_view driver : drivers_left_out)
        if (on_driver(driver)) GTEST_SKIP() << "left to drivers that build its kernels sooner";
    const std::string program = "examples/interop/" + name;
    if (!std::filesystem::exists(build_path(program))) GTEST_SKIP() << "built without its library";
    expect_program_passes(program);
}

// Its GEMM takes Intel's compiler 8 s, and PoCL's several times that.
TEST(Interop, ClblastMultipliesOurBuffersBetweenOurEvents) {
    expect_passes("with_clblast", {"pocl", "intel", "clover"});
}

// It merges on a CPU, and sorts by radix on Oclgrind, which claims to be a GPU too.
TEST(Interop, BoostComputeSortsOurBuffer) {
    expect_passes("with_boost_compute", {"pocl7", "intel", "rusticl", "clover"});
}

TEST(Interop, OpenclHppLaunchesOurKernel) { expect_passes("with_opencl_hpp", {"pocl7", "intel", "rusticl"}); }

}  // namespace interop_test
