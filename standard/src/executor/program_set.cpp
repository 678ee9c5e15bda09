// Makes kernels on first use, checks their arguments, and gives ExecutorProgram its members.
#include "executor/program_set.hpp"

#include <bit>

#include <fmt/core.h>

#include <oclpp/executor/executor_program.hpp>

#include "executor/array_state.hpp"

namespace oclpp {
namespace internal::exec {
namespace {

std::vector<Kernel> kernel_on_each(const std::vector<Program>& programs, std::string_view name) {
    std::vector<Kernel> kernels;
    kernels.reserve(programs.size());
    for (const Program& program : programs)
        kernels.push_back(Kernel::builder().program(program).name(name).build());
    return kernels;
}

std::vector<std::size_t> work_group_limits(const std::vector<Kernel>& kernels,
                                           const std::vector<Device>& devices) {
    std::vector<std::size_t> limits(kernels.size());
    std::ranges::transform(kernels, devices, limits.begin(), &Kernel::max_work_group_size);
    return limits;
}

/// Some drivers know less about a kernel than others.
std::vector<Parameter> parameters_of(const std::vector<Kernel>& kernels) {
    const auto known =
        std::ranges::find_if(kernels, [](const Kernel& kernel) { return kernel.signature().is_known(); });
    return (known != kernels.end() ? *known : kernels.front()).signature().parameters;
}

}  // namespace

const SourceOutline& LazyOutline::get() {
    std::call_once(once_, [&] { outline_.emplace(program_.source()); });
    return *outline_;
}

KernelSet::KernelSet(std::shared_ptr<Engine> engine, const std::vector<Program>& programs,
                     std::string_view name, std::shared_ptr<LazyOutline> outline)
    : engine(std::move(engine)),
      name(name),
      label(fmt::format("kernel '{}'", name)),
      kernels(kernel_on_each(programs, name)),
      max_work_group_sizes(work_group_limits(kernels, this->engine->devices)),
      parameters(parameters_of(kernels)),
      outline_(std::move(outline)) {}

void KernelSet::check(std::size_t index, const detail::TaskArg& arg) const {
    const ArrayState* const array = arg.array ? arg.array.state().get() : nullptr;
    if (array != nullptr && array->engine != engine) {
        throw Error(
            CL_INVALID_CONTEXT,
            fmt::format("{}: the array given for argument {} belongs to another executor", label, index));
    }
    if (array == nullptr && arg.value.kind() == ArgKind::unset)
        throw Error(CL_INVALID_KERNEL_ARGS,
                    fmt::format("{}: argument {} of a task cannot be left unset", label, index));
    if (index < parameters.size() && parameters[index].is_read_only() &&
        (arg.reducer || arg.direction == detail::Direction::out)) {
        throw Error(CL_INVALID_ARG_VALUE,
                    fmt::format("{}: argument {} '{}' is only read, so {} would lose its contents", label,
                                index, parameters[index].name, arg.reducer ? "reduce()" : "out()"));
    }
    auto never_enqueued = kernels[engine->best].cmd();
    never_enqueued.arg(
        index, array != nullptr ? array->element.argument(engine->slots[engine->best].no_memory) : arg.value);
}

void KernelSet::check_count(std::size_t given) const {
    if (given == parameters.size()) return;
    std::string missing;
    for (std::size_t index = given; index < parameters.size(); ++index) {
        missing += fmt::format("{}{}", missing.empty() ? "" : ", ", index);
        if (!parameters[index].name.empty()) missing += fmt::format(" '{}'", parameters[index].name);
    }
    throw Error(CL_INVALID_KERNEL_ARGS, fmt::format("{}: these arguments are not set: {}", label, missing));
}

/// NVIDIA's driver gave CL_INVALID_KERNEL_ARGS for a buffer in a parameter that had had SVM before.
Kernel KernelSet::kernel_for(std::size_t device, std::uint64_t svm_parameters) {
    if (svm_parameters == 0) return kernels[device];
    const std::scoped_lock lock(mutex_);
    Kernel& kernel = svm_kernels_[svm_parameters];
    if (!kernel) kernel = kernels[device].clone();
    return kernel;
}

const std::string& KernelSet::objection(SplitQuestion question) {
    const std::scoped_lock lock(mutex_);
    auto found = objections_.find(question);
    if (found == objections_.end())
        found = objections_.emplace(question, objection_to_split(outline_->get(), name, question)).first;
    return found->second;
}

KernelRecord& KernelSet::record_for(std::size_t items) {
    return records_.try_emplace(std::bit_width(items) / 2, kernels.size()).first->second;
}

ProgramSet::ProgramSet(std::shared_ptr<Engine> engine, std::vector<Program> programs)
    : engine(std::move(engine)),
      programs(std::move(programs)),
      outline_(std::make_shared<LazyOutline>(this->programs.front())) {}

std::shared_ptr<KernelSet> ProgramSet::kernel(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    auto found = kernels_.find(name);
    if (found == kernels_.end())
        found = kernels_.emplace(name, std::make_shared<KernelSet>(engine, programs, name, outline_)).first;
    return found->second;
}

}  // namespace internal::exec

std::size_t ExecutorProgram::max_work_group_size(std::string_view kernel) const {
    return std::ranges::min(state().kernel(kernel)->max_work_group_sizes);
}

const Program& ExecutorProgram::for_device(const Device& device) const {
    return state().programs[state().engine->index_of(device, "for_device")];
}

std::vector<std::vector<std::byte>> ExecutorProgram::binaries() const {
    std::vector<std::vector<std::byte>> binaries;
    for (const Program& program : state().programs) binaries.push_back(std::move(program.binaries().front()));
    return binaries;
}

}  // namespace oclpp
