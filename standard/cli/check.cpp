// `oclpp check`: builds kernel files, and prints their diagnostics as a compiler does, and their signatures.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include <oclpp/program.hpp>

#include "commands.hpp"
#include "program/build_log.hpp"

namespace oclpp::cli {
namespace {

ProgramBuilder builder_for(const CheckOptions& options) {
    ProgramBuilder builder;
    for (const std::string& folder : options.include_dirs) builder.include_dir(folder);
    for (const std::string& macro : options.defines) {
        const auto equals = macro.find('=');
        builder.define(macro.substr(0, equals), equals == std::string::npos ? "1" : macro.substr(equals + 1));
    }
    for (const std::string& option : options.compiler_options) builder.option(option);
    if (!options.language_version.empty()) builder.language_version(Version::parse(options.language_version));
    return builder;
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics, const std::string& file) {
    for (Diagnostic diagnostic : diagnostics) {
        if (diagnostic.file.empty()) diagnostic.file = file;
        fmt::print(stderr, "{}\n", internal::diagnostic_line(diagnostic));
    }
}

bool check_file(ProgramBuilder builder, const std::string& file, const Context& context) {
    try {
        const Program program = builder.src_file(file).build(context);
        print_diagnostics(program.diagnostics(), file);
        const std::vector<std::string> names = program.kernel_names();
        if (names.empty()) fmt::print("{}: no kernels\n", file);
        for (const std::string& name : names)
            fmt::print("{}: {}\n", file, to_string(program.signature(name)));
        std::fflush(stdout);
        return true;
    } catch (const BuildError& error) {
        print_diagnostics(error.diagnostics(), file);
        if (std::ranges::count(error.diagnostics(), Diagnostic::Severity::error, &Diagnostic::severity) ==
            0) {
            fmt::print(stderr, "{}: error: {}\n", file, error.what());
        }
    } catch (const Error& error) {
        fmt::print(stderr, "{}: error: {}\n", file, error.message());
    }
    return false;
}

}  // namespace

int check(const CheckOptions& options) {
    const ProgramBuilder builder = builder_for(options);
    const Context context(options.device.empty() ? Device::best()
                                                 : DeviceSpecifier(options.device).resolve());
    bool all_built = true;
    for (const std::string& file : options.files) all_built &= check_file(builder, file, context);
    return all_built ? 0 : 1;
}

}  // namespace oclpp::cli
