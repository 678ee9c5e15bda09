#include "scale factor.h"
#include <offset.h>

kernel void scale(global int* values) { values[get_global_id(0)] = FACTOR * (int)get_global_id(0) + OFFSET; }
