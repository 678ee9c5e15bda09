// ProQue and its builder.
#include <oclpp/pro_que.hpp>

#include <mutex>
#include <ostream>

namespace oclpp {

struct internal::ProQueState {
    ProQueState(Program program, Queue queue, const Dims& dims)
        : program(std::move(program)), queue(std::move(queue)), dims(dims) {}

    const Program program;
    const Queue queue;
    std::mutex mutex;  ///< Guards `dims`.
    Dims dims;
};

ProQue::ProQue(const Program& program, const Queue& queue, const Dims& dims) {
    if (program.context() != queue.context())
        throw Error(CL_INVALID_CONTEXT, "a ProQue's program and queue must belong to one context");
    state_ = std::make_shared<internal::ProQueState>(program, queue, dims);
}

KernelBuilder ProQue::kernel_builder(std::string_view name) const {
    return Kernel::builder().program(program()).name(name).queue(queue()).global_work_size(dims());
}

detail::MemoryPointer ProQue::create_zeroed(std::size_t element_bytes, const Dims& size) const {
    if (size.is_unspecified()) {
        throw Error(CL_INVALID_BUFFER_SIZE,
                    "create_buffer needs a length: pass one, or give the ProQue's builder dims(…)");
    }
    // Bytes, since a struct's default value need not be zero.
    detail::MemorySpec memory;
    memory.queue = queue();
    return detail::create_buffer(memory,
                                 {.element_bytes = element_bytes,
                                  .len = size.len(),
                                  .fill = detail::HostData::of(std::vector<std::byte>(element_bytes))});
}

Dims ProQue::dims() const {
    const std::scoped_lock lock(state().mutex);
    return state_->dims;
}

void ProQue::store_dims(const Dims& dims) const {
    const std::scoped_lock lock(state().mutex);
    state_->dims = dims;
}

const Program& ProQue::program() const { return state().program; }
const Queue& ProQue::queue() const { return state().queue; }

std::ostream& operator<<(std::ostream& out, const ProQue& pro_que) {
    if (!pro_que) return out << "empty ProQue";
    return out << "ProQue (" << pro_que.queue() << ", dims " << pro_que.dims() << ')';
}

ProQueBuilder& ProQueBuilder::platform(const Platform& platform) & {
    detail::Access::state(platform);
    return detail::set(*this, platform_, platform);
}

ProQueBuilder& ProQueBuilder::context(const Context& context) & {
    detail::Access::state(context);
    return detail::set(*this, context_, context);
}

ProQue ProQueBuilder::build() const {
    QueueBuilder builder = Queue::builder().properties(properties_);
    if (context_) {
        if (platform_ && platform_ != context_.platform())
            throw Error(CL_INVALID_PLATFORM,
                        "the ProQue's context is not of its platform, '" + platform_.name() + "'");
        builder.context(context_);
        if (has_device_) builder.device(device_);
    } else {
        builder.device(device_.resolve(platform_));
    }
    const Queue queue = builder.build();
    return {program_.build(queue.context()), queue, dims_};
}

ProQueBuilder::ProQueBuilder() = default;
ProQueBuilder::ProQueBuilder(const ProQueBuilder& other) = default;
ProQueBuilder::ProQueBuilder(ProQueBuilder&& other) noexcept = default;
ProQueBuilder& ProQueBuilder::operator=(const ProQueBuilder& other) = default;
ProQueBuilder& ProQueBuilder::operator=(ProQueBuilder&& other) noexcept = default;
ProQueBuilder::~ProQueBuilder() = default;

ProQueBuilder& ProQueBuilder::src(std::string_view text) & {
    program_.src(text);
    return detail::set(*this, has_own_source_, true);
}

ProQueBuilder& ProQueBuilder::src(const EmbeddedSource& source) & {
    program_.src(source);
    return detail::set(*this, has_own_source_, true);
}

ProQueBuilder& ProQueBuilder::src_file(const detail::Path& path) & {
    program_.src_file(path);
    return detail::set(*this, has_own_source_, true);
}

ProQueBuilder& ProQueBuilder::program(ProgramBuilder program) & {
    if (has_own_source_) {
        throw Error(CL_INVALID_VALUE,
                    "a ProQue's program(…) would replace the source that was given before it; call it first");
    }
    return detail::set(*this, program_, std::move(program));
}

ProQueBuilder& ProQueBuilder::device(DeviceSpecifier device) & {
    has_device_ = true;
    return detail::set(*this, device_, std::move(device));
}

}  // namespace oclpp
