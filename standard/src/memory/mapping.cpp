// Mapping and unmapping, for every kind of memory.
#include <fmt/core.h>

#include "memory/memory_state.hpp"

namespace oclpp {
namespace {

MapFlags flags_to_map_with(MapFlags asked, const Version& platform_version) {
    if (asked == MapFlags{}) return MapFlags::read | MapFlags::write;
    if (!has(asked, MapFlags::write_invalidate)) return asked;
    if (asked != MapFlags::write_invalidate)
        throw Error(CL_INVALID_VALUE, "a map cannot be write_invalidate together with read or write");
    return platform_version < Version{1, 2} ? MapFlags::write : asked;
}

/// An Error where OpenCL forbids the mapping. Few drivers check.
void check_can_map(const internal::MemoryState& memory, const internal::LiveMapping& wanted,
                   const Queue& queue, const detail::Waits& waits) {
    const internal::MemoryState& whole = memory.whole_memory();
    if (whole.holds == 0) return;
    if (whole.is_with_gl)
        throw Error(CL_INVALID_OPERATION, fmt::format("map: the {} {}", memory.noun, memory.obstacle_to({})));
    if (memory.kind == ArgKind::svm || !whole.mappings.excludes(wanted) ||
        internal::may_be_deferred(detail::Access::state(queue), waits))
        return;
    throw Error(CL_INVALID_OPERATION,
                fmt::format("map: that part of the {} overlaps one that is still mapped, which only mappings "
                            "made with read() may; let that mapping go first",
                            memory.noun));
}

void note_mapped(const internal::MemoryState& memory, const internal::LiveMapping& mapping) {
    if (has(memory.flags, MemFlags::svm_fine_grain_buffer)) return;  // The host and commands may share it.
    memory.whole_memory().mappings.add(mapping);
    ++memory.whole->holds;
}

void note_unmapped(const internal::MemoryState& memory, const void* address) {
    if (memory.whole_memory().mappings.remove(memory.serial, address)) --memory.whole->holds;
}

}  // namespace

detail::Mapping internal::submit_mapping(
    const detail::MemoryPointer& memory, MapFlags flags, const MappedBox& part, std::size_t bytes,
    const detail::CommandOptions& options,
    const detail::Function<void(const DriverCall&, MapFlags, detail::Mapping&)>& map) {
    flags = flags_to_map_with(flags, memory->context.platform().version());
    check_host_access(*memory, "map", has(flags, MapFlags::read), flags != MapFlags::read);

    detail::Mapping mapping;  // If the command turns out to have failed, this still unmaps.
    mapping.queue = memory->queue_for(options, "map");
    mapping.memory = memory;
    LiveMapping live{memory->serial, memory->bytes_in_whole(), part, flags != MapFlags::read};
    if (bytes > 0) check_can_map(*memory, live, mapping.queue, options.waits);
    detail::CommandOptions with_event = options;
    with_event.needs_event = options.needs_event || !options.block;
    Resource* const resources[] = {memory.get()};
    const Submission command{.operation = "map",
                             .bytes = bytes,
                             .resources = resources,
                             .is_empty = bytes == 0,
                             .driver_can_block = true,
                             .changes_mapping = true};
    Event event =
        submit(detail::Access::state(mapping.queue), with_event, command, [&](const DriverCall& call) {
            map(call, flags, mapping);
            live.address = mapping.bytes.data();
            note_mapped(*memory, live);
        });
    if (flags != MapFlags::read && bytes == memory->bytes) memory->contents.is_outdated = true;
    if (!options.block) mapping.pending = std::move(event);
    return mapping;
}

namespace detail {

Mapping::~Mapping() {
    if (bytes.empty()) return;
    internal::end_guard(Queue(queue), [this](const CommandOptions& options) { return unmap(options); });
    // The driver refused, which was reported. Nobody is left to try again, so it must not lock the memory.
    if (memory) note_unmapped(*memory, bytes.data());
}

void Mapping::swap(Mapping& other) noexcept {
    std::swap(memory, other.memory);
    std::swap(queue, other.queue);
    std::swap(pending, other.pending);
    std::swap(bytes, other.bytes);
    std::swap(region, other.region);
    std::swap(strides, other.strides);
}

Event Mapping::unmap(const CommandOptions& options) {
    if (!memory)
        throw Error(CL_INVALID_OPERATION, "there is nothing to unmap: it was unmapped or moved from");
    CommandOptions after_map = options;
    if (pending) {
        // A map that failed must be undone all the same, and nothing can be enqueued behind it.
        internal::EventState& map = Access::state(pending);
        map.known_failure() ? map.wait() : after_map.waits.add(pending);
    }
    internal::Resource* const resources[] = {memory.get()};
    const internal::Submission command{.operation = "unmap",
                                       .bytes = bytes.size(),
                                       .resources = resources,
                                       .is_empty = bytes.empty(),
                                       .changes_mapping = true};
    Event event = submit(Access::state(options.queue ? options.queue : queue), after_map, command,
                         [&](const internal::DriverCall& call) {
                             memory->unmap(call, bytes);
                             note_unmapped(*memory, bytes.data());
                         });
    bytes = {};
    *this = Mapping();
    return event;
}

std::byte* Mapping::pixel(std::size_t x, std::size_t y, std::size_t z) const {
    if (bytes.empty() || x >= region[0] || y >= region[1] || z >= region[2]) {
        throw Error(CL_INVALID_VALUE, fmt::format("pixel ({}, {}, {}) is outside the mapped region {}", x, y,
                                                  z, to_string(region)));
    }
    return data() + x * strides[0] + y * strides[1] + z * strides[2];
}

}  // namespace detail
}  // namespace oclpp
