#include <random>

#include "mpi/support.hpp"

namespace {

using namespace test;

using Rgb = std::array<std::uint8_t, 3>;

template <class T>
T from_noise(std::uint32_t bits) {
  if constexpr (std::is_same_v<T, Rgb>)
    return {std::uint8_t(bits), std::uint8_t(bits >> 8), std::uint8_t(bits >> 16)};
  else
    return static_cast<T>(bits);
}

/// What each element of a field holds, before and after an exchange.
struct Model {
  const mpi::CartesianGrid& grid;
  std::vector<int> widths;
  bool corners;

  Point extents(int components) const {
    Point result{1, 1, 1, components};
    for (int d = 0; d < grid.dimensions(); ++d) result[d] = grid.extent(d) + 2 * widths[d];
    return result;
  }

  std::uint32_t at(Point p, int salt, bool exchanged) const {
    Point cell = p;
    int ghost_axes = 0;
    bool exists = true;
    for (int d = 0; d < grid.dimensions(); ++d) {
      const int n = grid.cells(d), x = grid.begin(d) + p[d] - widths[d];
      ghost_axes += p[d] < widths[d] || p[d] >= widths[d] + grid.extent(d) ? 1 : 0;
      exists = exists && (grid.is_periodic(d) || (x >= 0 && x < n));
      cell[d] = (x % n + n) % n;
    }
    const bool is_filled = ghost_axes == 0 || (exchanged && exists && (corners || ghost_axes == 1));
    return is_filled ? noise(cell, salt) : noise(p, 500 + rank());
  }

  template <class T>
  Values<T> values(int salt, bool exchanged) const {
    return [=, this](Point p) { return from_noise<T>(at(p, salt, exchanged)); };
  }

  template <class T, class Memory>
  Array<T, Memory> field(int salt, Lie lie, int components = 1) const {
    return make_array<T, Memory>("field", extents(components), lie, values<T>(salt, false));
  }

  template <class T, class Memory>
  int wrong_in(const Array<T, Memory>& array, int salt) const {
    return count_wrong(array, values<T>(salt, true));
  }
};

}  // namespace

TEST_CASE("a grid has blocks of the least surface, which cover it") {
  const mpi::CartesianGrid rod({2, 50 * ranks() + 1, 2}, {.periodic = {false, true, false}});
  CHECK((rod.ranks(1) == ranks() && rod.coordinate(1) == rank() && rod.is_periodic(1)));
  CHECK(rod.extent(1) == (rank() == 0 ? 51 : 50));
  CHECK(rod.begin(1) == (rank() == 0 ? 0 : 50 * rank() + 1));
  CHECK(mpi::CartesianGrid({100, 100}, {.ranks = {0, 1}}).ranks(0) == ranks());
  const mpi::CartesianGrid cube({24, 24, 24});
  CHECK(mpi::all_reduce(cube.extent(0) * cube.extent(1) * cube.extent(2)) == 24 * 24 * 24);
  if (ranks() == 8) CHECK((cube.ranks(0) == 2 && cube.ranks(1) == 2));

  CHECK_ERROR(mpi::CartesianGrid({9, 9, 9, 9}), "1 to 3 dimensions, not 4");
  CHECK_ERROR(mpi::CartesianGrid({ranks() - 1}), "ranks cannot share");
  CHECK_ERROR(mpi::CartesianGrid({90, 80}, {.ranks = {ranks(), 2}}), "90 x 80 cells as");
  CHECK_ERROR(mpi::CartesianGrid({90, 80}, {.periodic = {true}}), "`periodic` has 1 entries");
  CHECK_ERROR(cube.extent(3), "no axis 3");
}

TEST_CASE("a halo of any shape fills the ghost cells that it should, and no others") {
  in_both_memories([]<class Memory>(Memory) {
    std::minstd_rand dice(1);
    const auto below = [&](int bound) { return static_cast<int>(dice() % bound); };
    for (int round = 0; round < 36; ++round) {
      INFO("round " << round);
      std::vector<std::int64_t> cells;
      std::vector<int> widths;
      mpi::GridOptions options;
      for (int d = 0; d <= round % 3; ++d) {
        cells.push_back(1 + below(9));
        widths.push_back(below(4) == 0 ? below(8) : 1 + below(2));
        options.periodic.push_back(below(3) > 0);
      }
      cells[below(static_cast<int>(cells.size()))] += ranks() - 1;
      const mpi::CartesianGrid grid(cells, options);
      const Model model{grid, widths, below(2) == 0};
      mpi::HaloExchange halo(grid, widths, model.corners ? mpi::Corners::Yes : mpi::Corners::No);

      const auto any_lie = [&] { return std::array{left, right, scattered}[below(3)]; };
      const auto a = model.field<double, Memory>(1, any_lie(), below(3));
      const auto b = model.field<Rgb, Memory>(2, any_lie());
      const auto c = model.field<std::uint16_t, Memory>(3, any_lie(), 1 + below(2));
      halo.exchange(a, b, c);
      CHECK(model.wrong_in(a, 1) + model.wrong_in(b, 2) + model.wrong_in(c, 3) == 0);
    }
  });
}

