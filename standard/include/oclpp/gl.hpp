// Handing buffers and images over from OpenGL and back. They come from `Buffer::from_gl_buffer`,
// `Image::from_gl_texture` and `Image::from_gl_renderbuffer`.
#pragma once
#include <vector>

#include <oclpp/image.hpp>

namespace oclpp {
class GlGuard;

namespace detail {

using GlObjects = std::vector<MemoryPointer>;

template <class T>
concept BufferOrImage = OneOf<T, Buffer<typename T::value_type>, Image<typename T::value_type>>;

/// What acquire_gl() gives.
class [[nodiscard]] GlAcquireCommand : public Command<GlAcquireCommand> {
public:
    explicit GlAcquireCommand(GlObjects objects) : objects_(std::move(objects)) {}

    /// Enqueues the command, and gives a guard that releases the objects again on the same queue.
    GlGuard enq_guarded() const;

private:
    Event submit(const CommandOptions& options) const;
    friend Command;

    GlObjects objects_;
};

/// What release_gl() gives.
class [[nodiscard]] GlReleaseCommand : public Command<GlReleaseCommand> {
public:
    explicit GlReleaseCommand(GlObjects objects) : objects_(std::move(objects)) {}

private:
    Event submit(const CommandOptions& options) const;
    friend Command;

    GlObjects objects_;
};

}  // namespace detail

/// A command that takes objects over from OpenGL, which must have finished with them. Until then, using one
/// is an Error. It runs on the first object's default queue unless given another.
template <detail::BufferOrImage First, detail::BufferOrImage... Rest>
detail::GlAcquireCommand acquire_gl(const First& first, const Rest&... rest) {
    return detail::GlAcquireCommand({detail::Access::shared(first), detail::Access::shared(rest)...});
}

/// A command that gives acquired objects back. OpenGL may use them once it is complete.
template <detail::BufferOrImage First, detail::BufferOrImage... Rest>
detail::GlReleaseCommand release_gl(const First& first, const Rest&... rest) {
    return detail::GlReleaseCommand({detail::Access::shared(first), detail::Access::shared(rest)...});
}

/// Holds objects that were acquired from OpenGL. When it goes, it releases them behind the commands on its
/// queue and waits for that, so that OpenGL may use them at once. If an unset user event keeps it from
/// waiting, it tells the error handler.
class [[nodiscard]] GlGuard {
public:
    /// Holds nothing.
    GlGuard() = default;
    /// Takes over what `other` holds.
    GlGuard(GlGuard&& other) noexcept = default;
    /// Releases what this holds, and takes over what `other` does.
    GlGuard& operator=(GlGuard other) noexcept {
        objects_.swap(other.objects_);
        std::swap(queue_, other.queue_);
        return *this;
    }
    ~GlGuard();

private:
    GlGuard(detail::GlObjects objects, Queue queue)
        : objects_(std::move(objects)), queue_(std::move(queue)) {}
    friend detail::GlAcquireCommand;

    detail::GlObjects objects_;
    Queue queue_;
};

}  // namespace oclpp
