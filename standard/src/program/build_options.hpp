// Takes the macros and include folders out of a user's compiler options, and writes macros as source lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oclpp::internal {

struct SplitOptions {
    /// A `#define` or `#undef` line for each -D and -U.
    std::vector<std::string> macro_lines;
    std::vector<std::string> include_dirs;
    /// The rest, as written, for the driver.
    std::string driver_options;
    /// True if the rest makes the compiler read files, as `-include` does.
    bool reads_files = false;
};

/// Quotes group words as in a shell. Throws Error for an option that is cut short.
SplitOptions split_options(std::string_view text);

/// `#define name value` as one line, whatever the value holds; `name` may have parameters. Throws Error.
std::string define_line(std::string_view name, std::string_view value);

/// Appends `option` to `options`, with a space between.
void add_option(std::string& options, std::string_view option);

}  // namespace oclpp::internal
