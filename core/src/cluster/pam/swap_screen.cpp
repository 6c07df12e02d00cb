#include "cluster/pam/swap_screen.hpp"

#include <algorithm>
#include <limits>

#include "holdfast/checkpoint.hpp"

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

void SwapScreen::prepare(const Position& position, const SwapScreen& before) {
  clusters_ = position.clusters;
  const bool is_large = std::ssize(position.members) >= fewest_members;
  const bool updates = is_large && position.clusters >= fewest_clusters;
  start_sums(position, updates ? &before : nullptr);
  if (updates) {
    add_changes(position, before.standings_.data());
  } else {
    add_everyone(position);
  }
  if (is_large) standings_.assign(position.standings.begin(), position.standings.end());
}

void SwapScreen::score(std::span<SwapScreen* const> screens) {
  const RoundedDistances& distances = *screens.front()->distances_;
  int changes = 0;
  for (const SwapScreen* screen : screens) changes += screen->changes_;
  for (const RoundedDistances::Stripe stripe : distances.stripes()) {
    if (3 * changes > distances.size()) distances.fetch(stripe);
    for (SwapScreen* screen : screens) screen->add_terms(stripe);
    checkpoint(8.0 * static_cast<double>(screens.size()) * distances.size() * (stripe.end - stripe.first));
  }
  for (SwapScreen* screen : screens) screen->sum_clusters();
}

/// From those of `before`, if there are any. The newest cluster always starts from zero.
void SwapScreen::start_sums(const Position& position, const SwapScreen* before) {
  if (kept_.cols() < position.clusters) {
    for (Eigen::MatrixXi* sums : {&kept_, &lost_}) sums->conservativeResize(Eigen::NoChange, position.clusters);
    terms_.resize(position.clusters);
  }
  for (auto& lists : std::span(terms_).first(clusters_)) {
    for (std::vector<Term>& list : lists) list.clear();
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
  changes_ = static_cast<int>(position.members.size());
  const Standing* standing = position.standings.data();
  for (const int member : position.members) {
    const auto [cluster, nearest, second] = *standing++;
    terms_[cluster][joined].push_back({distances_->row(member), nearest, second});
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
  changes_ = static_cast<int>(end - changed_.data());
  for (const int i : std::span(changed_.data(), end)) {
    const Standing now = standings[i];
    const Standing then = before[i];
    const RoundedDistances::Line* row = distances_->row(position.members[i]);
    if (now.cluster == then.cluster && now.cluster != newest) {
      terms_[now.cluster][new_second].push_back({row, then.second, now.second});
      continue;
    }
    terms_[now.cluster][joined].push_back({row, now.nearest, now.second});
    if (then.cluster != newest) terms_[then.cluster][left].push_back({row, then.nearest, then.second});
  }
}

void SwapScreen::add_terms(RoundedDistances::Stripe stripe) {
  for (int c = 0; c < clusters_; ++c) {
    int* const kept = kept_.col(c).data();
    int* const lost = lost_.col(c).data();
    add<1, 1>(terms_[c][joined], stripe, kept, lost);
    add<-1, -1>(terms_[c][left], stripe, kept, lost);
    add<-1, 1>(terms_[c][new_second], stripe, lost, lost);
  }
}

/// Adds each term's row, under either cap, to the sums for that cap.
template <int OneSign, int OtherSign>
void SwapScreen::add(std::span<const Term> terms, RoundedDistances::Stripe stripe, int* to_one, int* to_other) {
  constexpr int vectors = RoundedDistances::vectors;
  constexpr std::size_t most_in_lane = std::numeric_limits<std::uint16_t>::max() / RoundedDistances::top;
  for (std::size_t first = 0; first < terms.size(); first += most_in_lane) {
    const auto batch = terms.subspan(first, std::min(most_in_lane, terms.size() - first));
    for (int line = stripe.first; line < stripe.end; ++line) {
      std::array<UnsignedShorts, vectors> ones{};
      std::array<UnsignedShorts, vectors> others{};
      for (const Term& term : batch) {
        const Shorts one = Shorts{} + term.one;
        const Shorts other = Shorts{} + term.other;
        for (int v = 0; v < vectors; ++v) {
          const Shorts distances = term.row[stripe.shift + line].lanes[v];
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
}

void SwapScreen::sum_clusters() {
  const int clusters = clusters_;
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
