// Sets up an executor's devices, and measures the link to each.
#include "executor/engine.hpp"

#include <chrono>

#include <fmt/core.h>

#include "executor/work_scope.hpp"

namespace oclpp::internal::exec {
namespace {

std::vector<DeviceSlot> make_slots(const std::vector<Device>& devices, QueueOptions options) {
    std::vector<DeviceSlot> slots;
    slots.reserve(devices.size());
    for (const Device& device : devices) slots.emplace_back(device, options);
    return slots;
}

Places usable_devices(std::size_t count, const std::vector<double>& weights) {
    Places usable = 0;
    for (std::size_t device = 0; device < count; ++device)
        if (weights.empty() || weights[device] > 0) usable |= on_device(device);
    return usable;
}

/// A device across a network looks like any other until something is sent to it.
DeviceSpeed measure_link(const DeviceSlot& slot) {
    std::vector<std::byte> host(std::size_t{1} << 20U);
    const auto buffer = Buffer<std::byte>::builder().queue(slot.transfers).len(host.size()).build();
    const auto best_time = [](auto transfer) {
        double best = 1;
        for (int attempt = 0; attempt < 3; ++attempt) {
            const double start = seconds_now();
            transfer();
            best = std::min(best, seconds_now() - start);
        }
        return best;
    };
    const double large = best_time([&] { buffer.write(host).enq(); });
    const double latency = best_time([&] { buffer.read(host[0]).enq(); });
    return {nominal_speed(slot.device), latency,
            static_cast<double>(host.size()) / std::max(large - latency, large / 4)};
}

std::vector<DeviceSpeed> measure_links(const std::vector<DeviceSlot>& slots) {
    std::vector<DeviceSpeed> speeds(slots.size());
    if (slots.size() > 1) std::ranges::transform(slots, speeds.begin(), measure_link);
    return speeds;
}

}  // namespace

double seconds_now() noexcept {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double nominal_speed(const Device& device) {
    constexpr double cores_per_gpu_unit = 8;
    const bool is_discrete = !has(device.type(), DeviceType::cpu) && !device.shares_host_memory();
    return std::max(device.compute_units(), 1U) * (is_discrete ? cores_per_gpu_unit : 1);
}

Queue QueueOptions::queue_on(const Context& context) const {
    Queue queue(context, profiling ? QueueProperties::profiling : QueueProperties{});
    queue.set_staging(staging);
    return queue;
}

DeviceSlot::DeviceSlot(const Device& device, QueueOptions options)
    : device(device),
      context(device),
      kernels(options.queue_on(context)),
      transfers(QueueOptions{.staging = options.staging}.queue_on(context)),
      no_memory(Buffer<std::byte>::builder().context(context).len(0).build()) {}

Engine::Engine(const std::vector<Device>& devices, std::size_t best, QueueOptions options,
               std::vector<double> fixed_weights)
    : devices(devices),
      best(best),
      profiling(options.profiling),
      limits(devices, devices[best]),
      slots(make_slots(devices, options)),
      usable(usable_devices(devices.size(), fixed_weights)),
      scheduler(std::make_shared<Scheduler>(devices.size() + 1)),
      user_queue(options.queue_on(slots[best].context)),
      planner(measure_links(slots), best, std::move(fixed_weights)),
      queue_options_(options),
      spare_queues_(devices.size()) {}

std::size_t Engine::index_of(const Device& device, std::string_view who) const {
    if (device == devices[best]) return best;
    const auto found = std::ranges::find(devices, device);
    if (found == devices.end())
        throw Error(CL_INVALID_DEVICE,
                    fmt::format("{}: '{}' is not one of the executor's devices", who, device.name()));
    return static_cast<std::size_t>(found - devices.begin());
}

void Engine::post(const Strand& strand, detail::Function<void()> job) const {
    strand.post([scheduler = scheduler, job = std::move(job)]() mutable {
        const WorkScope scope(*scheduler);
        std::exchange(job, nullptr)();
    });
}

Queue Engine::borrow_queue(std::size_t device) {
    {
        const std::scoped_lock lock(spare_mutex_);
        if (auto& spare = spare_queues_[device]; !spare.empty()) {
            Queue queue = std::move(spare.back());
            spare.pop_back();
            return queue;
        }
    }
    return queue_options_.queue_on(slots[device].context);
}

void Engine::give_back(std::size_t device, Queue queue) {
    const std::scoped_lock lock(spare_mutex_);
    spare_queues_[device].push_back(std::move(queue));
}

}  // namespace oclpp::internal::exec
