// The OpenCL C source of the blur example.
#pragma once

inline constexpr const char* blur_source = R"(
    constant float binomial[5] = {1.0f / 16, 4.0f / 16, 6.0f / 16, 4.0f / 16, 1.0f / 16};

    kernel void blur(sampler_t clamped, read_only image2d_t src, write_only image2d_t dst) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        float4 sum = 0.0f;
        for (int y = 0; y < 5; ++y)
            for (int x = 0; x < 5; ++x)
                sum += binomial[x] * binomial[y] * read_imagef(src, clamped, at + (int2)(x - 2, y - 2));
        write_imagef(dst, at, sum);
    }

    // Rings over a chessboard: sharp edges at every angle, so that the blur shows.
    kernel void draw(write_only image2d_t dst) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        float2 size = convert_float2(get_image_dim(dst)), position = convert_float2(at);
        int ring = (int)(distance(position, size / 2) / 12) % 2;
        int square = (at.x / 32 + at.y / 32) % 2;
        write_imagef(dst, at, (float4)(ring * position.x / size.x, ring * position.y / size.y, square, 1));
    })";
