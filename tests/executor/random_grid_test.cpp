// Random task graphs over two and three dimensions give what running them in order on the host gives.
#include <algorithm>
#include <functional>

#include "executor/dice.hpp"
#include "executor/rig.hpp"

namespace random_grid_test {
using namespace oclpp;
using test::Words;

/// Submits each operation to the executor without waiting, and does it to a model at once. A layer is a row
/// in two dimensions, and a slice in three.
class Grids {
public:
    Grids(const test::Rig& rig, std::size_t rank, std::size_t seed)
        : rig_(rig), dice_(seed), shape_(rank == 2 ? Dims(1, 1) : Dims(1, 1, 1)) {
        for (std::size_t axis = 0; axis < rank; ++axis)
            shape_ = shape_.with(axis, dice_.between(1, axis + 1 == rank ? 14 : 5));
        for (Data& data : data_) {
            data.model.resize(shape_.len());
            for (auto& value : data.model) value = static_cast<std::uint32_t>(dice_.below(1U << 31U));
            data.array = rig.array(data.model);
        }
        sums_ = rig.zeros(has_atomics_ ? shape_[0] : shape_.len());
    }

    void step() {
        const std::size_t first = dice_.below(data_.size());
        Data& a = data_[first];
        Data& b = data_[(first + dice_.between(1, data_.size() - 1)) % data_.size()];
        switch (dice_.below(8)) {
            case 0: return sum(a);
            case 1:
                a.array.on_host([](std::span<std::uint32_t> values) { std::ranges::reverse(values); });
                return void(std::ranges::reverse(a.model));
            case 2: return void(observed_.emplace_back(a.array.read_async(), a.model));
            default: return mix(a, b);
        }
    }

    void check() {
        for (auto& [read, expected] : observed_) ASSERT_EQ(read.get(), expected);
        for (const Data& data : data_) ASSERT_EQ(data.array.to_vector(), data.model);
        rig_.executor.finish();
    }

    std::size_t shared_tasks() {
        return std::ranges::count_if(reports_, [](auto& report) { return report.get().shares().size() > 1; });
    }

private:
    struct Data {
        Array<std::uint32_t> array;
        Words model;
    };
    /// Work-items, of which those past the grid's edge do nothing.
    struct Box {
        Dims origin, size;
    };

    std::size_t layer() const { return shape_.len() / shape_[shape_.rank() - 1]; }
    Uint4 extent() const {
        return {cl_uint(shape_[0]), cl_uint(shape_[1]), cl_uint(shape_[2]), cl_uint(shape_.len())};
    }
    /// One shape for each rank keeps PoCL from compiling for every size of share.
    Dims group() const { return shape_.rank() == 2 ? Dims(2, 2) : Dims(2, 1, 2); }

    /// All of the grid, or any part of it, padded to whole work-groups.
    Box any_box() {
        Box box{shape_, shape_};
        const bool is_whole = dice_.one_in(2);
        for (std::size_t axis = 0; axis < shape_.rank(); ++axis) {
            const std::size_t first = is_whole ? 0 : dice_.below(shape_[axis]), rest = shape_[axis] - first;
            box.origin = box.origin.with(axis, first);
            box.size = box.size.with(axis, is_whole ? rest : dice_.between(1, rest));
        }
        return {box.origin, box.size.padded_to(group())};
    }

    Task task(std::string_view kernel, const Box& box) const {
        return rig_.task(kernel)
            .global_work_offset(box.origin)
            .global_work_size(box.size)
            .local_work_size(group());
    }

    /// Where the box is the grid, equal parts are its layers already.
    Split layers(const Data& data, const Box& box) const {
        const bool is_grid = box.size == shape_ && box.origin.as_origin() == Dims().as_origin();
        return is_grid ? split(data.array) : split(data.array).part_len(layer());
    }

    /// Calls `f(index, x)` for each element in the box.
    void for_each_in(const Box& box, const std::function<void(std::size_t, std::size_t)>& f) const {
        const auto first = box.origin.as_origin();
        const auto end = [&](std::size_t axis) {
            return std::min(first[axis] + box.size[axis], shape_[axis]);
        };
        for (std::size_t z = first[2]; z < end(2); ++z)
            for (std::size_t y = first[1]; y < end(1); ++y)
                for (std::size_t x = first[0]; x < end(0); ++x) f((z * shape_[1] + y) * shape_[0] + x, x);
    }

    void mix(const Data& from, Data& to) {
        const Box box = any_box();
        const std::size_t before = dice_.below(3), after = dice_.one_in(8) ? 7 : dice_.below(3);
        Task mix = task("mix_grid", box);
        dice_.one_in(5) ? mix.arg(in(from.array)) : mix.arg(in(layers(from, box).halo(before, after)));
        dice_.one_in(6) ? mix.arg(to.array) : mix.arg(layers(to, box));
        reports_.push_back(mix.args(extent(), cl_uint(layer()), cl_uint(before), cl_uint(after)).run());
        for_each_in(box, [&](std::size_t i, std::size_t x) {
            const std::size_t back = before * layer(), ahead = i + after * layer();
            to.model[i] = 3 * to.model[i] + from.model[i - x] + (i >= back ? from.model[i - back] : 1) +
                          7 * (ahead < shape_.len() ? from.model[ahead] : 2);
        });
    }

    void sum(const Data& from) {
        const Box box = any_box();
        task("sum_grid", box).args(in(layers(from, box)), reduce(sums_, 0, std::plus<>()), extent()).run();
        Words sums(sums_.len());
        for_each_in(box, [&](std::size_t i, std::size_t x) { sums[has_atomics_ ? x : i] += from.model[i]; });
        observed_.emplace_back(sums_.read_async(), std::move(sums));
    }

    const test::Rig& rig_;
    test::Dice dice_;
    Dims shape_;
    bool has_atomics_ = !test::has_defect("atomics_abort");
    std::array<Data, 3> data_;
    Array<std::uint32_t> sums_;
    std::vector<std::pair<Future<Words>, Words>> observed_;
    std::vector<Future<Report>> reports_;
};

void run_grids(std::size_t rank) {
    const test::Rig& rig = test::per_suite(
        [] { return test::Rig(Executor::builder().devices(test::some_devices(3)).balance({3, 1, 2})); });
    std::size_t shared_tasks = 0;
    for (std::size_t seed = 0; seed < (test::launches_slowly() ? 3 : 12) && !testing::Test::HasFailure();
         ++seed) {
        SCOPED_TRACE(seed);
        Grids grids(rig, rank, seed);
        for (int step = 0; step < 30; ++step) grids.step();
        grids.check();
        shared_tasks += grids.shared_tasks();
    }
    EXPECT_GE(shared_tasks, 10U);
}

TEST(RandomGrid, InTwoDimensions) { run_grids(2); }

TEST(RandomGrid, InThreeDimensions) { run_grids(3); }

}  // namespace random_grid_test
