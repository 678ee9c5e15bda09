// Cases that end in every way there is, for run_tests_test.py to count.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "support/test.hpp"

TEST(Misbehaving, Passes) { EXPECT_TRUE(oclpp::test::live_handles().empty()); }
TEST(Misbehaving, Crashes) { std::raise(SIGKILL); }
TEST(Misbehaving, Fails) { FAIL(); }
TEST(Misbehaving, Hangs) { pause(); }
TEST(Misbehaving, Skips) { GTEST_SKIP(); }
TEST(Misbehaving, DrawsAnOclgrindReport) { std::puts("Invalid read of size 4\n\tKernel: add"); }
TEST(Misbehaving, SpoilsTheExitStatus) {
    std::atexit([] { std::_Exit(3); });
}
