#include <thread>
#include <weft/reproducible_sum.hpp>

#include "mpi/support.hpp"

namespace {

using namespace test;

int next() { return (rank() + 1) % ranks(); }
int previous() { return (rank() + ranks() - 1) % ranks(); }

Values<double> values_of(int sender) {
  return [sender](Point p) { return noise(p, sender); };
}

using Row = weft::View<int*, weft::HostSpace>;

/// Appends decimal digits, so the order shows.
struct Digits {
  using reducer = Digits;
  struct value_type {
    std::uint64_t number, scale;
  };
  value_type& result;
  weft::View<value_type, weft::HostSpace> view() const {
    return weft::View<value_type, weft::HostSpace>(&result);
  }
  void join(value_type& a, const value_type& b) const {
    a = {a.number * b.scale + b.number, a.scale * b.scale};
  }
};

}  // namespace

TEST_CASE("each element arrives at its index, whatever the layouts and spaces") {
  in_both_memories([]<class From>(From) {
    in_both_memories([]<class To>(To) {
      for (const Point extents : {Point{5, 3, 1, 4}, {1, 1, 1, 1}, {3, 0, 2, 2}, {70, 9, 11, 2}})
        for (const Lie from : {left, right, scattered})
          for (const Lie to : {left, right, scattered}) {
            const auto in = make_array<double, To>("in", extents, to, values_of(-1));
            // The request keeps the only reference.
            mpi::Request sent = mpi::isend(
                make_array<double, From>("out", extents, from, values_of(rank())), next());
            if (from.step == to.step)
              mpi::receive(in, previous());
            else
              mpi::ireceive(in, previous()).wait();
            sent.wait();
            CHECK(count_wrong(in, values_of(previous())) == 0);
          }
    });
  });
}

TEST_CASE("a message is a plain one, in the order that was asked for") {
  const weft::View<int[2][3], weft::HostSpace> matrix("matrix");
  for (int n = 0; n < 6; ++n) matrix(n / 3, n % 3) = n;
  using Six = std::array<int, 6>;
  for (const auto& [order, expected] : {std::pair{weft::LayoutType::Right, Six{0, 1, 2, 3, 4, 5}},
                                        {weft::LayoutType::Left, Six{0, 3, 1, 4, 2, 5}}}) {
    Six got{};
    MPI_Request request = MPI_REQUEST_NULL;
    const int from = previous();
    MPI_Irecv(got.data(), sizeof(got), MPI_BYTE, from, 7, MPI_COMM_WORLD, &request);
    mpi::send(matrix, next(), 7, MPI_COMM_WORLD, order);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(got == expected);
  }
}

TEST_CASE("wildcards tell who sent, and the null rank changes nothing") {
  const Row in("in", 1), out("out", 1);
  out(0) = rank() + 100;
  mpi::Request requests[] = {mpi::ireceive(in, MPI_ANY_SOURCE, MPI_ANY_TAG),
                             mpi::isend(out, next(), rank() + 1)};
  while (!requests[0].test()) continue;
  mpi::wait_all(requests);
  CHECK((requests[0].wait().rank == previous() && requests[0].wait().tag == previous() + 1));
  CHECK(mpi::receive(in, MPI_PROC_NULL).rank == MPI_PROC_NULL);
  CHECK(mpi::isend(in, MPI_PROC_NULL).test());
  CHECK(in(0) == previous() + 100);
  MPI_Barrier(MPI_COMM_WORLD);
}

TEST_CASE("blocks may be fresh or reused, and work on an instance comes first") {
  const auto run = [](const auto& space, auto memory) {
    using Buffer = weft::View<int*, decltype(memory)>;
    for (int round = 0; round < 12; ++round) {
      if (round % 4 == 3) weft::release_cached_memory();
      const int length = round % 2 == 0 ? 1000 : 1 << 20;
      const Buffer in("in", length), out("out", length);
      mpi::Request received = mpi::ireceive(space, in, previous());
      weft::deep_copy(space, out, round * 100 + rank());
      mpi::send(space, out, next());
      received.wait();
      const auto host = on_host(in);
      CHECK(std::count(host.data(), host.data() + length, round * 100 + previous()) == length);
    }
  };
  rank();
  run(weft::DefaultHostExecutionSpace(2), weft::HostSpace());
#ifdef WEFT_ENABLE_GPU
  if (!has_gpu()) return;
  const auto stream = weft::DefaultExecutionSpace().on_new_stream();
  run(stream, GpuMemory());
  run(stream, weft::SharedSpace());
  run(stream, weft::SharedHostPinnedSpace());
#endif
}

