// Writes a Chrome trace as a JSON array, a record a line, which viewers open even if it was never closed.
#pragma once

#include <cstddef>
#include <fstream>
#include <optional>
#include <string>

#include "trace/timeline.hpp"

namespace oclpp::internal {

/// What a trace says about a command, besides when and where it ran.
struct TraceLabel {
    const char* category = nullptr;
    std::string name;
    std::optional<std::size_t> bytes;
};

/// Viewers know a device as a process, and a queue as a thread.
struct TraceRow {
    int device = 0;
    int id = 0;
};

/// Every member throws an `Error` that names the path if the file cannot be written.
class TraceFile {
public:
    explicit TraceFile(std::string path);

    void name_device(int device, const std::string& name);
    void name_row(TraceRow row, const std::string& name);
    void add_command(TraceRow row, const TraceLabel& label, TraceSpan span);
    /// A command with no duration, for the reason in `outcome`.
    void add_mark(TraceRow row, const TraceLabel& label, TraceTime time, const char* outcome);

    void flush();
    void close();

private:
    void append(const std::string& record);
    void check() const;

    std::string path_;
    std::ofstream out_;
    const char* separator_ = "[\n";
};

}  // namespace oclpp::internal
