// Samplers and their builder.
#include <oclpp/sampler.hpp>

#include <ostream>

#include "arg_access.hpp"
#include "memory/memory_state.hpp"
#include "remote/link.hpp"

namespace oclpp {

class internal::SamplerState final : public Resource {
public:
    explicit SamplerState(core::Sampler sampler)
        : Resource(Context(core::get_sampler_info(sampler, sampler_info::context)), "sampler"),
          handle(std::move(sampler)) {
        if (quirks_of(context).frees_samplers_in_use) usage = std::make_shared<UsageLog>();
    }
    SamplerState(const SamplerState&) = delete;
    SamplerState& operator=(const SamplerState&) = delete;

    ~SamplerState() override {
        if (!usage) return;
        for (const Queue& queue : usage->take_queues()) {
            end_guard(queue, [&](const detail::CommandOptions&) {
                Event used = queue.marker();
                if (detail::Access::state(context).closed_gates > 0)
                    detail::Access::state(used).subscribe([kept = handle] {});
                return used;
            });
        }
    }

    void bind(const core::Kernel& kernel, cl_uint index) const override {
        core::set_kernel_arg(kernel, index, handle);
    }

    const core::Sampler handle;
};

Sampler::Sampler(core::Sampler sampler) {
    if (sampler) state_ = std::make_shared<internal::SamplerState>(std::move(sampler));
}

const Context& Sampler::context() const { return state().context; }
Sampler::operator KernelArg() const {
    return internal::ArgAccess::object(ArgKind::sampler, nullptr, shared());
}
cl_sampler Sampler::raw() const noexcept { return state_ ? state_->handle.raw() : nullptr; }

std::ostream& operator<<(std::ostream& out, const Sampler& sampler) {
    if (!sampler) return out << "empty Sampler";
    return out << "Sampler (" << (sampler.info(sampler_info::normalized_coords) ? "normalized, " : "")
               << sampler.info(sampler_info::addressing_mode) << ", "
               << sampler.info(sampler_info::filter_mode) << ')';
}

Sampler SamplerBuilder::build() const {
    if (!context_) throw Error(CL_INVALID_CONTEXT, "a sampler needs a context: give its builder context(…)");
    // The specification leaves this undefined, and drivers take it.
    if (!normalized_ &&
        (addressing_ == AddressingMode::repeat || addressing_ == AddressingMode::mirrored_repeat))
        throw Error(CL_INVALID_VALUE,
                    "the addressing mode " + to_string(addressing_) + " needs normalized_coords(true)");
    return Sampler(internal::across_link(context_, core::create_sampler, context_.as_core(), normalized_,
                                         addressing_, filter_));
}

}  // namespace oclpp
