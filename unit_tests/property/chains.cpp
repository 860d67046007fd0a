// Random chains of subview, permute and reshape, against a list of each element's address.
#include <numeric>
#include <weft/reshape.hpp>

#include "property/rounds.hpp"

namespace {

using test::Random;
using weft::LayoutLeft, weft::LayoutRight, weft::LayoutStride;
using Sizes = std::vector<std::size_t>;

template <std::size_t Rank, class Layout>
using Array =
    weft::View<weft::detail::DataTypeOf<int, weft::detail::Shape<Rank>>, Layout, weft::HostSpace>;

std::size_t size_of(const Sizes& extents) {
  std::size_t size = 1;
  for (const std::size_t extent : extents) size *= extent;
  return size;
}

/// The n-th index of a shape, with the first axis or the last as the fastest.
Sizes index_at(std::size_t n, const Sizes& extents, bool left = false) {
  Sizes index(extents.size());
  for (std::size_t k = 0; k < index.size(); ++k) {
    const std::size_t d = left ? k : index.size() - 1 - k;
    index[d] = n % extents[d];
    n /= extents[d];
  }
  return index;
}

std::size_t place_of(const Sizes& index, const Sizes& extents, bool left = false) {
  std::size_t place = 0;
  for (std::size_t k = 0; k < index.size(); ++k) {
    const std::size_t d = left ? index.size() - 1 - k : k;
    place = place * extents[d] + index[d];
  }
  return place;
}

struct Model {
  Sizes extents;
  std::vector<const int*> cells = {};  ///< With the last axis as the fastest.

  /// Element i of the result is element source(i) of this.
  template <class Source>
  Model rearranged(const Sizes& shape, const Source& source) const {
    Model result{shape};
    for (std::size_t n = 0; n < size_of(shape); ++n)
      result.cells.push_back(cells.at(place_of(source(index_at(n, shape)), extents)));
    return result;
  }

  /// Axis d keeps `count` indices, from `begin` on, `step` apart.
  Model sliced(int d, std::size_t begin, std::size_t count, std::size_t step) const {
    Sizes shape = extents;
    shape[d] = count;
    return rearranged(shape, [&](Sizes i) { return i[d] = begin + i[d] * step, i; });
  }

  Model permuted(const Sizes& axes) const {
    Sizes shape;
    for (const std::size_t axis : axes) shape.push_back(extents[axis]);
    return rearranged(shape, [&](const Sizes& i) {
      Sizes old(i.size());
      for (std::size_t d = 0; d < i.size(); ++d) old[axes[d]] = i[d];
      return old;
    });
  }

  Model reshaped(const Sizes& shape, bool left) const {
    return rearranged(
        shape, [&](const Sizes& i) { return index_at(place_of(i, shape, left), extents, left); });
  }

  /// Whether a step along an axis always moves as far as the first one does.
  bool has_strides() const {
    for (std::size_t d = 0, step = cells.size(); d < extents.size() && !cells.empty(); ++d) {
      step /= extents[d];
      for (std::size_t n = 0; n < cells.size(); ++n) {
        if (n / step % extents[d] > 0 && cells[n] - cells[n - step] != cells[step] - cells[0])
          return false;
      }
    }
    return true;
  }
};

/// Extents whose product is `size`.
Sizes random_factors(std::size_t size, std::size_t rank, Random& random) {
  Sizes factors(rank, 1);
  if (size == 0) factors[random.below(rank)] = 0;
  for (std::size_t prime = 2; size > 1; ++prime)
    for (; size % prime == 0; size /= prime) factors[random.below(rank)] *= prime;
  return factors;
}

/// Each step keeps the layout that the result's type has, since that decides how it finds elements.
struct Chain {
  Random& random;
  int steps_left = 8;

  template <class V>
  void follow(const V& view, const Model& model) {
    step(Array<V::rank(), typename V::array_layout>(view), model,
         std::make_index_sequence<V::rank()>());
  }

