// Checks each record of a trace and adds it to the totals, keeping none.
#include "trace_summary.hpp"

#include <algorithm>
#include <istream>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "trace/trace_format.hpp"

namespace oclpp::cli {
namespace {

namespace trace_format = internal::trace_format;

class TraceReader {
public:
    using Json = nlohmann::json;

    TraceSummary read(std::istream& input) {
        try {
            const Json emptied = Json::parse(input, [this](int depth, Json::parse_event_t event, Json& json) {
                return keep(depth, event, json);
            });
        } catch (const Json::parse_error& error) {
            if (records_ > 0 && (!input.eof() || closed_)) {
                throw std::runtime_error(
                    fmt::format("it is damaged at byte {}, after record {}", error.byte, records_));
            }
            summary_.cut_short = true;
        } catch (const Json::exception& error) {
            throw damaged(error.what());
        }
        if (records_ == 0) {
            throw foreign();
        }
        return std::move(summary_);
    }

private:
    static constexpr int depth_limit = 16;

    static std::runtime_error foreign() {
        return std::runtime_error("it is not a trace written by OCLPP_TRACE");
    }

    std::runtime_error damaged(const std::string& cause) const {
        return records_ == 0
                   ? foreign()
                   : std::runtime_error(fmt::format("record {} is damaged: {}", records_ + 1, cause));
    }

    /// The parser's filter: it takes each record as it ends, and has the parser forget it.
    bool keep(int depth, Json::parse_event_t event, const Json& json) {
        using Event = Json::parse_event_t;
        if (depth == 0) {
            closed_ = event == Event::array_end;
            if (!closed_ && event != Event::array_start) {
                throw foreign();
            }
        } else if (depth == 1 && event == Event::object_end) {
            records_ == 0 ? check_header(json) : add(json);
            ++records_;
            return false;
        } else if (depth == 1 && event != Event::object_start) {
            throw damaged("it is not an object");
        } else if (depth > depth_limit) {
            throw damaged(fmt::format("it is nested more than {} deep", depth_limit));
        }
        return true;
    }

    static void check_header(const Json& record) {
        if (record.at("name") != trace_format::header) {
            throw foreign();
        }
        if (const double version = record.at("args").at("version"); version > trace_format::version) {
            throw std::runtime_error(
                fmt::format("it has format version {}, and this oclpp reads up to version {}", version,
                            trace_format::version));
        }
    }

    void add(const Json& record) {
        const std::string phase = record.at("ph");
        if (phase == "X") {
            add_command(record);
        } else if (phase == "i") {
            ++summary_.outcomes[record.at("args").at("outcome")];
        } else if (phase == "M" && record.at("name") == "process_name") {
            device_of(record).name = record.at("args").at("name");
        }
    }

    void add_command(const Json& record) {
        const double duration = record.at("dur");
        const double bytes = record.value("args", Json::object()).value("bytes", 0.0);
        if (duration < 0 || bytes < 0) {
            throw damaged("its duration or size is negative");
        }
        DeviceTotals& device = device_of(record);
        const std::string category = record.at("cat");
        auto& table = category == trace_format::kernel     ? device.kernels
                      : category == trace_format::transfer ? device.transfers
                                                           : device.others;
        CommandTotals& totals = table[record.at("name")];
        ++totals.count;
        totals.microseconds += duration;
        totals.longest_microseconds = std::max(totals.longest_microseconds, duration);
        totals.bytes += bytes;
    }

    DeviceTotals& device_of(const Json& record) {
        if (!record.at("pid").is_number_unsigned()) {
            throw damaged("its 'pid' is not a device's number");
        }
        return summary_.devices[record.at("pid")];
    }

    TraceSummary summary_;
    std::uint64_t records_ = 0;
    bool closed_ = false;
};

}  // namespace

TraceSummary summarize_trace(std::istream& input) { return TraceReader().read(input); }

}  // namespace oclpp::cli
