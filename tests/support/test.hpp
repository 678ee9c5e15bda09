// What every test file includes: GoogleTest, the test driver's controls, and the project's assertions.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "support/driver.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

/// Expects `expression` to throw an oclpp::Error with this status, whose message holds each of the given
/// parts.
#define EXPECT_ERROR(expression, ...) \
    EXPECT_TRUE(::oclpp::test::throws<::oclpp::Error>([&] { static_cast<void>(expression); }, __VA_ARGS__))

/// Skips the test, naming what the device lacks: `SKIP_UNLESS(device.supports_svm(), "SVM");`.
#define SKIP_UNLESS(condition, capability) \
    if (!(condition)) GTEST_SKIP() << "the device lacks " << (capability)

/// Skips the test on the drivers that the table in docs/drivers.md lists for this defect.
#define SKIP_ON_DEFECT(name) \
    if (::oclpp::test::has_defect(name)) GTEST_SKIP() << "driver defect " << (name)

/// Runs the rest of the test in a new process that has not touched OpenCL yet, with these changes to its
/// environment: `CONTINUE_IN_FRESH_PROCESS("OCLPP_DEVICE=gpu");`. Put it first, and poses after it.
#define CONTINUE_IN_FRESH_PROCESS(...) \
    if (::oclpp::test::role().empty()) return ::oclpp::test::run_in_fresh_process({__VA_ARGS__})

namespace oclpp::test {

/// Whether a driver with a device is loaded: "pocl" (or "pocl3" and so on), "intel", "rusticl", "clover",
/// "oclgrind" or "nvidia".
bool on_driver(std::string_view name);

/// Whether docs/drivers.md lists a loaded driver for this defect. A name that it does not list fails the
/// test.
bool has_defect(std::string_view name);

/// Runs the current test again in a new process, and takes over its outcome.
void run_in_fresh_process(const Environment& environment);

/// Runs a program of the build folder in a scratch folder. It must end with status 0, no live handles and no
/// report from Oclgrind; status 77 skips the test, with the program's output as the reason.
void expect_program_passes(std::string_view program, const std::vector<std::string>& args = {});

/// Holds `object` until the suite ends, and excuses the handles made since `first_serial` until then.
void keep_for_suite(std::shared_ptr<void> object, std::uint64_t first_serial);

/// What `make()` returns, made once for the tests of a suite and destroyed after the last:
/// `Program& program() { return test::per_suite([] { return ...build(context); }); }`.
template <class Make>
auto& per_suite(Make make) {
    using Object = decltype(make());
    static std::weak_ptr<Object> kept;
    if (kept.expired()) {
        const auto first_serial = next_serial();
        const std::shared_ptr<Object> object(new Object(make()));
        kept = object;
        keep_for_suite(object, first_serial);
    }
    return *kept.lock();
}

testing::AssertionResult error_matches(cl_int status, std::string_view message, cl_int expected_status,
                                       std::initializer_list<std::string_view> parts);

template <class Error, class... Parts>
testing::AssertionResult throws(auto action, cl_int status, const Parts&... parts) {
    try {
        action();
    } catch (const Error& error) {
        return error_matches(error.status(), error.what(), status, {std::string_view(parts)...});
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace oclpp::test
