#ifdef __CUDACC__
#error "nvcc must not compile a target that does not link Kokkos"
#endif

int plain() { return 4; }
