// Writes a PNG file with stb_image_write, replacing an existing file only once the new one is complete.
#include <stb_image_write.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "picture.hpp"

namespace {

namespace fs = std::filesystem;

std::string encode_png(const Picture& picture) {
    // Which of a pixel's four channels a file of 1, 2, 3 or 4 channels keeps.
    constexpr std::size_t kept[4][4] = {{0}, {0, 3}, {0, 1, 2}, {0, 1, 2, 3}};
    const std::size_t pixels = picture.width * picture.height, channels = picture.channels;
    std::vector<std::uint8_t> packed(pixels * channels);
    for (std::size_t pixel = 0; pixel < pixels; ++pixel)
        for (std::size_t channel = 0; channel < channels; ++channel)
            packed[pixel * channels + channel] = picture.rgba[pixel * 4 + kept[channels - 1][channel]];

    std::string png;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    if (!stbi_write_png_to_func(append, &png, int(picture.width), int(picture.height), int(channels),
                                packed.data(), 0))
        throw std::bad_alloc();
    return png;
}

void write_bytes(const fs::path& path, const std::string& bytes) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
        throw std::system_error(errno, std::generic_category());
}

void replace_file(const fs::path& path, const std::string& bytes) {
    const auto status = fs::status(path);
    // A device or a pipe is written to, never replaced.
    if (fs::exists(status) && !fs::is_regular_file(status)) return write_bytes(path, bytes);
    if (fs::exists(status) && access(path.c_str(), W_OK) != 0)
        throw std::system_error(errno, std::generic_category());

    const fs::path target = fs::weakly_canonical(path);
    const fs::path draft = target.string() + "." + std::to_string(getpid()) + ".part";
    try {
        write_bytes(draft, bytes);
        if (fs::exists(status)) fs::permissions(draft, status.permissions());
        fs::rename(draft, target);
    } catch (const std::system_error&) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw;
    }
}

}  // namespace

void write_png(const std::string& path, const Picture& picture) {
    try {
        replace_file(path, encode_png(picture));
    } catch (const std::system_error& error) {
        throw std::runtime_error("cannot write '" + path + "': " + error.code().message());
    }
}
