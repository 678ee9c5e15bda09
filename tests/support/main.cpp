// The tests' main: loads the test driver, and fails any test that leaves a handle alive or breaks a rule.
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "support/test.hpp"

namespace oclpp::test {
namespace {

/// The library's threads may release their last references after a test has ended: on a loaded machine,
/// seconds after. A run that has failed already, or that leaks on purpose, need not be so patient.
std::chrono::seconds grace_period(bool has_leaked) {
    return std::chrono::seconds(role() == "leaker" ? 0 : has_leaked ? 1 : 60);
}

/// The objects of the current suite, and the serial numbers of their handles.
struct Kept {
    std::shared_ptr<void> object;
    std::uint64_t first_serial, end_serial;
};
std::vector<Kept> kept_objects;

bool is_kept(const LiveHandle& handle) {
    return std::ranges::any_of(kept_objects, [&](const Kept& kept) {
        return kept.first_serial <= handle.serial && handle.serial < kept.end_serial;
    });
}

class LeakCheck : public testing::EmptyTestEventListener {
    void OnTestSuiteStart(const testing::TestSuite& /*suite*/) override { suite_start_ = next_serial(); }
    void OnTestStart(const testing::TestInfo& /*test*/) override { test_start_ = next_serial(); }
    void OnTestEnd(const testing::TestInfo& /*test*/) override { check("test", test_start_); }

    void OnTestSuiteEnd(const testing::TestSuite& /*suite*/) override {
        while (!kept_objects.empty()) kept_objects.pop_back();
        check("suite", suite_start_);
    }

    std::vector<LiveHandle> leaks_since(std::uint64_t start) const {
        auto live = live_handles();
        // A queue that outlives the test may remember its latest events. They are checked with the suite.
        const bool queue_outlives = std::ranges::any_of(live, [&](const LiveHandle& handle) {
            return handle.kind == Kind::queue &&
                   (is_kept(handle) || (handle.serial >= suite_start_ && handle.serial < start));
        });
        std::erase_if(live, [&](const LiveHandle& handle) {
            return handle.serial < start || is_kept(handle) ||
                   (queue_outlives && handle.kind == Kind::event) ||
                   std::ranges::count(reported_, handle.serial) > 0;
        });
        return live;
    }

    void check(const char* scope, std::uint64_t start) {
        const auto deadline = std::chrono::steady_clock::now() + grace_period(!reported_.empty());
        while (!leaks_since(start).empty() && std::chrono::steady_clock::now() < deadline)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const auto leaks = leaks_since(start);
        if (!leaks.empty())
            ADD_FAILURE() << "the " << scope << " ended with live handles: " << describe(leaks);
        for (const auto& leak : leaks) reported_.push_back(leak.serial);
        for (const auto& violation : take_violations()) ADD_FAILURE() << violation;
    }

    std::uint64_t suite_start_ = 0, test_start_ = 0;
    std::vector<std::uint64_t> reported_;
};

}  // namespace

void keep_for_suite(std::shared_ptr<void> object, std::uint64_t first_serial) {
    kept_objects.push_back({std::move(object), first_serial, next_serial()});
}

}  // namespace oclpp::test

int main(int argc, char** argv) {
    namespace test = oclpp::test;
    testing::InitGoogleTest(&argc, argv);
    testing::UnitTest::GetInstance()->listeners().Append(new test::LeakCheck);

    // A child process has what its parent chose for it.
    if (!test::role().empty()) return RUN_ALL_TESTS();

    const test::ScratchFolder cache;
    setenv("OCLPP_CACHE_DIR", cache.path().c_str(), 1);
    setenv("OPENCL_LAYERS", test::layer_path().c_str(), 1);
    setenv("RC_PARAMS", "seed=1", 0);
    return RUN_ALL_TESTS();
}
