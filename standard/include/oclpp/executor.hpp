// Everything: both tiers, futures, and the executor that runs tasks on several devices.
#pragma once

#include <oclpp/executor/executor.hpp>
#include <oclpp/oclpp.hpp>
