// Small programs in the default space, each with a fault of performance and without it.
#pragma once

namespace programs {

/// Whether they can run here.
bool can_run();

enum class Order { AgainstLayout, WithLayout, Unstated, ReversedIndices };
/// Kernel "scale" runs over a column-major "grid".
void scale(Order order, int rows);

enum class Pair { Opposite, Alike, Transposed, TransposedOpposite };
/// Kernel "add" adds "source" to "target".
void add(Pair pair);

/// In each step, a View "state" is copied to "saved".
void save(bool changes_layout, int steps);
/// In each step, `count` elements of "state" are copied to the host's "copy".
void fetch(int count, int steps);
/// Each of 50 steps uses a View "temporary".
void use_temporary(bool allocates_in_loop);
/// Kernel "touch" runs `calls` times over `count` elements of "cells".
void touch(int count, int calls);

/// Whether the host can queue 100 loops "queued", with regions and copies, behind one that waits
/// for it. Requires: a GPU.
bool host_runs_ahead();

/// Two threads, with an instance each, launch 300 loops "first" and 300 "second". Then come a
/// reduction "sum", a scan "prefix", a team's loop "league", and two loops that have no label.
void launch_all_kinds();

}  // namespace programs
