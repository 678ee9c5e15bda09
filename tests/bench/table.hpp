// The table of results.
#pragma once

#include "harness.hpp"

namespace bench {

/// One contender's repeats. The i-th repeats of a row's contenders ran next to each other.
struct Samples {
    std::string name;
    std::vector<double> seconds{};
    bool cut_short = false;

    double median_seconds() const;
};

void print_heading();
void print_row(const Row& row, const std::vector<Samples>& contenders);

}  // namespace bench
