// Weft's messages and halo exchanges beside MPI written by hand, in the default execution space.
// Each pair starts from equal data, and must end with equal data.
#include <charconv>
#include <cstring>

#include "race.hpp"

namespace bench {

namespace mpi = weft::mpi;
using Box = weft::MDRangePolicy<weft::Rank<3>>;
using Corner = weft::Array<std::int64_t, 3>;
using Row = weft::View<double*>;

/// Periodic, with a cube for each rank.
mpi::CartesianGrid grid_of(int edge) {
  std::vector<int> ranks(3);
  MPI_Dims_create(mpi::size(), 3, ranks.data());
  return mpi::CartesianGrid({edge * ranks[0], edge * ranks[1], edge * ranks[2]},
                            {.periodic = {true, true, true}, .ranks = ranks});
}

std::vector<Field> fields_of(int count, int edge) {
  std::vector<Field> fields;
  for (int n = 0; n < count; ++n)
    fill(fields.emplace_back("field", edge, edge, edge), count * mpi::rank() + n);
  return fields;
}

void race_halos(int edge, int rounds) {
  struct Case {
    int width, fields;
    bool corners;
  };
  const mpi::CartesianGrid grid = grid_of(edge);
  for (const Case c : {Case{1, 1, false}, {1, 1, true}, {2, 4, false}}) {
    const auto theirs = fields_of(c.fields, edge + 2 * c.width),
               ours = fields_of(c.fields, edge + 2 * c.width);
    const HaloByHand by_hand(grid.comm(), theirs, c.width, c.corners);
    mpi::HaloExchange halo(grid, c.width, c.corners ? mpi::Corners::Yes : mpi::Corners::No);
    const std::string name = "halo " + std::to_string(edge) + "^3, width " +
                             std::to_string(c.width) + ", " + std::to_string(c.fields) +
                             (c.fields > 1 ? " fields" : " field") + (c.corners ? ", corners" : "");
    race(name, {[&] { by_hand.exchange(theirs); }, [&] { halo.exchange(ours); }}, rounds);
    for (int n = 0; n < c.fields; ++n) require_equal(name, theirs[n], ours[n]);
  }
}

void smooth(const Box& box, const Field& next, const Field& u) {
  weft::parallel_for(
      box, WEFT_LAMBDA(int i, int j, int k) {
        next(i, j, k) = 0.125 * (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) +
                                 u(i, j, k - 1) + u(i, j, k + 1) + 2 * u(i, j, k));
      });
}

/// A step of a 7-point stencil: by hand, by Weft, by Weft with overlap, and with no exchange.
void race_steps(int edge, int rounds) {
  const mpi::CartesianGrid grid = grid_of(edge);
  Corner begin{1, 1, 1}, end{edge + 1, edge + 1, edge + 1};
  const Box block(begin, end);
  std::vector<Box> layers;
  for (int d = 0; d < 3; ++d) {
    Corner low = end, high = begin;
    low[d] = 2, high[d] = edge;
    layers.insert(layers.end(), {Box(begin, low), Box(high, end)});
    ++begin[d], --end[d];
  }

  const std::vector<Field> u = fields_of(1, edge + 2);
  const Field next("next", u[0].layout()), expected("expected", u[0].layout());
  const HaloByHand by_hand(grid.comm(), u, 1, false);
  mpi::HaloExchange halo(grid, 1);
  const auto overlapped = [&] {
    halo.start(u);
    smooth(Box(begin, end), next, u[0]);
    halo.finish();
    for (const Box& layer : layers) smooth(layer, next, u[0]);
  };
  const std::vector<Rival> rivals = {[&] { by_hand.exchange(u), smooth(block, next, u[0]); },
                                     [&] { halo.exchange(u), smooth(block, next, u[0]); },
                                     overlapped, [&] { smooth(block, next, u[0]); }};
  const std::string name = "step " + std::to_string(edge) + "^3 (then overlapped, no halo)";
  race(name, rivals, rounds);
  for (int n = 0; n < 3; ++n) {
    fill(u[0], mpi::rank());
    weft::deep_copy(next, 0.0);
    rivals[n]();
    n == 0 ? weft::deep_copy(expected, next) : require_equal(name, expected, next);
  }
}

