// Four threads share one kernel, each with its own queue and buffer. No lock is needed.
#include <oclpp/oclpp.hpp>

#include <future>
#include <iostream>

constexpr int len = 1024, launches = 50;

bool count_in_steps(const oclpp::Context& context, const oclpp::Kernel& add, int step) {
    const oclpp::Queue queue(context);
    auto counters = oclpp::Buffer<int>::builder().queue(queue).len(len).fill_val(0).build();
    // Arguments given to cmd() hold for that launch alone.
    for (int i = 0; i < launches; ++i) add.cmd().queue(queue).args(counters, step).enq();
    return counters.to_vector() == std::vector<int>(len, launches * step);
}

int main() try {
    auto pro_que = oclpp::ProQue::builder()
                       .src("kernel void add(global int* v, int x) { v[get_global_id(0)] += x; }")
                       .dims(len)
                       .build();
    const auto add = pro_que.kernel_builder("add").build();

    std::vector<std::future<bool>> threads;
    for (const int step : {1, 2, 3, 4})
        threads.push_back(std::async(std::launch::async, count_in_steps, pro_que.context(), add, step));
    std::size_t correct = 0;
    for (auto& thread : threads) correct += thread.get();

    std::cout << correct << " of " << threads.size() << " threads got their own result\n";
    return correct == threads.size() ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
