// A task once its declarations are checked: what any share of it needs, enqueues and leaves behind.
#pragma once

#include <oclpp/executor/task.hpp>

#include "executor/array_state.hpp"
#include "executor/plan/declaration.hpp"
#include "executor/program_set.hpp"

namespace oclpp::internal::exec {

/// Why a task runs whole. Nothing is put into words until a report is wanted.
struct Obstacle {
    std::string_view text{};  ///< A literal, or its kernel's own. Empty if there is no obstacle.
    std::optional<std::size_t> argument{};  ///< What the text goes on about.

    explicit operator bool() const noexcept { return !text.empty(); }
    std::string describe(const KernelSet& kernel) const;
};

class Launch {
public:
    struct ArrayArg {
        ArrayState* array;
        Footprint footprint;
        const detail::Reducer* reducer;
    };

    /// Throws if a declaration cannot hold.
    Launch(detail::TaskSpec&& spec, const detail::WorkSizes& sizes);

    Engine& engine() const noexcept { return *spec_.kernel->engine; }
    KernelSet& kernel() const noexcept { return *spec_.kernel; }
    const std::shared_ptr<KernelSet>& shared_kernel() const noexcept { return spec_.kernel; }
    const Range& range() const noexcept { return range_; }
    std::span<const ArrayArg> arrays() const noexcept { return {arrays_.data(), arrays_.size()}; }
    const std::vector<detail::TaskRead>& reads() const noexcept { return spec_.reads; }
    /// Whether it uses objects of the standard tier, and so keeps the order of the user's queue.
    bool uses_objects() const noexcept { return uses_objects_; }

    /// Enters it in the records of its arrays and objects. The scheduler's lock must be held.
    void link(const GraphNode::Pointer& node) const;

    Obstacle obstacle_to_sharing() const;
    /// For the planner. It refers to this launch.
    PlanRequest plan_request(bool divisible, std::optional<std::size_t> behind) const;

    /// Whether enqueue() needs no transfer first.
    bool is_resident(const DeviceShare& share) const;
    /// Blocking: brings to the host what the share will upload.
    void download_for(const DeviceShare& share) const;
    /// Blocking: makes the share resident, and gives the bytes that it moved.
    std::size_t upload(const DeviceShare& share) const;
    /// Enqueues the share's fills and its launch, all behind `after` unless that is empty.
    Event enqueue(const DeviceShare& share, const Queue& queue, const Event& after = {}) const;
    /// Notes what the share has written. Reductions count only if it is the only share.
    void note_writes(const DeviceShare& share, bool is_whole) const;
    /// The devices that can hold its arrays and local memory and run its work-groups: at least one.
    Places eligible_devices() const;
    /// The time for the transfers that these steps would cause on the device.
    double moving_time(std::size_t device, Interval steps) const;

private:
    Declaration declaration(std::size_t index) const;
    void link_objects(const GraphNode::Pointer& node) const;
    Interval needed(const ArrayArg& arg, Interval steps) const;

    detail::TaskSpec spec_;
    Range range_;
    detail::SmallVector<ArrayArg, 4> arrays_;
    detail::SmallVector<std::size_t, 4> array_indices_;
    bool uses_objects_ = false;
    std::uint64_t local_bytes_ = 0;
};

}  // namespace oclpp::internal::exec
