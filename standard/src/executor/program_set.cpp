// Makes kernels on first use, checks their arguments, and gives ExecutorProgram its members.
#include "executor/program_set.hpp"

#include <bit>

#include <fmt/core.h>

#include <oclpp/detail/arg_facts.hpp>
#include <oclpp/executor/executor_program.hpp>

#include "executor/array_state.hpp"
#include "executor/plan/declaration.hpp"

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

std::uint64_t with_local_memory(std::uint64_t bytes, const KernelArg& arg) noexcept {
    return bytes + std::min<std::uint64_t>(detail::local_bytes_of(arg), ~bytes);
}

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
      accepted_(parameters.size()),
      outline_(std::move(outline)) {
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        const Device& device = this->engine->devices[index];
        // Asking gives out the kernel's handle, after which each of its launches would set every argument.
        const Kernel spare = kernels[index].clone();
        rooms_.push_back({device.local_memory_bytes(), spare.info(device, work_group_info::local_mem_size),
                          device.info(device_info::max_constant_buffer_size), device.max_allocation_bytes()});
    }
}

std::string KernelSet::label_of(std::size_t index) const {
    Declaration declared;
    declared.index = index;
    declared.parameter = parameters[index].name;
    return declared.label();
}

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
    if (index < parameters.size() && (arg.reducer || arg.direction == detail::Direction::out) &&
        parameters[index].is_read_only()) {
        throw Error(CL_INVALID_ARG_VALUE,
                    fmt::format("{}: argument {} '{}' is only read, so {} would lose its contents", label,
                                index, parameters[index].name, arg.reducer ? "reduce()" : "out()"));
    }
    if (array != nullptr && index < parameters.size() && accepted_[index] == &array->element) return;
    auto never_enqueued = kernels[engine->best].cmd();
    never_enqueued.arg(
        index, array != nullptr ? array->element.argument(engine->slots[engine->best].no_memory) : arg.value);
    if (array != nullptr) accepted_[index] = &array->element;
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

bool KernelSet::has_local_memory(std::size_t device, std::uint64_t argument_bytes) const noexcept {
    const Room& room = rooms_[device];
    return room.own_local <= room.local && argument_bytes <= room.local - room.own_local;
}

std::uint64_t KernelSet::largest_buffer(std::size_t device, std::size_t index) const noexcept {
    const Room& room = rooms_[device];
    return parameters[index].address_space == AddressQualifier::constant
               ? std::min(room.constant, room.global)
               : room.global;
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
