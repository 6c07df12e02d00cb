#include "cluster/swap_screen.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "holdfast/checkpoint.hpp"
#include "support/prefetch.hpp"

namespace holdfast {
namespace {

using simd::Ints;
using simd::Shorts;
using simd::UnsignedShorts;

/// With fewer members, or fewer clusters, it is faster to sum them all again.
constexpr int fewest_members = 150;
constexpr int fewest_clusters = 4;

/// Adds the even lanes to four sums, and the odd lanes to the next four.
template <int Sign>
void accumulate(int* sums, UnsignedShorts part) {
  const auto pairs = std::bit_cast<simd::UnsignedInts>(part);
  simd::store(sums, simd::load<Ints>(sums) + Sign * std::bit_cast<Ints>(pairs & 0xffff));
  simd::store(sums + 4, simd::load<Ints>(sums + 4) + Sign * std::bit_cast<Ints>(pairs >> 16));
}

// In wasm, the library's own copying and filling cost more than these loops.
[[clang::no_builtin]] void copy(const int* from, int* to, Index count) {
  for (Index at = 0; at < count; at += RoundedDistances::line_width) {
    for (int v = 0; v < RoundedDistances::line_width; v += 4) simd::store(to + at + v, simd::load<Ints>(from + at + v));
  }
}

[[clang::no_builtin]] void clear(int* sums, Index count) {
  for (Index at = 0; at < count; at += RoundedDistances::line_width) {
    for (int v = 0; v < RoundedDistances::line_width; v += 4) simd::store(sums + at + v, Ints{});
  }
}

}  // namespace

SwapScreen::SwapScreen(const RoundedDistances& distances)
    : distances_(&distances),
      kept_(distances.lines_in_row() * RoundedDistances::line_width, 0),
      lost_(kept_),
      added_(kept_.rows()),
      swapped_(kept_.rows()) {}

void SwapScreen::score(const Position& position, const SwapScreen& before) {
  const bool is_large = std::ssize(position.members) >= fewest_members;
  const bool updates = is_large && position.clusters >= fewest_clusters;
  start_sums(position, updates ? &before : nullptr);
  if (updates) {
    add_changes(position, before.standings_.data());
  } else {
    add_everyone(position);
  }
  for (int list = 0; list < kinds_of_change * position.clusters; list += updates ? 1 : kinds_of_change) flush(list);
  if (is_large) standings_.assign(position.standings.begin(), position.standings.end());
  sum_clusters(position.clusters);
  checkpoint(0.25 * static_cast<double>(position.members.size()) * kept_.rows());
}

/// From those of `before`, if there are any. The newest cluster always starts from zero.
void SwapScreen::start_sums(const Position& position, const SwapScreen* before) {
  if (kept_.cols() < position.clusters) {
    for (Eigen::MatrixXi* sums : {&kept_, &lost_}) sums->conservativeResize(Eigen::NoChange, position.clusters);
    batches_.resize(kinds_of_change * position.clusters);
  }
  const Index rows = kept_.rows();
  const Index size = rows * (before == nullptr ? position.clusters : 1);
  const Index first = before == nullptr ? 0 : position.newest * rows;
  if (before != nullptr && before != this) {
    copy(before->kept_.data(), kept_.data(), rows * position.clusters);
    copy(before->lost_.data(), lost_.data(), rows * position.clusters);
  }
  clear(kept_.data() + first, size);
  clear(lost_.data() + first, size);
}

void SwapScreen::add_everyone(const Position& position) {
  const Standing* standing = position.standings.data();
  for (const int member : position.members) {
    const auto [cluster, nearest, second] = *standing++;
    queue(kinds_of_change * cluster + joined, {distances_->row(member), nearest, second});
  }
}

void SwapScreen::add_changes(const Position& position, const Standing* before) {
  const Standing* standings = position.standings.data();
  const int newest = position.newest;
  // No processor foresees who has changed, so they are listed without a branch.
  changed_.resize(position.members.size());
  int* end = changed_.data();
  for (int i = 0, count = static_cast<int>(changed_.size()); i < count; ++i) {
    *end = i;
    end += (std::bit_cast<std::int64_t>(standings[i]) != std::bit_cast<std::int64_t>(before[i])) |
           (standings[i].cluster == newest);
  }
  for (const int i : std::span(changed_.data(), end)) {
    const Standing now = standings[i];
    const Standing then = before[i];
    const RoundedDistances::Line* row = distances_->row(position.members[i]);
    if (now.cluster == then.cluster && now.cluster != newest) {
      queue(kinds_of_change * now.cluster + new_second, {row, then.second, now.second});
      continue;
    }
    queue(kinds_of_change * now.cluster + joined, {row, now.nearest, now.second});
    if (then.cluster != newest) queue(kinds_of_change * then.cluster + left, {row, then.nearest, then.second});
  }
}

void SwapScreen::queue(int list, Term term) {
  Batch& batch = batches_[list];
  batch.terms[batch.count++] = term;
  if (batch.count == std::ssize(batch.terms)) flush(list);
}

void SwapScreen::flush(int list) {
  Batch& batch = batches_[list];
  const auto terms = std::span(batch.terms).first(std::exchange(batch.count, 0));
  if (terms.empty()) return;
  int* const kept = kept_.col(list / kinds_of_change).data();
  int* const lost = lost_.col(list / kinds_of_change).data();
  switch (list % kinds_of_change) {
    case joined: add<1, 1>(terms, kept, lost); break;
    case left: add<-1, -1>(terms, kept, lost); break;
    default: add<-1, 1>(terms, lost, lost);
  }
}

/// Adds each term's row, under either cap, to the sums for that cap.
template <int OneSign, int OtherSign>
void SwapScreen::add(std::span<const Term> terms, int* to_one, int* to_other) const {
  constexpr int vectors = RoundedDistances::vectors;
  const int lines = distances_->lines_in_row();
  // Main memory is faster at one row than at sixteen side by side.
  if (distances_->is_large()) {
    for (const Term& term : terms) prefetch(term.row, lines);
  }
  for (int line = 0; line < lines; ++line) {
    std::array<UnsignedShorts, vectors> ones{};
    std::array<UnsignedShorts, vectors> others{};
    for (const Term& term : terms) {
      const Shorts one = Shorts{} + term.one;
      const Shorts other = Shorts{} + term.other;
      for (int v = 0; v < vectors; ++v) {
        const Shorts distances = term.row[line].lanes[v];
        ones[v] += std::bit_cast<UnsignedShorts>(simd::min(distances, one));
        others[v] += std::bit_cast<UnsignedShorts>(simd::min(distances, other));
      }
    }
    for (int v = 0; v < vectors; ++v) {
      accumulate<OneSign>(to_one + 8 * (line * vectors + v), ones[v]);
      accumulate<OtherSign>(to_other + 8 * (line * vectors + v), others[v]);
    }
  }
}

void SwapScreen::sum_clusters(int clusters) {
  constexpr int width = 4;
  const Index rows = kept_.rows();
  for (Index first = 0; first < rows; first += 4 * width) {
    std::array<Ints, width> total{};
    std::array<Ints, width> least_loss;
    least_loss.fill(Ints{} + std::numeric_limits<int>::max());
    const int* kept = kept_.data() + first;
    const int* lost = lost_.data() + first;
    for (int c = 0; c < clusters; ++c, kept += rows, lost += rows) {
      for (int v = 0; v < width; ++v) {
        const auto own = simd::load<Ints>(kept + 4 * v);
        total[v] += own;
        least_loss[v] = simd::min(least_loss[v], simd::load<Ints>(lost + 4 * v) - own);
      }
    }
    for (int v = 0; v < width; ++v) {
      simd::store(&added_[first + 4 * v], total[v]);
      simd::store(&swapped_[first + 4 * v], total[v] + least_loss[v]);
    }
  }
}

}  // namespace holdfast
