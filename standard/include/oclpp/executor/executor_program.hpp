// ExecutorProgram: one program, built for each of an executor's devices.
#pragma once
#include <memory>
#include <string_view>
#include <vector>

#include <oclpp/program.hpp>

namespace oclpp {
namespace internal::exec {
class ProgramSet;
}

/// What Executor::build_program() gives. Copies share it, and many threads may use it.
class ExecutorProgram : public detail::Shared<ExecutorProgram, internal::exec::ProgramSet> {
public:
    /// An empty program.
    ExecutorProgram() = default;

    /// The largest work-group of this kernel that every device can run.
    std::size_t max_work_group_size(std::string_view kernel) const;
    /// The standard tier's program for one of the executor's devices, as Array::on_device() needs.
    const Program& for_device(const Device& device) const;
    /// A binary for each of the executor's devices, to be saved and given to Executor::build_program().
    std::vector<std::vector<std::byte>> binaries() const;

    /// Whether both are the same program.
    friend bool operator==(const ExecutorProgram& a, const ExecutorProgram& b) noexcept {
        return a.state_ == b.state_;
    }

private:
    static constexpr const char* type_name = "ExecutorProgram";
    friend detail::Access;
};

}  // namespace oclpp