TEST_CASE("a message of the wrong size, or with a bad address, names its View") {
  const Row four("four", 4), five("five", 5), three("three", 3);
  four(3) = 1 + rank();
  mpi::Request sent = mpi::isend(four, next());
  CHECK_ERROR(mpi::receive(five, previous()), "'five'", "takes 20 bytes", "has 16");
  CHECK_ERROR(mpi::receive(three, previous()), "'three'", "takes 12 bytes", "has 16");
  CHECK(five(3) == 0);
  mpi::receive(weft::subview(five, std::pair(1, 5)), previous());
  CHECK(five(4) == 1 + previous());

  sent = mpi::isend(four, next());
  CHECK_ERROR(mpi::ireceive(five, previous()).wait(), "mpi::ireceive", "'five'", "has 16");

  CHECK_ERROR(mpi::send(four, ranks()), "mpi::send", "no rank", "'four'");
  CHECK_ERROR(mpi::send(four, 0, -5), "tag for 'four'", "is -5");
  CHECK_ERROR(mpi::send(four, 0, 0, MPI_COMM_NULL), "MPI_COMM_NULL");
  CHECK_ERROR(mpi::send(four, 0, 0, MPI_COMM_WORLD, weft::LayoutType::Stride), "Left or Right");
  CHECK_ERROR(mpi::send(weft::View<int[2], weft::HostSpace>(), 0), "never allocated");
  CHECK_ERROR(mpi::all_reduce(four, five), "mpi::all_reduce", "'four'", "'five'");
}

TEST_CASE("a message that overruns ireceive ends the job", "[.overrun]") {
  const mpi::Request sent = mpi::isend(Row("four", 4), next());
  CHECK_NOTHROW(mpi::ireceive(Row("three", 3), previous()).wait());
  FAIL("the job went on");
}

TEST_CASE("an exception does not wait for a message that never comes") {
  const auto fails = [] {
    const mpi::Request forlorn = mpi::ireceive(Row("forlorn", 1), previous(), 99);
    throw weft::Error("given up");
  };
  CHECK_ERROR(fails(), "given up");
}

TEST_CASE("threads that wait for one kind of message each get their own", "[.threads]") {
  const mpi::ScopeGuard session(MPI_THREAD_MULTIPLE);
  constexpr int threads = 3, each = 300;
  const Row taken("taken", threads * each);
  {
    std::vector<std::thread> takers(threads);
    for (std::thread& taker : takers)
      taker = std::thread([&] {
        const Row in("in", 1);
        for (int turn = 0; turn < each; ++turn) {
          const int tag = mpi::receive(in, MPI_ANY_SOURCE, MPI_ANY_TAG).tag;
          taken(tag) += in(0);
        }
      });
    const Row out("out", 1);
    for (int tag = 0; tag < threads * each; ++tag) {
      out(0) = tag + 1;
      mpi::send(out, (mpi::rank() + 1) % mpi::size(), tag);
    }
    for (std::thread& taker : takers) taker.join();
  }
  int wrong = 0;
  for (int tag = 0; tag < threads * each; ++tag) wrong += taken(tag) == tag + 1 ? 0 : 1;
  CHECK(wrong == 0);
}

