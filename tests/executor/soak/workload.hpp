// A seeded mix of commands for eight threads, whose results are checked. The soak and its benchmark run it.
#pragma once

#include <oclpp/executor.hpp>

#include <cstdint>
#include <functional>
#include <vector>

#include "executor/dice.hpp"

namespace oclpp::test::soak {

/// What all threads use at once.
struct Commons {
    /// `program` has `kernel void add(global uint* v, uint x)`.
    Commons(Executor executor, ExecutorProgram program, std::size_t scale);

    Executor executor;
    ExecutorProgram program;
    Kernel add;
    BufferPool pool;
};

/// One thread's queues, buffers and arrays. It works in rounds of issue() and check(), and never finishes a
/// queue or trims a list by itself.
class Client {
public:
    /// At a scale of 1 it has 4 buffers and 2 arrays, and a round has 24 steps.
    Client(const Commons& commons, std::size_t scale, std::size_t seed);

    /// Submits a round's commands without waiting. If they are `held`, none can start before check().
    void issue(bool held);
    /// Waits for the round, and throws unless every result is right.
    void check();
    void finish() const;

    /// The commands, tasks and callbacks that it has submitted.
    std::size_t commands() const noexcept { return commands_; }

private:
    /// Every element holds `value` once `last` has ended.
    struct Cell {
        Buffer<std::uint32_t> buffer;
        Event last{};
        std::uint32_t value = 0;
    };
    struct Column {
        Array<std::uint32_t> array;
        std::uint32_t value = 0;
    };

    const Queue& any_queue() { return queues_[dice_.below(queues_.size())]; }
    std::uint32_t any_word() { return static_cast<std::uint32_t>(dice_.below(1'000'000)); }
    /// Counts `command`, and puts it on any queue, between the cell's earlier and later commands.
    template <class Command>
    Command next_on(Cell& cell, Command command);

    void step();
    void launch(Cell& cell);
    void copy(Cell& from, Cell& to);
    void through_the_pool(Cell& cell);
    void read(Cell& cell);
    void call_back(const Cell& cell);
    void task_on(Cell& cell);
    void task_on(Column& column);
    void map(Cell& cell);

    const Commons& commons_;
    std::size_t steps_;
    Dice dice_;
    std::vector<Queue> queues_;
    std::vector<Cell> cells_;
    std::vector<Column> columns_;
    Event gate_;
    EventList round_;
    std::vector<Future<bool>> verdicts_;
    std::size_t commands_ = 0;
};

class Workload {
public:
    static constexpr std::size_t threads = 8;

    /// `scale` multiplies the buffers and arrays, and the events, futures and tasks that are alive at once.
    Workload(const Executor& executor, const ExecutorProgram& program, std::size_t scale);
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;

    /// Gives `work` each client, on a thread of its own, and throws what one of them threw.
    void on_each_thread(const std::function<void(Client&)>& work);
    /// Runs at least so many commands, in pairs of rounds of which the first is held.
    void run(std::size_t commands);
    /// Finishes every queue and the executor, and empties the pool.
    void finish() const;

    std::size_t commands() const;

private:
    Commons commons_;
    std::vector<Client> clients_;
};

}  // namespace oclpp::test::soak
