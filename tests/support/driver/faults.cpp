// Chooses the calls and commands that fail.
#include "layer.hpp"

namespace oclpp::test {
namespace layer {
namespace {

struct Faults {
    std::vector<Fault*> calls, commands;
};

/// No driver fails these for a valid handle, and no program could recover.
bool cannot_fail(std::string_view name) {
    return name.starts_with("clRetain") || name.starts_with("clRelease") || name == "clSVMFree";
}

cl_int strike(const std::vector<Fault*>& faults, const char* kind, std::string_view name) {
    const auto guard = lock();
    cl_int status = CL_SUCCESS;
    for (auto* fault : faults) {
        if (!matches(fault->pattern, name) || (fault->pattern == "*" && cannot_fail(name))) continue;
        ++fault->seen;
        if (fault->seen >= fault->nth && fault->seen - fault->nth < fault->times) status = fault->status;
    }
    if (!cannot_fail(name)) note_site(kind, name, status != CL_SUCCESS);
    return status;
}

void arm(std::vector<Fault*>& faults, Fault& fault) {
    const auto guard = lock();
    faults.push_back(&fault);
}

void disarm(std::vector<Fault*>& faults, Fault& fault) {
    const auto guard = lock();
    std::erase(faults, &fault);
}

bool has_fired(const Fault& fault) {
    const auto guard = lock();
    return fault.seen >= fault.nth;
}

Faults& armed() { return instance<Faults>(); }

}  // namespace

cl_int call_fault(const Invocation& call) { return strike(armed().calls, "call", call.name); }
cl_int command_fault(const Invocation& call) { return strike(armed().commands, "command", call.name); }

}  // namespace layer

FailCall::FailCall(std::string_view pattern, cl_int status, std::size_t nth, std::size_t times)
    : fault_{.pattern = std::string(pattern), .status = status, .nth = nth, .times = times} {
    layer::arm(layer::armed().calls, fault_);
}
FailCall::~FailCall() { layer::disarm(layer::armed().calls, fault_); }
bool FailCall::fired() const { return layer::has_fired(fault_); }

FailCommand::FailCommand(std::string_view pattern, cl_int status, std::size_t nth)
    : fault_{.pattern = std::string(pattern), .status = status, .nth = nth} {
    layer::arm(layer::armed().commands, fault_);
}
FailCommand::~FailCommand() { layer::disarm(layer::armed().commands, fault_); }
bool FailCommand::fired() const { return layer::has_fired(fault_); }

}  // namespace oclpp::test
