// Enqueues several rounds without waiting, and checks each round's results in a callback as they arrive.
#include <oclpp/oclpp.hpp>

#include <atomic>
#include <iostream>

int main() try {
    constexpr int rounds = 5, len = 4096;
    std::vector<std::vector<int>> results(rounds, std::vector<int>(len));
    std::atomic<int> correct_rounds = 0;

    auto pro_que = oclpp::ProQue::builder()
                       .src("kernel void count(global int* v) { v[get_global_id(0)] += 1; }")
                       .dims(len)
                       .build();
    auto counters = pro_que.create_buffer<int>();
    auto count = pro_que.kernel_builder("count").arg(counters).build();

    try {
        for (int round = 0; round < rounds; ++round) {
            oclpp::Event arrived;
            count.enq();
            counters.read(results[round]).block(false).enew(arrived).enq();
            // The callback runs on one of the library's threads.
            arrived.set_callback([&, round](cl_int status) {
                if (status == CL_COMPLETE && results[round] == std::vector<int>(len, round + 1))
                    ++correct_rounds;
            });
        }
    } catch (const oclpp::Error&) {
        pro_que.queue().finish();  // The earlier rounds must end before their memory goes.
        throw;
    }
    pro_que.queue().finish();  // Waits for the callbacks too.

    std::cout << correct_rounds << " of " << rounds << " rounds were correct\n";
    return correct_rounds == rounds ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
