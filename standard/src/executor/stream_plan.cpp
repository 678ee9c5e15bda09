// The rules for a stream's arguments and sizes, with their messages, and the sizes that it has by default.
#include "executor/stream_plan.hpp"

#include <bit>
#include <functional>

#include <fmt/core.h>

#include "program/signature/pointee.hpp"

namespace oclpp::internal::exec {
namespace {

[[noreturn]] void refuse_stream(const KernelSet& kernel, std::string_view why,
                                cl_int status = CL_INVALID_VALUE) {
    throw Error(status, fmt::format("{}: {}", kernel.label, why));
}

/// A buffer of scalars fits a pointer to their vectors or arrays, but there a chunk's ids would overrun it.
bool points_to_several(const KernelSet& kernel, const Parameter& parameter, std::size_t element_bytes) {
    return std::ranges::any_of(kernel.kernels, [&](const Kernel& on_device) {
        return pointee_bytes(on_device.program(), parameter) > element_bytes;
    });
}

/// Why a parameter that takes the argument's type still cannot have it in a stream; empty if it can.
std::string_view objection_to(const KernelSet& kernel, const detail::StreamArg& arg,
                              const Parameter& parameter) {
    if (arg.range) {
        if (arg.range->downloads && parameter.is_read_only())
            return "cannot be written by the kernel; use in()";
        if (arg.range->has_scalars && points_to_several(kernel, parameter, arg.range->element->bytes))
            return "points to vectors or arrays, but its range holds scalars, and each element gets a "
                   "work-item";
        return {};
    }
    const detail::TaskArg& whole = arg.whole;
    if (whole.split) return "is split, but a stream takes an array only whole";
    if (whole.reducer)
        return parameter.is_read_only() ? "is reduced, but cannot be written by the kernel" : "";
    if (whole.array && whole.direction != detail::Direction::in &&
        (whole.direction == detail::Direction::out || !parameter.is_read_only()))
        return "is an array that every chunk would write; use reduce(), or in() if it is only read";
    return {};
}

bool overlap(std::span<const std::byte> a, std::span<const std::byte> b) {
    return std::less{}(a.data(), b.data() + b.size()) && std::less{}(b.data(), a.data() + a.size());
}

}  // namespace

void check_stream_arg(const KernelSet& kernel, std::size_t index, const detail::StreamArg& arg) {
    constexpr std::array plain{ArgKind::unset, ArgKind::null, ArgKind::value, ArgKind::local};
    if (std::ranges::count(plain, arg.whole.value.kind()) == 0) {
        refuse_stream(kernel,
                      fmt::format("argument {} belongs to one device's context, so a stream cannot take it; "
                                  "use an Array or a host range",
                                  index),
                      CL_INVALID_ARG_VALUE);
    }
    const Engine& engine = *kernel.engine;
    if (arg.range) {
        kernel.check(index, arg.range->element->argument(engine.slots[engine.best].no_memory));
    } else {
        kernel.check(index, arg.is_offset ? detail::TaskArg(cl_ulong{0}) : arg.whole);
    }
    if (const auto why = objection_to(kernel, arg, kernel.parameters[index]); !why.empty())
        refuse_stream(kernel, fmt::format("{} {}", kernel.label_of(index), why));
}

StreamPlan::StreamPlan(detail::StreamSpec declared) : spec(std::move(declared)) {
    kernel().check_count(spec.args.size());
    for (std::size_t index = 0; index < spec.args.size(); ++index) {
        if (spec.args[index].range) add_range(index);
        if (spec.args[index].whole.array) add_array(index);
    }
    check_sizes();
    cut();
    choose_devices();
    const std::size_t last_offset =
        chunking_.len == 0 ? 0 : (chunking_.len - 1) / chunking_.shortest * chunking_.shortest;
    for (std::size_t index = 0; index < spec.args.size(); ++index)
        if (spec.args[index].is_offset) kernel().check(index, cl_ulong{last_offset});
}

void StreamPlan::add_range(std::size_t index) {
    const detail::StreamRange& range = *spec.args[index].range;
    for (const std::size_t earlier : ranges_) {
        const detail::StreamRange& other = *spec.args[earlier].range;
        const auto both = [&] { return kernel().label_of(earlier) + " and " + kernel().label_of(index); };
        if (range.len() != other.len()) {
            refuse_stream(kernel(),
                          fmt::format("{} have {} and {} elements: a stream's ranges must be equally long",
                                      both(), other.len(), range.len()));
        }
        // A chunk is uploaded before it is downloaded, so a range may be replaced by its own results.
        const bool is_in_place = range.host.bytes.data() == other.host.bytes.data() &&
                                 range.element->bytes == other.element->bytes &&
                                 range.downloads != other.downloads;
        if ((range.downloads || other.downloads) && !is_in_place &&
            overlap(range.host.bytes, other.host.bytes))
            refuse_stream(kernel(), both() + " overlap in host memory that the stream writes");
    }
    ranges_.push_back(index);
    chunking_.len = range.len();
    item_bytes_ += range.element->bytes;
    widest_bytes_ = std::max(widest_bytes_, range.element->bytes);
    if (!range.host.owner) host_memory_ = HostMemory::borrowed;
}

void StreamPlan::add_array(std::size_t index) {
    const detail::TaskArg& arg = spec.args[index].whole;
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
        const detail::TaskArg& other = spec.args[earlier].whole;
        if (other.array != arg.array || (!other.reducer && !arg.reducer)) continue;
        refuse_stream(kernel(), fmt::format("{} and {} are the same array, which is reduced; use two arrays",
                                            kernel().label_of(earlier), kernel().label_of(index)));
    }
    ArrayState& array = *arg.array.state();
    const std::size_t bytes = array.bytes_of(array.whole());
    if (arg.reducer) {
        reductions_.push_back({&array, arg.reducer.get()});
        partial_bytes_ += bytes;
    } else {
        read_arrays_.push_back(&array);
    }
}

