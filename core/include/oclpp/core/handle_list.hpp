// The parameter type for a list of devices, memory objects or programs.
#pragma once

#include <span>
#include <vector>

#include <oclpp/core/handle.hpp>

namespace oclpp::detail {

/// The C handles of one object, of `{a, b}` or of a range, from either tier. It does not keep them alive.
template <class Raw>
class HandleList {
public:
    HandleList() = default;

    template <HandleOf<Raw> First, HandleOf<Raw>... Rest>
    HandleList(const First& first, const Rest&... rest) : raws_{raw_of<Raw>(first), raw_of<Raw>(rest)...} {}

    template <RangeOfHandles<Raw> R>
    HandleList(const R& range) {
        for (const auto& object : range) raws_.push_back(raw_of<Raw>(object));
    }

    std::span<const Raw> raws() const noexcept { return raws_; }

private:
    std::vector<Raw> raws_;
};

using DeviceList = HandleList<cl_device_id>;
using MemList = HandleList<cl_mem>;
using ProgramList = HandleList<cl_program>;

}  // namespace oclpp::detail
