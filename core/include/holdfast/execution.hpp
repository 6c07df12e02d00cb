#pragma once

#include <algorithm>
#include <exception>
#include <functional>
#include <string_view>
#include <utility>

namespace holdfast {

class Cancelled : public std::exception {};

/// How an analysis runs: its threads, and who hears of its progress. It never changes a result.
/// The default is one silent thread, which is what work inside a parallel loop should be given.
class Execution {
 public:
  /// Called on the analysis's own thread with the share of all work that is done. Returning false cancels.
  using Listener = std::function<bool(std::string_view stage, double done)>;

  Execution() = default;
  explicit Execution(int threads, Listener listener = {}) : threads_(threads), listener_(std::move(listener)) {}

  [[nodiscard]] int threads() const { return threads_; }

  /// For work in which each thread needs much memory.
  [[nodiscard]] Execution at_most(int threads) const {
    Execution limited = *this;
    limited.threads_ = std::clamp(threads, 1, threads_);
    return limited;
  }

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

 private:
  int threads_ = 1;
  Listener listener_;
  std::string_view stage_ = "Working";
  double start_ = 0;
  double width_ = 1;
};

}  // namespace holdfast
