// Owning handles to OpenCL objects: one pointer wide, retained by a copy and released by destruction.
#pragma once

#include <type_traits>
#include <utility>

#include <oclpp/core/cl.hpp>
#include <oclpp/core/element.hpp>

namespace oclpp::core {

/// Adds a reference to a C handle, or takes one away. `Handle` does this by itself; these are for C handles.
/// Only sub-devices are counted, so the pair for devices is safe on OpenCL 1.1 too.
///@{
void retain_device(cl_device_id device);
void release_device(cl_device_id device);
void retain_context(cl_context context);
void release_context(cl_context context);
void retain_command_queue(cl_command_queue queue);
void release_command_queue(cl_command_queue queue);
void retain_mem_object(cl_mem mem);
void release_mem_object(cl_mem mem);
void retain_sampler(cl_sampler sampler);
void release_sampler(cl_sampler sampler);
void retain_program(cl_program program);
void release_program(cl_program program);
void retain_kernel(cl_kernel kernel);
void release_kernel(cl_kernel kernel);
void retain_event(cl_event event);
void release_event(cl_event event);
///@}

}  // namespace oclpp::core

namespace oclpp::detail {

/// The reference count of one kind of C handle, compiled for each. A failed release goes to the error
/// handler.
template <class Raw>
struct References {
    static void add(Raw raw);
    static void drop(Raw raw) noexcept;
};

}  // namespace oclpp::detail

namespace oclpp::core {

/// Owns one reference to an OpenCL object. It starts out null, and a null handle given to a function is an
/// `Error`.
template <class Raw>
class Handle {
public:
    /// A null handle.
    Handle() noexcept = default;
    /// Adds a reference.
    Handle(const Handle& other) : raw_(other.raw_) { add_reference(raw_); }
    /// Takes over the reference, and leaves `other` null.
    Handle(Handle&& other) noexcept : raw_(other.detach()) {}
    /// Releases what this holds, and takes over what `other` does.
    Handle& operator=(Handle other) noexcept {
        const Raw previous = raw_;
        raw_ = other.raw_;
        other.raw_ = previous;
        return *this;
    }
    ~Handle() {
        if (raw_ != nullptr) detail::References<Raw>::drop(raw_);
    }

    /// Takes over a reference that the caller owns.
    [[nodiscard]] static Handle adopt(Raw raw) noexcept {
        Handle handle;
        handle.raw_ = raw;
        return handle;
    }
    /// Adds a reference of its own; the caller keeps theirs.
    [[nodiscard]] static Handle retain(Raw raw) {
        add_reference(raw);
        return adopt(raw);
    }

    /// The C handle, still owned by this object.
    Raw raw() const noexcept { return raw_; }
    /// Gives the reference to the caller, and becomes null.
    [[nodiscard]] Raw detach() noexcept {
        const Raw raw = raw_;
        raw_ = nullptr;
        return raw;
    }

    /// Whether it is not null.
    explicit operator bool() const noexcept { return raw_ != nullptr; }
    /// Whether both hold the same C handle.
    friend bool operator==(const Handle&, const Handle&) = default;

private:
    static void add_reference(Raw raw) {
        if (raw != nullptr) detail::References<Raw>::add(raw);
    }

    Raw raw_ = nullptr;
};

/// The handle of each kind of object. `Mem` is a buffer, an image or a pipe, of no particular element type.
///@{
using Platform = Handle<cl_platform_id>;
using Device = Handle<cl_device_id>;
using Context = Handle<cl_context>;
using Queue = Handle<cl_command_queue>;
using Program = Handle<cl_program>;
using Kernel = Handle<cl_kernel>;
using Event = Handle<cl_event>;
using Sampler = Handle<cl_sampler>;
using Mem = Handle<cl_mem>;
///@}

}  // namespace oclpp::core

namespace oclpp::detail {

/// A `Mem` that is known to be a `Self`.
template <class Self>
class TypedMem : public core::Mem {
public:
    TypedMem() noexcept = default;
    /// Takes the caller's word for what `mem` is.
    explicit TypedMem(core::Mem mem) noexcept : core::Mem(std::move(mem)) {}

    /// Takes over a reference that the caller owns.
    [[nodiscard]] static Self adopt(cl_mem raw) noexcept { return Self(core::Mem::adopt(raw)); }
    /// Adds a reference of its own; the caller keeps theirs.
    [[nodiscard]] static Self retain(cl_mem raw) { return Self(core::Mem::retain(raw)); }
};

/// Anything of either tier whose `raw()` is a `Raw`, or a `Raw` itself.
template <class T, class Raw>
concept HandleOf = std::is_same_v<T, Raw> ||
                   requires(const T& object) { requires std::is_same_v<decltype(object.raw()), Raw>; };

/// Any range of those.
template <class R, class Raw>
concept RangeOfHandles = !HandleOf<R, Raw> && requires(const R& range) {
    std::size(range);
    requires HandleOf<std::remove_cvref_t<decltype(*std::begin(range))>, Raw>;
};

template <class Raw, HandleOf<Raw> T>
Raw raw_of(const T& object) {
    if constexpr (std::is_same_v<T, Raw>) {
        return object;
    } else {
        return object.raw();
    }
}

}  // namespace oclpp::detail

namespace oclpp::core {

/// A buffer of `T`. `Buffer<U>(buffer)` sees the same memory as another type.
template <Element T>
class Buffer : public detail::TypedMem<Buffer<T>> {
public:
    /// The type of its elements.
    using value_type = T;
    using detail::TypedMem<Buffer>::TypedMem;
};

/// An image of any type and format.
class Image : public detail::TypedMem<Image> {
public:
    using TypedMem::TypedMem;
};

/// A pipe whose packets are `T`.
template <Element T>
class Pipe : public detail::TypedMem<Pipe<T>> {
public:
    /// The type of its packets.
    using value_type = T;
    using detail::TypedMem<Pipe>::TypedMem;
};

}  // namespace oclpp::core
