// UnorderedMap: a hash map or set of fixed capacity, which threads fill and search at once.
#pragma once

#include <weft/functional.hpp>
#include <weft/unordered_map/upkeep.hpp>

namespace weft {

/// With `Value` void it is a set. Copies refer to the same elements, until one of them is rehashed.
/// A const `Key` forbids insertion and erasure, and a const `Value` changes to values.
///
/// Each element has an index below capacity(), which it keeps until the next rehash. The members
/// that kernels cannot call wait for all earlier work, and return when they are done.
template <class Key, class Value, class Device = DefaultExecutionSpace,
          class Hasher = pod_hash<std::remove_const_t<Key>>,
          class EqualTo = pod_equal_to<std::remove_const_t<Key>>>
class UnorderedMap : Kokkos::WeftAssociated<UnorderedMap<Key, Value, Device, Hasher, EqualTo>> {
  template <class K, class V, class Space = Device>
  using Like = UnorderedMap<K, V, Space, Hasher, EqualTo>;

 public:
  using declared_key_type = Key;
  using key_type = std::remove_const_t<Key>;
  using const_key_type = const key_type;
  using declared_value_type = Value;
  using value_type = std::remove_const_t<Value>;
  using const_value_type = const value_type;
  using device_type = Device;
  using execution_space = typename Device::execution_space;
  using hasher_type = Hasher;
  using equal_to_type = EqualTo;
  using size_type = std::uint32_t;
  using insert_result = UnorderedMapInsertResult;

  using declared_map_type = UnorderedMap;
  using insertable_map_type = Like<key_type, value_type>;
  using modifiable_map_type = Like<const_key_type, value_type>;
  using const_map_type = Like<const_key_type, const_value_type>;
  using host_mirror_type = Like<Key, Value, typename ViewTraits<int, Device>::host_mirror_space>;
  using HostMirror = host_mirror_type;

  static constexpr bool is_set = std::is_void_v<value_type>;
  static constexpr bool has_const_key = std::is_const_v<Key>;
  static constexpr bool has_const_value = is_set || std::is_const_v<Value>;
  static constexpr bool is_insertable_map = !has_const_key && (is_set || !has_const_value);
  static constexpr bool is_modifiable_map = has_const_key && !has_const_value;
  static constexpr bool is_const_map = has_const_key && has_const_value;
  static constexpr size_type invalid_index = detail::hashing::nowhere;

 private:
  using Table = detail::hashing::Table<key_type, value_type, Device, Hasher, EqualTo>;
  using Stored = typename Table::Value;
  using Flag = detail::hashing::Flag;

 public:
  using default_op_type =
      typename UnorderedMapInsertOpTypes<View<Stored*, Device>, size_type>::NoOp;

  /// Room for at least `hint` keys. Throws Error unless that is from 0 to 2^32 - 128.
  UnorderedMap(std::int64_t hint = 0, const Hasher& hasher = Hasher(),
               const EqualTo& equal = EqualTo())
      : UnorderedMap(view_alloc(), hint, hasher, equal) {}

  /// `options` is view_alloc(...), with a label or an instance.
  template <class Options, class = std::enable_if_t<detail::is_alloc_options<Options>>>
  UnorderedMap(const Options& options, std::int64_t hint = 0, const Hasher& hasher = Hasher(),
               const EqualTo& equal = EqualTo())
      : UnorderedMap(options.label.empty() ? "UnorderedMap" : options.label, options.instance, hint,
                     hasher, equal) {}

  /// Adds const to the key or the value.
  template <class K, class V,
            class = std::enable_if_t<std::is_convertible_v<K*, Key*> &&
                                     (std::is_same_v<V, Value> || std::is_same_v<V, value_type>)>>
  WEFT_FUNCTION UnorderedMap(const UnorderedMap<K, V, Device, Hasher, EqualTo>& other)
      : table_(other.table_) {}

  WEFT_FUNCTION size_type capacity() const { return table_.capacity(); }
  WEFT_FUNCTION bool is_allocated() const { return table_.words.is_allocated(); }

  /// Adds the key, or else calls operation.op(values, index, value). Fails if it finds no room, and
  /// between begin_erase() and end_erase().
  template <class Operation = default_op_type>
  WEFT_FORCEINLINE_FUNCTION insert_result insert(const key_type& key,
                                                 const Stored& value = Stored(),
                                                 Operation operation = Operation()) const {
    static_assert(is_insertable_map, "UnorderedMap::insert: the key or the value type is const");
    if (table_.has(Flag::Erasing)) return {};
    const insert_result result = table_.insert(key, value);
    if (!is_set && result.existing()) operation.op(table_.values, result.index(), value);
    return result;
  }

  /// Whether this call removed the key; only between begin_erase() and end_erase().
  WEFT_FUNCTION bool erase(const key_type& key) const {
    static_assert(is_insertable_map, "UnorderedMap::erase: the key or the value type is const");
    return table_.has(Flag::Erasing) && table_.erase(key);
  }

