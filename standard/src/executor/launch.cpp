// From a task's declarations to the commands of its shares.
#include "executor/launch.hpp"

#include <fmt/core.h>

#include <oclpp/detail/arg_facts.hpp>

namespace oclpp::internal::exec {
namespace {

bool is_context_object(const KernelArg& value) {
    const ArgKind kind = value.kind();
    return kind != ArgKind::unset && kind != ArgKind::null && kind != ArgKind::value &&
           kind != ArgKind::local;
}

Effect effect_of(const detail::TaskArg& arg, const Parameter& parameter) {
    if (arg.reducer) return Effect::reduces;
    if (arg.direction == detail::Direction::out) return Effect::overwrites;
    return arg.direction == detail::Direction::in || parameter.is_read_only() ? Effect::reads
                                                                              : Effect::updates;
}

}  // namespace

Launch::Launch(detail::TaskSpec&& spec, const detail::WorkSizes& sizes)
    : spec_(std::move(spec)), range_{sizes.global, sizes.local, sizes.offset} {
    kernel().check_count(spec_.args.size());
    if (range_.global.is_unspecified()) {
        throw Error(CL_INVALID_GLOBAL_WORK_SIZE,
                    kernel().label + " has no global size: give the task global_work_size(…)");
    }
    if (range_.steps().end < range_.steps().begin) {
        throw Error(CL_INVALID_GLOBAL_OFFSET,
                    fmt::format("{}: offset {} plus global size {} overflows", kernel().label,
                                to_string(range_.offset), to_string(range_.global)));
    }
    for (std::size_t index = 0; index < spec_.args.size(); ++index) {
        const detail::TaskArg& arg = spec_.args[index];
        uses_objects_ = uses_objects_ || is_context_object(arg.value);
        local_bytes_ = with_local_memory(local_bytes_, arg.value);
        if (!arg.array) continue;
        const Declaration declared = declaration(index);
        const Footprint footprint = footprint_of(kernel().name, declared, range_);
        for (std::size_t earlier = 0; earlier < arrays_.size(); ++earlier) {
            if (arrays_[earlier].array == declared.array)
                check_aliases(kernel().name, declaration(array_indices_[earlier]), arrays_[earlier].footprint,
                              declared, footprint);
        }
        arrays_.push_back({arg.array.state().get(), footprint, arg.reducer.get()});
        array_indices_.push_back(index);
    }
    for (const detail::TaskRead& read : spec_.reads) uses_objects_ = uses_objects_ || read.enqueue;
}

Declaration Launch::declaration(std::size_t index) const {
    const detail::TaskArg& arg = spec_.args[index];
    const Parameter& parameter = kernel().parameters[index];
    const detail::SplitSpec split = arg.split.value_or(detail::SplitSpec{});
    return {arg.array.state().get(), arg.array.len(),           index,
            parameter.name,          effect_of(arg, parameter), arg.split.has_value(),
            split.part_len,          split.halo_before,         split.halo_after};
}

void Launch::link(const GraphNode::Pointer& node) const {
    const auto replaces = [&](const ArrayArg& arg) { return arg.footprint.replaces_all(range_.steps()); };
    // Arguments that need the earlier contents go first: one array may be given twice.
    for (const ArrayArg& arg : arrays_) {
        if (!arg.footprint.writes()) {
            arg.array->uses.add_reader(node);
        } else if (!replaces(arg)) {
            arg.array->uses.add_writer(node, false);
        }
    }
    for (const ArrayArg& arg : arrays_)
        if (replaces(arg)) arg.array->uses.add_writer(node, true);
    for (const detail::TaskRead& read : spec_.reads)
        if (read.array) read.array.state()->uses.add_reader(node);
    if (uses_objects_) link_objects(node);
}

/// The user's queue keeps such tasks in order, so they are linked only to hand a failure on. An object's
/// note is its last writer.
void Launch::link_objects(const GraphNode::Pointer& node) const {
    const auto follow_writer = [&](const KernelArg& object) {
        const detail::ContentsNote* const note = detail::note_on(object);
        if (note != nullptr && note->subject && note->subject != node && !note->is_outdated)
            GraphNode::follow(node, *static_cast<GraphNode*>(note->subject.get()), true);
    };
    for (const detail::TaskArg& arg : spec_.args)
        if (arg.direction != detail::Direction::out) follow_writer(arg.value);
    for (std::size_t index = 0; index < spec_.args.size() && !range_.global.empty(); ++index) {
        const detail::TaskArg& arg = spec_.args[index];
        detail::ContentsNote* const note = detail::note_on(arg.value);
        if (note == nullptr || effect_of(arg, kernel().parameters[index]) == Effect::reads) continue;
        note->subject = node;
        note->is_outdated = false;
    }
    for (const detail::TaskRead& read : spec_.reads) follow_writer(read.object);
}

std::string Obstacle::describe(const KernelSet& kernel) const {
    return argument ? fmt::format("{} {}", kernel.label_of(*argument), text) : std::string(text);
}

Obstacle Launch::obstacle_to_sharing() const {
    if (engine().slots.size() == 1) return {"the executor has one device"};
    if (uses_objects_) return {"the task uses an object of the executor's queue"};
    if (range_.global.empty()) return {"the range is empty"};
    if (!range_.is_regular()) return {"the local size or the offset does not fit the range"};
    SplitQuestion question{range_.last_dimension(), !range_.local.is_unspecified(), 0};
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
        const std::size_t index = array_indices_[i];
        if (!arrays_[i].footprint.allows_sharing()) {
            return {spec_.args[index].split
                        ? "has parts that the range's offset leaves in doubt; give part_len()"
                        : "is written, and neither split nor reduced",
                    index};
        }
        if (arrays_[i].reducer != nullptr && index < 64)
            question.reduced_parameters |= std::uint64_t{1} << index;
    }
    return {kernel().objection(question)};
}

