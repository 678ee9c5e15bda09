// Records calls, and the rules that they break.
#include "layer.hpp"

#include <utility>

#include "support/counts.hpp"

namespace oclpp::test {
namespace layer {
namespace {

constinit thread_local std::size_t calls_here = 0;

struct Records {
    std::vector<std::vector<Call>*> logs;
    std::vector<std::string> violations;
};

/// The positions of a function's notable arguments; 0 where it has none.
struct Positions {
    std::string_view name;
    std::size_t blocking = 0, bytes = 0, byte_region = 0, host = 0;
};

constexpr Positions positions[] = {
    {.name = "clCreateBuffer", .bytes = 2, .host = 3},
    {.name = "clCreateBufferWithProperties", .bytes = 3, .host = 4},
    {.name = "clSVMAlloc", .bytes = 2},
    {.name = "clEnqueueReadBuffer", .blocking = 2, .bytes = 4, .host = 5},
    {.name = "clEnqueueWriteBuffer", .blocking = 2, .bytes = 4, .host = 5},
    {.name = "clEnqueueReadBufferRect", .blocking = 2, .byte_region = 5, .host = 10},
    {.name = "clEnqueueWriteBufferRect", .blocking = 2, .byte_region = 5, .host = 10},
    {.name = "clEnqueueCopyBuffer", .bytes = 5},
    {.name = "clEnqueueCopyBufferRect", .byte_region = 5},
    {.name = "clEnqueueFillBuffer", .bytes = 5},
    {.name = "clEnqueueMapBuffer", .blocking = 2, .bytes = 5},
    {.name = "clEnqueueReadImage", .blocking = 2, .host = 7},
    {.name = "clEnqueueWriteImage", .blocking = 2, .host = 7},
    {.name = "clEnqueueMapImage", .blocking = 2},
    {.name = "clEnqueueSVMMemcpy", .blocking = 1, .bytes = 4},
    {.name = "clEnqueueSVMMemFill", .bytes = 4},
    {.name = "clEnqueueSVMMap", .blocking = 1, .bytes = 4},
};

Positions positions_of(std::string_view name) {
    for (const auto& row : positions)
        if (row.name == name) return row;
    return {.name = name};
}

template <class T>
const T* pointer_at(const Invocation& call, std::size_t position) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the word was made from a pointer.
    return position ? reinterpret_cast<const T*>(call.args[position]) : nullptr;
}

Call snapshot(const Invocation& call) {
    const Positions at = positions_of(call.name);
    std::size_t bytes = at.bytes ? call.args[at.bytes] : 0;
    if (const auto* region = pointer_at<std::size_t>(call, at.byte_region))
        bytes = region[0] * region[1] * region[2];
    return {.name = std::string(call.name),
            .args = {call.args.begin(), call.args.end()},
            .queue = call.queue,
            .wait_list = {call.wait_list.begin(), call.wait_list.end()},
            .wants_event = call.event != nullptr,
            .blocking = call.blocking(),
            .bytes = bytes,
            .host = pointer_at<void>(call, at.host)};
}

}  // namespace

bool Invocation::blocking() const {
    const std::size_t position = positions_of(name).blocking;
    return position && args[position];
}

bool matches(std::string_view pattern, std::string_view name) {
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
}

void record(const Invocation& call) {
    ++calls_here;
    const auto guard = lock();
    for (auto* log : instance<Records>().logs) log->push_back(snapshot(call));
}

void add_violation(std::string text) {
    const auto guard = lock();
    instance<Records>().violations.push_back(std::move(text));
}

}  // namespace layer

std::size_t calls_on_this_thread() { return layer::calls_here; }

std::vector<std::string> take_violations() {
    const auto guard = layer::lock();
    return std::exchange(layer::instance<layer::Records>().violations, {});
}

CallLog::CallLog() {
    const auto guard = layer::lock();
    layer::instance<layer::Records>().logs.push_back(&calls_);
}

CallLog::~CallLog() {
    const auto guard = layer::lock();
    std::erase(layer::instance<layer::Records>().logs, &calls_);
}

std::vector<Call> CallLog::calls(std::string_view pattern) const {
    const auto guard = layer::lock();
    std::vector<Call> found;
    for (const auto& call : calls_)
        if (layer::matches(pattern, call.name)) found.push_back(call);
    return found;
}

std::vector<std::string> CallLog::names(std::string_view pattern) const {
    std::vector<std::string> found;
    for (auto& call : calls(pattern)) found.push_back(std::move(call.name));
    return found;
}

std::size_t CallLog::count(std::string_view pattern) const { return calls(pattern).size(); }

void CallLog::clear() {
    const auto guard = layer::lock();
    calls_.clear();
}

}  // namespace oclpp::test
