// The library's way in to kernel arguments and their keys.
#pragma once
#include <cstring>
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
    /// Empty for what is not a value.
    static std::span<const std::byte> value(const KernelArg& arg) noexcept {
        if (arg.kind_ != ArgKind::value) return {};
        return {arg.kept_ ? static_cast<const std::byte*>(arg.kept_.get()) : arg.small_value_.data(),
                arg.bytes_};
    }
    /// Whether two values have the same bytes.
    static bool same_value(const KernelArg& a, const KernelArg& b) noexcept {
        if (a.bytes_ != b.bytes_) return false;
        if (a.kept_) return std::memcmp(a.kept_.get(), b.kept_.get(), a.bytes_) == 0;
        return std::memcmp(a.small_value_.data(), b.small_value_.data(), sizeof a.small_value_) == 0;
    }
    static std::size_t local_bytes(const KernelArg& arg) noexcept {
        return arg.kind_ == ArgKind::local ? arg.bytes_ : 0;
    }
    static Resource* resource(const KernelArg& arg) noexcept {
        return arg.kind_ == ArgKind::value ? nullptr : static_cast<Resource*>(arg.kept_.get());
    }

    static std::size_t index(const ArgKey& key) noexcept { return key.index_; }
    static std::optional<std::string_view> name(const ArgKey& key) noexcept {
        return key.is_name_ ? std::optional(key.name_) : std::nullopt;
    }
};

}  // namespace oclpp::internal
