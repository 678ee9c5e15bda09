// Runs the programs that are the library's contract, each on a device that has what it needs.
#include <oclpp/oclpp.hpp>

#include "support/test.hpp"

namespace scenarios_test {
using namespace oclpp;

void run(const std::string& name) { test::expect_program_passes("tests/scenarios/program_" + name); }

TEST(Scenario, QuickStart) { run("quick_start"); }

TEST(Scenario, BufferCopy) {
    // Its core half calls clEnqueueFillBuffer.
    SKIP_UNLESS(Device::best().version() >= (Version{1, 2}), "OpenCL 1.2");
    run("buffer_copy");
}

TEST(Scenario, ImageOps) {
    SKIP_ON_DEFECT("images_abort");
    SKIP_UNLESS(Device::best().has_extension("cl_khr_3d_image_writes"), "cl_khr_3d_image_writes");
    run("image_ops");
}

TEST(Scenario, EventCallbacks) { run("event_callbacks"); }

TEST(Scenario, Timed) {
    SKIP_ON_DEFECT("slow_kernels");
    run("timed");
}

TEST(Scenario, ExecutorDevices) {
    SKIP_ON_DEFECT("pointer_built_ins_abort");
    SKIP_ON_DEFECT("slow_kernels");
    run("executor_devices");
}

TEST(Scenario, ExecutorTasks) {
    SKIP_ON_DEFECT("images_abort");
    run("executor_tasks");
}

}  // namespace scenarios_test
