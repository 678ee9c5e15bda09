// The live mappings of one allocation, and OpenCL's rules on what may happen beside them.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

namespace oclpp::internal {

/// Bytes of an allocation, counted from its start, or pixels of an image.
struct MappedBox {
    std::array<std::size_t, 3> origin{}, region{};
    std::uint64_t image = 0;  ///< The serial of the image whose pixels it counts; 0 for bytes.

    static MappedBox of_bytes(std::size_t offset, std::size_t len) { return {{offset, 0, 0}, {len, 1, 1}}; }
    /// False too where the two count different things.
    bool overlaps(const MappedBox& other) const noexcept;
};

struct LiveMapping {
    std::uint64_t object = 0;  ///< The serial of the buffer or image that was mapped.
    MappedBox object_bytes;    ///< All of that object, which counts as mapped as a whole.
    MappedBox part;
    bool writes = false;
    const void* address = nullptr;
};

class MappingLog {
public:
    void add(const LiveMapping& mapping);
    /// False if there was none.
    bool remove(std::uint64_t object, const void* address);

    /// Whether `wanted` overlaps a mapping, and either of the two is for writing.
    bool excludes(const LiveMapping& wanted) const;
    /// Why a command cannot use the object that has these bytes; null if it can.
    const char* obstacle_to_command(std::uint64_t object, const MappedBox& object_bytes, bool writes) const;

private:
    mutable std::mutex mutex_;
    std::vector<LiveMapping> live_;
};

}  // namespace oclpp::internal
