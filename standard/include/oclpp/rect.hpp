// Rect: a rectangle or box that moves between buffers, or between a buffer and the host.
#pragma once
#include <oclpp/core/dims.hpp>

namespace oclpp {

/// Where the rectangle lies on one side, in elements.
struct RectSide {
    Dims shape{};   ///< The size of the whole array; by default the region.
    Dims origin{};  ///< The rectangle's first element; by default zero.
};

/// `{.region = {4, 5}, .src = {.shape = {16, 16}, .origin = {2, 3}}, .dst = {.shape = {8, 8}}}`
struct Rect {
    Dims region{};   ///< The size of the rectangle, in elements.
    RectSide src{};  ///< Where the data comes from.
    RectSide dst{};  ///< Where it goes.
};

}  // namespace oclpp
