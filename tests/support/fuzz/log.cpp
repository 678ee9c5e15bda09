// Fuzzes the build log's translator and parser.
// sources: program/build_log source/flat_source
#include <algorithm>

#include "fuzz.hpp"
#include "program/build_log.hpp"

namespace oclpp::fuzz {

void check(std::string_view input) {
    static const internal::FlatSource source = [] {
        internal::FlatSource flat;
        flat.append("a\nb\n", {"main.cl", 1});
        flat.append("c\nd\ne\n", {"my {kernels}/x:1.h", 1000000});
        return flat;
    }();
    const std::string log = internal::translate_log(input, source);
    const auto lines = std::ranges::count(input, '\n');
    require(std::ranges::count(log, '\n') == lines, "translation keeps the lines");
    const auto names_source = [&](std::string_view name) {
        return input.find(name) != std::string_view::npos;
    };
    require(log == input || std::ranges::any_of(internal::flat_source_names, names_source),
            "other text stays");

    const std::vector<Diagnostic> diagnostics = internal::parse_log(log);
    require(std::ssize(diagnostics) <= lines + 1, "a line gives one diagnostic at most");
    for (const Diagnostic& diagnostic : diagnostics) {
        require(log.find(diagnostic.file) != std::string::npos, "the file is from the log");
        require(log.find(diagnostic.message) != std::string::npos, "the message is from the log");
    }
}

}  // namespace oclpp::fuzz
