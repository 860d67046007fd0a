// Each line that ends in a comment must fail with one error, which holds that text. All the other
// lines must compile.
#include <weft/weft.hpp>

using namespace weft;

struct Tag {};
struct OtherTag {};
struct NotConst {
  void operator()(int) {}
};
struct Overloaded {
  void operator()(int) const {}
  void operator()(int, int) const {}
  void operator()(int, double&) const {}
  void operator()(Tag, int) const {}
  void operator()(Tag, long, int&, bool) const {}
};
using Team = TeamPolicy<>::member_type;

void loops(const MDRangePolicy<Rank<2>>& box, const TeamPolicy<>& teams) {
  const RangePolicy<OtherTag> tagged(0, 9);
  const auto add = [](int, double&) {};
  const auto scan = [](int, double&, bool) {};
  const double constant = 0;
  double sum = 0;
  int count = 0;

  parallel_for(9, [=](int) mutable {});                 // drop 'mutable'
  parallel_for(9, NotConst());                          // add 'const'
  parallel_scan(9, [=](int, float&, bool) mutable {});  // drop 'mutable'
  parallel_for(9, [](int, int) {});                     // must take one index
  parallel_for(9, [](const Team&) {});                  // must take one index
  parallel_for(box, [](int) {});                        // must take n indices
  parallel_for(teams, [](int) {});                      // that policy's member_type
  parallel_for(tagged, Overloaded());                   // takes the tag
  parallel_reduce(
      9, [](int) {}, sum);                        // for each result
  parallel_reduce(9, add, count);                 // exactly that result's type
  parallel_reduce(box, add, Max<double>(sum));    // its indices or its team
  parallel_reduce(9, add, constant);              // cannot be const
  parallel_reduce(9, add, 0.0);                   // or a temporary
  parallel_reduce(9, add, View<const double>());  // cannot be const
  parallel_scan(9, scan, 0.0F);                   // or a temporary
  parallel_scan(9, add, sum);                     // bool final
  parallel_scan(9, [](int) {});                   // bool final
  parallel_scan(box, scan);                       // a count or a RangePolicy
  parallel_scan(teams, scan);                     // a count or a RangePolicy
  RangePolicy<HostSpace>(0, 9);                   // a policy takes an execution space
  MDRangePolicy<Rank<3>>({0, 0}, {1, 2, 3});      // n bounds in each list

  parallel_for(box, Overloaded());
  parallel_for(RangePolicy<Tag>(0, 9), Overloaded());
  parallel_scan(RangePolicy<Tag>(0, 9), Overloaded(), count);
  parallel_reduce(9, Overloaded(), View<double>());
  parallel_for(9, [](auto i) { static_assert(std::is_same_v<decltype(i), std::int64_t>); });
  parallel_for(teams, [](const auto& team) { team.team_barrier(); });
  parallel_reduce(
      box, [](auto i, int, auto& a, auto&& b) { a += i, b += 1; }, sum, count);
}

void views(View<double*> line, View<double**, LayoutLeft> matrix, View<int[2]> two) {
  const View<const double*> constant;

  matrix(1) = 0;                               // one index for each axis
  line(0.5) = 0;                               // an index must be an integer
  line(ALL) = 0;                               // an index must be an integer
  subview(matrix, ALL);                        // one slice for each axis
  subview(line, 1, ALL);                       // one slice for each axis
  subview(line, 0.5);                          // a slice is an integer
  deep_copy(line, matrix);                     // the ranks differ
  deep_copy(two, matrix);                      // the ranks differ
  deep_copy(constant, line);                   // which comes first, is const
  deep_copy(constant, 1.0);                    // which comes first, is const
  View<int*>("a", 1, 2, 3, 4, 5, 6, 7, 8, 9);  // at most 8 extents
  View<int*, LayoutStride>("a", 1);            // pass a LayoutStride
  View<int*, MemoryUnmanaged>("a", 1);         // pass a pointer
  View<int*, int>();                           // after the data type come

  line = matrix;                             // the_ranks_differ
  two = View<int[3]>();                      // the_static_extents_differ
  line = View<float*>();                     // the_value_types_differ
  line = constant;                           // the_source_is_const
  line = View<double*, DebugDeviceSpace>();  // the_memory_spaces_differ
  matrix = View<double**, LayoutRight>();    // the_layouts_differ

  View<int**, LayoutStride> strided;
  weft::realloc(strided, 3, 4);  // LayoutStride needs its layout
  using Scratch = DefaultExecutionSpace::scratch_memory_space;
  View<int**, LayoutStride, Scratch>(Scratch(), 3, 4);  // pass a LayoutStride

  line = {};
  line = View<double[3], LayoutLeft>();
  static_assert(!std::is_assignable_v<View<int*>&, View<const int*>>);
  static_assert(std::is_assignable_v<View<const int*>&, View<int*>>);
}
