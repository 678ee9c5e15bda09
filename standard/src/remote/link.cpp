// Watches the servers' devices, and keeps callers out of driver calls that may never return.
#include "remote/link.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <future>
#include <thread>

#include <fmt/core.h>

#include <oclpp/core/device.hpp>
#include <oclpp/core/platform.hpp>
#include <oclpp/core/queue.hpp>
#include <oclpp/core/release_hook.hpp>

#include "workers.hpp"

namespace oclpp::internal {
namespace {

constexpr std::chrono::milliseconds link_check_interval{50};

bool claims_to_be_remote(const core::Device& device) {
    return core::get_device_info(device, device_info::version).find("pocl-remote") != std::string::npos;
}

/// The driver's write to a dead server would end the process. A handler, unlike SIG_IGN, is not handed on to
/// child processes; and a program that has made its own choice keeps it.
void survive_broken_pipes() {
#ifdef __unix__
    struct sigaction action{};
    if (sigaction(SIGPIPE, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = [](int) {};
    action.sa_flags = SA_RESTART;
    sigaction(SIGPIPE, &action, nullptr);
#endif
}

struct RemoteDevice {
    core::Device handle;
    std::string loss;  ///< What to say when it is gone.
};

/// Never destroyed: handles are released while the process exits.
struct Links {
    explicit Links(const Platform& platform) {
        survive_broken_pipes();
        for (const Device& device : platform.devices()) {
            if (!claims_to_be_remote(device.as_core())) continue;
            // Equal machines give equal names, and the driver has no query for the address.
            const char* const address =
                std::getenv(fmt::format("POCL_REMOTE{}_PARAMETERS", devices.size()).c_str());
            devices.push_back(
                {device.as_core(),
                 fmt::format("the connection to remote device {} ('{}'{}{}) was lost", devices.size(),
                             device.name(), address ? " at " : "", address ? address : "")});
        }
    }

    std::vector<RemoteDevice> devices;
    std::mutex losing;
    std::atomic<const RemoteDevice*> first_lost = nullptr;
};

constinit std::atomic<Links*> watched_links = nullptr;
constinit thread_local bool is_relay_thread = false;

bool is_unavailable(const RemoteDevice& device) noexcept {
    try {
        return !core::get_device_info(device.handle, device_info::available);
    } catch (const Error& error) {
        return error.status() == CL_DEVICE_NOT_AVAILABLE;
    }
}

/// A device whose server is gone answers no query, so once the remote ones are listed, the list decides.
bool is_remote_device(const core::Device& device) {
    const Links* const links = watched_links;
    if (!links) return claims_to_be_remote(device);
    return std::ranges::count(links->devices, device, &RemoteDevice::handle) > 0;
}

bool is_remote_context(cl_context raw) {
    // Borrowed, since releasing a reference of our own would come back here.
    struct Borrowed {
        core::Context context;
        ~Borrowed() { static_cast<void>(context.detach()); }
    } borrowed{core::Context::adopt(raw)};
    return std::ranges::any_of(core::get_context_info(borrowed.context, context_info::devices),
                               is_remote_device);
}

/// PoCL 6.0 keeps a request on its caller's stack, and its sending thread may stamp the time on it after the
/// answer has come and the caller has gone on. Each call runs at another depth, so that the stamp hits
/// nothing.
[[gnu::noinline]] void call_on_unused_stack(const detail::Function<void()>& call) {
    constexpr std::size_t depths = 48, bytes_per_depth = std::size_t{16} << 10U;
    static constinit std::atomic<std::size_t> calls = 0;
    [[maybe_unused]] void* volatile gap = __builtin_alloca((1 + calls++ % depths) * bytes_per_depth);
    call();
    gap = nullptr;  // Keeps the call from being made in place of this function.
}

/// Freeing an object awaits its server's answer. Once the link is lost, objects are leaked instead.
void release_unless_cut_off(const detail::Release& release) {
    cl_context context = release.context_of(release.raw);
    if (!context || !is_remote_context(context) || !release.may_free(release.raw))
        return release.run(release.raw);
    try {
        relay([=] { release.run(release.raw); });
    } catch (const Error&) {
        if (!link_is_lost()) throw;
    }
}

void release_across_link(const detail::Release& release) {
    if (!release.is_event || !link_is_lost()) return release_unless_cut_off(release);
    // Even to ask whether it is a remote one may hang.
    std::thread([release] {
        try {
            release_unless_cut_off(release);
        } catch (const Error&) {
            detail::report_unreceived(std::current_exception());
        }
    }).detach();
}

}  // namespace

void connect_to_servers() {
    static constinit std::atomic<bool> is_done = false;
    if (is_done.exchange(true) || !std::getenv("POCL_REMOTE0_PARAMETERS")) return;
    relay([] {
        for (const core::Platform& platform : core::get_platform_ids())
            static_cast<void>(core::get_device_ids(platform, DeviceType::all));
    });
}

bool note_remote_devices(std::span<const Device> devices) {
    if (std::ranges::none_of(devices, is_remote_device, &Device::as_core)) return false;
    static auto* const links = new Links(devices.front().platform());
    watched_links = links;
    detail::set_release_hook(release_across_link);
    return true;
}

bool link_is_lost() noexcept {
    Links* const links = watched_links;
    if (!links) return false;
    if (links->first_lost) return true;
    const auto lost = std::ranges::find_if(links->devices, is_unavailable);
    if (lost == links->devices.end()) return false;
    const std::scoped_lock lock(links->losing);
    if (!links->first_lost) links->first_lost = &*lost;
    return true;
}

const std::string& lost_link() noexcept { return watched_links.load()->first_lost.load()->loss; }

void refuse_if_link_is_lost() {
    if (link_is_lost()) throw Error(CL_DEVICE_NOT_AVAILABLE, lost_link());
}

void unless_link_is_lost(const detail::Function<void()>& action) {
    Links& links = *watched_links;
    const std::scoped_lock lock(links.losing);
    if (!links.first_lost) action();
}

void flush_unless_cut_off(const ContextState& context, const core::Queue& queue) {
    const auto is_cut_off = [&] { return context.is_remote && link_is_lost(); };
    try {
        if (!is_cut_off()) core::flush(queue);
    } catch (const Error&) {
        if (!is_cut_off()) throw;
    }
}

void relay(detail::Function<void()> call) {
    refuse_if_link_is_lost();
    if (is_relay_thread) return call_on_unused_stack(call);

    std::packaged_task<void()> task([call = std::move(call)]() mutable {
        is_relay_thread = true;
        // What it owns is gone before the caller goes on.
        call_on_unused_stack(std::exchange(call, nullptr));
    });
    std::future<void> answer = task.get_future();
    // Not a worker: the caller may hold a lock that all the workers wait for.
    std::thread(std::move(task)).detach();

    const BlockingScope blocking;
    while (answer.wait_for(link_check_interval) != std::future_status::ready) refuse_if_link_is_lost();
    try {
        answer.get();
    } catch (const Error&) {
        refuse_if_link_is_lost();  // The driver's own error names no device.
        throw;
    }
}

}  // namespace oclpp::internal
