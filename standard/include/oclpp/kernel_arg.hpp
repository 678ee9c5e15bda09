// KernelArg: anything that a kernel can be given, with its type.
#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <oclpp/core/dims.hpp>
#include <oclpp/core/element.hpp>
#include <oclpp/detail/light_std.hpp>
#include <oclpp/detail/small_vector.hpp>

namespace oclpp {
namespace internal {
class Resource;
struct ArgAccess;
}  // namespace internal

/// The sorts of kernel argument.
enum class ArgKind : std::uint8_t { unset, null, value, local, buffer, svm, image, sampler, pipe, queue };

/// The type of `unset`.
struct Unset {};
/// Skips a parameter, to be bound later or given to each launch.
inline constexpr Unset unset;

/// A scalar, vector or struct, a memory object, a sampler, `local<T>(n)`, `nullptr` or `unset`.
/// It keeps the object that it names alive.
class KernelArg {
public:
    /// No argument yet.
    KernelArg(Unset = {}) noexcept {}
    /// A null pointer.
    KernelArg(std::nullptr_t) noexcept : kind_(ArgKind::null) {}
    /// A copy of `value`.
    template <Element T>
        requires(!std::is_array_v<T> && !std::is_same_v<T, Unset>)
    KernelArg(const T& value) : KernelArg(detail::type_info<T>, detail::bytes_of(value)) {}

    /// Copies name the same object.
    ///@{
    KernelArg(const KernelArg& other);
    KernelArg(KernelArg&& other) noexcept;
    KernelArg& operator=(const KernelArg& other);
    KernelArg& operator=(KernelArg&& other) noexcept;
    ~KernelArg();
    ///@}

    /// Its sort.
    ArgKind kind() const noexcept { return kind_; }

private:
    KernelArg(const detail::TypeInfo& type, std::span<const std::byte> value);
    KernelArg(ArgKind kind, const detail::TypeInfo* type, std::shared_ptr<internal::Resource> resource,
              std::size_t local_bytes = 0) noexcept
        : kind_(kind), type_(type), local_bytes_(local_bytes), resource_(std::move(resource)) {}

    template <Element T>
    friend KernelArg local(std::size_t len);
    friend internal::ArgAccess;

    ArgKind kind_ = ArgKind::unset;
    const detail::TypeInfo* type_ = nullptr;  ///< Of the value or the elements; has static storage.
    std::size_t local_bytes_ = 0;
    detail::SmallVector<std::byte, 32> value_;
    std::shared_ptr<internal::Resource> resource_;
};

/// Room for `len` elements in each work-group's local memory.
template <Element T>
KernelArg local(std::size_t len) {
    return {ArgKind::local, &detail::type_info<T>, nullptr, detail::checked_product(len, sizeof(T))};
}

/// Names a parameter: by index, by its name in the source, or by a label from `arg_named`.
class ArgKey {
public:
    /// By index, from 0.
    template <detail::Integer Index>
    ArgKey(Index index) : index_(detail::to_size(index)) {}
    /// By name or label. The text must outlive the key.
    template <std::convertible_to<std::string_view> Text>
    ArgKey(const Text& name) : name_(name), is_name_(true) {}

private:
    friend internal::ArgAccess;

    std::size_t index_ = 0;
    std::string_view name_;
    bool is_name_ = false;
};

}  // namespace oclpp
