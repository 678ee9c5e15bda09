// thumbnails IN OUT: shrinks every PNG and JPEG of a folder. Each photo is a coroutine and a few run at once,
// so that decoding, the device's work and encoding overlap while memory stays bounded.
#include <oclpp/oclpp.hpp>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <tuple>

#include "picture.hpp"

namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_side = 256;
constexpr int photos_at_once = 4;

// Each pixel is the mean of a square of the photo, weighted by opacity so that hidden colours stay hidden.
constexpr const char* shrink_source = R"(
    kernel void shrink(global const uchar* photo, uint width, uint height, uint factor, global uchar* small) {
        uint left = get_global_id(0) * factor, right = min(left + factor, width);
        uint top = get_global_id(1) * factor, bottom = min(top + factor, height);
        float4 sum = 0.0f;
        for (uint y = top; y < bottom; ++y)
            for (uint x = left; x < right; ++x) {
                float4 pixel = convert_float4(vload4(y * width + x, photo));
                sum += (float4)(pixel.xyz * pixel.w, pixel.w);
            }
        float4 mean = (float4)(sum.xyz / max(sum.w, 1.0f), sum.w / ((right - left) * (bottom - top)));
        vstore4(convert_uchar4_sat(mean + 0.5f), get_global_id(1) * get_global_size(0) + get_global_id(0), small);
    })";

/// What all the coroutines share.
struct Job {
    std::vector<fs::path> photos;
    fs::path out;
    oclpp::Kernel shrink;
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> failures = 0;
};

std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

oclpp::Future<void> make_thumbnail(const Job& job, oclpp::Queue queue, fs::path path) {
    // Named first: g++ 12 destroys a capturing lambda twice if it is written inside a co_await expression.
    const auto decode = [&] { return PictureFile(path.string()).decode(); };
    Picture photo = co_await oclpp::run_async(decode);

    const std::size_t factor = divide_up(std::max(photo.width, photo.height), longest_side);
    Picture small{divide_up(photo.width, factor), divide_up(photo.height, factor), photo.channels};
    const auto from = oclpp::Buffer<std::uint8_t>::builder().queue(queue).len(photo.rgba.size()).build();
    const auto to =
        oclpp::Buffer<std::uint8_t>::builder().queue(queue).len(small.width * small.height * 4).build();

    auto uploaded = from.write(std::move(photo.rgba)).enq_async();
    job.shrink.cmd()
        .queue(queue)
        .args(from, photo.width, photo.height, factor, to)
        .global_work_size(small.width, small.height)
        .enq();
    std::tie(small.rgba) = co_await oclpp::when_all(std::move(uploaded), to.read().enq_async());

    // The whole name is kept, so that a.jpg and a.png do not meet.
    write_png((job.out / path.filename()).string() + ".png", small);
}

/// Takes photos until none is left. One that fails does not stop the others.
oclpp::Future<void> work_through(Job& job, oclpp::Queue queue) {
    for (std::size_t i = job.next++; i < job.photos.size(); i = job.next++) {
        try {
            co_await make_thumbnail(job, queue, job.photos[i]);
        } catch (const std::exception& error) {
            ++job.failures;
            std::cerr << "thumbnails: skipped " + job.photos[i].filename().string() + ": " + error.what() +
                             '\n';
        }
    }
}

std::vector<fs::path> photos_in(const fs::path& folder) {
    std::vector<fs::path> photos;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        std::string ending = entry.path().extension().string();
        std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
        if (ending == ".png" || ending == ".jpg" || ending == ".jpeg") photos.push_back(entry.path());
    }
    if (photos.empty()) throw std::runtime_error("there is no PNG or JPEG in '" + folder.string() + "'");
    std::ranges::sort(photos);
    return photos;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) {
        std::cerr << "usage: thumbnails IN_FOLDER OUT_FOLDER\n";
        return 2;
    }
    const auto photos = photos_in(argv[1]);
    fs::create_directories(argv[2]);
    if (fs::equivalent(argv[1], argv[2]))
        throw std::runtime_error("the thumbnails need a folder of their own");

    const auto pro_que = oclpp::ProQue::builder().src(shrink_source).build();
    Job job{photos, argv[2], pro_que.kernel_builder("shrink").build()};
    std::vector<oclpp::Queue> queues;
    for (int i = 0; i < photos_at_once; ++i) queues.emplace_back(pro_que.context());
    std::vector<oclpp::Future<void>> lanes;
    for (const oclpp::Queue& queue : queues) lanes.push_back(work_through(job, queue));
    oclpp::when_all(std::move(lanes)).get();

    std::cout << "made " << photos.size() - job.failures << " of " << photos.size() << " thumbnails on "
              << pro_que.device() << '\n';
    return job.failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "thumbnails: " << error.what() << '\n';
    return 1;
}
