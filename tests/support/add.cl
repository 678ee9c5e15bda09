// The source of the SPIR-V module that the tests load.
kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }
