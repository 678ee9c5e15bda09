// Checks a stream as it is put together, and submits it.
#include "executor/stream_job.hpp"

namespace oclpp {

Stream& Stream::arg(detail::StreamArg value) & {
    if (!spec_.kernel) detail::throw_empty("Stream");
    internal::exec::check_stream_arg(*spec_.kernel, spec_.args.size(), value);
    spec_.args.push_back(std::move(value));
    return *this;
}

Stream& Stream::on_progress(detail::StreamSpec::Progress f) & {
    spec_.progress = f ? std::make_shared<detail::StreamSpec::Progress>(std::move(f)) : nullptr;
    return *this;
}

Future<Report> Stream::run() const {
    if (!spec_.kernel) detail::throw_empty("Stream");
    const auto job = std::make_shared<internal::exec::StreamJob>(spec_);
    const internal::exec::StreamPlan& plan = job->plan();
    internal::exec::Scheduler& scheduler = *plan.engine().scheduler;
    const auto entry =
        scheduler.add("stream of " + plan.kernel().label, job, [&](const auto& node) { plan.link(node); });
    const bool waits = plan.engine().limits.one_thread && scheduler.lanes_ahead_if_ready(*entry);
    const auto report = [data = job->report()] { return detail::box_value(std::move(*data).report()); };
    auto future = detail::FutureAccess::typed<Report>(
        scheduler.release(entry, internal::exec::reply_with(plan.host_memory(), report)));
    if (waits) future.wait();
    return future;
}

}  // namespace oclpp
