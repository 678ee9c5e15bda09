// The records of a trace as JSON.
#include "trace/trace_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <oclpp/core/error.hpp>

#include "trace/trace_format.hpp"

namespace oclpp::internal {
namespace {

using TraceJson = nlohmann::json;

double trace_microseconds(std::chrono::nanoseconds time) {
    return std::chrono::duration<double, std::micro>(time).count();
}

TraceJson trace_record(const char* phase, const std::string& name, TraceRow row) {
    TraceJson record;
    record["ph"] = phase;
    record["name"] = name;
    record["pid"] = row.device;
    record["tid"] = row.id;
    return record;
}

TraceJson command_record(const char* phase, TraceRow row, const TraceLabel& label, TraceTime time) {
    TraceJson record = trace_record(phase, label.name, row);
    record["cat"] = label.category;
    record["ts"] = trace_microseconds(time);
    if (label.bytes) {
        record["args"]["bytes"] = *label.bytes;
    }
    return record;
}

/// A driver's names need not be valid UTF-8.
std::string trace_line(const TraceJson& record) {
    return record.dump(-1, ' ', false, TraceJson::error_handler_t::replace);
}

std::string metadata_line(const char* kind, TraceRow row, const char* key, TraceJson value) {
    TraceJson record = trace_record("M", kind, row);
    record["args"][key] = std::move(value);
    return trace_line(record);
}

}  // namespace

TraceFile::TraceFile(std::string path) : path_(std::move(path)), out_(path_, std::ios::binary) {
    check();
    append(metadata_line(trace_format::header, {}, "version", trace_format::version));
    flush();
}

void TraceFile::name_device(int device, const std::string& name) {
    append(metadata_line("process_name", {.device = device}, "name", name));
}

void TraceFile::name_row(TraceRow row, const std::string& name) {
    append(metadata_line("thread_name", row, "name", name));
}

void TraceFile::add_command(TraceRow row, const TraceLabel& label, TraceSpan span) {
    TraceJson record = command_record("X", row, label, span.begin);
    record["dur"] = trace_microseconds(span.end - span.begin);
    append(trace_line(record));
}

void TraceFile::add_mark(TraceRow row, const TraceLabel& label, TraceTime time, const char* outcome) {
    TraceJson record = command_record("i", row, label, time);
    record["args"]["outcome"] = outcome;
    append(trace_line(record));
}

void TraceFile::flush() {
    out_.flush();
    check();
}

void TraceFile::close() {
    out_ << "\n]\n";
    out_.close();
    check();
}

void TraceFile::append(const std::string& record) {
    out_ << std::exchange(separator_, ",\n") << record;
    check();
}

void TraceFile::check() const {
    if (!out_) {
        const std::string cause = std::generic_category().message(errno);
        throw Error(
            CL_INVALID_VALUE,
            fmt::format("cannot write '{}', which OCLPP_TRACE names, so tracing is off: {}", path_, cause));
    }
}

}  // namespace oclpp::internal
