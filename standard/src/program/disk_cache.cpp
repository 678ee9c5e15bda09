// An entry is written under a unique name and renamed, so readers see all of it or none. A checksum catches
// the rest.
#include "program/disk_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <chrono>
#include <cstdlib>
#include <string_view>
#include <system_error>
#include <utility>

#include "source/file.hpp"

namespace oclpp::internal {
namespace {

constexpr std::size_t cache_key_digits = 32;
constexpr std::string_view cache_extension = ".oclpp";
constexpr std::string_view cache_draft_suffix = ".XXXXXX";
constexpr std::chrono::hours abandoned_draft_age(1);

std::string_view cache_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::filesystem::path cache_folder() {
    if (const std::string_view chosen = cache_variable("OCLPP_CACHE_DIR"); !chosen.empty()) {
        const auto same_letter = [](unsigned char a, char b) { return std::tolower(a) == b; };
        return std::ranges::equal(chosen, std::string_view("off"), same_letter) ? "" : chosen;
    }
    // The XDG specification has a relative path ignored.
    if (const std::filesystem::path xdg = cache_variable("XDG_CACHE_HOME"); xdg.is_absolute())
        return xdg / "oclpp";
    const std::filesystem::path home = cache_variable("HOME");
    return home.empty() ? home : home / ".cache" / "oclpp";
}

std::uint64_t cache_limit_bytes() {
    const std::string_view text = cache_variable("OCLPP_CACHE_LIMIT_MIB");
    std::uint32_t mebibytes = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), mebibytes);
    const bool given = error == std::errc() && end == text.data() + text.size();
    return given ? std::uint64_t{mebibytes} << 20 : DiskCache::default_limit_bytes;
}

void make_private_folders(const std::filesystem::path& folder) {
    std::filesystem::path so_far;
    for (const auto& part : folder) ::mkdir((so_far /= part).c_str(), S_IRWXU);
}

bool write_and_close(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written <= 0) break;
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return ::close(descriptor) == 0 && bytes.empty();
}

}  // namespace

DiskCache::DiskCache(std::filesystem::path folder, std::uint64_t limit_bytes)
    : folder_(std::move(folder)), limit_bytes_(limit_bytes) {}

std::optional<DiskCache> DiskCache::from_environment() {
    std::filesystem::path folder = cache_folder();
    if (folder.empty()) return std::nullopt;
    return DiskCache(std::move(folder), cache_limit_bytes());
}

std::filesystem::path DiskCache::path_of(const std::string& key) const {
    return folder_ / (key + std::string(cache_extension));
}

std::optional<StoredProgram> DiskCache::load(const std::string& key) const {
    const std::filesystem::path path = path_of(key);
    // An entry is code that we will run, so it must be one that nobody else could have written.
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != ::geteuid() ||
        (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
        return std::nullopt;
    }
    try {
        Decoded entry = decode(read_file(path, limit_bytes_).value_or(""));
        if (entry.outcome != Decoded::Outcome::intact || entry.program.key != key) return std::nullopt;
        ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
        return std::move(entry.program);
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

bool DiskCache::prepare_to_store() const {
    make_private_folders(folder_);
    return ::access(folder_.c_str(), W_OK | X_OK) == 0;
}

void DiskCache::store(const StoredProgram& program) const {
    const std::string bytes = encode(program);
    if (bytes.size() > limit_bytes_ || !prepare_to_store()) return;
    const std::filesystem::path path = path_of(program.key);
    std::string draft = path.string() + std::string(cache_draft_suffix);
    const int descriptor = ::mkostemp(draft.data(), O_CLOEXEC);  // readable by the user alone
    if (descriptor < 0) return;
    if (!write_and_close(descriptor, bytes) || ::rename(draft.c_str(), path.c_str()) != 0)
        ::unlink(draft.c_str());
    evict();
}

std::vector<DiskCache::File> DiskCache::files() const {
    std::vector<File> found;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder_, error), end; !error && at != end;
         at.increment(error)) {
        const std::string name = at->path().filename().string();
        if (name.find_first_not_of("0123456789abcdef") != cache_key_digits) continue;
        const std::string_view tail = std::string_view(name).substr(cache_key_digits);
        const bool is_entry = tail == cache_extension;
        const bool is_draft = tail.starts_with(cache_extension) &&
                              tail.size() == cache_extension.size() + cache_draft_suffix.size();
        if (!is_entry && !is_draft) continue;
        std::error_code no_size;  // Another process may have removed it meanwhile.
        std::error_code no_time;
        File file{at->path(), at->file_size(no_size), at->last_write_time(no_time), is_entry};
        if (!no_size && !no_time) found.push_back(std::move(file));
    }
    return found;
}

void DiskCache::evict() const {
    std::vector<File> newest_first = files();
    std::ranges::sort(newest_first, std::ranges::greater(), &File::last_used);
    const auto abandoned = std::filesystem::file_time_type::clock::now() - abandoned_draft_age;
    std::uint64_t total = 0;
    for (const File& file : newest_first) {
        if (file.is_entry) total += file.bytes;
        if (file.is_entry ? total > limit_bytes_ : file.last_used < abandoned) ::unlink(file.path.c_str());
    }
}

}  // namespace oclpp::internal
