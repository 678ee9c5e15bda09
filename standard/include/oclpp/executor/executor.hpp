// Executor: runs tasks on several devices, in the order that their data implies.
#pragma once
#include <iosfwd>
#include <optional>
#include <string_view>
#include <vector>

#include <oclpp/executor/executor_program.hpp>
#include <oclpp/executor/stream.hpp>
#include <oclpp/executor/task.hpp>

namespace oclpp {
namespace internal::exec {
class Engine;
}
class ExecutorBuilder;

/// How a task that can be shared is dealt out.
enum class Balance : std::uint8_t {
    measured,  ///< By measured speed, and only where sharing pays.
    equal,     ///< Always, in equal shares.
};

/// Copies share the executor, and many threads may use it. Destroying the last copy waits for its tasks, and
/// gives a failure that nobody saw to the error handler.
class Executor : public detail::Shared<Executor, internal::exec::Engine> {
public:
    /// An empty executor.
    Executor() = default;
    /// With no options, it builds an executor for every device of the default device's platform.
    static ExecutorBuilder builder();

    /// Its devices, in the order of their shares.
    const std::vector<Device>& devices() const&;
    std::vector<Device> devices() const&& { return devices(); }
    /// An in-order queue on its best device, for objects of the standard tier that tasks are to use.
    const Queue& queue() const;
    /// The context of queue(). Each device has a context of its own.
    const Context& context() const;

    /// Builds OpenCL C for all its devices. A mistake in the source is a BuildError.
    ExecutorProgram build_program(std::string_view source) const;
    /// Builds what `builder` describes for all its devices.
    ExecutorProgram build_program(const ProgramBuilder& builder) const;
    /// Loads what ExecutorProgram::binaries() gave for the same devices. With no source, tasks run whole.
    ExecutorProgram build_program(const std::vector<std::vector<std::byte>>& binaries) const;

    /// An array of `len` zeroed elements. A device that uses it allocates its whole length.
    template <Element T, detail::Integer Len>
    Array<T> create_array(Len len) const {
        return detail::ArrayAccess::typed<T>(
            create_untyped(detail::element_ops<T>, detail::to_size(len), nullptr));
    }
    /// An array with a copy of `host`.
    template <Element T, HostRangeOf<T> R>
    Array<T> create_array(const R& host) const {
        return detail::ArrayAccess::typed<T>(
            create_untyped(detail::element_ops<T>, std::size(host), std::data(host)));
    }
    /// The same, with the element type of `host`.
    template <HostRange R>
    Array<detail::ElementOf<R>> create_array(const R& host) const {
        return create_array<detail::ElementOf<R>>(host);
    }

    /// Starts to describe a launch of one of `program`'s kernels. An Error if it has no such kernel.
    Task task(const ExecutorProgram& program, std::string_view kernel) const;
    /// Starts to describe a run of host ranges through one of its kernels, in chunks. Likewise an Error.
    Stream stream(const ExecutorProgram& program, std::string_view kernel) const;

    /// Waits for all that was submitted so far, then throws the first failure that nobody saw.
    void finish() const;

    /// Whether both are the same executor.
    friend bool operator==(const Executor& a, const Executor& b) noexcept { return a.state_ == b.state_; }

private:
    detail::AnyArray create_untyped(const detail::ElementOps& element, std::size_t len,
                                    const void* contents) const;

    static constexpr const char* type_name = "Executor";
    friend detail::Access;
};

/// Prints its devices.
std::ostream& operator<<(std::ostream& out, const Executor& executor);

/// Chooses an executor's devices, and how it shares work among them.
class [[nodiscard]] ExecutorBuilder {
public:
    /// These devices, of any platforms; at most 62. One that is listed twice has two memories.
    ExecutorBuilder& devices(const std::vector<Device>& devices) &;
    ExecutorBuilder devices(const std::vector<Device>& devices) && {
        return std::move(this->devices(devices));
    }
    /// Every device of every platform.
    ExecutorBuilder& all_devices() &;
    ExecutorBuilder all_devices() && { return std::move(all_devices()); }
    /// Whether a Report has times; off by default.
    ExecutorBuilder& profiling(bool on) & { return detail::set(*this, profiling_, on); }
    ExecutorBuilder profiling(bool on) && { return std::move(profiling(on)); }
    /// Whether its large transfers go through page-locked slots, as Queue::set_staging says; on by default.
    ExecutorBuilder& staging(bool on) & { return detail::set(*this, staging_, on); }
    ExecutorBuilder staging(bool on) && { return std::move(staging(on)); }
    /// Balance::measured by default.
    ExecutorBuilder& balance(Balance balance) &;
    ExecutorBuilder balance(Balance balance) && { return std::move(this->balance(balance)); }
    /// Fixes the shares in proportion to a weight for each device. A device whose weight is 0 gets none.
    ExecutorBuilder& balance(std::vector<double> weights) & {
        return detail::set(*this, weights_, std::move(weights));
    }
    ExecutorBuilder balance(std::vector<double> weights) && { return std::move(balance(std::move(weights))); }

    /// Creates the executor. An Error if there is no device, or the weights do not fit the devices.
    Executor build() const;

private:
    std::optional<std::vector<Device>> devices_;
    bool all_devices_ = false;
    bool profiling_ = false;
    bool staging_ = true;
    Balance balance_ = Balance::measured;
    std::optional<std::vector<double>> weights_;
};

inline ExecutorBuilder Executor::builder() { return {}; }

}  // namespace oclpp