TEST_CASE("one halo serves many sets of fields, on any instance, beside other work") {
  in_both_memories([]<class Memory>(Memory) {
    using Space = typename Memory::execution_space;
    const auto instances = weft::partition_space(Space(), 1, 1);
    // Large enough for threads to pack, and for DMA where messages are staged.
    const mpi::CartesianGrid large({40 * ranks(), 3000}, {.periodic = {true, true}});
    const Model wide{large, {12, 1}, true};
    mpi::HaloExchange halo(large, wide.widths, mpi::Corners::Yes);
    for (int round = 0; round < 2; ++round) {
      const auto u = wide.field<double, Memory>(round, round == 0 ? left : right);
      const auto block = weft::subview(u, std::pair(12, u.extent_int(0) - 12),
                                       std::pair(1, u.extent_int(1) - 1), weft::ALL, weft::ALL);
      const auto saved = weft::create_mirror(Memory(), block);
      const Space space = round == 0 ? Space() : instances[1];
      weft::deep_copy(space, saved, block);
      halo.start(space, u);
      weft::deep_copy(space, block, -1.0);
      while (round == 1 && !halo.progress()) continue;
      halo.finish();
      weft::deep_copy(space, block, saved);
      CHECK(wide.wrong_in(u, round) == 0);
    }

    // More sets than a halo keeps laid out.
    const mpi::CartesianGrid small({3 * ranks()}, {.periodic = {true}});
    const Model narrow{small, {2}, false};
    halo = mpi::HaloExchange(small, 2);
    std::vector<Array<double, Memory>> fields;
    for (int n = 0; n < 40; ++n) {
      fields.push_back(narrow.field<double, Memory>(n, left));
      halo.exchange(instances[n % 2], fields.back());
    }
    for (int n = 0; n < 40; ++n) {
      CHECK(narrow.wrong_in(fields[n], n) == 0);
      weft::deep_copy(fields[n], narrow.field<double, Memory>(n + 40, left));
    }
    halo.exchange(fields.back());
    CHECK(narrow.wrong_in(fields.back(), 79) == 0);
    halo.start(fields);
    halo = mpi::HaloExchange(small, 0);  // The old one finishes as it goes.
    for (int n = 0; n < 40; ++n) CHECK(narrow.wrong_in(fields[n], n + 40) == 0);
  });
}

TEST_CASE("a grid adopts a decomposition of the user's") {
  const int along[] = {1, ranks()}, periodic[] = {0, 1};
  MPI_Comm cartesian = MPI_COMM_NULL;
  MPI_Cart_create(MPI_COMM_WORLD, 2, along, periodic, 0, &cartesian);
  const auto grid = mpi::CartesianGrid::adopt(cartesian, {4, 1 + rank()});
  if (ranks() > 1)
    CHECK_ERROR(mpi::CartesianGrid::adopt(cartesian, {4 + rank(), 1}), "axis 0", "from 4 to");
  CHECK_ERROR(mpi::CartesianGrid::adopt(cartesian, {4}), "has 2 dimensions and the block 1");
  CHECK_ERROR(mpi::CartesianGrid::adopt(MPI_COMM_WORLD, {4}), "MPI_Cart_create");
  MPI_Comm_free(&cartesian);

  CHECK(grid.begin(1) == rank() * (rank() + 1) / 2);
  const Model model{grid, {3, 3}, true};
  const auto u = model.field<double, weft::HostSpace>(1, right);
  mpi::HaloExchange(grid, 3, mpi::Corners::Yes).exchange(u);
  CHECK(model.wrong_in(u, 1) == 0);
}

TEST_CASE("a halo names the field that does not fit, and goes on") {
  const mpi::CartesianGrid grid({4 * ranks(), 5}, {.periodic = {true, true}, .ranks = {0, 1}});
  const Model model{grid, {2, 2}, false};
  mpi::HaloExchange halo(grid, 2);
  const auto u = model.field<double, weft::HostSpace>(1, right);
  using Plane = weft::View<double**, weft::HostSpace>;
  CHECK_ERROR(mpi::HaloExchange(grid, -1), "width cannot be -1");
  CHECK_ERROR(mpi::HaloExchange(grid, {1, 1, 1}), "3 widths were given for 2 axes");
  CHECK_ERROR(halo.start(u, Plane("thin", 8, 7)), "axis 1", "'thin' has 7", "needs 9");
  CHECK_ERROR(halo.start(weft::subview(Plane("row", 8, 9), 0, weft::ALL)), "'row' has 1 axes");
  CHECK_ERROR(halo.start(), "no field");
  CHECK_ERROR(halo.finish(), "no exchange started");
  if (has_gpu())
    CHECK_ERROR(halo.start(u, model.field<double, GpuMemory>(1, right)), "cannot reach the field");

  if (ranks() % 2 == 0) {
    const auto turned = model.field<double, weft::HostSpace>(1, rank() % 2 == 0 ? left : right);
    CHECK_ERROR(halo.exchange(turned), "does not fit 'field'");
    const int components = rank() % 2 == 0 ? 1 : 5000;  // Far past the end of any buffer.
    CHECK_ERROR(halo.exchange(model.field<double, weft::HostSpace>(1, right, components)),
                "does not fit 'field'");
  }
  halo.start(u);
  CHECK_ERROR(halo.start(u), "'field' must finish");
  halo.finish();
  CHECK(model.wrong_in(u, 1) == 0);
}
