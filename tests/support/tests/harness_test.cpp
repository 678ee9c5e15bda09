// Tests of the tests' main, assertions and helpers.
#include <gtest/gtest-spi.h>

#include <csignal>
#include <stdexcept>

#include "raw.hpp"

namespace harness_test {
using namespace oclpp::test;

TEST(Harness, FailsATestThatLeaksAHandle) {
    if (role() == "leaker") {
        const Raw raw;
        clRetainMemObject(raw.buffer);
        return;
    }
    const Outcome outcome = Process::this_test("leaker").wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.output.find("the test ended with live handles: 1 memory"), std::string::npos);
}

const Raw& shared_raw() {
    return per_suite([] { return Raw(); });
}

TEST(PerSuite, MakesTheObjectOnce) {
    const Raw* first = &shared_raw();
    const CallLog log;
    EXPECT_EQ(&shared_raw(), first);
    EXPECT_EQ(log.count(), 0U);
}

TEST(PerSuite, FailsTheSuiteThatLeaksAReferenceToIt) {
    if (role() == "leaker") {
        clRetainContext(shared_raw().context);
        return;
    }
    const Outcome outcome = Process::this_test("leaker").wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.output.find("the suite ended with live handles: 1 context"), std::string::npos);
}

TEST(Harness, AFreshProcessHasItsOwnEnvironment) {
    const ScratchFolder empty;
    CONTINUE_IN_FRESH_PROCESS("OCL_ICD_VENDORS=" + empty.path());
    EXPECT_EQ(first_device(), nullptr);
    EXPECT_FALSE(on_driver(""));
}

TEST(Harness, AFailureInAFreshProcessFailsTheTest) {
    if (!role().empty()) FAIL() << "deliberately";
    EXPECT_FATAL_FAILURE(run_in_fresh_process({}), "failed in the fresh process");
}

TEST(Harness, AChildThatOutlastsItsLimitIsKilled) {
    EXPECT_EQ(Process({"sleep", "60"}).wait(0).status, 128 + SIGKILL);
}

TEST(Harness, AnUnlistedDefectIsAFailure) { EXPECT_NONFATAL_FAILURE(has_defect("unheard_of"), "unheard_of"); }

TEST(Harness, ComparesAnErrorsStatusAndMessage) {
    struct Error : std::runtime_error {
        using runtime_error::runtime_error;
        static cl_int status() { return CL_INVALID_VALUE; }
    };
    const auto fail = [] { throw Error("too long by 3"); };
    EXPECT_TRUE(throws<Error>(fail, CL_INVALID_VALUE, "too long", std::to_string(3)));
    EXPECT_FALSE(throws<Error>(fail, CL_INVALID_VALUE, "too long", "4"));
    EXPECT_FALSE(throws<Error>(fail, CL_INVALID_EVENT));
    EXPECT_FALSE(throws<Error>([] {}, CL_INVALID_VALUE));
}

TEST(Harness, AScratchFolderGoesWithItsScope) {
    std::string file;
    {
        const ScratchFolder folder;
        file = folder.write("my kernels/größe/a.cl", "text");
        EXPECT_EQ(read_file(file), "text");
    }
    EXPECT_THROW(read_file(file), std::runtime_error);
}

}  // namespace harness_test
