// The threads of the Threads back end.
#pragma once

namespace weft::detail {

/// Calls job(context, rank, size) for each rank below `size`, rank 0 on the calling thread. The job
/// does not throw. Calls from several threads take turns.
void run_in_pool(int size, void (*job)(void* context, int rank, int size), void* context);

/// Ends the threads. A later call starts them again. Inside a job, as when a kernel's error handler
/// calls finalize, it does nothing: it would wait for itself.
void stop_thread_pool();

}  // namespace weft::detail
