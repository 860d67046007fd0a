#include "profile/ledger.hpp"

#include <algorithm>
#include <cstring>

namespace weft::detail::profile {
namespace {

// A call that takes less is mostly its launch: waking threads, or the gaps in a stream.
constexpr double host_launch_seconds = 2e-6, gpu_launch_seconds = 8e-6;

std::size_t kept_length(const char* name) { return strnlen(name, most_name_bytes); }

void make_key(std::string& key, Kind kind, const char* name, const char* place) {
  key.assign(1, static_cast<char>(kind)).append(place).append(1, '\0');
  key.append(name, kept_length(name));
}

}  // namespace

void Ledger::note(Recurrence& recurrence, std::uintptr_t likeness) const {
  if (recurrence.first < 0) recurrence.first = launches;
  if (launches != recurrence.last || likeness == recurrence.likeness) ++recurrence.steps;
  recurrence.last = launches;
  recurrence.after = latest_kernel_;
  recurrence.likeness = likeness;
}

Call Ledger::count(const Node* region, const Activity& activity) {
  const char* name = activity.name;
  make_key(key_, activity.kind, name, activity.place);
  if (rows.size() >= most_rows && !rows.contains(key_))
    make_key(key_, activity.kind, name = other_names, activity.place);
  const auto [entry, fresh] = rows.try_emplace(key_);
  Row& row = entry->second;
  if (fresh) {
    row.kind = activity.kind;
    row.name.assign(name, kept_length(name));
    row.place = activity.place;
  }
  row.on_gpu = is_gpu(activity.executor);
  ++row.calls;
  row.amount += activity.amount;

  if (nodes.size() >= 4 * most_rows && !nodes.contains({region, &row})) region = nullptr;
  Node& node = nodes.try_emplace({region, &row}, Node{region, &row}).first->second;
  ++node.calls;
  Call call{.row = &row, .node = &node, .amount = activity.amount};

  if (row.kind == Kind::Copy) {
    row.crosses_spaces = row.crosses_spaces || activity.crosses_spaces;
    row.changes_layout = row.changes_layout || activity.changes_layout;
    note(row.recurrence, activity.addresses);
  } else if (is_kernel(row.kind)) {
    ++launches;
    latest_kernel_ = &row;
    Body& body = *(call.body = &row.bodies[activity.body]);
    ++body.calls;
    call.is_largest = call.amount > body.most_iterations;
    if (call.is_largest) {
      body.most_iterations = call.amount;
      body.best_seconds = Body().best_seconds;
      body.threads = concurrency(activity.executor);
    }
  }
  return call;
}

void Ledger::add_time(const Call& call, double seconds) {
  call.row->seconds += seconds;
  if (call.body == nullptr) return;
  Body& body = *call.body;
  body.seconds += seconds;
  if (call.amount == body.most_iterations) body.best_seconds = std::min(body.best_seconds, seconds);
  if (seconds < (call.row->on_gpu ? gpu_launch_seconds : host_launch_seconds)) {
    ++body.short_calls;
    body.short_seconds += seconds;
    body.short_iterations += call.amount;
  }
}

/// A holder notes its share of the peak only as it changes, so that a new peak copies nothing.
Holder& Ledger::change(Space& space, const char* label) {
  key_.assign(label, kept_length(label));
  if (space.holders.size() >= most_rows && !space.holders.contains(key_)) key_ = other_names;
  Holder& holder = space.holders[key_];
  holder.bytes_at_peak = space.share_of_peak(holder);
  holder.peak_number = space.peak_number;
  return holder;
}

std::size_t Ledger::allocate(Memory memory, const char* label, std::size_t bytes, bool by_program) {
  Space& space = spaces[static_cast<int>(memory)];
  Holder& holder = change(space, label);
  holder.bytes += bytes;
  holder.bytes_allocated += static_cast<double>(bytes);
  ++holder.allocations;
  if (by_program && holder.frees > holder.renewal.steps) note(holder.renewal, bytes);
  space.bytes += bytes;
  if (space.bytes > space.peak) {
    space.peak = space.bytes;
    ++space.peak_number;
  }
  return space.bytes;
}

std::size_t Ledger::free(Memory memory, const char* label, std::size_t bytes) {
  Space& space = spaces[static_cast<int>(memory)];
  Holder& holder = change(space, label);
  holder.bytes -= bytes;
  ++holder.frees;
  return space.bytes -= bytes;
}

const Row* Ledger::find(Kind kind, const char* name, const char* place) const {
  std::string key;
  make_key(key, kind, name, place);
  const auto found = rows.find(key);
  return found != rows.end() ? &found->second : nullptr;
}

double Ledger::work_seconds() const {
  double sum = 0;
  for (const auto& [key, row] : rows)
    if (is_kernel(row.kind) || moves_bytes(row.kind)) sum += row.seconds;
  return sum;
}

}  // namespace weft::detail::profile