TEST_CASE("all_reduce joins Views element by element") {
  const auto over_ranks = [](auto join) {
    return [join](Point p) {
      double result = noise(p, 0);
      for (int other = 1; other < ranks(); ++other) result = join(result, noise(p, other));
      return result;
    };
  };
  in_both_memories([&]<class Memory>(Memory) {
    const Point extents{7, 5, 2, 3};
    for (int turn = 0; turn < 3; ++turn) {
      const Lie lie = std::array{left, right, scattered}[(rank() + turn) % 3];
      const auto mine = make_array<double, Memory>("mine", extents, lie, values_of(rank()));
      const auto all = make_array<double, weft::HostSpace>("all", extents, left, values_of(-1));
      mpi::all_reduce<weft::Max>(all, mine);
      CHECK(count_wrong(all, over_ranks([](double a, double b) { return std::max(a, b); })) == 0);
      mpi::all_reduce(typename Memory::execution_space(), mine);
      CHECK(count_wrong(mine, over_ranks(std::plus<double>())) == 0);
    }
    // MPI has no such operation of its own.
    const weft::View<weft::complex<double>*, Memory> waves("waves", 3);
    weft::deep_copy(waves, {1, -2.0 * rank()});
    mpi::all_reduce(waves);
    CHECK(on_host(waves)(2) == weft::complex<double>(ranks(), ranks() * (1 - ranks())));
  });
}

TEST_CASE("all_reduce takes values, and any reducer") {
  CHECK(mpi::all_reduce(rank() + 1) == ranks() * (ranks() + 1) / 2);
  CHECK(mpi::all_reduce<weft::Prod>(2.0F) == static_cast<float>(1 << ranks()));
  CHECK(mpi::all_reduce<weft::Min>(-1L - rank()) == -ranks());
  CHECK(mpi::all_reduce<weft::Max>(rank() == 0 ? ~0UL : 1UL) == ~0UL);
  CHECK(mpi::all_reduce<weft::LOr>(rank() == ranks() - 1));
  CHECK(mpi::all_reduce(5, MPI_COMM_SELF) == 5);

  weft::ValLocScalar<double, int> best{rank() < ranks() / 2 ? 2.0 : 1.0, 10 * rank()};
  mpi::all_reduce(weft::MinLoc<double, int, GpuMemory>(best));
  CHECK((best.val == 1 && best.loc == 10 * (ranks() / 2)));

  Digits::value_type digits{static_cast<std::uint64_t>(rank() % 9 + 1), 10};
  mpi::all_reduce(Digits{digits});
  std::uint64_t expected = 0;
  for (int other = 0; other < ranks(); ++other) expected = 10 * expected + other % 9 + 1;
  CHECK(digits.number == expected);
}

TEST_CASE("a ReproducibleSum does not depend on how its terms are dealt to the ranks") {
  weft::ReproducibleSum<double> whole, mine;
  for (int n = 0; n < 5000; ++n) {
    const double term = std::ldexp(noise(n) - 0x1p31, static_cast<int>(noise(n + 9000) % 100) - 49);
    for (const double each : {term, 1.0 / (n + 1), -term}) {
      whole += each;
      if (static_cast<int>(noise(weft::bit_cast<std::uint64_t>(each)) % ranks()) == rank())
        mine += each;
    }
  }
  CHECK(mpi::all_reduce(mine).value() == whole.value());
  CHECK(whole.value() != 0);
}

TEST_CASE("messages and reductions of over 2 GiB", "[.big]") {
  static constexpr std::size_t length = (std::size_t{1} << 31) + 12347, period = 251;
  in_both_memories([]<class Memory>(Memory) {
    const weft::View<std::uint8_t*, Memory> bytes("bytes", length);
    const auto host = weft::create_mirror_view(bytes);
    const auto count_wrong_bytes = [&](int factor) {
      weft::deep_copy(host, bytes);
      std::size_t wrong = 0;
      for (std::size_t n = 0; n < length; ++n)
        wrong += host(n) != static_cast<std::uint8_t>(factor * (n % period)) ? 1 : 0;
      return wrong;
    };
    if (rank() == 0) {
      for (std::size_t n = 0; n < length; ++n) host(n) = n % period;
      weft::deep_copy(bytes, host);
      for (int other = 1; other < ranks(); ++other) mpi::send(bytes, other);
    } else {
      mpi::ireceive(bytes, 0).wait();
    }
    CHECK(count_wrong_bytes(1) == 0);
    mpi::all_reduce(bytes);
    CHECK(count_wrong_bytes(ranks()) == 0);
  });
}
