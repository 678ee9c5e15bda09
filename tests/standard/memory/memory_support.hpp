// What the tests of memory share: a queue, small buffers, and seeded random numbers.
#pragma once
#include <cstdint>
#include <numeric>
#include <random>
#include <sstream>
#include <vector>

#include <oclpp/oclpp.hpp>

#include "support/test.hpp"

namespace oclpp::test {

using Ints = std::vector<int>;

/// An in-order queue for the default device, shared by the tests of a suite.
inline const Queue& queue() {
    return per_suite([] { return Queue::builder().build(); });
}
inline const Context& context() { return queue().context(); }
inline const Device& device() { return queue().device(); }

/// `first`, `first + 1`, and so on.
inline Ints counting(std::size_t len, int first = 0) {
    Ints values(len);
    std::iota(values.begin(), values.end(), first);
    return values;
}

/// A Buffer or an Svm that holds `values`.
template <template <Element> class Memory = Buffer, class T = int>
Memory<T> holding(const std::vector<T>& values, const Queue& on = queue()) {
    return Memory<T>::builder().queue(on).copy_host_slice(values).build();
}

template <class T>
std::string printed(const T& object) {
    std::ostringstream out;
    out << object;
    return out.str();
}

/// Where a call's `index`th argument is a bit field: that argument in the last call of `function`.
template <class Flags>
Flags last_flags(const CallLog& log, std::string_view function, std::size_t index) {
    const auto calls = log.calls(function);
    return static_cast<Flags>(calls.at(calls.size() - 1).args.at(index));
}

/// The same numbers in every run.
class Random {
public:
    /// From `least` to `most`, both included.
    std::size_t between(std::size_t least, std::size_t most) {
        return least + engine_() % (most - least + 1);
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
