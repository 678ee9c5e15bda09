// Padding and printing dims, and their errors.
#include <oclpp/core/dims.hpp>

#include <fmt/format.h>

#include <ostream>

#include <oclpp/core/error.hpp>

namespace oclpp {

void detail::throw_negative_size(std::intmax_t size) {
    throw Error(CL_INVALID_VALUE, fmt::format("a size or an offset cannot be negative, but is {}", size));
}

void detail::throw_size_overflow(std::uintmax_t a, std::uintmax_t b) {
    throw Error(CL_INVALID_VALUE, fmt::format("the size {} times {} overflows", a, b));
}

void detail::throw_no_such_dimension(std::size_t dimension) {
    throw Error(CL_INVALID_WORK_DIMENSION, fmt::format("there is no dimension {}", dimension));
}

Dims Dims::with(std::size_t dimension, std::size_t size) const {
    if (dimension >= rank_) detail::throw_no_such_dimension(dimension);
    auto sizes = sizes_;
    sizes[dimension] = size;
    Dims changed(sizes[0], sizes[1], sizes[2]);
    changed.rank_ = rank_;
    return changed;
}

Dims Dims::padded_to(const Dims& step) const {
    if (step.empty()) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("cannot pad {} to a step of {}", to_string(*this), to_string(step)));
    }
    Dims padded = *this;
    for (std::size_t i = 0; i < rank_; ++i) {
        const std::size_t steps = sizes_[i] / step[i] + (sizes_[i] % step[i] != 0 ? 1 : 0);
        padded = padded.with(i, detail::checked_product(steps, step[i]));
    }
    return padded;
}

std::string to_string(const Dims& dims) {
    if (dims.rank() == 1) return fmt::to_string(dims[0]);
    const auto sizes = dims.as_region();
    return fmt::format("{{{}}}", fmt::join(sizes.data(), sizes.data() + dims.rank(), ", "));
}

std::ostream& operator<<(std::ostream& stream, const Dims& dims) { return stream << to_string(dims); }

}  // namespace oclpp
