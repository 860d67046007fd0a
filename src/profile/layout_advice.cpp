// Finds the Views that a kernel walks against their layouts.
//
// No launch shows how its body indexes a View, so extents are the evidence: a View counts only if
// it has the loop's shape, in the order of the indices or in reverse. Where both fit, as in a cube,
// the first is assumed, and the advice says so.
#include <algorithm>
#include <numeric>
#include <weft/view/capture.hpp>

#include "fail.hpp"
#include "profile/advice.hpp"

namespace weft::detail::profile {
namespace {

/// Smaller Views stay in the first caches, in any order.
constexpr double least_bytes = 64 << 10;
/// With a shorter step, neighbouring iterations still share a cache line.
constexpr std::size_t line_bytes = 64;
/// The part of an extent that halos may take.
constexpr double most_slack = 0.25;
/// A body that takes a row of fewer elements holds them in registers or a few streams.
constexpr std::size_t least_row = 32;

using Views = std::vector<const CapturedView*>;

bool is_left(const CapturedView& view) { return view.layout.fastest_axis() == 0; }

bool has_long_rows(const PhysicalLayout& layout) {
  return layout.size() / layout.extent[0] >= least_row;
}

bool is_large_array(const CapturedView& view) {
  const PhysicalLayout& layout = view.layout;
  const auto is_long = [](std::size_t extent) { return extent > 1; };
  return view.bytes >= least_bytes &&
         std::count_if(layout.extent, layout.extent + layout.rank, is_long) >= 2;
}

/// For example "'a' and 'b' (LayoutLeft)".
std::string list(const Views& views) {
  constexpr std::size_t most = 3;
  const std::size_t named = std::min(views.size(), most);
  std::string text;
  for (std::size_t n = 0; n < named; ++n)
    text += (n == 0 ? "" : n + 1 == views.size() ? " and " : ", ") + quote(views[n]->label.c_str());
  if (views.size() > most) text += join_text(" and ", views.size() - most, " more");
  const char* const layouts[] = {"", " (LayoutLeft)", " (LayoutRight)", " (LayoutStride)"};
  const LayoutType type = views[0]->layout.layout_type;
  const auto is_alike = [&](const CapturedView* view) { return view->layout.layout_type == type; };
  return std::all_of(views.begin(), views.end(), is_alike) ? text + layouts[static_cast<int>(type)]
                                                           : text;
}

const char* other_layout(const Views& views) {
  return is_left(*views[0]) ? "LayoutRight" : "LayoutLeft";
}

double bytes_of(const Views& views) {
  return std::accumulate(views.begin(), views.end(), 0.0,
                         [](double sum, const CapturedView* view) { return sum + view->bytes; });
}

LayoutFinding opposite_layouts(const Views& kept, const Views& changed, Evidence evidence) {
  return {join_text("has Views of opposite layouts, ", list(kept), " against ", list(changed),
                    evidence == Evidence::Certain ? ". Make " : ". If it indexes them alike, make ",
                    changed.size() > 1 ? "the latter" : quote(changed[0]->label.c_str()), ' ',
                    other_layout(changed), '.'),
          evidence,
          bytes_of(kept) + bytes_of(changed),
          {}};
}

LayoutFinding inspect_box(const Launch& launch, const Views& views) {
  const Loop& loop = launch.loop;
  if (loop.extent(loop.nth_axis(0)) < 2) return {};
  const double room = most_slack * std::accumulate(loop.end, loop.end + loop.rank, 0.0);
  Views along, across;
  bool certain = true;
  for (const CapturedView* view : views) {
    const PhysicalLayout& layout = view->layout;
    Capture fit;
    fit.rank = loop.rank;
    fit.end = loop.end;
    note_layout(fit, layout);
    // A loop over a face of the View has no order that would suit it.
    const bool covers = 4 * static_cast<double>(loop.size()) * layout.element_size >= least_bytes;
    if (fit.left + fit.right == 0 || !covers ||
        std::min(fit.forward_misfit, fit.reverse_misfit) > room)
      continue;
    const bool walks_first_axis = loop.left != (fit.reverse_misfit < fit.forward_misfit);
    if (walks_first_axis == (fit.left > 0)) {
      along.push_back(view);
    } else if (layout.stride[walks_first_axis ? 0 : layout.rank - 1] * layout.element_size >=
               line_bytes) {
      across.push_back(view);
      certain = certain && fit.forward_misfit != fit.reverse_misfit;
    }
  }
  if (across.empty()) return {};
  const Evidence evidence = certain ? Evidence::Certain : Evidence::Strong;
  if (!along.empty()) {
    // With one layout for all, the kernel transposes on purpose.
    std::erase_if(across, [&](const auto* view) { return is_left(*view) == is_left(*along[0]); });
    std::erase_if(along, [&](const auto* view) { return is_left(*view) != is_left(*along[0]); });
    return across.empty() ? LayoutFinding() : opposite_layouts(along, across, evidence);
  }
  if (launch.order == Order::Free) return {};
  return {join_text("runs with its ", loop.left ? "first" : "last",
                    " index fastest, against the layout of ", list(across),
                    certain ? ". State" : ". If it indexes in the order of its arguments, state",
                    loop.left ? " Iterate::Right" : " Iterate::Left",
                    launch.order == Order::Stated ? ", or no order." : "."),
          evidence,
          bytes_of(across),
          {}};
}

/// The body has loops of its own, so only Views of one shape can be compared.
LayoutFinding inspect_pairs(const Launch& launch, const Views& views) {
  for (const CapturedView* first : views) {
    Views left, right;
    for (const CapturedView* view : views) {
      const PhysicalLayout& layout = view->layout;
      if (!std::equal(layout.extent, layout.extent + max_rank, first->layout.extent)) continue;
      if (is_left(*view)) left.push_back(view);
      if (layout.fastest_axis() == layout.rank - 1) right.push_back(view);
    }
    if (left.empty() || right.empty()) continue;
    // A GPU's range gives neighbouring threads neighbouring rows; all else gives one a whole row.
    const bool left_suits = launch.loop.rank == 1 && is_gpu(launch.loop.executor);
    const Evidence evidence = has_long_rows(first->layout) ? Evidence::Strong : Evidence::Weak;
    return left_suits ? opposite_layouts(left, right, evidence)
                      : opposite_layouts(right, left, evidence);
  }
  return {};
}

/// A range whose iterations each take a row of a View.
LayoutFinding inspect_rows(const Loop& loop, const Views& views) {
  const bool on_gpu = is_gpu(loop.executor);
  const auto rows = static_cast<double>(loop.end[0]);
  const auto fits = [&](double extent) {
    return extent >= rows && extent <= (1 + most_slack) * rows;
  };
  Views across;
  for (const CapturedView* view : views) {
    const PhysicalLayout& layout = view->layout;
    if (fits(layout.extent[0]) && is_left(*view) != on_gpu &&
        std::none_of(layout.extent + 1, layout.extent + layout.rank, fits) && has_long_rows(layout))
      across.push_back(view);
  }
  if (across.empty()) return {};
  return {join_text(
              "has an iteration for each row of ", list(across),
              on_gpu ? ", so a GPU's threads read far apart. If each walks its row, use "
                       "LayoutLeft, or a team for each row."
                     : ", whose rows are not contiguous. If each walks its row, use LayoutRight."),
          Evidence::Weak,
          bytes_of(across),
          {}};
}

}  // namespace

LayoutFinding inspect_layouts(const Launch& launch) {
  Views arrays;
  const CapturedView* largest = nullptr;
  for (const CapturedView& view : launch.views) {
    if (is_large_array(view)) arrays.push_back(&view);
    if (!view.label.empty() && (largest == nullptr || view.bytes > largest->bytes)) largest = &view;
  }
  const int rank = launch.loop.rank;
  LayoutFinding finding = rank > 1 ? inspect_box(launch, arrays) : inspect_pairs(launch, arrays);
  if (rank == 1 && finding.fault.empty()) finding = inspect_rows(launch.loop, arrays);
  if (largest != nullptr) finding.largest_view = largest->label;
  return finding;
}

}  // namespace weft::detail::profile
