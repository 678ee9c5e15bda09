// ProQue: a program and a queue together, which is all that most programs need.
#pragma once
#include <iosfwd>
#include <string_view>

#include <oclpp/buffer.hpp>
#include <oclpp/image.hpp>
#include <oclpp/kernel.hpp>

namespace oclpp {
namespace internal {
struct ProQueState;
}
class ProQueBuilder;

/// A program, a queue and default dims. It hands out builders that are preset with them.
class ProQue : public detail::Shared<ProQue, internal::ProQueState> {
public:
    /// An empty object.
    ProQue() = default;
    /// Joins a program and a queue of one context.
    ProQue(const Program& program, const Queue& queue, const Dims& dims = {});
    /// It needs a source.
    static ProQueBuilder builder();

    /// A builder for the kernel `name`, with this queue and with dims() as its global size.
    KernelBuilder kernel_builder(std::string_view name) const;
    /// A builder with this queue, and dims() as its length unless it is given one or a host slice.
    template <Element T>
    BufferBuilder<T> buffer_builder() const {
        BufferBuilder<T> builder;
        if (const Dims size = dims(); !size.is_unspecified()) builder.linear_.fallback_len = size.len();
        return std::move(builder.queue(queue()));
    }
    /// A builder with this queue and dims().
    template <Element T>
    ImageBuilder<T> image_builder() const {
        return Image<T>::builder().queue(queue()).dims(dims());
    }
    /// A buffer as long as dims(), zeroed.
    template <Element T>
    [[nodiscard]] Buffer<T> create_buffer() const {
        return detail::Access::make<Buffer<T>>(create_zeroed(sizeof(T), dims()));
    }
    /// A buffer of `len` elements, zeroed.
    template <Element T, detail::Integer Len>
    [[nodiscard]] Buffer<T> create_buffer(Len len) const {
        return detail::Access::make<Buffer<T>>(create_zeroed(sizeof(T), len));
    }
    /// A buffer with a copy of `host`.
    template <Element T, HostRangeOf<T> R>
    [[nodiscard]] Buffer<T> create_buffer(const R& host) const {
        return buffer_builder<T>().copy_host_slice(host).build();
    }
    /// The same, with the element type of `host`.
    template <HostRange R>
    [[nodiscard]] Buffer<detail::ElementOf<R>> create_buffer(const R& host) const {
        return create_buffer<detail::ElementOf<R>>(host);
    }

    /// The default size of buffers, images and launches; unspecified if it has none.
    Dims dims() const;
    /// Changes dims(), for all copies. What was built already keeps its size.
    template <detail::Integer... Sizes>
    void set_dims(const Dims& dims, Sizes... more) const {
        store_dims(detail::join(dims, more...));
    }
    /// The most work-items in a work-group of its device.
    std::size_t max_work_group_size() const { return device().max_work_group_size(); }

    /// Its program.
    const Program& program() const;
    /// Its queue.
    const Queue& queue() const;
    /// Its queue's context.
    const Context& context() const { return queue().context(); }
    /// Its queue's device.
    const Device& device() const { return queue().device(); }
    /// Short for `queue().flush()`.
    void flush() const { queue().flush(); }
    /// Short for `queue().finish()`.
    void finish() const { queue().finish(); }

    /// The driver's answer to a `queue_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::queue, Value> key) const {
        return queue().info(key);
    }
    /// Its queue's core handle; null if empty.
    core::Queue as_core() const { return core::Queue::retain(raw()); }
    /// Its queue's C handle; null if empty.
    cl_command_queue raw() const { return state_ ? queue().raw() : nullptr; }
    /// Whether one is a copy of the other.
    friend bool operator==(const ProQue& a, const ProQue& b) noexcept { return a.state_ == b.state_; }

private:
    detail::MemoryPointer create_zeroed(std::size_t element_bytes, const Dims& size) const;
    void store_dims(const Dims& dims) const;

    static constexpr const char* type_name = "ProQue";
    friend detail::Access;
};

/// Prints its queue and dims.
std::ostream& operator<<(std::ostream& out, const ProQue& pro_que);

/// Chooses a ProQue's source, device and dims.
class [[nodiscard]] ProQueBuilder {
public:
    /// Copies are independent of each other.
    ///@{
    ProQueBuilder();
    ProQueBuilder(const ProQueBuilder& other);
    ProQueBuilder(ProQueBuilder&& other) noexcept;
    ProQueBuilder& operator=(const ProQueBuilder& other);
    ProQueBuilder& operator=(ProQueBuilder&& other) noexcept;
    ~ProQueBuilder();
    ///@}

    /// Adds OpenCL C.
    ProQueBuilder& src(std::string_view text) &;
    ProQueBuilder src(std::string_view text) && { return std::move(src(text)); }
    /// Adds a source with its headers, as `oclpp embed` wrote them.
    ProQueBuilder& src(const EmbeddedSource& source) &;
    ProQueBuilder src(const EmbeddedSource& source) && { return std::move(src(source)); }
    /// Adds a file of OpenCL C.
    ProQueBuilder& src_file(const detail::Path& path) &;
    ProQueBuilder src_file(const detail::Path& path) && { return std::move(src_file(path)); }
    /// Starts from a program's builder, for macros and options. An Error after src() or src_file().
    ProQueBuilder& program(ProgramBuilder program) &;
    ProQueBuilder program(ProgramBuilder program) && { return std::move(this->program(std::move(program))); }

    /// Chooses among this platform's devices only.
    ProQueBuilder& platform(const Platform& platform) &;
    ProQueBuilder platform(const Platform& platform) && { return std::move(this->platform(platform)); }
    /// An existing context; by default a new one for the device.
    ProQueBuilder& context(const Context& context) &;
    ProQueBuilder context(const Context& context) && { return std::move(this->context(context)); }
    /// A Device, a wrapping index, a DeviceType or a name; by default the context's first, or the default
    /// device.
    ProQueBuilder& device(DeviceSpecifier device) &;
    ProQueBuilder device(DeviceSpecifier device) && { return std::move(this->device(std::move(device))); }
    /// In order and without profiling by default.
    ProQueBuilder& queue_properties(QueueProperties properties) & {
        return detail::set(*this, properties_, properties);
    }
    ProQueBuilder queue_properties(QueueProperties properties) && {
        return std::move(queue_properties(properties));
    }
    /// The default size of buffers, images and launches: `n`, `{w, h}` or `(w, h)`, and so on.
    template <detail::Integer... Sizes>
    ProQueBuilder& dims(const Dims& dims, Sizes... more) & {
        return detail::set(*this, dims_, detail::join(dims, more...));
    }
    template <detail::Integer... Sizes>
    ProQueBuilder dims(const Dims& dims, Sizes... more) && {
        return std::move(this->dims(dims, more...));
    }

    /// Creates the context and the queue, and builds the program.
    ProQue build() const;

private:
    ProgramBuilder program_;
    Platform platform_;
    Context context_;
    DeviceSpecifier device_;
    bool has_device_ = false;
    bool has_own_source_ = false;
    QueueProperties properties_{};
    Dims dims_;
};

inline ProQueBuilder ProQue::builder() { return {}; }

}  // namespace oclpp
