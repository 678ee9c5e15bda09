// The `oclpp` command: its command line.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <iostream>

#include "commands.hpp"

namespace oclpp::cli {
namespace {

constexpr int usage_status = 2;

/// An option that may be repeated, with one value each time, as a compiler's are.
void add_repeated(CLI::App& command, const char* name, std::vector<std::string>& values, const char* help) {
    command.add_option(name, values, help)->allow_extra_args(false);
}

int run(int argc, char** argv) {
    CLI::App app("Looks at OpenCL devices, checks and embeds kernels, and manages the program cache.",
                 "oclpp");
    app.set_version_flag("--version", OCLPP_VERSION);
    app.require_subcommand(0, 1);

    bool as_json = false;
    CLI::App& info_command = *app.add_subcommand("info", "List the devices and what they can do");
    info_command.add_flag("--json", as_json, "Print JSON");

    CheckOptions checking;
    CLI::App& check_command =
        *app.add_subcommand("check", "Build kernel files; print their errors and signatures");
    check_command.add_option("FILE", checking.files, "OpenCL C files, each built on its own")->required();
    add_repeated(check_command, "-I", checking.include_dirs, "A folder of headers");
    add_repeated(check_command, "-D", checking.defines, "A macro, as NAME or NAME=VALUE");
    add_repeated(check_command, "--option", checking.compiler_options,
                 "For the compiler, as in --option=-Werror");
    check_command.add_option("--std", checking.language_version, "The version of OpenCL C, such as 2.0");
    check_command.add_option("--device", checking.device, "gpu, cpu, PLATFORM:DEVICE, or part of a name");

    std::string cache_action = "show";
    CLI::App& cache_command = *app.add_subcommand("cache", "Show or clear the cache of built programs");
    cache_command.add_option("ACTION", cache_action, "By default, show")
        ->check(CLI::IsMember({"show", "clear"}));

    EmbedOptions embedding;
    CLI::App& embed_command =
        *app.add_subcommand("embed", "Write a C++ header that holds a kernel file and its headers");
    embed_command.add_option("FILE", embedding.file, "An OpenCL C file")->required();
    add_repeated(embed_command, "-I", embedding.include_dirs, "A folder of headers");
    CLI::Option* output =
        embed_command.add_option("-o,--output", embedding.output, "The header; by default standard output");
    embed_command.add_option("--depfile", embedding.depfile, "By default the header's path with .d added")
        ->needs(output);
    embed_command.add_option("--name", embedding.name,
                             "The constant, such as kernels::blur; by default blur_cl for blur.cl");

    std::string trace_file;
    CLI::App& trace_command = *app.add_subcommand("trace", "Print the time per kernel and per transfer");
    trace_command.add_option("FILE", trace_file, "What a program wrote with OCLPP_TRACE=FILE")->required();

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usage_status;
    }
    if (info_command) return info(as_json);
    if (check_command) return check(checking);
    if (cache_command) return cache(cache_action == "clear");
    if (embed_command) return embed(embedding);
    if (trace_command) return trace(trace_file);
    std::cerr << app.help();
    return usage_status;
}

}  // namespace
}  // namespace oclpp::cli

int main(int argc, char** argv) try {
    const int status = oclpp::cli::run(argc, argv);
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return status;
} catch (const std::exception& error) {
    std::cerr << "oclpp: " << error.what() << '\n';
    return 1;
}
