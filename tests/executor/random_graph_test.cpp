// Random task graphs give, bit for bit, what running them in order on the host gives.
#include <algorithm>
#include <functional>

#include "executor/dice.hpp"
#include "executor/rig.hpp"

namespace random_graph_test {
using namespace oclpp;
using test::Words;

/// Submits each operation to the executor without waiting, and does it to a model at once.
class Graph {
public:
    Graph(const test::Rig& rig, std::size_t seed) : rig_(rig), dice_(seed), len_(dice_.between(1, 60)) {
        for (int count = 0; count < 4; ++count) {
            const bool zeroed = dice_.one_in(3);
            const Words values = zeroed ? Words(len_) : any_words();
            data_.push_back({zeroed ? rig.zeros(len_) : rig.array(values), values});
        }
        sums_ = {rig.zeros(bins_), Words(bins_)};
    }

    void step() {
        const std::size_t first = dice_.below(data_.size());
        Data& a = data_[first];
        Data& b = data_[(first + dice_.between(1, data_.size() - 1)) % data_.size()];
        switch (dice_.below(13)) {
            case 0:
            case 1: return add(a);
            case 2:
            case 3:
            case 4: return stir(a, b);
            case 5: return gather(dice_.one_in(2) ? a : sums_, b);
            case 6: return tally(a);
            case 7: return touch_on_host(a);
            case 8: return replace(a);
            case 9:
                a.array.copy_async(b.array);
                b.model = a.model;
                return;
            case 10: return fill_on_device(a);
            case 11: return through_a_buffer(a, b);
            default: return observe(dice_.one_in(4) ? sums_ : a);
        }
    }

    void check() {
        for (auto& [read, expected] : observed_) ASSERT_EQ(read.get(), expected);
        for (const Data& data : data_) ASSERT_EQ(data.array.to_vector(), data.model);
        ASSERT_EQ(sums_.array.to_vector(), sums_.model);
        rig_.executor.finish();
    }

private:
    struct Data {
        Array<std::uint32_t> array;
        Words model;
    };

    std::uint32_t any_word() { return static_cast<std::uint32_t>(dice_.below(std::size_t{1} << 32U)); }
    Words any_words() {
        Words values(len_);
        for (auto& value : values) value = any_word();
        return values;
    }
    /// A fixed local size keeps PoCL from compiling for every size of share.
    Task task(std::string_view kernel) const {
        return rig_.task(kernel).global_work_size(len_).local_work_size(1);
    }

    void add(Data& data) {
        const std::size_t begin = dice_.below(len_), end = dice_.between(begin, len_);
        const std::uint32_t x = any_word();
        Task add = task("add").global_work_offset(begin).global_work_size(end - begin);
        (dice_.one_in(3) ? add.arg(data.array) : add.arg(split(data.array).part_len(1))).arg(x).run();
        for (std::size_t i = begin; i < end; ++i) data.model[i] += x;
    }

    void stir(const Data& from, Data& to) {
        const std::size_t before = dice_.below(4), after = dice_.one_in(8) ? len_ / 2 : dice_.below(3);
        Task stir = task("stir").global_work_size(Dims(len_).padded_to(4)).local_work_size(4);
        dice_.one_in(4) ? stir.arg(in(from.array))
                        : stir.arg(in(split(from.array).part_len(1).halo(before, after)));
        const Split parts = split(to.array).part_len(1);
        dice_.one_in(5) ? stir.arg(out(to.array)) : dice_.one_in(2) ? stir.arg(out(parts)) : stir.arg(parts);
        stir.args(cl_uint(len_), cl_uint(before), cl_uint(after)).run();
        for (std::size_t i = 0; i < len_; ++i)
            to.model[i] = 3 * from.model[i] + (i >= before ? from.model[i - before] : 1) +
                          7 * (i + after < len_ ? from.model[i + after] : 2);
    }

    void gather(const Data& from, Data& to) {
        task("gather").args(from.array, split(to.array), cl_uint(from.model.size())).run();
        for (std::size_t i = 0; i < len_; ++i) to.model[i] ^= from.model[(7 * i + 3) % from.model.size()];
    }

    void tally(const Data& from) {
        Task tally = task("tally").arg(split(from.array));
        const bool reduces = !dice_.one_in(4);
        (reduces ? tally.arg(reduce(sums_.array, 0, std::plus<>())) : tally.arg(sums_.array))
            .arg(cl_uint(bins_))
            .run();
        if (reduces) sums_.model.assign(bins_, 0);
        for (std::size_t i = 0; i < len_; ++i) sums_.model[i % bins_] += from.model[i];
    }

    void touch_on_host(Data& data) {
        const auto reverse = [](std::span<std::uint32_t> values) { std::ranges::reverse(values); };
        data.array.on_host(reverse);
        reverse(data.model);
    }

    void replace(Data& data) {
        if (dice_.one_in(2)) {
            data.array.write_async(Words(data.model = any_words()));
        } else {
            data.model.assign(len_, any_word());
            data.array.fill_async(data.model[0]);
        }
    }

    void fill_on_device(Data& data) {
        const auto& devices = rig_.executor.devices();
        const std::size_t at = dice_.below(len_);
        const std::uint32_t x = data.model[at] = any_word();
        data.array.on_device(devices[dice_.below(devices.size())],
                             [=](const Buffer<std::uint32_t>& buffer, const Queue&) {
                                 buffer.fill(x).offset(at).len(1).enq();
                             });
    }

    void through_a_buffer(const Data& from, Data& to) {
        const auto buffer = Buffer<std::uint32_t>::builder().queue(rig_.executor.queue()).len(len_).build();
        task("copy").args(in(split(from.array)), buffer).run();
        task("copy").args(in(buffer), split(to.array)).run();
        to.model = from.model;
    }

    void observe(const Data& data) {
        const std::size_t begin = dice_.below(data.model.size()),
                          len = dice_.between(0, data.model.size() - begin);
        const auto slice = [=](std::span<const std::uint32_t> values) {
            const auto part = values.subspan(begin, len);
            return Words(part.begin(), part.end());
        };
        observed_.emplace_back(
            dice_.one_in(2) ? data.array.read_async(begin, len) : data.array.on_host(slice),
            slice(data.model));
        if (dice_.one_in(4)) observed_.back().first.wait();
    }

    const test::Rig& rig_;
    test::Dice dice_;
    std::size_t len_;
    std::size_t bins_ = test::has_defect("atomics_abort") ? len_ : 3;
    std::vector<Data> data_;
    Data sums_;
    std::vector<std::pair<Future<Words>, Words>> observed_;
};

void run_graphs(const test::Rig& rig) {
    for (std::size_t seed = 0; seed < (test::launches_slowly() ? 4 : 12) && !testing::Test::HasFailure();
         ++seed) {
        SCOPED_TRACE(seed);
        Graph graph(rig, 100 * rig.executor.devices().size() + seed);
        for (int step = 0; step < 50; ++step) graph.step();
        graph.check();
    }
}

TEST(RandomGraph, OnOneDevice) { run_graphs(test::Rig(1)); }

TEST(RandomGraph, OnTwoDevicesWithEqualShares) { run_graphs(test::Rig(2)); }

TEST(RandomGraph, OnThreeDevicesWithMeasuredShares) {
    run_graphs(test::Rig(Executor::builder().devices(test::some_devices(3))));
}

TEST(RandomGraph, OnFourDevicesWithUnevenShares) {
    run_graphs(test::Rig(Executor::builder().devices(test::some_devices(4)).balance({3, 0.4, 7, 1})));
}

}  // namespace random_graph_test
