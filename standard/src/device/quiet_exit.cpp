// Asks the system which threads are busy. The driver cannot be asked: most launches have no event, and their
// queue may be gone.
#include "device/quiet_exit.hpp"

#ifdef __linux__
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <sstream>
#include <string>
#include <thread>

#include <oclpp/core/release_hook.hpp>

#include "device/quirks.hpp"

namespace oclpp::internal {
namespace {

struct Activity {
    bool is_busy = false;  ///< It runs, or waits only for a core or the disk.
    long cpu_ticks = 0;
};

/// Reads the `stat` file of a thread or process. One that has just ended is not busy.
Activity activity_of(const std::filesystem::path& task) {
    std::string line;
    std::getline(std::ifstream(task / "stat"), line);
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    char state = 0;
    fields >> state;
    constexpr int fields_before_times = 10;
    std::string skipped;
    for (int field = 0; field < fields_before_times; ++field) fields >> skipped;
    long user = 0, system = 0;
    fields >> user >> system;
    return {state == 'R' || state == 'D', user + system};
}

class ExitWait {
public:
    // Never destroyed: it is used while statics are.
    static ExitWait& instance() {
        static auto* const wait = new ExitWait;
        return *wait;
    }

    void run() {
        const std::scoped_lock lock(mutex_);
        if (!deadline_) deadline_ = std::chrono::steady_clock::now() + longest_wait;
        // One look can miss work that passes from thread to thread.
        constexpr int quiet_looks_needed = 3;
        for (int quiet = 0; quiet < quiet_looks_needed && std::chrono::steady_clock::now() < *deadline_;) {
            quiet = any_may_be_compiling() ? 0 : quiet + 1;
            if (quiet == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }

private:
    static constexpr std::chrono::seconds longest_wait{10};
    /// A thread that has computed for longer is taken to run a kernel, which exit may cut short. This is CPU
    /// time, so a loaded machine gives a compiler no less.
    static constexpr long compile_seconds = 2;

    bool any_may_be_compiling() {
        bool found = false;
        std::error_code no_proc;
        for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", no_proc)) {
            const std::string id = task.path().filename();
            if (id == std::to_string(gettid())) continue;
            const Activity activity = activity_of(task);
            const long before = ticks_at_exit_.try_emplace(id, activity.cpu_ticks).first->second;
            if (activity.cpu_ticks - before >= compile_seconds * sysconf(_SC_CLK_TCK)) continue;
            found = found || activity.is_busy;
            std::ifstream children(task.path() / "children");  // PoCL's thread waits for a linker.
            for (std::string child; children >> child;)
                found = found || activity_of("/proc/" + child).is_busy;
        }
        return found;
    }

    std::mutex mutex_;
    std::optional<std::chrono::steady_clock::time_point> deadline_;
    std::map<std::string, long> ticks_at_exit_;
};

constinit std::atomic<bool> has_cpu_device = false, has_fragile_driver = false, exit_has_begun = false;

void begin_exit() {
    ExitWait::instance().run();
    exit_has_begun = true;
    if (has_fragile_driver) detail::set_release_hook([](const detail::Release& /*leaked*/) {});
}

/// LLVM makes statics as late as in its first compilation, and exit() destroys those before it calls any
/// handler that we could have registered. Only the exiting thread's thread_locals go earlier.
struct MainThreadsEnd {
    ~MainThreadsEnd() {
        if (has_cpu_device && gettid() == getpid()) begin_exit();
    }
};

[[gnu::constructor]] void watch_main_threads_end() { thread_local const MainThreadsEnd end; }

}  // namespace

void prepare_for_exit(std::span<const Device> devices) {
    for (const Device& device : devices) {
        if (!has(device.type(), DeviceType::cpu)) continue;  // Oclgrind claims every type.
        if (DeviceQuirks(device).crashes_after_own_statics) has_fragile_driver = true;
        // For an exit from another thread, and for work that the destructors of statics set going.
        if (!has_cpu_device.exchange(true)) std::atexit(begin_exit);
    }
}

bool driver_is_closing() noexcept { return has_fragile_driver && exit_has_begun; }

}  // namespace oclpp::internal
#else
void oclpp::internal::prepare_for_exit(std::span<const Device> /*devices*/) {}
bool oclpp::internal::driver_is_closing() noexcept { return false; }
#endif
