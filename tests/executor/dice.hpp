// Seeded choices for the executor's property tests.
#pragma once

#include <cstddef>
#include <random>

namespace oclpp::test {

/// Gives the same sequence with every standard library.
class Dice {
public:
    explicit Dice(std::size_t seed) : engine_(seed) {}

    std::size_t below(std::size_t end) { return engine_() % end; }
    /// Both ends included.
    std::size_t between(std::size_t least, std::size_t most) { return least + below(most - least + 1); }
    bool one_in(std::size_t chances) { return below(chances) == 0; }

private:
    std::mt19937_64 engine_;
};

}  // namespace oclpp::test
