// Views across the ranks of an MPI job: messages, reductions and halo exchanges.
#pragma once

#include <weft/mpi/all_reduce.hpp>
#include <weft/mpi/halo.hpp>
#include <weft/mpi/message.hpp>
#include <weft/mpi/session.hpp>
