// The compiled, untyped array that `Array<T>` is a thin shell over.
#pragma once
#include <cstring>
#include <memory>
#include <span>

#include <oclpp/buffer.hpp>
#include <oclpp/future.hpp>

namespace oclpp::internal::exec {
class ArrayState;
}

namespace oclpp::detail {

/// The few things that compiled code cannot do without the element type.
struct ElementOps {
    std::size_t bytes;
    KernelArg (*argument)(const Buffer<std::byte>& buffer);
    void (*fill)(const Buffer<std::byte>& buffer, const Queue& queue, const std::byte* value,
                 std::size_t offset, std::size_t len);
};

template <Element T>
inline constexpr ElementOps element_ops{
    sizeof(T), [](const Buffer<std::byte>& buffer) -> KernelArg { return buffer.reinterpret<T>(); },
    [](const Buffer<std::byte>& buffer, const Queue& queue, const std::byte* value, std::size_t offset,
       std::size_t len) {
        std::array<std::byte, sizeof(T)> bytes;
        std::memcpy(bytes.data(), value, sizeof(T));
        buffer.reinterpret<T>().fill(__builtin_bit_cast(T, bytes)).offset(offset).len(len).queue(queue).enq();
    }};

/// Offsets and lengths count elements. Using an empty one is an `Error`.
class AnyArray {
public:
    using HostVisitor = Function<AnyValuePtr(std::span<std::byte>)>;
    using DeviceVisitor = Function<AnyValuePtr(const Buffer<std::byte>&, const Queue&)>;

    AnyArray() = default;
    explicit AnyArray(std::shared_ptr<internal::exec::ArrayState> state) noexcept
        : state_(std::move(state)) {}

    explicit operator bool() const noexcept { return state_ != nullptr; }
    bool operator==(const AnyArray&) const noexcept = default;
    const std::shared_ptr<internal::exec::ArrayState>& state() const;

    std::size_t len() const;
    void check_read(std::size_t offset, std::size_t len) const;
    void read(std::span<std::byte> host) const;
    /// `host` lies in `result`, which becomes the future's value.
    AnyFuture read_async(std::size_t offset, std::span<std::byte> host, AnyValuePtr result) const;
    AnyFuture write_async(HostData host) const;
    AnyFuture fill_async(std::span<const std::byte> value) const;
    AnyFuture copy_async(const AnyArray& destination) const;
    AnyFuture on_host(HostVisitor visit, bool writes) const;
    AnyFuture on_device(const Device& device, DeviceVisitor visit) const;

private:
    std::shared_ptr<internal::exec::ArrayState> state_;
};

}  // namespace oclpp::detail