void StreamPlan::check_sizes() const {
    if (ranges_.empty())
        refuse_stream(kernel(),
                      "a stream needs a host range in in(), out() or inout(); without one, use a task");
    if (spec.chunk_len == 0U) refuse_stream(kernel(), "chunk_len() must be at least 1");
    if (spec.local_size == 0U)
        refuse_stream(kernel(), "local_work_size() must be at least 1", CL_INVALID_WORK_GROUP_SIZE);
    const auto require_groups = [&](std::string_view what, std::size_t len) {
        if (len % spec.local_size.value_or(1) == 0) return;
        refuse_stream(kernel(),
                      fmt::format("local size {} does not divide {} {}", *spec.local_size, what, len),
                      CL_INVALID_WORK_GROUP_SIZE);
    };
    require_groups("the ranges' length", chunking_.len);
    require_groups("chunk_len", spec.chunk_len.value_or(0));
}

void StreamPlan::cut() {
    const std::size_t len = std::max<std::size_t>(chunking_.len, 1);
    if (spec.chunk_len) {
        chunking_.longest = chunking_.shortest = std::min(*spec.chunk_len, len);
        return;
    }
    // Long enough to hide what a command costs, and short enough for most of the stream to be overlapped.
    constexpr std::size_t most_bytes = std::size_t{64} << 20U, least_items = std::size_t{64} << 10U,
                          chunks = 16;
    std::size_t most = std::min(most_bytes / item_bytes_, most_bytes / 2 / widest_bytes_);
    for (std::size_t device = 0; device < engine().devices.size(); ++device) {
        std::uint64_t fits = engine().devices[device].global_memory_bytes() / chunks / item_bytes_;
        for (const std::size_t index : ranges_)
            fits = std::min(fits,
                            kernel().largest_buffer(device, index) / spec.args[index].range->element->bytes);
        most = static_cast<std::size_t>(std::min<std::uint64_t>(most, fits));
    }
    // Powers of two let a driver choose the same work-groups each time; PoCL compiles anew for other ones.
    const std::size_t group = spec.local_size.value_or(1);
    const std::size_t wanted = std::min(most, std::max(len / chunks, least_items));
    const std::size_t groups = std::bit_floor(std::max<std::size_t>(wanted / group, 1));
    const std::size_t least_groups = std::bit_ceil(std::max<std::size_t>(least_items / 8 / group, 1));
    chunking_.longest = groups * group;
    chunking_.shortest = std::min(groups, std::max(groups / 64, least_groups)) * group;
    if (len <= chunking_.shortest) chunking_.longest = chunking_.shortest = len;
}