  template <class V, std::size_t... D>
  void step(const V& view, const Model& model, std::index_sequence<D...> axes) {
    INFO(weft::PhysicalLayout(view));
    Model found{{view.extent(D)...}};
    for (std::size_t n = 0; n < view.size(); ++n) {
      const Sizes index = index_at(n, found.extents);
      found.cells.push_back(&view(index[D]...));
    }
    if (found.extents != model.extents || found.cells != model.cells) FAIL("the elements differ");
    if (steps_left-- == 0) return;

    const std::size_t choice = random.below(8), axis = random.below(sizeof...(D));
    if (choice < 3) {
      ((D == axis ? slice<D>(view, model, axes) : void()), ...);
    } else if (choice == 3) {
      Sizes order{D...};
      random.shuffle(order);
      follow(weft::permute(view, order[D]...), model.permuted(order));
    } else if (choice == 4) {
      follow(weft::permute<sizeof...(D) - 1 - D...>(view),
             model.permuted({sizeof...(D) - 1 - D...}));
    } else if (choice == 5) {
      reshape(view, model, std::make_index_sequence<2>());
    } else {
      reshape(view, model, std::make_index_sequence<3>());
    }
  }

  template <std::size_t Axis, class V, std::size_t... D>
  void slice(const V& view, const Model& model, std::index_sequence<D...>) {
    const auto cut = [&](auto one) {
      return weft::subview(view, std::get<D == Axis>(std::pair(weft::ALL, one))...);
    };
    const std::size_t extent = model.extents[Axis], kind = random.below(4);
    const std::size_t begin = random.below(extent / 2 + 1), step = 1 + random.below(3);
    const std::size_t end =
        random.below(30) == 0 ? begin : extent - random.below((extent - begin) / 2 + 1);
    if constexpr (sizeof...(D) > 1) {
      if (kind == 0 && extent > 0) {
        Model thinner = model.sliced(Axis, begin, 1, 1);
        thinner.extents.erase(thinner.extents.begin() + Axis);
        return follow(cut(begin), thinner);
      }
    }
    if (kind == 1)
      return follow(cut(weft::Slice(begin, end, step)),
                    model.sliced(Axis, begin, (end - begin + step - 1) / step, step));
    follow(cut(std::pair(begin, end)), model.sliced(Axis, begin, end - begin, 1));
  }

  template <class V, std::size_t... D>
  void reshape(const V& view, const Model& model, std::index_sequence<D...>) {
    using Layout = typename V::array_layout;
    constexpr bool strided = std::is_same_v<Layout, LayoutStride>;
    const bool left = strided ? random.below(2) == 0 : std::is_same_v<Layout, LayoutLeft>;
    const Sizes shape = random_factors(view.size(), sizeof...(D), random);
    const Model wanted = model.reshaped(shape, left);
    Array<sizeof...(D), LayoutStride> any;
    const std::string refusal = test::error_of([&] {
      any = left ? weft::reshape<LayoutLeft>(view, shape[D]...)
                 : weft::reshape<LayoutRight>(view, shape[D]...);
    });
    if (refusal.empty() != wanted.has_strides()) FAIL("the verdict is wrong: '" << refusal << '\'');
    if (!refusal.empty()) return follow(view, model);
    if constexpr (!strided) {
      Array<sizeof...(D), Layout> same;
      if (test::error_of([&] { same = weft::reshape(view, shape[D]...); }).empty())
        return follow(same, wanted);
      if (view.span_is_contiguous()) FAIL("a contiguous View must keep its layout");
    }
    follow(any, wanted);
  }
};

TEST_CASE("chains of subview, permute and reshape refer to the right elements", "[property]") {
  test::for_rounds(300, 0, [](Random& random) {
    const Array<1, LayoutRight> row("row", (1 + random.below(6)) * (1 + random.below(6)) * 12);
    Model model{{row.size()}, std::vector<const int*>(row.size())};
    std::iota(model.cells.begin(), model.cells.end(), row.data());
    Chain chain{random};
    if (random.below(2) == 0)
      chain.reshape(row, model, std::make_index_sequence<3>());
    else
      chain.reshape(Array<1, LayoutLeft>(row), model, std::make_index_sequence<3>());
    REQUIRE(chain.steps_left == -1);
  });
}

}  // namespace
