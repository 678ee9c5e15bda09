// histogram [FILE [SUMS]]: counts a file's bytes by value, and takes their prefix sum, which it can write to
// SUMS as 64-bit numbers in the host's byte order. The file goes through the device a chunk at a time, so it
// may be of any size, or a pipe.
#include <oclpp/oclpp.hpp>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>

constexpr std::size_t bins = 256;
/// The bytes that one work-item takes of each chunk.
constexpr std::size_t stripe_len = 256;

constexpr auto source = R"(
    // Each work-item has counters of its own, for the whole file, so none needs atomics.
    kernel void count(uint len, global const uchar* bytes, global ulong* counts, global ulong* stripe_sums) {
        uint stripe = get_global_id(0), end = min(len, (stripe + 1) * (uint)STRIPE_LEN), sum = 0;
        for (uint i = stripe * STRIPE_LEN; i < end; ++i) {
            ++counts[stripe * BINS + bytes[i]];
            sum += bytes[i];
        }
        stripe_sums[stripe] = sum;
    }

    // One work-group turns each stripe's sum into that of all before it. `total` carries on to the next chunk.
    kernel void scan(global ulong* stripe_sums, uint stripes, global ulong* total, local ulong* tile) {
        uint lane = get_local_id(0), lanes = get_local_size(0);
        ulong carry = *total;
        for (uint first = 0; first < stripes; first += lanes) {
            uint stripe = first + lane;
            ulong own = stripe < stripes ? stripe_sums[stripe] : 0, sum = own;
            for (uint reach = 1; reach < lanes; reach *= 2) {
                tile[lane] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
                if (lane >= reach) sum += tile[lane - reach];
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            if (stripe < stripes) stripe_sums[stripe] = carry + sum - own;
            tile[lane] = sum;
            barrier(CLK_LOCAL_MEM_FENCE);
            carry += tile[lanes - 1];
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        }
        if (lane == 0) *total = carry;
    }

    kernel void spread(uint len, global const uchar* bytes, global const ulong* stripe_sums, global ulong* sums) {
        uint stripe = get_global_id(0), end = min(len, (stripe + 1) * (uint)STRIPE_LEN);
        ulong sum = stripe_sums[stripe];
        for (uint i = stripe * STRIPE_LEN; i < end; ++i) sums[i] = sum += bytes[i];
    })";

struct Tally {
    std::vector<std::uint64_t> counts = std::vector<std::uint64_t>(bins);
    std::uint64_t len = 0, sum = 0;

    /// Takes in `bytes` on the host, and puts the sum up to each in `sums`.
    void add(const std::vector<std::uint8_t>& bytes, std::vector<std::uint64_t>& sums) {
        sums.resize(bytes.size());
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            ++counts[bytes[i]];
            sums[i] = sum += bytes[i];
        }
        len += bytes.size();
    }
};

[[noreturn]] void throw_file_error(const std::string& failure, const std::string& path) {
    throw std::system_error(errno, std::generic_category(), failure + " '" + path + "'");
}

