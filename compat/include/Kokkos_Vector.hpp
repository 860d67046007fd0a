// Kokkos 4's vector: a std::vector on the host, with a twin in the device's memory.
#pragma once

#include <Kokkos_Core.hpp>
#include <iterator>

namespace Kokkos {

/// As with Views, copies refer to the same elements until one of them grows. Elements are read and
/// written on the host; a kernel uses d_view, between host_to_device and device_to_host.
template <class Scalar, class Space = void>
class vector {
 public:
  using t_dev = View<Scalar*, LayoutLeft, Space>;
  using t_host = typename t_dev::host_mirror_type;
  using execution_space = typename t_dev::execution_space;
  using memory_space = typename t_dev::memory_space;
  using device_type = typename t_dev::device_type;
  using value_type = Scalar;
  using size_type = std::size_t;
  using pointer = Scalar*;
  using const_pointer = const Scalar*;
  using reference = Scalar&;
  using const_reference = const Scalar&;
  using iterator = Scalar*;
  using const_iterator = const Scalar*;

  /// Each has span() elements. They are the same ones if the host can access the device's memory.
  t_dev d_view;
  t_host h_view;

  vector() = default;
  vector(std::ptrdiff_t count, Scalar value = Scalar()) { assign(count, value); }

  KOKKOS_FUNCTION reference operator()(std::ptrdiff_t i) const { return h_view(i); }
  KOKKOS_FUNCTION reference operator[](std::ptrdiff_t i) const { return h_view(i); }
  pointer data() const { return h_view.data(); }
  iterator begin() const { return data(); }
  iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reference front() const { return h_view(0); }
  reference back() const { return h_view(size_ - 1); }

  size_type size() const { return size_; }
  size_type max_size() const { return PTRDIFF_MAX / sizeof(Scalar); }
  bool empty() const { return size_ == 0; }
  /// The capacity.
  size_type span() const { return h_view.span(); }
  size_type extent(std::size_t axis) const { return h_view.extent(axis); }
  bool is_allocated() const { return h_view.is_allocated(); }

  /// The fraction by which the capacity exceeds what is asked for; at first 0.1.
  void set_overallocation(float extra) { extra_ = extra > 0 ? extra : 0; }
  void reserve(size_type count) {
    if (!is_allocated()) d_view = {}, h_view = {};  // It may have been moved from.
    if (count <= span()) return;
    if (count > max_size())
      throw weft::Error("Kokkos::vector: the size " +
                        std::to_string(static_cast<std::ptrdiff_t>(count)) +
                        " is negative or too large");
    const size_type capacity = count + static_cast<size_type>(static_cast<double>(count) * extra_);
    const View<Side, HostSpace> state("Vector_state");
    state() = newer();
    t_dev device = d_view;
    weft::resize(view_alloc("Vector"), device, capacity);
    if constexpr (one_memory)
      h_view = device;
    else
      weft::resize(view_alloc("Vector_mirror"), h_view, capacity);
    d_view = device;
    newer_ = state;
  }
  void resize(size_type count) {
    reserve(count);
    size_ = count;
  }
  /// Unlike std::vector's, it sets every element.
  void resize(size_type count, const Scalar& value) { assign(count, value); }
  void assign(size_type count, Scalar value) {
    resize(count);
    const std::pair<size_type, size_type> used(0, count);
    deep_copy(subview(d_view, used), value);
    if constexpr (!one_memory) deep_copy(subview(h_view, used), value);
    clear_sync_state();
  }
  void clear() { size_ = 0; }
  void pop_back() {
    if (empty()) throw weft::Error("Kokkos::vector: pop_back of an empty vector");
    --size_;
  }
  void push_back(Scalar value) { *open(end(), 1) = value; }

  iterator insert(iterator at, Scalar value) { return insert(at, 1, value); }
  iterator insert(iterator at, size_type count, Scalar value) {
    at = open(at, count);
    std::fill_n(at, count, value);
    return at;
  }
  template <std::input_iterator Input>
  iterator insert(iterator at, Input first, Input last) {
    const std::vector<Scalar> values(first, last);  // They may be this vector's own.
    at = open(at, values.size());
    std::copy(values.begin(), values.end(), at);
    return at;
  }

  bool is_sorted() const { return std::is_sorted(begin(), end()); }
  /// The first index from `first` to `last`, both included and both held below size(), whose
  /// element is not below `value`; if there is none, the last. Requires: is_sorted().
  size_type lower_bound(size_type first, size_type last, const Scalar& value) const {
    last = std::min(last, empty() ? 0 : size_ - 1);
    return std::lower_bound(begin() + std::min(first, last), begin() + last, value) - begin();
  }
  /// An element equal to `value`, or end(). A sorted vector that has one finds it by bisection.
  iterator find(const Scalar& value) const {
    Scalar* const guess = begin() + lower_bound(0, size_, value);
    return guess != end() && *guess == value ? guess : std::find(begin(), end(), value);
  }

  // These two always copy.
  void device_to_host() const {
    deep_copy(h_view, d_view);
    clear_sync_state();
  }
  void host_to_device() const {
    deep_copy(d_view, h_view);
    clear_sync_state();
  }
  // These two bring a side up to date, and mark it as the one that will be written.
  void on_host() const { sync_host(), modify_host(); }
  void on_device() const { sync_device(), modify_device(); }

  // What it has in Kokkos by being a DualView.
  KOKKOS_FUNCTION const t_host& view_host() const { return h_view; }
  KOKKOS_FUNCTION const t_dev& view_device() const { return d_view; }
  void modify_host() const { mark(Side::Host); }
  void modify_device() const { mark(Side::Device); }
  void clear_sync_state() const { mark(Side::Neither); }
  bool need_sync_host() const { return newer() == Side::Device; }
  bool need_sync_device() const { return newer() == Side::Host; }
  void sync_host() const {
    if (need_sync_host()) device_to_host();
    // A GPU kernel may still be using the memory that both sides share.
    if (one_memory && memory_space::memory != weft::detail::Memory::Host) weft::detail::fence_all();
  }
  void sync_device() const { need_sync_device() ? host_to_device() : void(); }
  template <class Where>
  void modify() const {
    weft::detail::runs_on_accelerator<Where> ? modify_device() : modify_host();
  }
  template <class Where>
  void sync() const {
    weft::detail::runs_on_accelerator<Where> ? sync_device() : sync_host();
  }
  template <class Where>
  KOKKOS_FUNCTION const auto& view() const {
    if constexpr (weft::detail::runs_on_accelerator<Where>)
      return d_view;
    else
      return h_view;
  }

 private:
  enum class Side { Neither, Host, Device };
  static constexpr bool one_memory = weft::detail::host_can_access(memory_space::memory);

  Side newer() const { return newer_.is_allocated() ? newer_() : Side::Neither; }
  void mark(Side side) const {
    if (!one_memory && newer_.is_allocated()) newer_() = side;
  }

  /// Makes room for `count` elements before `at`, and returns where that room is now.
  iterator open(iterator at, size_type count) {
    const size_type index = at - begin(), old_size = size_;
    if (index > size_) throw weft::Error("Kokkos::vector: insert outside the vector");
    resize(count > max_size() ? count : old_size + count);
    on_host();
    for (size_type i = old_size; count > 0 && i > index; --i)
      h_view(i - 1 + count) = std::move(h_view(i - 1));
    return begin() + index;
  }

  View<Side, HostSpace> newer_;  // Shared by those that share the elements.
  size_type size_ = 0;
  float extra_ = 0.1F;
};

}  // namespace Kokkos
