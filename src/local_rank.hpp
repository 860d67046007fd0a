// This process among its job's others on one node. It needs no MPI library: launchers tell it.
#pragma once

namespace weft::detail {

struct LocalRank {
  int rank = 0;
  int size = 1;  ///< 1 also where the launcher does not say.
  /// The processors that the job has on this node; 0 where the launcher does not say.
  int processors = 0;
};

/// From the environment. With no launcher, or with values that make no sense, it is rank 0 of 1.
LocalRank local_rank();

/// The rank in the whole job; -1 if no launcher tells it.
int world_rank();

/// What falls to one rank of the processors in its mask.
struct ProcessorShare {
  int count;
  /// Where they start in the mask, or -1 if the rank cannot tell which are its own.
  int first = -1;
};

/// A rank whose mask holds all that the job has on the node takes a part of it that no other rank
/// takes, in whole cores if there are enough. One with a smaller mask was bound by the launcher,
/// and takes the ranks to be spread evenly over masks like its own.
/// Requires: `cores` is from 1 to `in_mask`.
ProcessorShare share_processors(LocalRank me, int in_mask, int cores, int on_node);

}  // namespace weft::detail
