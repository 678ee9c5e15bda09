// What the writer and the reader of traces agree on. docs/command.md describes the format.
#pragma once

namespace oclpp::internal::trace_format {

/// The name of the first record, whose `args.version` is the format's version.
inline constexpr const char* header = "oclpp_trace";
/// Raised only for a change that would make an older reader wrong; new fields and categories do not.
inline constexpr int version = 1;

/// Values of a command's `cat`.
inline constexpr const char* kernel = "kernel";
inline constexpr const char* transfer = "transfer";
inline constexpr const char* other = "other";

/// Values of `args.outcome`, for a command that has no duration.
inline constexpr const char* failed = "failed";
inline constexpr const char* unfinished = "unfinished";
inline constexpr const char* untimed = "untimed";

}  // namespace oclpp::internal::trace_format
