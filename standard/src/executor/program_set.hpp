// A program and its kernels on every device, with what tasks need to know about each kernel.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include <oclpp/executor/access.hpp>
#include <oclpp/kernel.hpp>
#include <oclpp/signature.hpp>

#include "executor/engine.hpp"
#include "executor/plan/split_check.hpp"

namespace oclpp::internal::exec {

/// A program's text, which is outlined only when a task could be shared.
class LazyOutline {
public:
    explicit LazyOutline(Program program) : program_(std::move(program)) {}
    const SourceOutline& get();

private:
    Program program_;
    std::once_flag once_;
    std::optional<SourceOutline> outline_;
};

/// `bytes` plus the local memory that `arg` asks for; the largest number if that overflows.
std::uint64_t with_local_memory(std::uint64_t bytes, const KernelArg& arg) noexcept;

/// One kernel on each device, by the device's index.
class KernelSet {
public:
    KernelSet(std::shared_ptr<Engine> engine, const std::vector<Program>& programs, std::string_view name,
              std::shared_ptr<LazyOutline> outline);

    /// Such as "argument 1 'to'".
    std::string label_of(std::size_t index) const;
    /// Throws unless `arg` fits the parameter at `index`.
    void check(std::size_t index, const detail::TaskArg& arg) const;
    /// Throws unless all parameters are among the first `given`.
    void check_count(std::size_t given) const;
    /// Whether the device has room for the kernel's own local variables and for so many bytes besides.
    bool has_local_memory(std::size_t device, std::uint64_t argument_bytes) const noexcept;
    /// The most bytes that the parameter at `index` can be given there: far fewer if it is `constant`.
    std::uint64_t largest_buffer(std::size_t device, std::size_t index) const noexcept;
    /// Why the kernel must run whole; empty if it need not.
    const std::string& objection(SplitQuestion question);
    /// What is known of launches of about this size. The engine's `planning` must be held.
    KernelRecord& record_for(std::size_t items);

    const std::shared_ptr<Engine> engine;
    const std::string name;
    const std::string label;  ///< Such as "kernel 'blur'".
    const std::vector<Kernel> kernels;
    const std::vector<std::size_t> max_work_group_sizes;
    const std::vector<Parameter> parameters;

private:
    /// In bytes.
    struct Room {
        std::uint64_t local, own_local, constant, global;
    };

    std::vector<Room> rooms_;
    /// For each parameter, the element type of the last array that it accepted.
    mutable std::vector<std::atomic<const detail::ElementOps*>> accepted_;
    std::shared_ptr<LazyOutline> outline_;
    std::mutex mutex_;
    std::map<SplitQuestion, std::string> objections_;
    std::map<std::size_t, KernelRecord> records_;
};

class ProgramSet {
public:
    ProgramSet(std::shared_ptr<Engine> engine, std::vector<Program> programs);

    /// An Error if there is no such kernel.
    std::shared_ptr<KernelSet> kernel(std::string_view name);

    const std::shared_ptr<Engine> engine;
    const std::vector<Program> programs;

private:
    std::shared_ptr<LazyOutline> outline_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<KernelSet>, std::less<>> kernels_;
};

}  // namespace oclpp::internal::exec
