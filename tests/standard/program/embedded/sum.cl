// Embedded by the tests: größe, "quotes", a backslash \ and ?? must all survive.
#include <value.h>

#include "beside.h"

kernel void k(global int* out) { out[0] = BESIDE + VALUE; }
