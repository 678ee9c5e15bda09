// `oclpp embed`: writes a kernel file and every header that it may include as an EmbeddedSource.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <set>
#include <system_error>

#include "commands.hpp"
#include "program/build_log.hpp"
#include "source/flatten.hpp"
#include "source/macros.hpp"

namespace oclpp::cli {
namespace {

using namespace internal;

/// A file, and the name under which the includes of the embedded source will look for it.
struct NamedFile {
    std::string name;
    const SourceFile* file = nullptr;
};

/// With the place first, as editors expect.
void print_at(const SourceFault& place, Diagnostic::Severity severity) {
    fmt::print(stderr, "{}\n",
               diagnostic_line({severity, place.file, place.line, place.column, place.message}));
}

[[noreturn]] void refuse(const SourceFault& fault) { throw fault; }

/// Where an EmbeddedSource looks for `header`: the places that `store` tried, but with no links resolved.
std::string embedded_name(const HeaderName& header, const NamedFile& from, const SourceFile& found,
                          const SourceStore& store) {
    std::error_code missing;
    const auto is_in = [&](const std::filesystem::path& folder) {
        return std::filesystem::equivalent(folder / header.path, found.disk_path, missing);
    };
    if (!header.quoted || !is_in(from.file->disk_path.parent_path())) {
        const auto folder = std::ranges::find_if(store.include_dirs(), is_in);
        if (folder != store.include_dirs().end()) return memory_path(*folder, header.path);
    }
    return memory_path(std::filesystem::path(from.name).parent_path(), header.path);
}

/// The operands of an `#include`, or of each `__has_include` in a condition. Nothing for a computed one.
std::vector<std::optional<HeaderName>> headers_named_by(const Directive& directive, const SourceFile& file) {
    const std::vector<Token> tokens = file.tokens(directive, max_macro_tokens);
    std::span<const Token> rest = std::span(tokens).subspan(1);
    if (directive.kind == DirectiveKind::include)
        return {tokens[0].text == "include" ? take_header_name(rest) : std::nullopt};
    std::vector<std::optional<HeaderName>> headers;
    while (tokens[0].text.ends_with("if") && rest.size() > 2) {
        const bool asks = rest[0].text == "__has_include" && rest[1].text == "(";
        rest = rest.subspan(asks ? 2 : 1);
        if (asks) headers.push_back(take_header_name(rest));
    }
    return headers;
}

bool is_left_to_compiler(const Directive& directive, const SourceFile& file, const Flattened& flat) {
    if (directive.kind != DirectiveKind::include || flat.is_repeatable) return false;
    const auto written = std::string_view(file.text).substr(directive.begin, directive.end - directive.begin);
    return flat.source.text().find(written) != std::string::npos;
}

/// Conditions are passed over, since the program may be built with any macros.
std::vector<NamedFile> collect(const SourceFile& root, SourceStore& store) {
    const Flattened flat = flatten(std::array{&root}, store);
    if (flat.fault) refuse(*flat.fault);
    std::vector<NamedFile> files = {{memory_path("", root.name), &root}};
    std::set<std::string> names = {files[0].name};
    std::set<std::string> optional_headers;  // `__has_include` has asked for them.
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const NamedFile from = files[i];
        // Links among folders can give one file ever more names.
        bytes += from.name.size() + from.file->text.size();
        if (bytes > max_source_bytes) throw SourceTooLarge{from.name};
        if (from.file->fault) refuse(*from.file->fault);
        for (const Directive& directive : from.file->directives) {
            for (const std::optional<HeaderName>& header : headers_named_by(directive, *from.file)) {
                if (!header && !flat.is_repeatable) {
                    refuse({from.name, directive.line, directive.column,
                            "cannot embed a header that is not named outright; choose among plain #include "
                            "lines with #if"});
                }
                if (!header) continue;
                if (const SourceFile* found = store.find(*header, *from.file)) {
                    std::string name = embedded_name(*header, from, *found, store);
                    if (names.insert(name).second) files.push_back({std::move(name), found});
                } else if (directive.kind != DirectiveKind::include) {
                    optional_headers.insert(header->path);
                } else if (is_left_to_compiler(directive, *from.file, flat)) {
                    print_at({from.name, directive.line, directive.column,
                              fmt::format("<{}> is in no -I folder, so it is not embedded and must be one of "
                                          "the compiler's own",
                                          header->path)},
                             Diagnostic::Severity::warning);
                } else if (header->quoted && !optional_headers.contains(header->path)) {
                    print_at({from.name, directive.line, directive.column,
                              store.describe_missing(*header, *from.file) +
                                  "; a build that reaches this line will fail"},
                             Diagnostic::Severity::warning);
                }
            }
        }
    }
    return files;
}

/// In plain ASCII, so that the C++ compiler's character sets change nothing.
std::string ascii_literal(std::string_view text) {
    std::string literal;
    for (const char c : string_literal(text)) {
        const auto byte = static_cast<unsigned char>(c);
        literal += byte < 0x80 ? std::string(1, c) : fmt::format("\\{:03o}", byte);
    }
    return literal;
}

std::string constant_name(const EmbedOptions& options) {
    std::string name = options.name;
    if (name.empty()) {
        name = std::filesystem::path(options.file).filename().string();
        std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
        if (std::isalpha(static_cast<unsigned char>(name[0])) == 0) name.insert(0, "cl_");
        // C++ reserves names with two underscores in a row.
        const auto repeats = std::ranges::unique(name, [](char a, char b) { return a == '_' && b == '_'; });
        return {name.begin(), repeats.begin()};
    }
    std::string shape;
    for (const Token& token : tokenize(name)) shape += token.kind == TokenKind::identifier ? "x" : token.text;
    while (shape.starts_with("x::")) shape.erase(0, 3);
    if (shape != "x" || name.find_first_of(" /\\\n") != std::string::npos) {
        throw std::runtime_error(
            fmt::format("--name {} is not a C++ name such as blur or kernels::blur", string_literal(name)));
    }
    return name;
}

std::string header_text(const std::vector<NamedFile>& files, const EmbedOptions& options) {
    const std::string qualified = constant_name(options);
    const auto scope_end = qualified.rfind("::");
    const bool has_scope = scope_end != std::string::npos;
    const std::string name = qualified.substr(has_scope ? scope_end + 2 : 0);

    std::string text = fmt::format(
        "// Written by `oclpp embed` from {}. Do not edit.\n#pragma once\n#include "
        "<oclpp/embedded_source.hpp>\n\n"
        "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n",
        ascii_literal(files[0].name));
    if (has_scope) text += fmt::format("namespace {} {{\n", qualified.substr(0, scope_end));
    text += fmt::format("\nconstexpr ::oclpp::EmbeddedFile {}_files[] = {{\n", name);
    for (const auto& [file_name, file] : files) {
        text += fmt::format("    {{{},\n     {{\"\"", ascii_literal(file_name));
        for (std::string_view rest = file->text; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
            text += "\n      " + ascii_literal(rest.substr(0, rest.find('\n') + 1));
        }
        text += fmt::format(",\n      {}U}}}},\n", file->text.size());
    }
    text += "};\n";
    std::string folders;
    for (const std::string& folder : options.include_dirs) folders += ascii_literal(folder) + ", ";
    if (!folders.empty())
        text += fmt::format("constexpr std::string_view {}_include_dirs[] = {{{}}};\n", name, folders);
    text += fmt::format("constexpr ::oclpp::EmbeddedSource {0}{{{0}_files, {1}}};\n\n", name,
                        folders.empty() ? "{}" : name + "_include_dirs");
    return text + (has_scope ? "}\n" : "") + "#pragma GCC diagnostic pop\n";
}

/// A path as Make and Ninja read it.
std::string depfile_word(const std::string& path) {
    std::string word;
    for (const char c : path) (word += c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "") += c;
    return word;
}

void write_file(const std::string& path, const std::string& text) {
    std::ofstream out(path, std::ios::binary);
    (out << text).flush();
    if (!out) throw std::system_error(errno, std::generic_category(), fmt::format("cannot write '{}'", path));
}

void write_outputs(const std::vector<NamedFile>& files, const EmbedOptions& options) {
    const std::string header = header_text(files, options);
    if (options.output.empty()) return fmt::print("{}", header);
    const std::string depfile = options.depfile.empty() ? options.output + ".d" : options.depfile;
    if (std::filesystem::weakly_canonical(depfile) == std::filesystem::weakly_canonical(options.output))
        throw std::runtime_error(fmt::format("'{}' cannot be both the header and the depfile", depfile));
    std::string rule = depfile_word(options.output) + ':';
    for (const NamedFile& source : files) {
        for (const std::string& path : {options.output, depfile}) {
            std::error_code missing;
            if (std::filesystem::equivalent(path, source.file->disk_path, missing)) {
                throw std::runtime_error(
                    fmt::format("will not write over '{}', which is one of the sources", path));
            }
        }
        rule += " \\\n  " + depfile_word(source.file->disk_path.string());
    }
    write_file(options.output, header);
    write_file(depfile, rule + '\n');
}

}  // namespace

int embed(const EmbedOptions& options) try {
    SourceStore store(options.include_dirs);
    write_outputs(collect(store.add_root_file(options.file), store), options);
    return 0;
} catch (const SourceFault& fault) {
    print_at(fault, Diagnostic::Severity::error);
    return 1;
} catch (const SourceTooLarge& refusal) {
    throw std::runtime_error(refusal.message());
}

}  // namespace oclpp::cli
