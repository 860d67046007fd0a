// The threads of the Threads back end.
#pragma once

namespace weft::detail {

/// Calls job(context, rank, size) for each rank below `size`, rank 0 on the calling thread. The job
/// does not throw. Calls from several threads take turns.
void run_in_pool(int size, void (*job)(void* context, int rank, int size), void* context);

/// Ends the threads. A later call starts them again.
void stop_thread_pool();

}  // namespace weft::detail
