// Draws the plot as SVG: a panel for each direction, side by side, with sizes on a logarithmic axis.
#include "plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/property_tree/detail/xml_parser_utils.hpp>
#include <cmath>

namespace bench {
namespace {

constexpr double panel_width = 400, panel_height = 260, panel_margin = 64;

/// Curves that coincide must all show: the first, which lies beneath, is wider, and those on top are dashed.
std::string stroke_of(std::size_t curve) {
    constexpr std::array colours{"#56b4e9", "#d55e00", "#000000", "#cc79a7", "#e69f00", "#009e73"};
    constexpr std::array dashes{"none", "none", "2 4", "6 6", "1 7", "8 4"};
    return fmt::format(R"(fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}")",
                       colours.at(curve % colours.size()), curve == 0 ? 5 : 2,
                       dashes.at(curve % dashes.size()));
}

/// The least of 1, 2 and 5 times a power of ten that is at least `step`.
double round_step(double step) {
    const double power = std::pow(10, std::floor(std::log10(step)));
    for (const double digit : {1, 2, 5})
        if (digit * power >= step) return digit * power;
    return 10 * power;
}

std::string svg_text(double x, double y, const char* anchor, const std::string& words) {
    return fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                       boost::property_tree::xml_parser::encode_char_entities(words));
}

std::string grid_line(double x1, double y1, double x2, double y2) {
    return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"#ddd\"/>\n", x1, y1, x2, y2);
}

}  // namespace

void Plot::add(const Row& row, const std::vector<Samples>& contenders) {
    if (row.plot.empty()) return;
    for (const Samples& samples : contenders)
        points_.push_back(
            {row.plot, samples.name, row.bytes / row.operations, row.bytes / samples.median_seconds() / 1e9});
}

std::vector<std::string> Plot::distinct(std::string Point::* name) const {
    std::vector<std::string> names;
    for (const Point& point : points_)
        if (std::ranges::count(names, point.*name) == 0) names.push_back(point.*name);
    return names;
}

std::string Plot::draw_panel(const std::string& panel) const {
    constexpr int least_power = 12, most_power = 30, most_rate_lines = 8;
    const double fastest = std::ranges::max(points_, {}, &Point::gigabytes_per_second).gigabytes_per_second;
    const double rate_step = round_step(fastest / most_rate_lines);
    const int rate_lines = static_cast<int>(std::ceil(fastest / rate_step));
    const auto x_of = [](double power) {
        return (power - least_power) / (most_power - least_power) * panel_width;
    };
    const auto y_of = [&](double rate) { return (1 - rate / (rate_step * rate_lines)) * panel_height; };

    std::string out = svg_text(0, -10, "start", panel + ", GB/s");
    for (int line = 0; line <= rate_lines; ++line) {
        const double y = y_of(line * rate_step);
        out += grid_line(0, y, panel_width, y) +
               svg_text(-8, y + 4, "end", fmt::format("{:g}", line * rate_step));
    }
    for (int power = least_power; power <= most_power; power += 2) {
        const std::string size = fmt::format("{}{}", 1 << (power % 10), " KMG"[power / 10]);
        out += grid_line(x_of(power), 0, x_of(power), panel_height) +
               svg_text(x_of(power), panel_height + 16, "middle", size);
    }
    out += svg_text(panel_width / 2, panel_height + 34, "middle", "bytes in one transfer");

    const auto curves = distinct(&Point::curve);
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        std::string corners;
        for (const Point& point : points_)
            if (point.panel == panel && point.curve == curves[curve])
                corners += fmt::format("{:.1f},{:.1f} ", x_of(std::log2(point.bytes)),
                                       y_of(point.gigabytes_per_second));
        if (!corners.empty()) out += fmt::format("<polyline points=\"{}\" {}/>\n", corners, stroke_of(curve));
    }
    return out;
}

std::string Plot::svg(const std::string& title) const {
    constexpr double width = 2 * panel_width + 2.5 * panel_margin,
                     legend_y = panel_margin + panel_height + 60;
    std::string out = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="12">)"
        "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
        width, legend_y + 40);
    out += svg_text(width / 2, 24, "middle", title);

    double x = panel_margin;
    for (const std::string& panel : distinct(&Point::panel)) {
        out +=
            fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", x, panel_margin, draw_panel(panel));
        x += panel_width + panel_margin;
    }
    const auto curves = distinct(&Point::curve);
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        const std::size_t column = curve / 2, row = curve % 2;
        x = panel_margin + 280.0 * static_cast<double>(column);
        const double y = legend_y + 20.0 * static_cast<double>(row);
        out += fmt::format("<path d=\"M{} {}h28\" {}/>\n", x, y - 4, stroke_of(curve)) +
               svg_text(x + 34, y, "start", curves[curve]);
    }
    return out + "</svg>\n";
}

}  // namespace bench
