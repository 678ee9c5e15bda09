// Scratch folders, and the data files that tests read.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "support/driver.hpp"

namespace oclpp::test {

/// A new, empty folder, removed with its contents at the end of the scope.
class ScratchFolder : Immovable {
public:
    ScratchFolder();
    ~ScratchFolder();
    const std::string& path() const { return path_; }
    /// The path of something inside.
    std::string operator/(std::string_view name) const;
    /// Writes a file, making the folders on its way, and returns its path.
    std::string write(std::string_view name, std::string_view contents) const;

private:
    std::string path_;
};

/// A file's bytes. Throws if it cannot be opened.
std::string read_file(const std::string& path);

/// A path in the build folder, wherever that has been copied to: `build_path("examples/blur")`.
std::string build_path(std::string_view relative);

/// add.cl as SPIR-V. Empty if the build had no clang-15 and llvm-spirv-15.
std::vector<std::byte> spirv_module();

}  // namespace oclpp::test