std::string StreamPlan::obstacle(std::size_t device) const {
    const std::string& name = engine().devices[device].name();
    if (spec.local_size.value_or(1) > kernel().max_work_group_sizes[device]) {
        return fmt::format("local size {} is more than the {} that '{}' can run", *spec.local_size,
                           kernel().max_work_group_sizes[device], name);
    }
    std::uint64_t local_bytes = 0;
    for (std::size_t index = 0; index < spec.args.size(); ++index) {
        const detail::StreamArg& arg = spec.args[index];
        local_bytes = with_local_memory(local_bytes, arg.whole.value);
        const ArrayState* const array = arg.whole.array ? arg.whole.array.state().get() : nullptr;
        const std::size_t bytes = array != nullptr ? array->bytes_of(array->whole())
                                  : arg.range      ? chunking_.longest * arg.range->element->bytes
                                                   : 0;
        const std::uint64_t limit = kernel().largest_buffer(device, index);
        if (bytes <= limit) continue;
        const bool is_constant = limit < engine().devices[device].max_allocation_bytes();
        return fmt::format("{} of {} bytes is more than the {} that '{}' can {}",
                           arg.range ? "a chunk" : "an array", bytes, limit, name,
                           is_constant ? "hold in constant memory" : "allocate");
    }
    if (kernel().has_local_memory(device, local_bytes)) return {};
    return fmt::format(
        "its local variables and {} bytes of local arguments are more than the {} that '{}' has", local_bytes,
        engine().devices[device].local_memory_bytes(), name);
}

void StreamPlan::choose_devices() {
    std::string why;
    for (std::size_t device = 0; device < engine().slots.size(); ++device) {
        if ((engine().usable & on_device(device)) == 0) continue;
        why = obstacle(device);
        if (why.empty()) eligible_ |= on_device(device);
    }
    if (eligible_ == 0) refuse_stream(kernel(), why);
}

void StreamPlan::link(const GraphNode::Pointer& node) const {
    for (ArrayState* const array : read_arrays_) array->uses.add_reader(node);
    for (const Reduced& reduced : reductions_) reduced.array->uses.add_writer(node, true);
    engine().streams.add_writer(node, true);
}

std::vector<StreamDevice> StreamPlan::devices() const {
    const DeviceSpeed& best = engine().planner.speed(engine().best);
    std::vector<StreamDevice> devices(engine().slots.size());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        if ((eligible_ & on_device(index)) == 0) continue;
        const Device& device = engine().devices[index];
        const DeviceSpeed& speed = engine().planner.speed(index);
        // Across a bus: one each for upload, kernel and download, and one that hides the hand-overs.
        const std::uint64_t lanes = device.shares_host_memory() ? 2 : 4;
        const std::uint64_t fit = device.global_memory_bytes() / 2 / lane_bytes();
        devices[index].lanes = static_cast<std::size_t>(std::clamp<std::uint64_t>(fit, 1, lanes));
        // Links are measured roughly, so only one that is far slower counts.
        const double link = 4 * best.transfer_time(lane_bytes()) / speed.transfer_time(lane_bytes());
        devices[index].guess = std::min(speed.nominal / best.nominal, link);
        for (const ArrayState* const array : read_arrays_)
            devices[index].setup += array->moving_time(index, array->whole(), {});
    }
    return devices;
}

}  // namespace oclpp::internal::exec
