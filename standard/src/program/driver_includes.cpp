// Names include folders in a way that every driver's option parser takes as one word.
#include "program/driver_includes.hpp"

#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "program/build_options.hpp"

namespace oclpp::internal {

DriverIncludes::DriverIncludes(std::span<const std::filesystem::path> folders) {
    for (const std::filesystem::path& folder : folders) {
        std::error_code missing;
        const std::filesystem::path real = std::filesystem::canonical(folder, missing);
        if (missing) continue;
        const bool is_one_word = real.string().find_first_of(" \t\r\n\"'\\") == std::string::npos;
        const std::filesystem::path word = is_one_word ? real : link_to(real);
        if (!word.empty()) add_option(options_, "-I" + word.string());
    }
}

DriverIncludes::~DriverIncludes() {
    for (const auto& [link, folder] : links_) ::unlink(link.c_str());
    if (!links_folder_.empty()) ::rmdir(links_folder_.c_str());
}

// Without a link the folder is left out, and the compiler names the header that it then misses.
std::filesystem::path DriverIncludes::link_to(const std::filesystem::path& folder) {
    std::error_code error;
    if (links_folder_.empty()) {
        std::string name = (std::filesystem::temp_directory_path(error) / "oclpp-XXXXXX").string();
        if (error || ::mkdtemp(name.data()) == nullptr) return {};
        links_folder_ = name;
    }
    std::filesystem::path link = links_folder_ / (std::to_string(links_.size()) + ".link");
    std::filesystem::create_directory_symlink(folder, link, error);
    if (error) return {};
    links_.emplace_back(link.string(), folder.string());
    return link;
}

std::string DriverIncludes::with_real_paths(std::string log) const {
    for (const auto& [link, folder] : links_) {
        for (auto at = log.find(link); at != std::string::npos; at = log.find(link, at + folder.size())) {
            log.replace(at, link.size(), folder);
        }
    }
    return log;
}

}  // namespace oclpp::internal
