// The specification's section "Accessing mapped regions of a memory object".
#include "memory/mapping_log.hpp"

#include <algorithm>

namespace oclpp::internal {

bool MappedBox::overlaps(const MappedBox& other) const noexcept {
    for (std::size_t d = 0; d < origin.size(); ++d) {
        if (origin[d] >= other.origin[d] + other.region[d] || other.origin[d] >= origin[d] + region[d])
            return false;
    }
    return image == other.image;
}

void MappingLog::add(const LiveMapping& mapping) {
    const std::scoped_lock lock(mutex_);
    live_.push_back(mapping);
}

bool MappingLog::remove(std::uint64_t object, const void* address) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(
        live_, [&](const LiveMapping& live) { return live.object == object && live.address == address; });
    if (found == live_.end()) return false;
    live_.erase(found);
    return true;
}

bool MappingLog::excludes(const LiveMapping& wanted) const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(live_, [&](const LiveMapping& live) {
        return (live.writes || wanted.writes) && live.part.overlaps(wanted.part);
    });
}

const char* MappingLog::obstacle_to_command(std::uint64_t object, const MappedBox& object_bytes,
                                            bool writes) const {
    const std::scoped_lock lock(mutex_);
    for (const LiveMapping& live : live_) {
        if (!(live.writes || writes) || !live.object_bytes.overlaps(object_bytes)) continue;
        if (live.object != object)
            return "shares memory with a buffer or an image that is still mapped; let that mapping go first";
        return live.writes
                   ? "is still mapped for writing; let its mapping go first"
                   : "is still mapped for reading, so nothing may write to it; let its mapping go first";
    }
    return nullptr;
}

}  // namespace oclpp::internal
