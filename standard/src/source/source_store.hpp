// Finds and holds the sources of one build: strings, files on disk, and files in memory.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "source/source_file.hpp"

namespace oclpp::internal {

/// Files that live in the host program, by lexically normal name, and the include folders among those names.
struct MemoryFiles {
    std::map<std::string, std::string, std::less<>> files;
    std::vector<std::string> include_dirs;
};

/// `name` as seen from `folder`, in the form that MemoryFiles uses.
std::string memory_path(const std::filesystem::path& folder, const std::filesystem::path& name);

/// Thrown as soon as the sources are known to pass max_source_bytes.
struct SourceTooLarge {
    std::string file;

    std::string message() const;
};

struct SourceUnreadable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Each file is read once, so one build sees one version of it. References stay valid as long as the store.
class SourceStore {
public:
    /// `headers` are found before the folders. They, and any other MemoryFiles given, must outlive the store.
    explicit SourceStore(std::vector<std::string> include_dirs, const MemoryFiles* headers = nullptr);

    const SourceFile& add_text(std::string name, std::string_view text);
    const SourceFile& add_memory(const MemoryFiles& memory, const std::string& name);
    /// Throws SourceUnreadable.
    const SourceFile& add_root_file(const std::filesystem::path& path);

    /// The header that `from` means, or null. One that exists but cannot be read has a fault.
    const SourceFile* find(const HeaderName& header, const SourceFile& from);

    /// The sentence for a header that `find` did not find, with the places it looked.
    std::string describe_missing(const HeaderName& header, const SourceFile& from) const;

    const std::vector<std::string>& include_dirs() const { return include_dirs_; }

private:
    const SourceFile& add_file(const std::filesystem::path& path);
    SourceFile& add(std::string name, std::string_view bytes, std::string identity);
    void identify(SourceFile& file, std::string identity);
    const SourceFile* search(const HeaderName& header, const SourceFile& from);
    const SourceFile* in_memory(const MemoryFiles& memory, const std::string& name);
    const SourceFile* on_disk(const std::filesystem::path& path, const std::filesystem::path& shown);

    std::vector<std::string> include_dirs_;
    const MemoryFiles* headers_;
    std::size_t bytes_held_ = 0;
    std::deque<SourceFile> files_;
    std::map<std::string, std::size_t> identities_;
    std::map<std::pair<const MemoryFiles*, std::string>, const SourceFile*> by_path_;
    std::map<std::tuple<const SourceFile*, bool, std::string>, const SourceFile*> lookups_;
};

}  // namespace oclpp::internal
