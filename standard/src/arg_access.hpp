// The library's way in to kernel arguments and their keys.
#pragma once
#include <optional>

#include <oclpp/kernel_arg.hpp>

#include "resource.hpp"

namespace oclpp::internal {

struct ArgAccess {
    static KernelArg object(ArgKind kind, const detail::TypeInfo* type, std::shared_ptr<Resource> resource) {
        return {kind, type, std::move(resource)};
    }
    /// Null for what has no element type.
    static const detail::TypeInfo* type(const KernelArg& arg) noexcept { return arg.type_; }
    static std::span<const std::byte> value(const KernelArg& arg) noexcept { return arg.value_; }
    static std::size_t local_bytes(const KernelArg& arg) noexcept { return arg.local_bytes_; }
    static Resource* resource(const KernelArg& arg) noexcept { return arg.resource_.get(); }

    static std::size_t index(const ArgKey& key) noexcept { return key.index_; }
    static std::optional<std::string_view> name(const ArgKey& key) noexcept {
        return key.is_name_ ? std::optional(key.name_) : std::nullopt;
    }
};

}  // namespace oclpp::internal
