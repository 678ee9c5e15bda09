// Checks a task as it is put together, and submits it.
#include <fmt/core.h>

#include "executor/task_job.hpp"

namespace oclpp {
namespace {

namespace exec = internal::exec;

exec::KernelSet& kernel_of(const detail::TaskSpec& spec) {
    if (!spec.kernel) detail::throw_empty("Task");
    return *spec.kernel;
}

void check_read_len(const exec::KernelSet& kernel, std::size_t bytes, std::size_t host_bytes,
                    std::size_t element_bytes) {
    if (bytes == host_bytes) return;
    throw Error(CL_INVALID_VALUE,
                fmt::format("{}: read of {} elements into a host range of {}: the lengths must be equal",
                            kernel.label, bytes / element_bytes, host_bytes / element_bytes));
}

/// For a task that must wait on the host and yet keep the order of the user's queue. It waits for what is in
/// the queue now, and what comes later waits for it. A failure is the task's alone, so the queue goes on.
void reserve_place(exec::Engine& engine, const exec::Entry::Pointer& entry) {
    const auto turn = exec::take_driver_turn();
    engine.scheduler->wait_for(entry, engine.user_queue.marker());
    if (engine.limits.cannot_hold_queue) return;
    const Event done = Event::user(engine.user_queue.context());
    engine.scheduler->at_end(entry, [done](const std::exception_ptr&) {
        try {
            done.set_complete();
        } catch (const Error&) {
            detail::report_unreceived(std::current_exception());
        }
    });
    engine.user_queue.marker(done);
}

}  // namespace

Task::Task(std::shared_ptr<exec::KernelSet> kernel) {
    spec_.args.reserve(kernel->parameters.size());
    spec_.kernel = std::move(kernel);
}

Task& Task::arg(detail::TaskArg value) & {
    kernel_of(spec_).check(spec_.args.size(), value);
    spec_.args.push_back(std::move(value));
    return *this;
}

Task& Task::add_read(detail::TaskRead read, std::size_t element_bytes) {
    const exec::KernelSet& kernel = kernel_of(spec_);
    if (read.array.state()->engine != kernel.engine)
        throw Error(CL_INVALID_CONTEXT,
                    kernel.label + ": the array given to read() belongs to another executor");
    check_read_len(kernel, read.array.len() * element_bytes, read.host.size(), element_bytes);
    spec_.reads.push_back(std::move(read));
    return *this;
}

void Task::check_object(const Context& context, std::size_t bytes, std::size_t host_bytes,
                        std::size_t element_bytes) const {
    const exec::KernelSet& kernel = kernel_of(spec_);
    if (context != kernel.engine->user_queue.context()) {
        throw Error(
            CL_INVALID_CONTEXT,
            kernel.label +
                ": the object given to read() belongs to another context; make it on the executor's queue()");
    }
    check_read_len(kernel, bytes, host_bytes, element_bytes);
}

Future<Report> Task::run() && {
    exec::Engine& engine = *kernel_of(spec_).engine;
    exec::Scheduler& scheduler = *engine.scheduler;
    const std::vector<Event> events = std::move(spec_.events);
    const auto job = std::make_shared<exec::TaskJob>(std::move(spec_), sizes_);
    const exec::Launch& launch = job->launch();

    std::unique_lock order(engine.user_order, std::defer_lock);
    if (launch.uses_objects()) order.lock();
    const auto entry =
        scheduler.add(launch.kernel().label, job, [&](const auto& node) { launch.link(node); });
    std::exception_ptr failure;
    bool waits = false;
    try {
        for (const Event& event : events) scheduler.wait_for(entry, event);
        waits = engine.limits.one_thread && scheduler.lanes_ahead_if_ready(*entry);
        if (launch.uses_objects()) {
            if (const auto ahead = scheduler.lanes_ahead_if_ready(*entry);
                ahead && job->fits_user_queue(*ahead)) {
                job->use_user_queue();
            } else {
                waits = waits || engine.limits.cannot_hold_queue;
                reserve_place(engine, entry);
            }
        }
    } catch (...) {
        failure = std::current_exception();
    }
    auto future = detail::FutureAccess::typed<Report>(scheduler.release(entry, job->tally(), failure));
    if (order) order.unlock();
    if (waits) future.wait();
    return future;
}

}  // namespace oclpp
