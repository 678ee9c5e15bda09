// A report's times, and how it prints.
#include <oclpp/executor/report.hpp>

#include <ostream>

namespace oclpp {
namespace {

void require_report_times(const detail::ReportData& data) {
    if (data.has_times) return;
    throw Error(CL_PROFILING_INFO_NOT_AVAILABLE,
                "the report has no times, because profiling is off: build the executor with profiling(true)");
}

}  // namespace

Report detail::ReportData::report() && { return Report(std::move(*this)); }

std::chrono::nanoseconds Report::kernel_time() const {
    require_report_times(data_);
    return data_.kernel_time;
}

std::chrono::nanoseconds Report::read_time() const {
    require_report_times(data_);
    return data_.read_time;
}

std::ostream& operator<<(std::ostream& out, const Report& report) {
    using Microseconds = std::chrono::duration<double, std::micro>;
    const detail::ReportData& data = report.data_;
    for (const Share& share : data.shares)
        out << share.begin << " to " << share.end << " on '" << share.device.name() << "', ";
    out << data.bytes_moved << " bytes moved";
    if (data.has_times)
        out << ", kernel " << Microseconds(data.kernel_time).count() << " us, read "
            << Microseconds(data.read_time).count() << " us";
    return data.why_not_split.empty() ? out : out << " (whole: " << data.why_not_split << ')';
}

}  // namespace oclpp
