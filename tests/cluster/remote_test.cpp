// Two real PoCL-Remote servers: programs run on them unchanged, and outlive them.
#include <oclpp/executor.hpp>

#include <csignal>
#include <filesystem>
#include <future>
#include <numeric>

#include "cluster/isolation.hpp"

namespace remote_test {
using namespace oclpp;

constexpr auto add_source = "kernel void add(global int* v) { v[get_global_id(0)] += 7; }";
constexpr std::size_t len = 1024, group = 64;

std::vector<int> counting_from(int first) {
    std::vector<int> values(len);
    std::iota(values.begin(), values.end(), first);
    return values;
}

TEST(Remote, TheStencilTheReductionAndTheStreamRunUnchanged) {
    test::run_isolated("pocl-remote", 2, {test::build_path("tests/scenarios/program_executor_devices")});
}

TEST(Remote, IncludesReachTheServersAndTheirBinariesAreCached) {
    CONTINUE_WITH_TWO_SERVERS();
    // The servers have another working folder, so they cannot find these files themselves.
    const test::ScratchFolder folder;
    folder.write("lib/step.h", "#define STEP 7\n");
    folder.write("add.cl",
                 "#include <step.h>\nkernel void add(global int* v) { v[get_global_id(0)] += STEP; }");
    std::filesystem::current_path(folder.path());
    const auto builder = Program::builder().src_file("add.cl").include_dir("lib");

    const auto executor = Executor::builder().balance(Balance::equal).build();
    ASSERT_EQ(executor.devices().size(), 2U);
    EXPECT_FALSE(builder.build(executor.context()).from_cache());
    for (const Device& device : executor.devices()) EXPECT_TRUE(builder.build(Context(device)).from_cache());

    const auto values = executor.create_array(counting_from(0));
    const auto task = executor.task(executor.build_program(builder), "add").args(split(values));
    EXPECT_EQ(Task(task).global_work_size(len).local_work_size(group).run().get().shares().size(), 2U);
    EXPECT_EQ(values.to_vector(), counting_from(7));
}

TEST(Remote, ReadsFillOnlyTheirOwnBytesAndDoSoBeforeTheNextCommand) {
    CONTINUE_WITH_TWO_SERVERS();
    const Queue queue(Context(Device::best()), QueueProperties::profiling);
    const auto from = Buffer<int>::builder().queue(queue).copy_host_slice(counting_from(0)).build();
    const auto to = Buffer<int>::builder().queue(queue).len(len).build();
    PinnedVector<int> through(len, queue);
    Event read;
    from.read(through).block(false).enew(read).enq();
    to.write(through).block(false).enq();
    EXPECT_EQ(to.to_vector(), counting_from(0));
    EXPECT_GT(read.duration().count(), 0);

    std::vector<int> host(9, -1);
    from.read(host)
        .rect({.region = {2, 2},
               .src = {.shape = {32, 32}, .origin = {1, 1}},
               .dst = {.shape = {3, 3}, .origin = {1, 1}}})
        .enq();
    EXPECT_EQ(host, (std::vector{-1, -1, -1, -1, 33, 34, -1, 65, 66}));

    const auto image = Image<int>::builder().queue(queue).dims(16, 16).build();
    image.write(counting_from(0)).enq();
    host.assign(12, -1);
    image.read(host).origin({1, 0}).region({1, 2}).row_pitch_bytes(8 * sizeof(int)).enq();
    EXPECT_EQ(host, (std::vector{4, 5, 6, 7, -1, -1, -1, -1, 68, 69, 70, 71}));
}

TEST(Remote, WritesPassOverTheGapsInHostMemory) {
    CONTINUE_WITH_TWO_SERVERS();
    const Queue queue{Context(Device::best())};
    const auto host = counting_from(0);
    const auto buffer = Buffer<int>::builder().queue(queue).len(12).fill_val(-1).build();
    buffer.write(host)
        .rect({.region = {1, 2, 2},
               .src = {.shape = {8, 8, 8}, .origin = {1, 1, 1}},
               .dst = {.shape = {2, 3, 2}, .origin = {1, 1, 0}}})
        .enq();
    EXPECT_EQ(buffer.to_vector(), (std::vector{-1, -1, -1, 73, -1, 81, -1, -1, -1, 137, -1, 145}));

    const auto image = Image<int>::builder().queue(queue).dims(1, 2).build();
    image.write(std::span(host).first(12)).row_pitch_bytes(8 * sizeof(int)).enq();
    EXPECT_EQ(image.to_vector(), (std::vector{0, 1, 2, 3, 8, 9, 10, 11}));
    auto padded = Image<int>::builder().queue(queue).dims(1, 2).row_pitch_bytes(8 * sizeof(int));
    EXPECT_EQ(padded.copy_host_slice(std::span(host).first(16)).build().to_vector(), image.to_vector());
}

TEST(Remote, ADeadServerFailsEveryWaitAndLeavesTheHostItsResults) {
    // What the servers held is leaked, which the test driver would object to.
    CONTINUE_WITH_TWO_SERVERS("POCL_DEVICES=cpu", "OPENCL_LAYERS");
    const auto devices = Device::list();
    ASSERT_EQ(devices.size(), 3U);
    // Static, so that the process must also get past its destructor.
    static const auto executor =
        Executor::builder().devices({devices[1], devices[2]}).balance(Balance::equal).build();
    const auto program = executor.build_program(add_source);
    const auto add = [&](const Array<int>& array) {
        return executor.task(program, "add")
            .args(split(array))
            .global_work_size(len)
            .local_work_size(group)
            .run();
    };
    const auto fetched = executor.create_array(counting_from(0)),
               left = executor.create_array(counting_from(0));
    add(fetched).get();
    add(left).get();
    fetched.on_host([](std::span<const int>) {}).get();

    std::vector<Buffer<int>> buffers;
    for (const Device& device : devices)
        buffers.push_back(Buffer<int>::builder().queue(Queue(Context(device))).len(len).fill_val(5).build());
    auto finished = buffers[2].read().enq_async();
    finished.wait();

    // Stopped servers answer nothing, so all that follows is still pending when one of them is killed.
    test::signal_server(0, SIGSTOP);
    test::signal_server(1, SIGSTOP);
    std::vector<int> streamed(len);
    std::vector<std::pair<std::string, std::future<void>>> waits;
    const auto begin = [&](const char* name, auto wait) {
        waits.emplace_back(name, std::async(std::launch::async, std::move(wait)));
    };
    begin("a task", [first = add(left)]() mutable { first.get(); });
    begin("a task behind it", [second = add(left)]() mutable { second.get(); });
    begin("an array's read", [&] { static_cast<void>(left.to_vector()); });
    begin("a stream", [&] { executor.stream(program, "add").arg(inout(streamed)).run().get(); });
    for (const Buffer<int>& buffer : {buffers[1], buffers[2]}) {
        const Queue queue = buffer.default_queue();
        begin("a future", [read = buffer.read().enq_async()]() mutable { read.get(); });
        begin("a continuation", [next = buffer.fill(1).enq_async().then([] {})]() mutable { next.get(); });
        begin("an event", [event = queue.marker()] { event.wait_for(); });
        begin("a blocking read", [=] { static_cast<void>(buffer.to_vector()); });
        begin("a map", [=] { static_cast<void>(buffer.map().read().enq()); });
        begin("finish", [=] { queue.finish(); });
        begin("an allocation",
              [=] { static_cast<void>(Buffer<int>::builder().queue(queue).len(1).fill_val(0).build()); });
        begin("a new queue", [=] { static_cast<void>(Queue(queue.context())); });
        begin("a build",
              [=] { static_cast<void>(Program::builder().src(add_source).build(queue.context())); });
    }
    EXPECT_EQ(waits.back().second.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);

    test::signal_server(1, SIGKILL);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    for (auto& [name, wait] : waits) {
        if (wait.wait_until(deadline) != std::future_status::ready) {
            ADD_FAILURE() << name << " is still waiting";
            std::quick_exit(1);
        }
        auto& outcome = wait;
        EXPECT_ERROR(outcome.get(), CL_DEVICE_NOT_AVAILABLE, "remote device 1", devices[2].name(),
                     "127.0.0.1:21010")
            << name;
    }

    EXPECT_EQ(finished.get(), std::vector(len, 5));
    EXPECT_EQ(fetched.to_vector(), counting_from(7));
    EXPECT_ERROR(add(fetched).get(), CL_DEVICE_NOT_AVAILABLE, "remote device 1");
    EXPECT_ERROR(Context(devices[2]), CL_DEVICE_NOT_AVAILABLE, "remote device 1");
    EXPECT_EQ(Buffer<int>::builder().queue(Queue(Context(devices[0]))).len(1).fill_val(3).build().to_vector(),
              std::vector{3});
}

}  // namespace remote_test
