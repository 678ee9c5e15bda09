// `oclpp cache`: shows or clears the cache of built programs.
#include <fmt/format.h>

#include "commands.hpp"
#include "program/disk_cache.hpp"

namespace oclpp::cli {

int cache(bool clear) {
    const auto cache = internal::DiskCache::from_environment();
    if (!cache) {
        fmt::print("The cache is off: OCLPP_CACHE_DIR says so, or there is no home folder.\n");
        return 0;
    }
    std::size_t programs = 0;
    std::uint64_t bytes = 0;
    for (const internal::DiskCache::File& file : cache->files()) {
        if (clear) std::filesystem::remove(file.path);
        programs += file.is_entry ? 1 : 0;
        bytes += file.bytes;
    }
    fmt::print("folder:  {}\n{} {}\nsize:    {:.1f} MiB, of at most {} MiB\n", cache->folder().string(),
               clear ? "removed:" : "entries:", programs, clear ? 0 : static_cast<double>(bytes) / (1 << 20),
               cache->limit_bytes() >> 20);
    return 0;
}

}  // namespace oclpp::cli
