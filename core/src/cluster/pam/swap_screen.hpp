#pragma once

#include <array>
#include <span>

#include "cluster/clusterer.hpp"
#include "cluster/pam/rounded_distances.hpp"

namespace holdfast {

/// Approximate costs of every move that PAM could make (FastPAM1, Schubert and Rousseeuw 2021).
///
/// The distances are rounded, so the caller knows which few moves to score exactly. And sums of whole numbers can be
/// taken apart again, so after a move only the members that it touched are looked at.
class SwapScreen {
 public:
  /// A member's cluster, and its rounded distances to its nearest and its second nearest medoid.
  struct Standing {
    std::int32_t cluster;
    std::int16_t nearest;
    std::int16_t second;
  };

  /// Some members among some medoids. A cluster keeps its number for as long as it keeps its medoid.
  struct Position {
    Members members;
    std::span<const Standing> standings;
    int clusters;
    int newest;  ///< The cluster whose medoid has just come.
  };

  /// The distances must outlive it.
  explicit SwapScreen(const RoundedDistances& distances);

  /// Takes up a position that is one move on from that of `before`, which may be this screen. With up to three
  /// clusters, `before` is not used.
  void prepare(const Position& position, const SwapScreen& before);

  /// Scores the moves of prepared screens, which read each stripe of their common distances while it is in the cache.
  static void score(std::span<SwapScreen* const> screens);

  /// For every sample, the total cost if it were added as a medoid.
  [[nodiscard]] std::span<const int> added() const { return {added_.data(), static_cast<std::size_t>(added_.size())}; }

  /// The same if it replaced the medoid that suits it best.
  [[nodiscard]] std::span<const int> swapped() const {
    return {swapped_.data(), static_cast<std::size_t>(swapped_.size())};
  }

 private:
  /// What happened to a member, as its cluster sees it.
  enum Change { joined, left, new_second, kinds_of_change };

  /// A row of distances, and two caps for it.
  struct Term {
    const RoundedDistances::Line* row;
    std::int16_t one;
    std::int16_t other;
  };

  void start_sums(const Position& position, const SwapScreen* before);
  void add_everyone(const Position& position);
  void add_changes(const Position& position, const Standing* before);
  void add_terms(RoundedDistances::Stripe stripe);
  template <int OneSign, int OtherSign>
  static void add(std::span<const Term> terms, RoundedDistances::Stripe stripe, int* to_one, int* to_other);
  void sum_clusters();

  const RoundedDistances* distances_;
  std::vector<Standing> standings_;
  Indices changed_;
  int changes_ = 0;  ///< How many members' rows the terms read.
  int clusters_ = 0;
  std::vector<std::array<std::vector<Term>, kinds_of_change>> terms_;  ///< By cluster.
  /// Entry (sample, cluster) is what the cluster's members would cost with the sample as a further medoid.
  Eigen::MatrixXi kept_;
  Eigen::MatrixXi lost_;  ///< And if their own medoid went.
  Eigen::VectorXi added_;
  Eigen::VectorXi swapped_;
};

}  // namespace holdfast
