#pragma once

#include <algorithm>
#include <exception>
#include <functional>
#include <limits>
#include <string_view>
#include <utility>

#include "holdfast/types.hpp"

namespace holdfast {

class Cancelled : public std::exception {};

/// Where workers that share no memory leave each other the results of replicates, by the name of a series and an index.
struct Ledger {
  std::function<std::optional<Vector>(std::string_view series, int index)> find;
  std::function<void(std::string_view series, int index, const Vector& result)> keep;
};

/// How an analysis runs: its threads, and who hears of its progress. It never changes a result.
/// The default is one silent thread, which is what work inside a parallel loop should be given.
class Execution {
 public:
  /// Called on the analysis's own thread with the share of all work that is done. Returning false cancels.
  using Listener = std::function<bool(std::string_view stage, double done)>;

  Execution() = default;
  /// A ledger is used only on one thread.
  explicit Execution(int threads, Listener listener = {}, Ledger ledger = {})
      : threads_(threads), listener_(std::move(listener)), ledger_(threads == 1 ? std::move(ledger) : Ledger{}) {}

  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] bool has_ledger() const { return static_cast<bool>(ledger_.find); }

  /// With this much memory for the threads after the first.
  [[nodiscard]] Execution with_spare(double bytes) const {
    Execution limited = *this;
    limited.spare_bytes_ = bytes;
    return limited;
  }

  /// With no more threads than fit in the spare memory, if each takes this much.
  [[nodiscard]] Execution each_taking(double bytes) const {
    Execution limited = *this;
    limited.threads_ = static_cast<int>(std::min<double>(threads_, 1 + spare_bytes_ / std::max(bytes, 1.0)));
    return limited;
  }

  /// The same threads, for a step that is too short to report.
  [[nodiscard]] Execution silent() const { return Execution(threads_).with_spare(spare_bytes_); }

  /// The part of this work between two shares of it.
  [[nodiscard]] Execution part(double from, double to) const {
    Execution inner = *this;
    inner.start_ = start_ + from * width_;
    inner.width_ = (to - from) * width_;
    return inner;
  }

  /// A part with a name for the user, which must be a literal.
  [[nodiscard]] Execution stage(std::string_view name, double from, double to) const {
    Execution inner = part(from, to);
    inner.stage_ = name;
    return inner;
  }

  /// @throws Cancelled
  void report(double done) const {
    if (listener_ && !listener_(stage_, start_ + done * width_)) throw Cancelled{};
  }

  /// The result of `work`, unless the ledger has it. Within one analysis, the series and the index must settle the
  /// result, and all results of a series must have one length.
  template <class Work>
  [[nodiscard]] Vector replicate(std::string_view series, int index, Work work) const {
    if (!has_ledger()) return work();
    if (std::optional<Vector> known = ledger_.find(series, index)) return *known;
    Vector result = work();
    ledger_.keep(series, index, result);
    return result;
  }

 private:
  int threads_ = 1;
  double spare_bytes_ = std::numeric_limits<double>::infinity();
  Listener listener_;
  Ledger ledger_;
  std::string_view stage_ = "Working";
  double start_ = 0;
  double width_ = 1;
};

}  // namespace holdfast
