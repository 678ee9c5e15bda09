// nbody [BODIES [STEPS]]: a spinning cloud of stars falls together under its own gravity.
#include <oclpp/oclpp.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "arguments.hpp"

struct Body {
    oclpp::Float3 position, velocity;
    float mass;
};

constexpr float time_step = 0.01F;
/// Added to each squared distance. It bounds close encounters, and makes a body's pull on itself zero.
constexpr float softening = 0.01F;

constexpr auto source = R"(
    typedef struct { float3 position, velocity; float mass; } Body;

    // A work-group reads the bodies a tile at a time, so that it fetches each from global memory only once.
    kernel void advance(global const Body* from, global Body* to, uint count, float dt, float softening,
                        local float4* tile) {
        uint self = get_global_id(0), lane = get_local_id(0), lanes = get_local_size(0);
        // Items past the last body help to load the tiles, and store nothing.
        Body body = from[min(self, count - 1)];
        float3 pull = 0;
        for (uint first = 0; first < count; first += lanes) {
            uint other = first + lane;
            tile[lane] = other < count ? (float4)(from[other].position, from[other].mass) : (float4)(0);
            barrier(CLK_LOCAL_MEM_FENCE);
            for (uint i = 0; i < lanes; ++i) {
                float3 gap = tile[i].xyz - body.position;
                float inverse = rsqrt(dot(gap, gap) + softening);
                pull += gap * (tile[i].w * inverse * inverse * inverse);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        body.velocity += pull * dt;
        body.position += body.velocity * dt;
        if (self < count) to[self] = body;
    })";

/// A ball of radius 1 and of a mass near 1, which turns about the z axis.
std::vector<Body> make_cloud(unsigned count) {
    std::vector<Body> bodies;
    for (unsigned i = 0; i < count; ++i) {
        const double radius = std::cbrt((i + 0.5) / count), angle = 2.39996 * i;
        const double height = 2 * std::fmod(0.75488 * i, 1.0) - 1;
        const double reach = radius * std::sqrt(1 - height * height);
        const double x = reach * std::cos(angle), y = reach * std::sin(angle);
        bodies.push_back({.position = {x, y, radius * height},
                          .velocity = {-y / 2, x / 2, 0},
                          .mass = static_cast<float>((0.5 + 0.5 * (i % 3)) / count)});
    }
    return bodies;
}

oclpp::Double3 widen(const oclpp::Float3& v) { return {v[0], v[1], v[2]}; }
double square(const oclpp::Double3& v) { return v[0] * v[0] + v[1] * v[1] + v[2] * v[2]; }

/// Throws unless `after` is one step on from `before`, as the host works it out in double precision. Orbits
/// are chaotic, so two whole runs would part however right both were.
void check_step(const std::vector<Body>& before, const std::vector<Body>& after) {
    for (std::size_t i = 0; i < before.size(); ++i) {
        oclpp::Double3 position = widen(before[i].position), velocity = widen(before[i].velocity);
        for (const Body& other : before) {
            const oclpp::Double3 gap = widen(other.position) - position;
            const double squared = square(gap) + softening;
            velocity += gap * (time_step * other.mass / (squared * std::sqrt(squared)));
        }
        position += velocity * time_step;
        const auto is_near = [](const oclpp::Float3& found, const oclpp::Double3& expected) {
            return square(widen(found) - expected) <= 1e-10 * (1 + square(expected));
        };
        if (!is_near(after[i].position, position) || !is_near(after[i].velocity, velocity) ||
            after[i].mass != before[i].mass)
            throw std::runtime_error("body " + std::to_string(i) + " differs from the host's");
    }
}

double mean_radius(const std::vector<Body>& bodies) {
    double sum = 0;
    for (const Body& body : bodies) sum += std::sqrt(square(widen(body.position)));
    return sum / static_cast<double>(bodies.size());
}

int main(int argc, char** argv) try {
    if (argc > 3) throw std::runtime_error("usage: nbody [BODIES [STEPS]]");
    const cl_uint count = argc > 1 ? parse_number(argv[1], "BODIES", 1, 100'000) : 70;
    const unsigned steps = argc > 2 ? parse_number(argv[2], "STEPS", 1, 100'000) : 2;

    const auto pro_que = oclpp::ProQue::builder().src(source).build();
    oclpp::Layout<Body>("Body")
        .field("position", &Body::position)
        .field("velocity", &Body::velocity)
        .field("mass", &Body::mass)
        .check(pro_que.program());

    const std::vector<Body> cloud = make_cloud(count);
    auto now = pro_que.create_buffer(cloud), before = pro_que.create_buffer<Body>(count);
    const std::size_t lanes = std::min<std::size_t>(64, pro_que.max_work_group_size());
    const auto advance =
        pro_que.kernel_builder("advance")
            .args(oclpp::unset, oclpp::unset, count, time_step, softening, oclpp::local<oclpp::Float4>(lanes))
            .global_work_size(oclpp::Dims(count).padded_to(lanes))
            .local_work_size(lanes)
            .build();
    for (unsigned step = 0; step < steps; ++step) {
        std::swap(now, before);
        advance.cmd().args(before, now).enq();
    }

    const std::vector<Body> bodies = now.to_vector();
    check_step(before.to_vector(), bodies);
    std::cout << count << " bodies, " << steps << " steps on " << pro_que.device().name()
              << ": the mean radius went from " << mean_radius(cloud) << " to " << mean_radius(bodies)
              << "\nthe last step agrees with the host's\n";
} catch (const std::exception& error) {
    std::cerr << "nbody: " << error.what() << '\n';
    return 1;
}
