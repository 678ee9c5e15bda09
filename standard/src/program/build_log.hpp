// Reads a driver's build log: puts the user's own files and lines into it, and lists its diagnostics.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclpp/core/build_error.hpp>

#include "source/flat_source.hpp"

namespace oclpp::internal {

/// `log` with every position in `source` replaced by the place that it came from.
std::string translate_log(std::string_view log, const FlatSource& source);

/// The messages in a log, in order. Safe on any bytes.
std::vector<Diagnostic> parse_log(std::string_view log);

/// `file:line:column: severity: message`, without the parts that are unknown.
std::string diagnostic_line(const Diagnostic& diagnostic);

}  // namespace oclpp::internal
