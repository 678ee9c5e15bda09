// The plot of bandwidth by transfer size.
#pragma once

#include "table.hpp"

namespace bench {

class Plot {
public:
    /// Adds a point to each contender's curve, if the row names a panel. Rows come in order of size.
    void add(const Row& row, const std::vector<Samples>& contenders);
    bool empty() const { return points_.empty(); }
    std::string svg(const std::string& title) const;

private:
    struct Point {
        std::string panel, curve;
        double bytes = 0, gigabytes_per_second = 0;
    };

    std::vector<std::string> distinct(std::string Point::* name) const;
    std::string draw_panel(const std::string& panel) const;

    std::vector<Point> points_;
};

}  // namespace bench
