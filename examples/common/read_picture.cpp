// Reads a PNG or JPEG file with stb_image, after the checks that stb leaves out.
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>

#include "picture.hpp"

namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n", jpeg_signature = "\xff\xd8\xff";
constexpr std::uintmax_t max_file_bytes = 1 << 30;

[[noreturn]] void cannot_read(const std::string& path, const std::string& cause) {
    throw std::runtime_error("cannot read '" + path + "': " + cause);
}

bool starts_with(Bytes bytes, std::string_view prefix) {
    return bytes.size() >= prefix.size() && std::memcmp(bytes.data(), prefix.data(), prefix.size()) == 0;
}

std::size_t big_endian(Bytes bytes) {
    std::size_t value = 0;
    for (const auto byte : bytes.first<4>()) value = value << 8 | byte;
    return value;
}

std::uint32_t png_checksum(Bytes bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            auto& value = remainders[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) value = (value >> 1) ^ (value & 1 ? 0xedb88320 : 0);
        }
        return remainders;
    }();
    std::uint32_t sum = ~0U;
    for (const auto byte : bytes) sum = table[(sum ^ byte) & 0xff] ^ (sum >> 8);
    return ~sum;
}

/// stb ignores a PNG's checksums, and would turn a damaged file into a wrong picture.
void check_png_chunks(const std::string& path, Bytes rest) {
    constexpr std::size_t framing = 12;  // A chunk's length, type and checksum.
    for (;;) {
        if (rest.size() < framing || rest.size() - framing < big_endian(rest))
            cannot_read(path, "the file is damaged (it ends too early)");
        const std::size_t length = big_endian(rest);
        const Bytes type_and_data = rest.subspan(4, 4 + length);
        const bool critical = (type_and_data[0] & 0x20) == 0;
        if (critical && png_checksum(type_and_data) != big_endian(rest.subspan(8 + length)))
            cannot_read(path, "the file is damaged (a checksum is wrong)");
        if (starts_with(type_and_data, "IEND")) return;
        rest = rest.subspan(framing + length);
    }
}

std::vector<std::uint8_t> read_bytes(const std::string& path) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error) cannot_read(path, error.message());
    if (size > max_file_bytes) cannot_read(path, "the file is too large; the limit is 1 GiB");
    std::vector<std::uint8_t> bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        cannot_read(path, std::strerror(errno));
    return bytes;
}

}  // namespace

PictureFile::PictureFile(std::string path) : path_(std::move(path)), bytes_(read_bytes(path_)) {
    if (starts_with(bytes_, png_signature)) {
        // stb calls an oversized PNG an unknown type of file, so the size is read here.
        constexpr std::size_t width_at = 16, height_at = 20;
        if (bytes_.size() < height_at + 4) cannot_read(path_, "the file is damaged (it ends too early)");
        width_ = big_endian(Bytes(bytes_).subspan(width_at));
        height_ = big_endian(Bytes(bytes_).subspan(height_at));
    } else if (starts_with(bytes_, jpeg_signature)) {
        int width = 0, height = 0;
        if (!stbi_info_from_memory(bytes_.data(), int(bytes_.size()), &width, &height, nullptr))
            cannot_read(path_, "the file is damaged, or is a kind of JPEG that stb does not read");
        width_ = width;
        height_ = height;
    } else {
        cannot_read(path_, "it is not a PNG or JPEG file");
    }
    require_at_most(width_, height_, max_pixels);
}

void PictureFile::require_at_most(std::size_t width, std::size_t height, std::size_t pixels) const {
    const auto size = [](std::size_t w, std::size_t h) {
        return std::to_string(w) + " x " + std::to_string(h);
    };
    const std::string too_large = "at " + size(width_, height_) + " the picture is too large; the limit is ";
    if (width_ > width || height_ > height) cannot_read(path_, too_large + size(width, height));
    if (width_ * height_ > pixels) cannot_read(path_, too_large + std::to_string(pixels) + " pixels");
}

Picture PictureFile::decode() const {
    if (starts_with(bytes_, png_signature))
        check_png_chunks(path_, Bytes(bytes_).subspan(png_signature.size()));

    // Asked for 8 bits, stb would truncate 16-bit channels rather than round them.
    int width = 0, height = 0, channels = 0;
    const std::unique_ptr<stbi_us[], decltype(&stbi_image_free)> deep(
        stbi_load_16_from_memory(bytes_.data(), int(bytes_.size()), &width, &height, &channels, 4),
        stbi_image_free);
    // stbi_failure_reason() is no help: for a JPEG it may still say why the file is not a PNG.
    if (!deep) cannot_read(path_, "the file is damaged (its pixels cannot be decoded)");

    Picture picture{
        .width = std::size_t(width), .height = std::size_t(height), .channels = std::size_t(channels)};
    picture.rgba.resize(picture.width * picture.height * 4);
    std::ranges::transform(std::span(deep.get(), picture.rgba.size()), picture.rgba.begin(),
                           [](stbi_us value) { return std::uint8_t((value + 128) / 257); });
    return picture;
}
