// The public face of an executor, and its builder.
#include <oclpp/executor/executor.hpp>

#include <cmath>
#include <ostream>

#include <fmt/core.h>

#include "executor/array_state.hpp"
#include "executor/program_set.hpp"
#include "executor/work_scope.hpp"

namespace oclpp {
namespace {

namespace exec = internal::exec;

template <class Build>
ExecutorProgram build_on_each(exec::Engine& engine, Build build) {
    std::vector<Program> programs;
    for (std::size_t device = 0; device < engine.slots.size(); ++device)
        programs.push_back(build(device, engine.slots[device].context));
    return detail::Access::make<ExecutorProgram>(
        std::make_shared<exec::ProgramSet>(engine.shared_from_this(), std::move(programs)));
}

std::shared_ptr<exec::KernelSet> own_kernel(const exec::Engine& engine, const ExecutorProgram& program,
                                            std::string_view kernel) {
    exec::ProgramSet& programs = detail::Access::state(program);
    if (programs.engine.get() != &engine)
        throw Error(CL_INVALID_CONTEXT,
                    fmt::format("kernel '{}': its program was built by another executor", kernel));
    return programs.kernel(kernel);
}

void check_weights(const std::vector<double>& weights, std::size_t devices) {
    if (weights.size() != devices)
        throw Error(CL_INVALID_VALUE,
                    fmt::format("balance() was given {} weights for {} devices", weights.size(), devices));
    for (const double weight : weights) {
        if (!std::isfinite(weight) || weight < 0)
            throw Error(CL_INVALID_VALUE,
                        fmt::format("balance() needs finite weights of 0 or more, but was given {}", weight));
    }
    if (std::ranges::max(weights) == 0)
        throw Error(CL_INVALID_VALUE, "balance() needs at least one weight above 0");
}

std::size_t strongest_of(const std::vector<Device>& devices) {
    const auto rank = [](const Device& device) {
        return std::pair(has(device.type(), DeviceType::gpu), exec::nominal_speed(device));
    };
    return static_cast<std::size_t>(std::ranges::max_element(devices, {}, rank) - devices.begin());
}

/// The user's copies have a count of their own, apart from the jobs and arrays that keep the engine alive.
std::shared_ptr<exec::Engine> waiting_when_dropped(std::shared_ptr<exec::Engine> engine) {
    exec::Engine* const address = engine.get();
    return {address, [engine = std::move(engine)](exec::Engine*) mutable {
                // Inside a job it would wait for itself; the jobs end without it.
                const auto last = std::move(engine);
                if (!exec::WorkScope::is_inside(last->scheduler.get())) last->scheduler->futures().wait();
            }};
}

}  // namespace

const std::vector<Device>& Executor::devices() const& { return state().devices; }
const Queue& Executor::queue() const { return state().user_queue; }
const Context& Executor::context() const { return queue().context(); }

ExecutorProgram Executor::build_program(std::string_view source) const {
    return build_program(Program::builder().src(source));
}

ExecutorProgram Executor::build_program(const ProgramBuilder& builder) const {
    return build_on_each(state(), [&](std::size_t device, const Context& context) {
        return exec::builder_for(builder, context, std::span(devices()).first(device)).build(context);
    });
}

ExecutorProgram Executor::build_program(const std::vector<std::vector<std::byte>>& binaries) const {
    if (binaries.size() != devices().size()) {
        throw Error(CL_INVALID_VALUE, fmt::format("build_program was given {} binaries for {} devices",
                                                  binaries.size(), devices().size()));
    }
    return build_on_each(state(), [&](std::size_t device, const Context& context) {
        return Program::builder().binaries({binaries[device]}).build(context);
    });
}

detail::AnyArray Executor::create_untyped(const detail::ElementOps& element, std::size_t len,
                                          const void* contents) const {
    return detail::AnyArray(
        std::make_shared<exec::ArrayState>(state().shared_from_this(), element, len, contents));
}

Task Executor::task(const ExecutorProgram& program, std::string_view kernel) const {
    return Task(own_kernel(state(), program, kernel));
}

Stream Executor::stream(const ExecutorProgram& program, std::string_view kernel) const {
    return Stream(own_kernel(state(), program, kernel));
}

void Executor::finish() const {
    if (exec::WorkScope::is_inside(state().scheduler.get()))
        throw Error(CL_INVALID_OPERATION,
                    "finish() inside on_host(), on_device() or on_progress() would wait for itself");
    state().scheduler->await_queued();
    state().scheduler->futures().finish();
}

std::ostream& operator<<(std::ostream& out, const Executor& executor) {
    if (!executor) return out << "empty Executor";
    const char* separator = "Executor on ";
    for (const Device& device : executor.devices()) out << std::exchange(separator, ", ") << device;
    return out;
}

ExecutorBuilder& ExecutorBuilder::devices(const std::vector<Device>& devices) & {
    return detail::set(*this, devices_, devices);
}

ExecutorBuilder& ExecutorBuilder::all_devices() & {
    devices_.reset();
    return detail::set(*this, all_devices_, true);
}

ExecutorBuilder& ExecutorBuilder::balance(Balance balance) & {
    weights_.reset();
    return detail::set(*this, balance_, balance);
}

Executor ExecutorBuilder::build() const {
    const Device preferred = devices_ ? Device() : Device::best();
    const std::vector<Device> devices = devices_       ? *devices_
                                        : all_devices_ ? Device::list()
                                                       : preferred.platform().devices();
    if (devices.empty() || devices.size() > exec::max_devices) {
        throw Error(CL_INVALID_VALUE, fmt::format("an executor takes 1 to {} devices, but was given {}",
                                                  exec::max_devices, devices.size()));
    }
    const auto listed = std::ranges::find(devices, preferred);
    const std::size_t best =
        listed != devices.end() ? static_cast<std::size_t>(listed - devices.begin()) : strongest_of(devices);

    if (weights_) check_weights(*weights_, devices.size());
    auto weights =
        weights_.value_or(std::vector<double>(balance_ == Balance::equal ? devices.size() : 0, 1.0));
    return detail::Access::make<Executor>(waiting_when_dropped(std::make_shared<exec::Engine>(
        devices, best, exec::QueueOptions{profiling_, staging_}, std::move(weights))));
}

}  // namespace oclpp
