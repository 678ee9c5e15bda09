// What the tests of memory share: a queue, small buffers, and seeded random numbers.
#pragma once
#include <cstdint>
#include <random>
#include <vector>

#include <oclpp/oclpp.hpp>

#include "support/test.hpp"
#include "support/values.hpp"

namespace oclpp::test {

using Ints = std::vector<int>;

/// An in-order queue for the default device, shared by the tests of a suite.
inline const Queue& queue() {
    return per_suite([] { return Queue::builder().build(); });
}
inline const Context& context() { return queue().context(); }
inline const Device& device() { return queue().device(); }

/// Where a call's `index`th argument is a bit field: that argument in the last call of `function`.
template <class Flags>
Flags last_flags(const CallLog& log, std::string_view function, std::size_t index) {
    const auto calls = log.calls(function);
    return static_cast<Flags>(calls.at(calls.size() - 1).args.at(index));
}

/// Expects `action` to throw such an Error without enqueueing anything.
#define EXPECT_REFUSED(action, ...)                     \
    {                                                   \
        const ::oclpp::test::CallLog refusal_log;       \
        EXPECT_ERROR(action, __VA_ARGS__);              \
        EXPECT_EQ(refusal_log.count("clEnqueue*"), 0U); \
    }

/// The two kinds of linear memory, for typed tests.
struct Buffers {
    template <Element T>
    using Of = Buffer<T>;
    static bool available() { return true; }
};
struct Svms {
    template <Element T>
    using Of = Svm<T>;
    static bool available() { return device().supports_svm(); }
};
using LinearKinds = testing::Types<Buffers, Svms>;

template <class Kind>
class LinearTest : public testing::Test {
protected:
    void SetUp() override { SKIP_UNLESS(Kind::available(), "SVM"); }
};

/// A Buffer or an Svm, as `Kind` says, that holds `values`.
template <class Kind = Buffers, class T>
auto holding(const std::vector<T>& values, const Queue& on = queue()) {
    return Kind::template Of<T>::builder().queue(on).copy_host_slice(values).build();
}

/// The index of each element of a box in an array of `shape`, in order.
inline std::vector<std::size_t> indices_of(const Dims& shape, const Dims& origin, const Dims& region) {
    const auto [x0, y0, z0] = origin.as_origin();
    std::vector<std::size_t> indices;
    for (std::size_t z = z0; z < z0 + region[2]; ++z)
        for (std::size_t y = y0; y < y0 + region[1]; ++y)
            for (std::size_t x = x0; x < x0 + region[0]; ++x)
                indices.push_back((z * shape[1] + y) * shape[0] + x);
    return indices;
}

/// The host's model of a command that moves a box.
template <class T>
void move_box(const std::vector<T>& src, std::vector<T>& dst, const Rect& rect) {
    const auto from = indices_of(rect.src.shape, rect.src.origin, rect.region);
    const auto to = indices_of(rect.dst.shape, rect.dst.origin, rect.region);
    for (std::size_t i = 0; i < from.size(); ++i) dst.at(to[i]) = src.at(from[i]);
}

/// The same numbers in every run.
class Random {
public:
    /// From `least` to `most`, both included.
    std::size_t between(std::size_t least, std::size_t most) {
        return least + engine_() % (most - least + 1);
    }

    /// A region that fits in `shape`.
    Dims region_in(const Dims& shape) {
        Dims region = shape;
        for (std::size_t d = 0; d < shape.rank(); ++d) region = region.with(d, between(1, shape[d]));
        return region;
    }
    /// An origin at which `region` fits in `shape`.
    Dims origin_in(const Dims& shape, const Dims& region) {
        Dims origin = shape;
        for (std::size_t d = 0; d < shape.rank(); ++d)
            origin = origin.with(d, between(0, shape[d] - region[d]));
        return origin;
    }

    template <class T>
    std::vector<T> values(std::size_t len) {
        std::vector<T> result(len);
        for (std::byte& byte : std::as_writable_bytes(std::span(result)))
            byte = static_cast<std::byte>(engine_());
        return result;
    }

private:
    std::mt19937 engine_{20240607};  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable on purpose.
};

}  // namespace oclpp::test
