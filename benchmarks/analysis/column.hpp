// A column of the report is a device with its results, and a figure is what can be drawn of one.
#pragma once

#include "analysis/cases.hpp"
#include "analysis/html.hpp"

namespace bench::analysis {

struct Column {
  std::string title;
  DeviceRecord device;
  std::vector<const Result*> results = {};
};

struct Figure {
  const char* title;
  const char* explanation;
  const char* command;          ///< One that measures what it needs.
  Html (*draw)(const Column&);  ///< Empty if the column lacks the results.
};

std::vector<Figure> figures();

/// A table for each benchmark, with a row for each case and the columns side by side.
Html tables(const std::vector<Column>& columns);

}  // namespace bench::analysis
