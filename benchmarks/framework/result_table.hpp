// Results as tables, printed row by row as they are measured.
#pragma once

#include <optional>

#include "framework/session.hpp"
#include "framework/text.hpp"

namespace bench {

class ResultTable {
 public:
  /// Prints the devices. It borrows all three; `results` grows by one for each of the `cases`.
  ResultTable(std::ostream& out, const std::vector<Case>& cases, const Results& results);

  /// Prints the last result, under new titles if its parameters are not those of the one before.
  void add_row();

  /// Says how the rows so far were timed and counted.
  void add_legend() const;

 private:
  struct Cell {
    Table::Column column;
    std::string text;
  };

  std::vector<Cell> cells_of(const Case& planned, const Result& result) const;

  std::ostream& out_;
  const std::vector<Case>& cases_;
  const Results& results_;
  std::optional<Table> table_;
  std::vector<Table::Column> columns_;
  std::size_t table_end_ = 0;  ///< The first case of the next table.
};

}  // namespace bench
