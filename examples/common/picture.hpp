// Reads PNG and JPEG files and writes PNG files. Every failure is a std::runtime_error that names the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

/// 8-bit RGBA pixels, row by row.
struct Picture {
    std::size_t width = 0;
    std::size_t height = 0;
    /// How many channels its file has: grey, grey and alpha, RGB or RGBA.
    std::size_t channels = 4;
    std::vector<std::uint8_t> rgba{};
};

/// A file of which only the header has been decoded, so that its size can still be refused cheaply.
class PictureFile {
public:
    /// Beyond this, stb's 32-bit sizes overflow.
    static constexpr std::size_t max_pixels = 120'000'000;

    explicit PictureFile(std::string path);

    /// Refuses a picture that is wider or higher than this, or has more pixels.
    void require_at_most(std::size_t width, std::size_t height, std::size_t pixels) const;
    /// The pixels as stored: a JPEG's EXIF orientation is not applied. 16-bit channels are rounded to 8 bits.
    Picture decode() const;

private:
    std::string path_;
    std::vector<std::uint8_t> bytes_;
    std::size_t width_ = 0;
    std::size_t height_ = 0;
};

/// Writes the picture with the channels that it came with. A failure leaves an existing file as it was.
void write_png(const std::string& path, const Picture& picture);
