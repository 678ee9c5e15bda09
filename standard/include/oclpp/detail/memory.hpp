// What buffers, images, shared virtual memory and pipes have in common, and what their builders do.
#pragma once
#include <iosfwd>
#include <optional>

#include <oclpp/detail/host_data.hpp>
#include <oclpp/kernel_arg.hpp>
#include <oclpp/queue.hpp>

namespace oclpp::internal {
class MemoryState;
}

namespace oclpp::detail {

using MemoryPointer = std::shared_ptr<internal::MemoryState>;

const Context& context_of(const internal::MemoryState& memory);
MemFlags flags_of(const internal::MemoryState& memory);
std::size_t size_bytes_of(const internal::MemoryState& memory);
cl_mem handle_of(const MemoryPointer& memory) noexcept;
Queue default_queue_of(const internal::MemoryState& memory);
void set_default_queue(internal::MemoryState& memory, const Queue& queue);
KernelArg as_argument(const MemoryPointer& memory, const TypeInfo& element);
std::ostream& print(std::ostream& out, const MemoryPointer& memory, const char* type_name,
                    std::size_t element_bytes);

template <class Derived, Element T>
class Memory : public Shared<Derived, internal::MemoryState> {
public:
    /// The type of its elements.
    using value_type = T;

    /// The context that it belongs to.
    const Context& context() const { return context_of(this->state()); }
    /// The flags that it was made with.
    MemFlags flags() const { return flags_of(this->state()); }
    /// The size of its contents.
    std::size_t size_bytes() const { return size_bytes_of(this->state()); }

    /// As a kernel's argument.
    operator KernelArg() const { return as_argument(this->shared(), type_info<T>); }
    /// Prints its kind and size.
    friend std::ostream& operator<<(std::ostream& out, const Memory& memory) {
        return print(out, memory.state_, Access::type_name<Derived>(), sizeof(T));
    }
};

/// The options that all memory builders have.
struct MemorySpec {
    Queue queue;
    Context context;
    MemFlags flags{};
    std::optional<HostData> host;
    bool host_in_place = false;
};

/// A builder of something that lives in a context.
template <class Derived>
class PlacedBuilder {
public:
    /// The default queue, which also gives the context.
    Derived& queue(const Queue& queue) & {
        Access::state(queue);
        return set(self(), spec_.queue, queue);
    }
    Derived queue(const Queue& queue) && { return std::move(this->queue(queue)); }
    /// The context, for an object with no default queue.
    Derived& context(const Context& context) & {
        Access::state(context);
        return set(self(), spec_.context, context);
    }
    Derived context(const Context& context) && { return std::move(this->context(context)); }

protected:
    Derived& self() noexcept { return static_cast<Derived&>(*this); }

    MemorySpec spec_;
};

/// A builder of something that the host can give its first contents.
template <class Derived, Element T>
class MemoryBuilder : public PlacedBuilder<Derived> {
public:
    /// `read_write` by default.
    Derived& flags(MemFlags flags) & { return set(this->self(), this->spec_.flags, flags); }
    Derived flags(MemFlags flags) && { return std::move(this->flags(flags)); }

    /// Starts as a copy of `host`, which must be of the same length. A named range is read in build().
    template <HostRangeOf<T> R>
    Derived& copy_host_slice(R&& host) & {
        return from_host(HostData::of(std::forward<R>(host)), false);
    }
    template <HostRangeOf<T> R>
    Derived copy_host_slice(R&& host) && {
        return std::move(copy_host_slice(std::forward<R>(host)));
    }

protected:
    Derived& from_host(HostData host, bool in_place) {
        this->spec_.host_in_place = in_place;
        return set(this->self(), this->spec_.host, std::move(host));
    }
};

/// Host memory whose lifetime is settled: a container to take over, a shared one, or an explicit view.
template <class R, class T>
concept InPlaceRange = HostRangeOf<R, T> && WritableHostRange<R> &&
                       (Temporary<R> || std::ranges::enable_borrowed_range<std::remove_cvref_t<R>>);
template <class R, class T>
concept InPlaceHost = InPlaceRange<R, T> || InPlaceRange<typename std::remove_cvref_t<R>::element_type, T>;

/// A builder of something that can live in the user's own memory.
template <class Derived, Element T>
class InPlaceBuilder : public MemoryBuilder<Derived, T> {
public:
    /// Uses host memory in place. A container that is moved in, or given by shared_ptr, is kept alive for as
    /// long as the driver needs it; the memory behind a span is yours to keep. Reach it through map().
    /// It must be aligned for the types that kernels point to, and all that this builder builds shares it.
    template <InPlaceHost<T> R>
    Derived& use_host_slice(R&& host) & {
        if constexpr (HostRange<R>) {
            return this->from_host(HostData::of(std::forward<R>(host)), true);
        } else {
            if (!host) throw_empty("shared_ptr");
            return this->from_host(HostData::sharing(std::forward<R>(host)), true);
        }
    }
    template <InPlaceHost<T> R>
    Derived use_host_slice(R&& host) && {
        return std::move(use_host_slice(std::forward<R>(host)));
    }
};

}  // namespace oclpp::detail
