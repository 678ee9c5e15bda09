// Both tiers of oclpp. For the executor too, include <oclpp/executor.hpp>.
#pragma once
#include <oclpp/context.hpp>
#include <oclpp/core.hpp>
#include <oclpp/device.hpp>
#include <oclpp/event.hpp>
#include <oclpp/event_list.hpp>
#include <oclpp/platform.hpp>
#include <oclpp/program.hpp>
#include <oclpp/queue.hpp>
