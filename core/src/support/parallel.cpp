#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace holdfast {
namespace {

/// Throws if the outermost loop that this thread is working for has been cancelled. One step of that loop can take
/// seconds, so the loops inside it ask now and then.
thread_local const std::function<void()>* check_outer_loop = nullptr;

/// Hands out indices, and keeps the first failure.
class Queue {
 public:
  explicit Queue(int count) : count_(count), failed_index_(count) {}

  void drain(const std::function<void(int)>& body, const Execution& execution) {
    const std::function<void()> check = [&] {
      if (cancelled_) throw Cancelled{};
      execution.report(static_cast<double>(finished_) / count_);
    };
    const auto* const outer = check_outer_loop;
    if (outer == nullptr) check_outer_loop = &check;
    for (int index = next_++; index < count_; index = next_++) {
      try {
        body(index);
        ++finished_;
        check();
        if (outer != nullptr && index % steps_between_checks_ == 0) (*outer)();
      } catch (const Cancelled&) {
        cancelled_ = true;
        fail(index);
      } catch (...) {
        fail(index);
      }
    }
    check_outer_loop = outer;
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void fail(int index) {
    next_ = count_;
    const std::scoped_lock lock(mutex_);
    if (index >= failed_index_) return;
    failed_index_ = index;
    failure_ = std::current_exception();
  }

  int count_;
  int failed_index_;
  int steps_between_checks_ = count_ / 128 + 1;
  std::atomic<bool> cancelled_ = false;
  std::atomic<int> next_ = 0;
  std::atomic<int> finished_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

void for_each_index(int count, const Execution& execution, const std::function<void(int)>& body) {
#ifdef HOLDFAST_THREADS
  const int threads = std::clamp(count, 1, std::max(execution.threads(), 1));
#else
  const int threads = 1;
#endif
  Queue queue(count);
  const std::vector<std::function<void(int)>> bodies(threads, body);
  std::vector<std::thread> helpers;
  helpers.reserve(threads - 1);
  for (int i = 1; i < threads; ++i) helpers.emplace_back([&, i] { queue.drain(bodies[i], Execution{}); });
  queue.drain(bodies[0], execution);
  for (std::thread& helper : helpers) helper.join();
  queue.rethrow_failure();
}

}  // namespace holdfast
