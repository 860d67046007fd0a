#include <algorithm>
#include <cstdint>
#include <numeric>
#include <ostream>
#include <weft/view/physical_layout.hpp>

namespace weft {
namespace {

/// The numbers x[0] * step[0] + x[1] * step[1] + ..., with each x[t] in [0, most[t]].
class BoundedSums {
 public:
  /// Adds the terms whose sums are the offsets of the layout's bytes.
  void add(const PhysicalLayout& layout) {
    add(1, layout.element_size - 1);
    for (int d = 0; d < layout.rank; ++d) {
      add(layout.stride[d] * layout.element_size, layout.extent[d] - 1);
    }
  }

  /// False only if `target` is none of the sums.
  bool may_hold(std::size_t target) {
    join_terms();
    for (int t = 0; t < count_; ++t) reach_[t + 1] = reach_[t] + term_[t].step * term_[t].most;
    return search(count_, target);
  }

 private:
  struct Term {
    std::size_t step, most;
  };
  static constexpr int max_terms = 2 * (max_rank + 1);

  /// Keeps the terms in order of rising step.
  void add(std::size_t step, std::size_t most) {
    if (step == 0 || most == 0) return;
    int at = count_++;
    for (; at > 0 && term_[at - 1].step > step; --at) term_[at] = term_[at - 1];
    term_[at] = {step, most};
  }

  /// Two terms are one if the finer fills the gaps of the coarser.
  void join_terms() {
    int kept = 0;
    for (int t = 0; t < count_; ++t) {
      const Term coarse = term_[t];
      Term* const fine = std::find_if(term_, term_ + kept, [&](const Term& term) {
        return coarse.step % term.step == 0 && coarse.step / term.step <= term.most + 1;
      });
      if (fine != term_ + kept) {
        fine->most += coarse.step / fine->step * coarse.most;
      } else {
        term_[kept++] = coarse;
      }
    }
    count_ = kept;
  }

  /// Whether the `count` finest terms can sum to `target`.
  bool search(int count, std::size_t target) {
    if (count == 0) return target == 0;
    if (--budget_ < 0) return true;
    // What a common divisor of the coarser terms leaves over, the finer ones must supply.
    std::size_t divisor = 0;
    for (int t = count - 1; t >= 0; --t) {
      divisor = std::gcd(divisor, term_[t].step);
      if (target % divisor > reach_[t]) return false;
    }
    const auto [step, most] = term_[count - 1];
    const std::size_t needed = target - std::min(target, reach_[count - 1]);
    for (std::size_t x = (needed + step - 1) / step; x <= std::min(most, target / step); ++x) {
      if (search(count - 1, target - x * step)) return true;
    }
    return false;
  }

  Term term_[max_terms] = {};
  std::size_t reach_[max_terms + 1] = {};  ///< The largest sum of the t finest terms.
  int count_ = 0;
  int budget_ = 1 << 14;
};

}  // namespace

std::size_t PhysicalLayout::size() const {
  std::size_t count = 1;
  for (int d = 0; d < rank; ++d) count *= extent[d];
  return count;
}

std::size_t PhysicalLayout::span() const {
  std::size_t last = 0;
  for (int d = 0; d < rank; ++d) {
    if (extent[d] == 0) return 0;
    last += (extent[d] - 1) * stride[d];
  }
  return last + 1;
}

bool PhysicalLayout::is_contiguous() const {
  const std::size_t count = size();
  for (std::size_t filled = 1; filled < count;) {
    int d = 0;
    while (d < rank && (extent[d] == 1 || stride[d] != filled)) ++d;
    if (d == rank) return false;
    filled *= extent[d];
  }
  return true;
}

int PhysicalLayout::fastest_axis() const {
  int fastest = -1;
  for (int d = 0; d < rank; ++d) {
    if (extent[d] > 1 && (fastest < 0 || stride[d] < stride[fastest])) fastest = d;
  }
  if (fastest >= 0 || rank == 0) return fastest;
  return layout_type == LayoutType::Right ? rank - 1 : 0;
}

bool PhysicalLayout::same_order(const PhysicalLayout& other) const {
  if (rank != other.rank) return false;
  const auto is_long = [&](int d) { return extent[d] > 1 && other.extent[d] > 1; };
  for (int a = 0; a < rank; ++a) {
    for (int b = 0; b < rank; ++b) {
      const bool alike = (stride[a] < stride[b]) == (other.stride[a] < other.stride[b]);
      if (!alike && is_long(a) && is_long(b)) return false;
    }
  }
  return true;
}

bool PhysicalLayout::overlaps(const PhysicalLayout& other) const {
  const auto begin = reinterpret_cast<std::uintptr_t>(data);
  const auto other_begin = reinterpret_cast<std::uintptr_t>(other.data);
  const std::uintptr_t end = begin + span() * element_size;
  const std::uintptr_t other_end = other_begin + other.span() * other.element_size;
  if (std::max(begin, other_begin) >= std::min(end, other_end)) return false;

  // A layout is symmetric, so the other's offsets also count back from its last byte. A byte is
  // shared if an offset of each adds up to the distance from our first byte to that one.
  BoundedSums offsets;
  offsets.add(*this);
  offsets.add(other);
  return offsets.may_hold(other_end - 1 - begin);
}

std::string to_string(const PhysicalLayout& layout) {
  constexpr const char* names[] = {"Scalar", "Left", "Right", "Stride"};
  std::string text = names[static_cast<int>(layout.layout_type)];
  const auto list = [&](const char* first, const char* between, const std::size_t* values) {
    for (int d = 0; d < layout.rank; ++d) {
      text.append(d == 0 ? first : between).append(std::to_string(values[d]));
    }
  };
  list(" ", " x ", layout.extent);
  list(", strides ", ", ", layout.stride);
  return text.append(", ").append(std::to_string(layout.element_size)).append("-byte elements");
}

std::ostream& operator<<(std::ostream& out, const PhysicalLayout& layout) {
  return out << to_string(layout);
}

}  // namespace weft
