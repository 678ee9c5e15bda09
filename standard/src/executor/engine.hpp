// What an executor's programs, arrays and tasks share: its devices, its scheduler and its planner.
#pragma once

#include <mutex>
#include <vector>

#include <oclpp/buffer.hpp>

#include "executor/driver_limits.hpp"
#include "executor/plan/planner.hpp"
#include "executor/scheduler.hpp"
#include "executor/strand.hpp"

namespace oclpp::internal::exec {

/// How an executor makes its queues.
struct QueueOptions {
    bool profiling = false;
    bool staging = true;

    Queue queue_on(const Context& context) const;
};

/// One device. Its context is its own, so that no memory object is ever seen by two devices.
struct DeviceSlot {
    DeviceSlot(const Device& device, QueueOptions options);

    Device device;
    Context context;
    Queue kernels;    ///< The scheduler's lane with this device's index. It never waits for anything else.
    Queue transfers;  ///< For blocking reads and writes, which so need not wait for unrelated kernels.
    Buffer<std::byte> no_memory;  ///< Stands for an array while its argument is checked.
    Strand feeder;                ///< Uploads and launches, where a job cannot be enqueued at once.
    Strand collector;             ///< Waits for kernels, and reads back their results.
};

/// Jobs and arrays keep it alive, so it may outlive the last Executor.
class Engine : public std::enable_shared_from_this<Engine> {
public:
    /// `fixed_weights` is empty for measured shares.
    Engine(const std::vector<Device>& devices, std::size_t best, QueueOptions options,
           std::vector<double> fixed_weights);

    /// The first slot of `device`. `who` begins the message if there is none.
    std::size_t index_of(const Device& device, std::string_view who) const;
    /// The scheduler's lane for `user_queue`.
    std::size_t user_lane() const noexcept { return slots.size(); }
    /// Runs `job` on a strand, as the executor's own work.
    void post(const Strand& strand, detail::Function<void()> job) const;

    /// A queue on the device that nobody else uses until it is given back.
    Queue borrow_queue(std::size_t device);
    void give_back(std::size_t device, Queue queue);

    const std::vector<Device> devices;
    const std::size_t best;
    const bool profiling;
    const DriverLimits limits;
    const std::vector<DeviceSlot> slots;
    /// The devices that may be given work: all but those with a weight of 0.
    const Places usable;
    const std::shared_ptr<Scheduler> scheduler;
    /// For work on the host that may block on a transfer.
    const Strand host_work{4};

    const Queue user_queue;
    /// Held while a task takes its place in `user_queue`.
    std::mutex user_order;

    /// Streams take turns, which bounds their memory however many there are. The scheduler's lock guards it.
    UseRecord streams;

    /// Guards the planner and every KernelRecord. It may be held while an array is locked.
    std::mutex planning;
    Planner planner;

private:
    const QueueOptions queue_options_;
    std::mutex spare_mutex_;
    std::vector<std::vector<Queue>> spare_queues_;
};

/// Makes a blocking transfer. A queue's blocking call also reports any earlier failure on that queue, which
/// was another task's, so a transfer has failed only if it fails twice.
template <class Command>
void transfer(const Command& command) {
    const auto turn = take_driver_turn();
    try {
        command.enq();
    } catch (const Error&) {
        command.enq();
    }
}

/// Seconds on a steady clock.
double seconds_now() noexcept;

/// How fast a device is likely to be, in cores of a CPU, before anything is measured.
double nominal_speed(const Device& device);

}  // namespace oclpp::internal::exec
