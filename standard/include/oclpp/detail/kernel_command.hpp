// One launch of a kernel, with what differs from the kernel's defaults.
#pragma once
#include <oclpp/detail/command.hpp>
#include <oclpp/detail/work_sizes.hpp>
#include <oclpp/kernel_arg.hpp>

namespace oclpp::internal {
class KernelState;
}

namespace oclpp::detail {

/// An argument that holds for one launch, already checked.
struct LaunchArg {
    std::size_t index;
    KernelArg arg;
};

/// What Kernel::cmd() gives: one launch.
class [[nodiscard]] KernelCommand : public Command<KernelCommand>, public WorkSizeSetters<KernelCommand> {
public:
    explicit KernelCommand(std::shared_ptr<internal::KernelState> kernel) noexcept
        : kernel_(std::move(kernel)) {}

    /// Copies are independent of each other.
    ///@{
    KernelCommand(const KernelCommand& other);
    KernelCommand(KernelCommand&& other) noexcept;
    KernelCommand& operator=(const KernelCommand& other);
    KernelCommand& operator=(KernelCommand&& other) noexcept;
    ~KernelCommand();
    ///@}

    /// An argument for this launch only, by index, name or label.
    KernelCommand& arg(const ArgKey& key, KernelArg value) &;
    KernelCommand arg(const ArgKey& key, KernelArg value) && { return std::move(arg(key, std::move(value))); }
    /// Arguments for this launch only, from the first parameter on. `unset` leaves one as it is bound.
    template <std::convertible_to<KernelArg>... Values>
    KernelCommand& args(const Values&... values) & {
        [[maybe_unused]] std::size_t index = 0;
        (add_arg(index++, values), ...);
        return *this;
    }
    template <std::convertible_to<KernelArg>... Values>
    KernelCommand args(const Values&... values) && {
        KernelCommand next(std::move(*this));  // Cheaper before it has the arguments than after.
        next.args(values...);
        return next;
    }

private:
    void add_arg(std::size_t index, KernelArg value);
    Event submit(const CommandOptions& options) const;
    friend Command;

    std::shared_ptr<internal::KernelState> kernel_;
    SmallVector<LaunchArg, 8> args_;
};

}  // namespace oclpp::detail
