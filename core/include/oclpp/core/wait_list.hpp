// The events that a command waits for, seen without copying or retaining them.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

#include <oclpp/core/handle.hpp>

namespace oclpp {
namespace core::internal {
class RawWaits;
}

/// A view of an event, of `{a, b}` or of a range of events, which never allocates. An event is a `cl_event`,
/// or anything whose `raw()` is one. Empty events are skipped. The events must outlive the view.
class WaitList {
public:
    /// The most events that fit between braces. A range may be of any length.
    static constexpr std::size_t max_braced = 8;

    /// No events.
    WaitList() noexcept = default;

    /// One event, or up to `max_braced` between braces.
    template <detail::HandleOf<cl_event> First, detail::HandleOf<cl_event>... Rest>
    WaitList(const First& first, const Rest&... rest)
        : count_(1 + sizeof...(Rest)),
          braced_{detail::raw_of<cl_event>(first), detail::raw_of<cl_event>(rest)...} {
        static_assert(sizeof...(Rest) < max_braced, "too many events for braces: put them in a range");
    }

    /// A range of any length.
    template <detail::RangeOfHandles<cl_event> R>
    WaitList(const R& events) : count_(std::size(events)) {
        using E = std::remove_cvref_t<decltype(*std::begin(events))>;
        if constexpr (requires { static_cast<const E*>(std::data(events)); }) {
            source_ = std::data(events);
            // An array of core events is an array of C handles already.
            if constexpr (!std::is_same_v<E, cl_event> && !std::is_same_v<E, core::Event>) {
                gather_ = [](const void* source, std::size_t count, cl_event* out) {
                    copy_raws(std::span(static_cast<const E*>(source), count), out);
                };
            }
        } else {
            source_ = &events;
            gather_ = [](const void* source, std::size_t, cl_event* out) {
                copy_raws(*static_cast<const R*>(source), out);
            };
        }
    }

private:
    friend class core::internal::RawWaits;

    template <class R>
    static void copy_raws(const R& events, cl_event* out) {
        for (const auto& event : events) *out++ = detail::raw_of<cl_event>(event);
    }

    std::size_t count_ = 0;
    /// Null for braced events; an array of C handles unless `gather_` is set.
    const void* source_ = nullptr;
    void (*gather_)(const void* source, std::size_t count, cl_event* out) = nullptr;
    std::array<cl_event, max_braced> braced_{};
};

namespace core {
using oclpp::WaitList;
}

}  // namespace oclpp
