// Host memory that a command or a builder borrows or owns.
#pragma once
#include <cstdint>
#include <span>
#include <type_traits>

#include <oclpp/core/host_range.hpp>
#include <oclpp/detail/light_std.hpp>

namespace oclpp::detail {

/// A span of another library need not say that it is one. It has nothing to free, and its elements lie
/// outside it.
template <HostRange R>
bool is_undeclared_view(R& range) noexcept {
    const auto distance =
        reinterpret_cast<std::uintptr_t>(std::data(range)) - reinterpret_cast<std::uintptr_t>(&range);
    return std::is_trivially_destructible_v<R> && distance >= sizeof range;
}

struct HostData {
    HostData() = default;

    /// Borrows a named range or a view, and takes over a temporary container.
    template <HostRange R>
    static HostData of(R&& range) {
        if constexpr (Temporary<R>) {
            if (is_undeclared_view(range)) return of(range);
            return sharing(std::make_shared<std::remove_cvref_t<R>>(std::forward<R>(range)));
        } else {
            HostData data;
            const auto source = HostSource(range).bytes;
            // Only reads write through it, and they demand a writable range.
            data.bytes = {const_cast<std::byte*>(source.data()), source.size()};
            return data;
        }
    }

    template <HostRange R>
    static HostData sharing(std::shared_ptr<R> range) {
        HostData data = of(*range);
        data.owner = std::move(range);
        return data;
    }

    std::span<std::byte> bytes;
    std::shared_ptr<const void> owner;  ///< Null if borrowed.
};

}  // namespace oclpp::detail
