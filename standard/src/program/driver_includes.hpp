// The -I options for the rare source whose headers only the compiler can find.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace oclpp::internal {

/// PoCL 3.1 refuses -I with a space, quoted or not, so such a folder is reached through a temporary symbolic
/// link.
class DriverIncludes {
public:
    explicit DriverIncludes(std::span<const std::filesystem::path> folders);
    DriverIncludes(const DriverIncludes&) = delete;
    DriverIncludes& operator=(const DriverIncludes&) = delete;
    ~DriverIncludes();

    const std::string& options() const { return options_; }

    /// `log` with the folders in place of the links.
    std::string with_real_paths(std::string log) const;

private:
    std::filesystem::path link_to(const std::filesystem::path& folder);

    std::string options_;
    std::filesystem::path links_folder_;
    std::vector<std::pair<std::string, std::string>> links_;
};

}  // namespace oclpp::internal
