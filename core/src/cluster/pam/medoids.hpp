#pragma once

#include "cluster/pam/swap_screen.hpp"

namespace holdfast {

/// Some medoids among some members, and PAM's exact moves from there. Ties fall as in R's cluster::pam.
///
/// After every change, its screen must be scored before anything else is asked of it.
class Medoids {
 public:
  /// Both matrices must outlive this.
  Medoids(const Matrix& distances, const RoundedDistances& rounded);

  /// With no medoid, and room for so many.
  void start(Members members, int most);

  [[nodiscard]] int count() const { return static_cast<int>(medoids_.size()); }
  [[nodiscard]] SwapScreen& screen() { return screen_; }

  /// BUILD's step.
  void add_best();

  /// SWAP's step, if one helps. The outcome goes to `after`, which may be this.
  bool swap_best(Medoids& after);

  void record(Clustering& clustering);

 private:
  struct Medoid {
    int position;  ///< Among the members.
    int cluster;   ///< Which a medoid hands on to the one that replaces it.
  };

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  [[nodiscard]] int clusters() const { return std::max(count(), 1); }
  [[nodiscard]] double current_total() const { return Eigen::Map<const Vector>(nearest_.data(), size()).sum(); }

  void make_room(Members members, int most);
  void insert(Medoid medoid);
  void find_nearest_medoids();
  void survey(int newest, const SwapScreen& before);
  const Indices& shortlist(std::span<const int> costs);
  double score_exactly(int position);

  const Matrix* distances_;
  const RoundedDistances* rounded_;
  SwapScreen screen_;
  Members members_;
  std::vector<Medoid> medoids_;
  Matrix to_medoids_;  ///< A column for each cluster.
  std::vector<double> nearest_;
  std::vector<double> second_;
  std::vector<SwapScreen::Standing> standings_;
  Indices ranks_;
  Indices shortlist_;
  std::vector<double> losses_;
};

}  // namespace holdfast
