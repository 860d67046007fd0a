// The same program, for the GPU compiler.
#include "overhead.cpp"  // NOLINT(bugprone-suspicious-include)
