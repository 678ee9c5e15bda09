// Scratch folders, and the data files that tests read.
#include "support/files.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>

namespace oclpp::test {

ScratchFolder::ScratchFolder() : path_(std::filesystem::temp_directory_path() / "oclpp-test-XXXXXX") {
    if (!mkdtemp(path_.data())) throw std::system_error(errno, std::generic_category(), path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

std::string ScratchFolder::write(std::string_view name, std::string_view contents) const {
    const std::filesystem::path file = *this / name;
    std::filesystem::create_directories(file.parent_path());
    if (!(std::ofstream(file, std::ios::binary) << contents << std::flush))
        throw std::runtime_error("cannot write " + file.string());
    return file;
}

std::string read_file(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    return (std::ostringstream() << file.rdbuf()).str();
}

std::string build_path(std::string_view relative) {
    // The layer is built in tests/support.
    static const auto root =
        std::filesystem::canonical(layer_path()).parent_path().parent_path().parent_path();
    return root / relative;
}

std::vector<std::byte> spirv_module() {
    const std::string path = build_path("tests/support/add.spv");
    if (!std::filesystem::exists(path)) return {};
    const std::string contents = read_file(path);
    const auto bytes = std::as_bytes(std::span(contents));
    return {bytes.begin(), bytes.end()};
}

}  // namespace oclpp::test
