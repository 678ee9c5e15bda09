// Pipe: a queue of packets that one kernel writes and another reads.
#pragma once
#include <oclpp/detail/memory.hpp>

namespace oclpp {
namespace detail {

MemoryPointer create_pipe(const MemorySpec& memory, std::size_t packet_bytes, std::size_t max_packets);
MemoryPointer adopt_pipe(core::Mem pipe, std::size_t packet_bytes);

}  // namespace detail

template <Element T>
class PipeBuilder;

/// A pipe of `T`, to be given to a kernel's `pipe` parameter. The host can neither read nor write it.
template <Element T>
class Pipe : public detail::Memory<Pipe<T>, T> {
public:
    /// An empty object.
    Pipe() = default;
    /// Shares `pipe`, whose packets must be of the size of `T`.
    explicit Pipe(core::Pipe<T> pipe) { this->state_ = detail::adopt_pipe(std::move(pipe), sizeof(T)); }
    /// Takes over the caller's reference to `raw`.
    static Pipe adopt(cl_mem raw) { return Pipe(core::Pipe<T>::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Pipe retain(cl_mem raw) { return Pipe(core::Pipe<T>::retain(raw)); }
    /// It needs a queue or a context, and `max_packets`.
    static PipeBuilder<T> builder() { return {}; }

    /// How many packets it has room for.
    std::size_t max_packets() const { return this->size_bytes() / sizeof(T); }

    /// The driver's answer to a `pipe_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::pipe, Value> key) const {
        return core::get_pipe_info(as_core(), key);
    }
    /// The driver's answer to a `mem_info` key.
    template <class Value>
    Value info(InfoKey<InfoKind::mem, Value> key) const {
        return core::get_mem_object_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Pipe<T> as_core() const { return core::Pipe<T>::retain(raw()); }
    /// The C handle, valid while this object lives; null if empty.
    cl_mem raw() const noexcept { return detail::handle_of(this->state_); }

private:
    static constexpr const char* type_name = "Pipe";
    friend detail::Access;
};

/// Chooses a pipe's place and capacity.
template <Element T>
class [[nodiscard]] PipeBuilder : public detail::PlacedBuilder<PipeBuilder<T>> {
public:
    /// How many packets it has room for: at least 1.
    template <detail::Integer Count>
    PipeBuilder& max_packets(Count count) & {
        return detail::set(*this, max_packets_, detail::to_size(count));
    }
    template <detail::Integer Count>
    PipeBuilder max_packets(Count count) && {
        return std::move(max_packets(count));
    }

    /// Creates the pipe. A device that has none is an Error that names it.
    Pipe<T> build() const {
        return detail::Access::make<Pipe<T>>(detail::create_pipe(this->spec_, sizeof(T), max_packets_));
    }

private:
    std::size_t max_packets_ = 0;
};

}  // namespace oclpp
