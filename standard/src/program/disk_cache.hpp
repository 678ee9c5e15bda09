// The folder of built programs that all of a user's processes share, without locks.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "program/stored_program.hpp"

namespace oclpp::internal {

/// No fault of the file system is an error here: a load misses, and a store does nothing.
class DiskCache {
public:
    static constexpr std::uint64_t default_limit_bytes = std::uint64_t{512} << 20;

    struct File {
        std::filesystem::path path;
        std::uint64_t bytes = 0;
        std::filesystem::file_time_type last_used;
        /// False for one that is being written, or whose writer was killed.
        bool is_entry = false;
    };

    DiskCache(std::filesystem::path folder, std::uint64_t limit_bytes);

    /// Nothing if OCLPP_CACHE_DIR is `off`, or the user has no home folder.
    static std::optional<DiskCache> from_environment();

    /// The intact entry for `key`, a digest, if this user wrote one.
    std::optional<StoredProgram> load(const std::string& key) const;
    /// Makes the folder, and tells whether it can be written to.
    bool prepare_to_store() const;
    /// Stores `program` under its key, then evicts the least recently used entries past the limit.
    void store(const StoredProgram& program) const;

    /// The files in the folder that are ours. Nothing else there is ever counted or removed.
    std::vector<File> files() const;

    const std::filesystem::path& folder() const { return folder_; }
    std::uint64_t limit_bytes() const { return limit_bytes_; }

private:
    std::filesystem::path path_of(const std::string& key) const;
    void evict() const;

    std::filesystem::path folder_;
    std::uint64_t limit_bytes_;
};

}  // namespace oclpp::internal
