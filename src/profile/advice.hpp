// What a profile says that a program should change.
#pragma once

#include <string>
#include <vector>
#include <weft/policy/loop.hpp>

#include "profile/ledger.hpp"

namespace weft::detail::profile {

struct CapturedView {
  std::string label;
  double bytes = 0;
  PhysicalLayout layout;  ///< Of rank 0 if the View's is below 2.
};

/// Who decides which index of a box loop is the fastest.
enum class Order {
  Free,    ///< Weft, by layouts and by trial.
  Stated,  ///< The program, but Weft would if it did not.
  Fixed    ///< The program, or else a rule that no trial can overturn.
};

/// A launch in the order that it took, and the Views that it captured and can reach. A league is a
/// loop of rank 0.
struct Launch {
  Loop loop;
  Order order = Order::Free;
  std::vector<CapturedView> views;
};

LayoutFinding inspect_layouts(const Launch& launch);

struct Advice {
  double seconds;  ///< That the work in question took.
  std::string text;
};

/// With the most time at stake first.
std::vector<Advice> advise(const Ledger& ledger);

}  // namespace weft::detail::profile
