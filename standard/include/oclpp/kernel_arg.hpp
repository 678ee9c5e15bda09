// KernelArg: anything that a kernel can be given, with its type.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include <oclpp/core/dims.hpp>
#include <oclpp/core/element.hpp>
#include <oclpp/detail/light_std.hpp>

namespace oclpp {
namespace internal {
struct ArgAccess;
}

/// The sorts of kernel argument.
enum class ArgKind : std::uint8_t {
    unset,    ///< Not bound yet.
    null,     ///< A null pointer.
    value,    ///< A scalar, a vector or a struct.
    local,    ///< Local memory, from local().
    buffer,   ///< A Buffer.
    svm,      ///< An Svm.
    image,    ///< An Image.
    sampler,  ///< A Sampler.
    pipe,     ///< A Pipe.
    queue,    ///< A DeviceQueue.
};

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
    KernelArg(const T& value) : kind_(ArgKind::value), type_(&detail::type_info<T>), bytes_(sizeof(T)) {
        if constexpr (sizeof(T) <= sizeof small_value_) {
            __builtin_memcpy(small_value_.data(), detail::bytes_of(value).data(), sizeof(T));
        } else {
            keep_large_value(detail::bytes_of(value));
        }
    }

    /// Copies name the same object. One that was moved from is `unset`.
    ///@{
    KernelArg(const KernelArg& other) = default;
    KernelArg(KernelArg&& other) noexcept
        : kind_(std::exchange(other.kind_, ArgKind::unset)),
          type_(other.type_),
          bytes_(other.bytes_),
          small_value_(other.small_value_),
          kept_(std::move(other.kept_)) {}
    KernelArg& operator=(const KernelArg& other) = default;
    KernelArg& operator=(KernelArg&& other) noexcept;
    ~KernelArg() = default;
    ///@}

    /// Its sort.
    ArgKind kind() const noexcept { return kind_; }

private:
    KernelArg(ArgKind kind, const detail::TypeInfo* type, std::shared_ptr<void> object,
              std::size_t local_bytes = 0) noexcept
        : kind_(kind), type_(type), bytes_(local_bytes), kept_(std::move(object)) {}

    void keep_large_value(std::span<const std::byte> value);

    template <Element T>
    friend KernelArg local(std::size_t len);
    friend internal::ArgAccess;

    ArgKind kind_ = ArgKind::unset;
    const detail::TypeInfo* type_ = nullptr;   ///< Of the value or the elements; has static storage.
    std::size_t bytes_ = 0;                    ///< Of the value or the local memory.
    std::array<std::byte, 32> small_value_{};  ///< Padded with zeros.
    std::shared_ptr<void>
        kept_;  ///< The object's Resource, or the bytes of a larger value, which never change.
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
