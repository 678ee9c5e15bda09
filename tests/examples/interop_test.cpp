// The examples that share objects with other libraries.
#include <filesystem>

#include "support/test.hpp"

namespace interop_test {
using namespace oclpp::test;

void expect_passes(const std::string& name) {
    const std::string program = "examples/interop/" + name;
    if (!std::filesystem::exists(build_path(program))) GTEST_SKIP() << "built without its library";
    expect_program_passes(program);
}

TEST(Interop, ClblastMultipliesOurBuffersBetweenOurEvents) { expect_passes("with_clblast"); }

TEST(Interop, BoostComputeSortsOurBuffer) { expect_passes("with_boost_compute"); }

TEST(Interop, OpenclHppLaunchesOurKernel) { expect_passes("with_opencl_hpp"); }

}  // namespace interop_test
