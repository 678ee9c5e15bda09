// Sampler: how a kernel reads an image between and outside its pixels.
#pragma once
#include <iosfwd>

#include <oclpp/context.hpp>
#include <oclpp/kernel_arg.hpp>

namespace oclpp {
namespace internal {
class SamplerState;
}
class SamplerBuilder;

/// A sampler, to be given to a kernel's `sampler_t` parameter.
class Sampler : public detail::Shared<Sampler, internal::SamplerState> {
public:
    /// An empty sampler.
    Sampler() = default;
    /// Shares `sampler`.
    explicit Sampler(core::Sampler sampler);
    /// Takes over the caller's reference to `raw`.
    static Sampler adopt(cl_sampler raw) { return Sampler(core::Sampler::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Sampler retain(cl_sampler raw) { return Sampler(core::Sampler::retain(raw)); }
    /// It needs a context.
    static SamplerBuilder builder();

    /// The context that it belongs to.
    const Context& context() const;
    /// As a kernel's argument.
    operator KernelArg() const;

    /// The driver's answer to a `sampler_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::sampler, Value> key) const {
        return core::get_sampler_info(as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Sampler as_core() const { return core::Sampler::retain(raw()); }
    /// The C handle, valid while this object lives; null if empty.
    cl_sampler raw() const noexcept;

private:
    static constexpr const char* type_name = "Sampler";
    friend detail::Access;
};

/// Prints its settings.
std::ostream& operator<<(std::ostream& out, const Sampler& sampler);

/// Chooses a sampler's settings.
class [[nodiscard]] SamplerBuilder {
public:
    /// The context.
    SamplerBuilder& context(const Context& context) & { return detail::set(*this, context_, context); }
    SamplerBuilder context(const Context& context) && { return std::move(this->context(context)); }
    /// Whether coordinates run from 0 to 1 across the image. By default they count pixels.
    SamplerBuilder& normalized_coords(bool normalized) & {
        return detail::set(*this, normalized_, normalized);
    }
    SamplerBuilder normalized_coords(bool normalized) && { return std::move(normalized_coords(normalized)); }
    /// What lies outside the image; `clamp_to_edge` by default. The repeating modes need normalized
    /// coordinates.
    SamplerBuilder& addressing_mode(AddressingMode mode) & { return detail::set(*this, addressing_, mode); }
    SamplerBuilder addressing_mode(AddressingMode mode) && { return std::move(addressing_mode(mode)); }
    /// What lies between pixels; `nearest` by default.
    SamplerBuilder& filter_mode(FilterMode mode) & { return detail::set(*this, filter_, mode); }
    SamplerBuilder filter_mode(FilterMode mode) && { return std::move(filter_mode(mode)); }

    /// Creates the sampler.
    Sampler build() const;

private:
    Context context_;
    bool normalized_ = false;
    AddressingMode addressing_ = AddressingMode::clamp_to_edge;
    FilterMode filter_ = FilterMode::nearest;
};

inline SamplerBuilder Sampler::builder() { return {}; }

}  // namespace oclpp
