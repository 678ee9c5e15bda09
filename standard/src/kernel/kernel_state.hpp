// The state behind a Kernel: what is bound, what the driver has, and the launch.
#pragma once
#include <mutex>
#include <optional>
#include <span>

#include <oclpp/kernel.hpp>

#include "kernel/driver_arg.hpp"
#include "kernel/launch_rules.hpp"
#include "kernel/parameters.hpp"
#include "submit.hpp"

namespace oclpp::internal {

class KernelState {
public:
    /// What a launch uses unless it says otherwise.
    struct Defaults {
        Queue queue;
        detail::WorkSizes sizes;
    };

    /// `is_adopted`: it may have arguments that we never saw.
    KernelState(core::Kernel kernel, Program program, bool is_adopted);
    KernelState(const KernelState&) = delete;
    KernelState& operator=(const KernelState&) = delete;
    ~KernelState();

    void bind(std::size_t index, KernelArg arg);

    Event launch(const detail::CommandOptions& options, const detail::WorkSizes& sizes,
                 std::span<const detail::LaunchArg> args);
    std::shared_ptr<KernelState> clone();
    /// The handle for code outside the standard tier. From then on the driver always has the bound arguments.
    cl_kernel expose();

    /// Calls `use` with the defaults, locked.
    template <class Use>
    auto with_defaults(Use use) {
        const std::scoped_lock lock(mutex_);
        usual_target_.reset();
        return use(defaults_);
    }

    const core::Kernel handle;
    const Program program;
    const std::string name;
    const std::size_t arg_count;
    Parameters parameters;

private:
    /// What the driver has for a parameter.
    enum class InDriver : std::uint8_t {
        untouched,  ///< Nothing from us; others may have set it if they have the handle.
        bound,
        stale,  ///< An earlier launch's own argument, or one that was let go.
    };
    /// What a launch writes comes first, so that threads which take turns pass few cache lines between them.
    struct alignas(64) Slot {
        InDriver in_driver = InDriver::untouched;
        bool is_overridden = false;  ///< During a launch that has its own argument for it.
        DriverArg last_set;
        KernelArg bound;
    };

    /// A kernel that nothing else uses, with one launch's arguments, which it keeps alive.
    struct Snapshot {
        core::Kernel handle;
        std::vector<KernelArg> args;
    };

    /// Where a launch runs, and with what sizes. They have been checked.
    struct Target {
        const Queue* queue;
        const LaunchRules::DeviceLimits* limits;
        Launch sizes;
    };
    class Overrides;

    /// `queue` and `sizes` are the launch's own; the defaults stand in for what is empty.
    Target target_of(const Queue& queue, const detail::WorkSizes& sizes) const;
    inline void enqueue(const core::Kernel& kernel, const Target& target,
                        std::span<const detail::LaunchArg> args, const DriverCall& call) const;
    /// Shares our own handle instead, if that has arguments which we never saw.
    Snapshot take_snapshot(std::span<const detail::LaunchArg> overrides) const;
    void hand_to_driver(std::size_t index, const KernelArg& arg);
    /// Gives the driver the bound arguments that it lacks, but for the overridden ones.
    void restore_bound();
    /// `trusts_others`: a parameter that we never set may have been set through the handle.
    void check_none_missing(bool trusts_others) const;
    std::uint64_t local_arg_bytes() const noexcept;
    [[noreturn]] void explain_refusal(const Error& error, const Launch& launch,
                                      const LaunchRules::DeviceLimits& limits) const;

    const LaunchRules rules_;

    /// Guards the rest, and the driver's copy of the arguments. It starts a cache line, since threads read
    /// what is above while another holds it.
    alignas(64) std::mutex mutex_;
    bool is_ready_ = false;  ///< The driver has every bound argument, and none is missing.
    bool has_local_args_ = false;
    bool has_had_svm_ = false;
    bool is_exposed_;
    Defaults defaults_;
    std::optional<Target> usual_target_;   ///< Of the defaults, from the first launch that uses them all.
    std::optional<Target> latest_target_;  ///< Of any other launch, and only while that lasts.
    std::vector<Slot> slots_;
    std::vector<Resource*> resources_;  ///< By parameter, for submit().
};

}  // namespace oclpp::internal
