// Shares a linked list with the device: in shared virtual memory, the host's pointers hold there too.
#include <oclpp/oclpp.hpp>

#include <iostream>

struct Node {
    const Node* next;
    std::int64_t value;
};

constexpr auto source = R"(
    typedef struct Node { global const struct Node* next; long value; } Node;

    kernel void add_up(global const Node* node, global long* sum) {
        for (; node; node = node->next) *sum += node->value;
    })";

int main() try {
    if (!oclpp::Device::best().supports_svm()) {
        std::cout << "the device lacks SVM\n";
        return 77;
    }
    constexpr int len = 100;
    auto pro_que = oclpp::ProQue::builder().src(source).dims(1).build();
    auto nodes = oclpp::Svm<Node>::builder().queue(pro_que.queue()).len(len).build();
    {
        auto list = nodes.map().write_invalidate().enq();
        for (int i = 0; i < len; ++i)
            list[i] = {.next = i + 1 < len ? &list[i + 1] : nullptr, .value = i + 1};
    }
    auto sum = pro_que.create_buffer<std::int64_t>();
    pro_que.kernel_builder("add_up").args(nodes, sum).build().enq();

    const std::int64_t result = sum.to_vector()[0];
    std::cout << "the list adds up to " << result << '\n';
    return result == len * (len + 1) / 2 ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
