#include "cluster/tree.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "cluster/clusterer.hpp"
#include "support/simd.hpp"
#include "support/statistics.hpp"

namespace holdfast {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

using simd::Doubles;
using simd::Ints;

/// The smaller of each lane over `Count` values.
template <int Count>
Doubles lane_minima(const double* values) {
  if constexpr (Count == 2) {
    return simd::load<Doubles>(values);
  } else {
    return simd::min(lane_minima<Count / 2>(values), lane_minima<Count / 2>(values + Count / 2));
  }
}

template <int Count>
int first_equal(const double* values, Doubles wanted) {
  Ints found{};
  for (int at = 0; at < Count; at += 2) {
    found |= std::bit_cast<Ints>(simd::load<Doubles>(values + at) == wanted) & Ints{1 << at, 0, 2 << at, 0};
  }
  return std::countr_zero(static_cast<unsigned>(found[0] | found[2]));
}

/// The position of the first smallest value. No branch depends on the values: mispredictions took a third of a tree's
/// time.
template <int Block = 16>
int first_minimum(const double* values, int count) {
  if (count < Block) {
    if constexpr (Block > 2) return first_minimum<Block / 2>(values, count);
    return 0;
  }
  Doubles smallest = Doubles{} + never;
  Ints start{};
  const auto look_at = [&](int at) {
    const Doubles lanes = lane_minima<Block>(values + at);
    const Doubles least = simd::min(lanes, Doubles{lanes[1], lanes[0]});
    start = simd::max(start, std::bit_cast<Ints>(least < smallest) & at);
    smallest = simd::min(smallest, least);
  };
  for (int at = 0; at + Block < count; at += Block) look_at(at);
  look_at(count - Block);
  return start[0] + first_equal<Block>(values + start[0], smallest);
}

/// The merge of clusters a and b, as Lance and Williams's formulas need it.
struct Joined {
  double size_a;
  double size_b;
  double height;
};

/// Müllner's (2011) generic algorithm: each cluster keeps a lower bound on the distance to the clusters after it, and
/// looks for its neighbour again only when that bound is the smallest. `update` gives the distance from a merge to a
/// third cluster.
template <class Update>
Tree agglomerate(Matrix& distances, Update update) {
  const int count = static_cast<int>(distances.cols());
  std::vector<double> bounds(count, never);
  std::vector<double> sizes(count, 1);
  Indices neighbours(count);
  Indices active = all_indices(count);
  const auto find_neighbour = [&](int a) {
    neighbours[a] = a + 1 + first_minimum(&distances(a + 1, a), count - a - 1);
    bounds[a] = distances(neighbours[a], a);
  };
  for (int a = 0; a + 1 < count; ++a) find_neighbour(a);

  Tree tree;
  tree.reserve(count);
  while (active.size() > 1) {
    const int a = first_minimum(bounds.data(), count - 1);
    const int b = neighbours[a];
    if (distances(b, a) != bounds[a]) {
      find_neighbour(a);
      continue;
    }
    const Joined joined{sizes[a], sizes[b], bounds[a]};
    tree.push_back({a, b, joined.height});
    double* const cells = distances.data();
    const Index stride = distances.rows();
    double* from_a = distances.col(a).data();
    const double* from_b = distances.col(b).data();
    auto other = active.begin();
    for (; *other < a; ++other) {
      double* from_other = cells + *other * stride;
      const double distance = from_other[a] = update(joined, from_other[a], from_other[b], sizes[*other]);
      from_other[b] = never;
      if (distance < bounds[*other] || (distance == bounds[*other] && a < neighbours[*other])) {
        bounds[*other] = distance;
        neighbours[*other] = a;
      }
    }
    for (++other; *other < b; ++other) {
      from_a[*other] = update(joined, from_a[*other], std::exchange(cells[*other * stride + b], never), sizes[*other]);
    }
    for (const auto last = active.end() - 1; other != last; ++other) {
      const int later = other[0] = other[1];
      from_a[later] = update(joined, from_a[later], from_b[later], sizes[later]);
    }
    active.pop_back();
    from_a[b] = bounds[b] = never;
    sizes[a] += sizes[b];
    find_neighbour(a);
  }
  return tree;
}

}  // namespace

Tree build_tree(Matrix& dissimilarities, Algorithm linkage) {
  switch (linkage) {
    case Algorithm::single:
      return agglomerate(dissimilarities, [](Joined, double a, double b, double) { return std::min(a, b); });
    case Algorithm::complete:
      return agglomerate(dissimilarities, [](Joined, double a, double b, double) { return std::max(a, b); });
    case Algorithm::mcquitty:
      return agglomerate(dissimilarities, [](Joined, double a, double b, double) { return (a + b) / 2; });
    case Algorithm::median:
      return agglomerate(dissimilarities,
                         [](Joined j, double a, double b, double) { return (a + b - j.height / 2) / 2; });
    case Algorithm::average:
      return agglomerate(dissimilarities, [](Joined j, double a, double b, double) {
        return (j.size_a * a + j.size_b * b) / (j.size_a + j.size_b);
      });
    case Algorithm::centroid:
      return agglomerate(dissimilarities, [](Joined j, double a, double b, double) {
        const double size = j.size_a + j.size_b;
        return (j.size_a * a + j.size_b * b - j.size_a * j.size_b * j.height / size) / size;
      });
    case Algorithm::ward:
      return agglomerate(dissimilarities, [](Joined j, double a, double b, double size) {
        return ((j.size_a + size) * a + (j.size_b + size) * b - size * j.height) / (j.size_a + j.size_b + size);
      });
    default: throw std::invalid_argument("This algorithm builds no tree.");
  }
}

void cut_tree(const Tree& tree, int k, Labels& labels) {
  const int count = static_cast<int>(tree.size()) + 1;
  labels.assign(count, -1);
  for (int step = 0; step < count - k; ++step) labels[tree[step].absorbed] = tree[step].kept;
  // Each sample points to a lower one, which has its label by the time it is needed.
  for (int next = 0; int& label : labels) label = label < 0 ? next++ : labels[label];
}

Indices leaf_order(const Tree& tree) {
  const auto count = static_cast<Index>(tree.size()) + 1;
  Indices next(count, -1);
  Indices last = all_indices(count);
  for (const Merge& merge : tree) next[std::exchange(last[merge.kept], last[merge.absorbed])] = merge.absorbed;
  Indices order;
  for (int sample = 0; sample >= 0; sample = next[sample]) order.push_back(sample);
  return order;
}

Clusterer make_hierarchical(const Space& space, Algorithm linkage) {
  const bool square = links_squares(linkage) && !space.is_squared();
  return [&space, linkage, square, part = Matrix(), results = std::vector<Clustering>()](
             Members members, KRange range, Random&) mutable -> std::span<const Clustering> {
    const int count = static_cast<int>(members.size());
    // Columns an odd number of cache lines apart do not evict each other, which at 512 members halves the time.
    part.resize(((count + 7) / 8 | 1) * 8, count);
    for (int j = 0; j < count; ++j) {
      const double* from = space.distances.col(members[j]).data();
      double* to = part.col(j).data();
      for (int i = j + 1; i < count; ++i) {
        const double distance = from[members[i]];
        to[i] = square ? distance * distance : distance;
      }
    }
    const Tree tree = build_tree(part, linkage);
    results.resize(range.count());
    for (int k = range.least; Clustering& clustering : results) {
      cut_tree(tree, k, clustering.labels);
      clustering.objective = k < count ? tree[count - k - 1].height : 0;
      ++k;
    }
    return results;
  };
}

}  // namespace holdfast