/// Runs `input` through the device, and checks each result on the host. `take_sums` gets each chunk's sums.
Tally tally(std::istream& input, std::size_t most_stripes, auto take_sums) {
    const auto pro_que =
        oclpp::ProQue::builder()
            .program(
                oclpp::Program::builder().src(source).define("BINS", bins).define("STRIPE_LEN", stripe_len))
            .build();
    // A stripe needs its bytes, their sums and its counters. Together the stripes take half the device at
    // most.
    const oclpp::Device& device = pro_que.device();
    const std::size_t room = std::min(device.global_memory_bytes() / 2, device.max_allocation_bytes());
    const std::size_t stripes = std::clamp<std::size_t>(room / (9 * stripe_len + 8 * bins), 1, most_stripes);
    const std::size_t lanes = std::min<std::size_t>(64, device.max_work_group_size());

    const auto bytes = pro_que.create_buffer<std::uint8_t>(stripes * stripe_len);
    const auto sums = pro_que.create_buffer<std::uint64_t>(stripes * stripe_len);
    const auto counts = pro_que.create_buffer<std::uint64_t>(stripes * bins);
    const auto stripe_sums = pro_que.create_buffer<std::uint64_t>(stripes);
    const auto count = pro_que.kernel_builder("count")
                           .args(oclpp::unset, bytes, counts, stripe_sums)
                           .global_work_size(stripes)
                           .build();
    const auto scan = pro_que.kernel_builder("scan")
                          .args(stripe_sums, cl_uint(stripes), pro_que.create_buffer<std::uint64_t>(1),
                                oclpp::local<std::uint64_t>(lanes))
                          .global_work_size(lanes)
                          .local_work_size(lanes)
                          .build();
    const auto spread = pro_que.kernel_builder("spread")
                            .args(oclpp::unset, bytes, stripe_sums, sums)
                            .global_work_size(stripes)
                            .build();

    Tally host;
    std::vector<std::uint8_t> chunk(bytes.len());
    std::vector<std::uint64_t> found, expected;
    while (input.read(reinterpret_cast<char*>(chunk.data()), std::ssize(chunk)).gcount() > 0) {
        const auto len = static_cast<cl_uint>(input.gcount());
        chunk.resize(len);
        found.resize(len);
        bytes.write(chunk).len(len).enq();
        count.cmd().args(len).enq();
        scan.enq();
        spread.cmd().args(len).enq();
        auto arrival = sums.read(found).len(len).enq_async();
        host.add(chunk, expected);  // While the device works.
        arrival.get();
        if (found != expected) throw std::runtime_error("the prefix sums differ from the host's");
        take_sums(found);
    }

    std::vector<std::uint64_t> merged(bins);
    std::size_t position = 0;
    for (const std::uint64_t part : counts.to_vector()) merged[position++ % bins] += part;
    if (merged != host.counts) throw std::runtime_error("the counts differ from the host's");
    return host;
}

Tally tally_sample() {
    std::string sample;
    while (sample.size() < 1200) sample += "A histogram and a prefix sum, in chunks of two stripes.\n";
    std::istringstream input(sample);
    return tally(input, 2, [](const auto& /*sums*/) {});
}

/// `sums_path` may be null.
Tally tally_file(const char* path, const char* sums_path) {
    std::ifstream input(path, std::ios::binary);
    input.peek();  // A folder opens, and fails only when it is read.
    if (input.fail()) throw_file_error("cannot read", path);
    std::ofstream output;
    if (sums_path) {
        if (std::error_code absent; std::filesystem::equivalent(path, sums_path, absent))
            throw std::runtime_error("the sums would overwrite '" + std::string(path) + "'");
        output.open(sums_path, std::ios::binary);
        if (!output) throw_file_error("cannot write", sums_path);
    }
    Tally result = tally(input, 4096, [&](const std::vector<std::uint64_t>& sums) {
        if (sums_path &&
            !output.write(reinterpret_cast<const char*>(sums.data()), 8 * std::ssize(sums)).flush())
            throw_file_error("cannot write", sums_path);
    });
    if (input.bad()) throw std::runtime_error("cannot read '" + std::string(path) + "' to its end");
    return result;
}

int main(int argc, char** argv) try {
    if (argc > 3) throw std::runtime_error("usage: histogram [FILE [SUMS]]");
    const Tally result = argc > 1 ? tally_file(argv[1], argc > 2 ? argv[2] : nullptr) : tally_sample();

    const std::uint64_t most = std::ranges::max(result.counts);
    for (std::size_t value = 0; value < bins; ++value) {
        if (const std::uint64_t count = result.counts[value]; count > 0)
            std::cout << value << '\t' << count << '\t' << std::string(1 + 49 * count / most, '#') << '\n';
    }
    std::cout << result.len << " bytes add up to " << result.sum << ", the same as on the host\n";
} catch (const std::exception& error) {
    std::cerr << "histogram: " << error.what() << '\n';
    return 1;
}
