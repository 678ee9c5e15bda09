// Svm: shared virtual memory, an array that has one address on the host and on the devices.
#pragma once
#include <span>

#include <oclpp/buffer.hpp>

namespace oclpp {
namespace detail {

MemoryPointer create_svm(const MemorySpec& memory, const LinearSpec& linear);
MemoryPointer adopt_svm(std::span<std::byte> allocation, const Queue& queue, MemFlags flags, bool frees);
std::span<std::byte> allocation_of(const MemoryPointer& svm) noexcept;
std::span<std::byte> fine_grained_allocation_of(const MemoryPointer& svm);

}  // namespace detail

template <Element T>
class SvmBuilder;

/// Shared virtual memory of `T`, with the commands of a Buffer. It is freed once its last copy has gone and
/// the commands that use it have ended. While coarse-grained memory is mapped, any other command on it is an
/// Error.
template <Element T>
class Svm : public detail::Commanded<Svm<T>, T, detail::BufferChain<Svm<T>, T>> {
public:
    /// An empty object, which is not the same as memory of length 0.
    Svm() = default;
    /// Takes over a whole allocation that was made in `queue`'s context with `flags`, and frees it.
    static Svm adopt(std::span<T> allocation, const Queue& queue, MemFlags flags = {}) {
        return from(allocation, queue, flags, true);
    }
    /// As adopt(), but freeing stays the caller's job: such memory has no reference count to retain.
    static Svm borrow(std::span<T> allocation, const Queue& queue, MemFlags flags = {}) {
        return from(allocation, queue, flags, false);
    }
    /// It needs a queue or a context, and a length or a host slice.
    static SvmBuilder<T> builder() { return {}; }

    /// Whether the host may use it without a map.
    bool is_fine_grained() const { return has(this->flags(), MemFlags::svm_fine_grain_buffer); }
    /// The elements of fine-grained memory, for the host to use directly. An Error if it is coarse-grained.
    std::span<T> host_span() const { return typed(detail::fine_grained_allocation_of(this->shared())); }

    /// The allocation as the core tier takes it, valid while this object lives.
    std::span<T> as_core() const noexcept { return typed(detail::allocation_of(this->state_)); }
    /// Its address, valid while this object lives; null if empty or of length 0.
    T* raw() const noexcept { return as_core().data(); }

private:
    static std::span<T> typed(std::span<std::byte> bytes) noexcept {
        return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
    static Svm from(std::span<T> allocation, const Queue& queue, MemFlags flags, bool frees) {
        return detail::Access::make<Svm>(
            detail::adopt_svm(std::as_writable_bytes(allocation), queue, flags, frees));
    }

    static constexpr const char* type_name = "Svm";
    friend detail::Access;
};

/// Chooses the place, length, grain and first contents of shared virtual memory. It is coarse-grained unless
/// its flags hold `svm_fine_grain_buffer`, or `svm_atomics`, which implies that.
template <Element T>
class [[nodiscard]] SvmBuilder
    : public detail::LinearBuilder<SvmBuilder<T>, T, detail::MemoryBuilder<SvmBuilder<T>, T>> {
public:
    /// Allocates it. Its first contents are complete when this returns. A kind that a device of the context
    /// lacks is an Error that names both.
    Svm<T> build() const {
        return detail::Access::make<Svm<T>>(detail::create_svm(this->spec_, this->linear_));
    }
};

}  // namespace oclpp
