// Adds up the memory that a command uses.
#include "allocation_failure.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "memory/memory_state.hpp"

namespace oclpp::internal {

Error explain_allocation_failure(const Error& error, const Device& device, const Submission& command) {
    std::vector<const MemoryState*> allocations;
    std::uint64_t total = 0, largest = 0;
    for (const Resource* const resource : command.resources) {
        const auto* memory = dynamic_cast<const MemoryState*>(resource);
        while (memory && memory->parent) memory = memory->parent.get();
        if (!memory || std::ranges::find(allocations, memory) != allocations.end()) continue;
        allocations.push_back(memory);
        total += memory->bytes;
        largest = std::max<std::uint64_t>(largest, memory->bytes);
    }
    if (allocations.empty()) return error;
    const std::string used = allocations.size() == 1
                                 ? fmt::format("its {} takes {} bytes", allocations[0]->noun, total)
                                 : fmt::format("its {} memory objects take {} bytes, the largest {}",
                                               allocations.size(), total, largest);
    return {
        error.status(),
        fmt::format("{}; {}, and '{}' has {} bytes for all objects and programs. A driver may allocate an "
                    "object only at its first use",
                    error.message(), used, device.name(), device.global_memory_bytes())};
}

}  // namespace oclpp::internal
