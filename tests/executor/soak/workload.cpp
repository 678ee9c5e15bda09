// Each step submits its commands, and does the same to a model at once.
#include "executor/soak/workload.hpp"

#include <algorithm>
#include <future>
#include <stdexcept>

namespace oclpp::test::soak {
namespace {

using Values = std::vector<std::uint32_t>;

constexpr std::size_t len = 8, group = 4;

bool all_are(std::span<const std::uint32_t> values, std::uint32_t expected) {
    return std::ranges::count(values, expected) == len;
}

Future<bool> arrives_as(Future<Values> read, std::uint32_t expected) {
    const Values values = co_await std::move(read);
    co_return all_are(values, expected);
}

void require(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

}  // namespace

Commons::Commons(Executor executor, ExecutorProgram program, std::size_t scale)
    : executor(std::move(executor)),
      program(std::move(program)),
      add(Kernel::builder()
              .program(this->program.for_device(this->executor.queue().device()))
              .name("add")
              .global_work_size(len)
              .local_work_size(group)
              .build()),
      pool(Queue(this->executor.context()), scale * 8192) {}

Client::Client(const Commons& commons, std::size_t scale, std::size_t seed)
    : commons_(commons), steps_(24 * scale), dice_(seed) {
    const Executor& executor = commons.executor;
    const QueueProperties offered = executor.queue().device().info(device_info::queue_properties);
    queues_ = {Queue(executor.context()), Queue(executor.context(), offered & QueueProperties::out_of_order)};
    while (cells_.size() < 4 * scale)
        cells_.push_back({Buffer<std::uint32_t>::builder().queue(queues_[0]).len(len).fill_val(0U).build()});
    while (columns_.size() < 2 * scale) {
        const auto array = executor.create_array<std::uint32_t>(len);
        // Each device allocates its copy now, so that none does later.
        executor.task(commons.program, "add")
            .args(split(array), 0U)
            .global_work_size(len)
            .local_work_size(group)
            .run();
        columns_.push_back({array});
    }
}

template <class Command>
Command Client::next_on(Cell& cell, Command command) {
    ++commands_;
    return std::move(command).queue(any_queue()).ewait(cell.last).enew(cell.last);
}

void Client::issue(bool held) {
    if (held) {
        gate_ = Event::user(commons_.executor.context());
        for (Cell& cell : cells_) cell.last = gate_;
    }
    for (std::size_t count = 0; count < steps_; ++count) step();
}

void Client::step() {
    const std::size_t index = dice_.below(cells_.size());
    Cell& cell = cells_[index];
    switch (dice_.below(12)) {
        case 0:
        case 1: launch(cell); break;
        case 2: next_on(cell, cell.buffer.fill(cell.value = any_word())).enq(); break;
        case 3: next_on(cell, cell.buffer.write(Values(len, cell.value = any_word()))).enq_async(); break;
        case 4: copy(cells_[(index + dice_.between(1, cells_.size() - 1)) % cells_.size()], cell); break;
        case 5: through_the_pool(cell); break;
        case 6:
        case 7: read(cell); break;
        case 8: call_back(cell); break;
        case 9: task_on(cell); break;
        default: task_on(columns_[dice_.below(columns_.size())]); break;
    }
    round_.push(cell.last);
}

void Client::launch(Cell& cell) {
    const std::uint32_t x = any_word();
    auto command = next_on(cell, commons_.add.cmd().args(cell.buffer, x));
    (dice_.one_in(2) ? command.ewait(round_) : command).enq();
    cell.value += x;
}

void Client::copy(Cell& from, Cell& to) {
    next_on(to, from.buffer.copy(to.buffer).ewait(from.last)).enq();
    from.last = to.last;
    to.value = from.value;
}

void Client::through_the_pool(Cell& cell) {
    Cell temporary{commons_.pool.take<std::uint32_t>(len)};
    copy(cell, temporary);
    launch(temporary);
    copy(temporary, cell);
}

void Client::read(Cell& cell) {
    const auto compare = [expected = cell.value](const Values& values) { return all_are(values, expected); };
    verdicts_.push_back(next_on(cell, cell.buffer.read()).enq_async().then(compare));
}

void Client::call_back(const Cell& cell) {
    commands_ += 2;
    Promise<bool> called;
    verdicts_.push_back(called.future());
    any_queue().marker(cell.last).set_callback(
        [called = std::move(called)](cl_int status) mutable { called.set_value(status == CL_COMPLETE); });
}

void Client::task_on(Cell& cell) {
    commands_ += 2;
    const std::uint32_t x = any_word();
    Task task = commons_.executor.task(commons_.program, "add").global_work_size(len).local_work_size(group);
    task.args(cell.buffer, x).ewait(cell.last).run();
    cell.last = commons_.executor.queue().marker();
    cell.value += x;
}

void Client::task_on(Column& column) {
    ++commands_;
    if (dice_.one_in(4)) return verdicts_.push_back(arrives_as(column.array.read_async(), column.value));
    const std::uint32_t x = any_word();
    Task task = commons_.executor.task(commons_.program, "add").global_work_size(len).local_work_size(group);
    (dice_.one_in(3) ? task.arg(split(column.array)) : task.arg(column.array)).arg(x).ewait(gate_).run();
    column.value += x;
}

void Client::map(Cell& cell) {
    auto mapped = next_on(cell, cell.buffer.map()).enq();
    require(all_are(mapped, cell.value), "a mapped buffer holds the wrong values");
    std::ranges::fill(mapped, cell.value = any_word());
    ++commands_;
    mapped.unmap().enew(cell.last).enq();
}

void Client::check() {
    if (gate_) std::exchange(gate_, {}).set_complete();
    for (const bool is_right : when_all(std::exchange(verdicts_, {})).get())
        require(is_right, "a read or a callback gave the wrong result");
    for (Cell& cell : cells_) map(cell);
    for (const Column& column : columns_)
        require(all_are(column.array.to_vector(), column.value), "an array holds the wrong values");
    commands_ += columns_.size();
    for (Cell& cell : cells_) round_.push(std::exchange(cell.last, {}));
    std::exchange(round_, {}).wait_for();
}

void Client::finish() const {
    for (const Queue& queue : queues_) queue.finish();
}

Workload::Workload(const Executor& executor, const ExecutorProgram& program, std::size_t scale)
    : commons_(executor, program, scale) {
    clients_.reserve(threads);
    while (clients_.size() < threads) clients_.emplace_back(commons_, scale, clients_.size());
    executor.finish();
}

void Workload::on_each_thread(const std::function<void(Client&)>& work) {
    std::vector<std::future<void>> running;
    running.reserve(threads);
    for (Client& client : clients_) running.push_back(std::async(std::launch::async, work, std::ref(client)));
    for (auto& thread : running) thread.get();
}

void Workload::run(std::size_t commands) {
    on_each_thread([=](Client& client) {
        for (const std::size_t before = client.commands();
             (client.commands() - before) * threads < commands;) {
            for (const bool held : {true, false}) {
                client.issue(held);
                client.check();
            }
        }
    });
}

void Workload::finish() const {
    for (const Client& client : clients_) client.finish();
    commons_.executor.finish();
    commons_.executor.queue().finish();
    commons_.pool.clear();
}

std::size_t Workload::commands() const {
    std::size_t total = 0;
    for (const Client& client : clients_) total += client.commands();
    return total;
}

}  // namespace oclpp::test::soak