/// Even ranks send a face of a cube to the next rank, and get the opposite face back.
void race_messages(int edge, int rounds) {
  const int partner = (mpi::rank() ^ 1) < mpi::size() ? mpi::rank() ^ 1 : MPI_PROC_NULL;
  const bool sends_first = mpi::rank() % 2 == 0;
  const auto round_trip = [=](const Rival& send, const Rival& receive) -> Rival {
    if (partner == MPI_PROC_NULL) return [] {};
    return [=] { sends_first ? (send(), receive()) : (receive(), send()); };
  };
  const Field theirs = fields_of(1, edge)[0], ours = fields_of(1, edge)[0];
  for (const int axis : {0, 2}) {
    const bool is_dense = theirs.stride(axis) != 1;
    const Slab first = slab_of(theirs, axis, 0, 0, false);
    const auto slab = [&](int at) {
      Slab face = first;
      return face.extent[0] = 1, face.offset = at * face.stride[0], face;
    };
    const auto buffer = [&](int at) {
      const int size = edge * edge;
      return Buffer(is_dense ? Row(theirs.data() + slab(at).offset, size) : Row("face", size));
    };
    const Buffer out = buffer(0), in = buffer(edge - 1);
    const auto send = [&] {
      if (!is_dense) move_slab<true>(out.packed.data(), theirs, slab(0));
      out.queue_download();
      Space().fence();
      MPI_Send(out.data(), out.count(), MPI_DOUBLE, partner, 0, MPI_COMM_WORLD);
    };
    const auto receive = [&] {
      MPI_Recv(in.data(), in.count(), MPI_DOUBLE, partner, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      in.queue_upload();
      if (!is_dense) move_slab<false>(in.packed.data(), theirs, slab(edge - 1));
      Space().fence();
    };
    using Plane = weft::View<double**, weft::LayoutStride>;
    const auto plane = [&](int at) {
      return axis == 0 ? Plane(weft::subview(ours, at, weft::ALL, weft::ALL))
                       : Plane(weft::subview(ours, weft::ALL, weft::ALL, at));
    };
    const Plane sent = plane(0), filled = plane(edge - 1);
    const std::string name =
        "round trip of " + std::to_string(edge) + "^2, " + (is_dense ? "contiguous" : "strided");
    race(name,
         {round_trip(send, receive),
          round_trip([&] { mpi::send(sent, partner); }, [&] { mpi::receive(filled, partner); })},
         rounds);
    require_equal(name, theirs, ours);
  }

  const Buffer sums(Row("by hand", edge * edge));
  const Row row("by Weft", edge * edge);
  const std::vector<Rival> rivals = {[&] {
                                       sums.queue_download();
                                       Space().fence();
                                       MPI_Allreduce(MPI_IN_PLACE, sums.data(), sums.count(),
                                                     MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
                                       sums.queue_upload();
                                       Space().fence();
                                     },
                                     [&] { mpi::all_reduce<weft::Max>(row); }};
  fill(sums.packed, mpi::rank()), fill(row, mpi::rank());
  const std::string name = "all-reduce of " + std::to_string(edge) + "^2";
  race(name, rivals, rounds);
  require_equal(name, sums.packed, row);
}

}  // namespace bench

int main(int argc, char** argv) try {
  const weft::mpi::ScopeGuard runtime(argc, argv);
  const bool speaks = weft::mpi::rank() == 0;
  if (speaks)
    std::printf("%s, %d ranks of %d threads%s\n%-44s %10s %10s  (microseconds, then the ratio)\n",
                bench::Space::name(), weft::mpi::size(), weft::num_threads(),
                !bench::on_gpu              ? ""
                : weft::mpi::is_gpu_aware() ? ", direct"
                                            : ", staged",
                "", "by hand", "Weft");
  void (*race)(int, int) = nullptr;
  int rounds = 15;
  bool ran = false;
  for (int n = 1; n < argc; ++n) {
    const std::string_view word = argv[n];
    int edge = 0;
    if (word == "halo") {
      race = bench::race_halos;
    } else if (word == "step") {
      race = bench::race_steps;
    } else if (word == "message") {
      race = bench::race_messages;
    } else if (word == "--once") {
      rounds = 1;
    } else {
      // The loops by hand count in int.
      ran = std::from_chars(word.begin(), word.end(), edge).ptr == word.end() && edge >= 2 &&
            edge <= 1024 && race != nullptr;
      if (!ran) break;
      race(edge, rounds);
    }
  }
  if (!ran && speaks)
    std::fputs(
        "usage: weft-mpi-bench [--once] {halo|step|message} EDGE...  (each from 2 to 1024)\n",
        stderr);
  return ran ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "weft-mpi-bench: %s\n", error.what());
  return EXIT_FAILURE;
}