Places Launch::eligible_devices() const {
    Places eligible = 0;
    for (std::size_t device = 0; device < engine().slots.size(); ++device) {
        bool fits = range_.local.len() <= kernel().max_work_group_sizes[device] &&
                    kernel().has_local_memory(device, local_bytes_);
        for (std::size_t i = 0; fits && i < arrays_.size(); ++i) {
            const ArrayState& array = *arrays_[i].array;
            fits = array.bytes_of(array.whole()) <= kernel().largest_buffer(device, array_indices_[i]);
        }
        if (fits) eligible |= on_device(device);
    }
    if ((eligible & engine().usable) != 0) return eligible & engine().usable;
    return eligible != 0 ? eligible : on_device(engine().best);  // There the driver will say what is wrong.
}

PlanRequest Launch::plan_request(bool divisible, std::optional<std::size_t> behind) const {
    PlanRequest request{
        range_,    eligible_devices(),
        divisible, behind,
        {},        [this](std::size_t device, Interval steps) { return moving_time(device, steps); }};
    for (const ArrayArg& arg : arrays_) {
        if (!divisible || !arg.footprint.parts) continue;
        if (request.data_weights.empty()) request.data_weights = arg.array->spread();
        const Parts& parts = *arg.footprint.parts;
        request.halo_bytes +=
            arg.array->bytes_of(parts.owned({0, std::max(parts.before, parts.after)}, arg.array->len));
    }
    return request;
}

double Launch::moving_time(std::size_t device, Interval steps) const {
    const DeviceSpeed& link = engine().planner.speed(device);
    double time = 0;
    for (const ArrayArg& arg : arrays_) {
        const bool is_collected = arg.reducer != nullptr && steps != range_.steps();
        time += is_collected
                    ? link.transfer_time(arg.array->bytes_of(arg.array->whole()))
                    : arg.array->moving_time(device, arg.footprint.read(steps), arg.footprint.written(steps));
    }
    return time;
}

/// A task in the user's queue takes what it reads whole, so that no upload can overlap it from another queue.
Interval Launch::needed(const ArrayArg& arg, Interval steps) const {
    return uses_objects_ && !arg.footprint.writes() ? arg.array->whole() : arg.footprint.read(steps);
}

bool Launch::is_resident(const DeviceShare& share) const {
    return std::ranges::all_of(arrays_, [&](const ArrayArg& arg) {
        // A writer has the array to itself, so its fills need not be complete before they count.
        return arg.array->has(needed(arg, share.steps),
                              on_device(share.device) | (arg.footprint.writes() ? uniform : 0));
    });
}

void Launch::download_for(const DeviceShare& share) const {
    for (const ArrayArg& arg : arrays_)
        arg.array->download(needed(arg, share.steps), on_device(share.device));
}

std::size_t Launch::upload(const DeviceShare& share) const {
    std::size_t moved = 0;
    for (const ArrayArg& arg : arrays_)
        moved += arg.array->bring_to_device(needed(arg, share.steps), share.device);
    return moved;
}

Event Launch::enqueue(const DeviceShare& share, const Queue& queue, const Event& after) const {
    if (after) queue.marker(after);
    for (const ArrayArg& arg : arrays_) {
        if (arg.reducer != nullptr) {
            arg.array->enqueue_fill(arg.reducer->identity, share.device, queue);
        } else if (arg.footprint.writes()) {
            arg.array->enqueue_uniform(needed(arg, share.steps), share.device, queue);
        }
    }

    auto command = kernel().kernels[share.device].cmd();
    for (std::size_t index = 0; index < spec_.args.size(); ++index) {
        const detail::TaskArg& arg = spec_.args[index];
        ArrayState* const array = arg.array ? arg.array.state().get() : nullptr;
        command.arg(index,
                    array != nullptr ? array->element.argument(array->buffer(share.device)) : arg.value);
    }
    const Range range = range_.restricted_to(share.steps);
    Event event;
    command.global_work_size(range.global).local_work_size(range.local).global_work_offset(range.offset);
    command.queue(queue).enew(event).enq();
    return event;
}

void Launch::note_writes(const DeviceShare& share, bool is_whole) const {
    for (const ArrayArg& arg : arrays_) {
        if (arg.footprint.writes() && (is_whole || arg.reducer == nullptr))
            arg.array->wrote(arg.footprint.written(share.steps), on_device(share.device));
    }
}

}  // namespace oclpp::internal::exec
