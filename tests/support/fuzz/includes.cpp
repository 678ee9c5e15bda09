// Fuzzes the include resolver. The input is up to four files, each ended by '@'; the first is the root.
// sources: source/condition source/file source/flat_source source/flatten source/lexer source/macros
// sources: source/source_file source/source_store
#include <algorithm>
#include <array>

#include "fuzz.hpp"
#include "source/flatten.hpp"

namespace oclpp::fuzz {
namespace {

using namespace internal;

std::string_view line_of(std::string_view text, std::size_t number) {
    while (--number > 0) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return text.substr(0, text.find('\n'));
}

/// Each line of the result that we did not write ourselves must be the start of the line that it is traced
/// to.
void check_origins(const FlatSource& source, SourceStore& store, const MemoryFiles& memory) {
    std::string_view text = source.text();
    for (std::size_t number = 1; !text.empty() && number < 300; ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(line.size() + 1);
        if (line.starts_with('#')) continue;
        const auto origin = source.origin_of({flat_source_names[0], number});
        require(origin.has_value(), "every line has an origin");
        const SourceFile& file = store.add_memory(memory, std::string(origin->file));
        require(line_of(file.text, origin->line).starts_with(line), "a line is the one that it is traced to");
    }
}

}  // namespace

void check(std::string_view input) {
    MemoryFiles memory{.files = {}, .include_dirs = {"d"}};
    for (const char* name : {"a", "b", "c", "d/e"}) {
        const std::string_view text = input.substr(0, input.find('@'));
        memory.files[name] = text;
        input.remove_prefix(std::min(text.size() + 1, input.size()));
    }
    SourceStore store({});
    const std::array roots = {&store.add_memory(memory, "a")};
    try {
        const Flattened flat = flatten(roots, store, 128 << 10);
        if (flat.fault) return require(!flat.fault->message.empty(), "a fault has a message");
        require(flat.source.text().ends_with('\n'), "the result is whole lines");
        require(flat.source.text().find_first_of(std::string_view("\0\r", 2)) == std::string::npos,
                "no NUL or CR");
        const bool renumbers = std::ranges::any_of(memory.files, [&](const auto& file) {
            return std::ranges::count(store.add_memory(memory, file.first).directives, DirectiveKind::line,
                                      &Directive::kind) > 0;
        });
        if (!renumbers) check_origins(flat.source, store, memory);
    } catch (const SourceTooLarge& refusal) {
        require(memory.files.contains(refusal.file), "a refusal names a file");
    }
}

}  // namespace oclpp::fuzz
