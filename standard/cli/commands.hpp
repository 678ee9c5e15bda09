// The subcommands of `oclpp`, a file each. Each returns the exit status, or throws a message for the user.
// Only main.cpp knows the command line, since CLI11 is slow to compile.
#pragma once

#include <string>
#include <vector>

namespace oclpp::cli {

int info(bool as_json);

struct CheckOptions {
    std::vector<std::string> files;
    std::vector<std::string> include_dirs;
    std::vector<std::string> defines;
    std::vector<std::string> compiler_options;
    std::string language_version;
    std::string device;
};
int check(const CheckOptions& options);

int cache(bool clear);

struct EmbedOptions {
    std::string file;
    std::vector<std::string> include_dirs;
    std::string output;
    std::string depfile;
    std::string name;
};
int embed(const EmbedOptions& options);

int trace(const std::string& path);

}  // namespace oclpp::cli