  /// The key's index, or invalid_index.
  WEFT_FORCEINLINE_FUNCTION size_type find(const key_type& key) const { return table_.find(key); }
  WEFT_FORCEINLINE_FUNCTION bool exists(const key_type& key) const {
    return find(key) != invalid_index;
  }
  /// Whether an element has this index, which may be any number.
  WEFT_FUNCTION bool valid_at(size_type index) const { return table_.is_full(index); }

  /// Requires: valid_at(index).
  WEFT_FUNCTION key_type key_at(size_type index) const { return table_.keys(index); }
  template <class V = Value>
  WEFT_FUNCTION std::conditional_t<has_const_value, const Stored&, Stored&> value_at(
      size_type index) const {
    static_assert(!std::is_void_v<V>, "UnorderedMap::value_at: a set has no values");
    return table_.values(index);
  }

  /// Counts the keys, in time proportional to the capacity.
  size_type size() const { return detail::hashing::count_keys(table_); }

  /// Whether an insertion found no room since the last clear, rehash or reset of this flag.
  bool failed_insert() const { return (detail::hashing::flags_of(table_) & Flag::Failed) != 0; }
  void reset_failed_insert_flag() { detail::hashing::set_flag(table_, Flag::Failed, false); }

  bool erasable() const { return (detail::hashing::flags_of(table_) & Flag::Erasing) != 0; }
  /// Each returns whether it changed the mode.
  bool begin_erase() {
    return is_insertable_map && detail::hashing::set_flag(table_, Flag::Erasing, true);
  }
  bool end_erase() {
    if (!is_insertable_map || !detail::hashing::set_flag(table_, Flag::Erasing, false))
      return false;
    detail::hashing::tidy(table_);
    return true;
  }

  void clear() { detail::hashing::clear_table(table_); }

  /// Moves the elements to a table with room for `hint` keys, or for size() if that is more. With
  /// no bound on their search, insertions then fail only in a full table, but slowly. Returns
  /// false, and does nothing, if the key or the value type is const.
  bool rehash(std::int64_t hint = 0, bool bounded_search = true) {
    if (!is_insertable_map) return false;
    const std::int64_t held = size();
    const Table table = detail::hashing::empty_like(
        table_,
        detail::hashing::capacity_for(table_.keys.label(), hint >= 0 && hint < held ? held : hint));
    if (!bounded_search) detail::hashing::set_flag(table, Flag::Unbounded, true);
    if (held > 0) detail::hashing::refill(table, table_);
    table_ = table;
    return true;
  }

  /// Becomes an empty map with the capacity, the label and the function objects of `source`.
  template <class K, class V, class Space>
  void allocate_view(const UnorderedMap<K, V, Space, Hasher, EqualTo>& source) {
    table_ = table_like(source.table_);
  }

  /// Becomes a copy of `source`, in new memory, with the same capacity and indices.
  template <class K, class V, class Space>
  void create_copy_view(const UnorderedMap<K, V, Space, Hasher, EqualTo>& source) {
    table_ = copy_of(source.table_);
  }

  /// The same as deep_copy(*this, source).
  template <class K, class V, class Space>
  void deep_copy_view(const UnorderedMap<K, V, Space, Hasher, EqualTo>& source) {
    if (capacity() == source.capacity()) {
      detail::hashing::copy_table(table_, source.table_);
      table_.hasher = source.table_.hasher;
      table_.equal = source.table_.equal;
    } else if (detail::hashing::capacity_for("", source.size()) > capacity()) {
      create_copy_view(source);
    } else {
      const Table near = copy_of(source.table_);
      clear();
      detail::hashing::refill(table_, near);
    }
  }

 private:
  template <class, class, class, class, class>
  friend class UnorderedMap;

  template <class Order>
  UnorderedMap(const std::string& label, const Order& order, std::int64_t hint,
               const Hasher& hasher, const EqualTo& equal)
      : table_(detail::hashing::make_table<Table>(
            label, order, detail::hashing::capacity_for(label, hint), hasher, equal)) {}

  template <class Other>
  static Table table_like(const Other& other) {
    return detail::hashing::make_table<Table>(other.keys.label(), detail::NoSpace(),
                                              other.capacity(), other.hasher, other.equal);
  }
  template <class Other>
  static Table copy_of(const Other& other) {
    Table table = table_like(other);
    detail::hashing::copy_table(table, other);
    return table;
  }

  Table table_;
};

/// Ensures: dst holds the elements of src, and no others. With equal capacities the indices are the
/// same too. Otherwise dst keeps its memory if it has room, and else takes the capacity of src.
template <class DK, class DV, class DS, class SK, class SV, class SS, class Hasher, class EqualTo>
void deep_copy(UnorderedMap<DK, DV, DS, Hasher, EqualTo>& dst,
               const UnorderedMap<SK, SV, SS, Hasher, EqualTo>& src) {
  dst.deep_copy_view(src);
}

/// An empty map of the same capacity, which the host can use.
template <class Key, class Value, class Device, class Hasher, class EqualTo>
auto create_mirror(const UnorderedMap<Key, Value, Device, Hasher, EqualTo>& source) {
  typename UnorderedMap<Key, Value, Device, Hasher, EqualTo>::host_mirror_type mirror;
  mirror.allocate_view(source);
  return mirror;
}

}  // namespace weft
