#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "holdfast/checkpoint.hpp"

namespace holdfast {
namespace {

/// Hands out indices, and keeps the first failure.
class Queue {
 public:
  Queue(int count, int helpers) : count_(count), failed_index_(count), helpers_(helpers) {}

  /// Only the caller's thread may report, so it goes on doing that until the helpers have finished.
  void lead(const std::function<void(int)>& body, const Execution& execution) {
    drain(body, execution);
    while (!helpers_finish()) attempt(count_ - 1, [&] { report(execution); });
  }

  void help(const std::function<void(int)>& body) {
    const Watch watch([this] {
      if (cancelled_) throw Cancelled{};
    });
    drain(body, Execution{});
    const std::scoped_lock lock(mutex_);
    --helpers_;
    helper_finished_.notify_one();
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void report(const Execution& execution) const {
    execution.report(static_cast<double>(finished_) / count_);
    checkpoint(1e4);
  }

  void drain(const std::function<void(int)>& body, const Execution& execution) {
    for (int index = next_++; index < count_; index = next_++) {
      attempt(index, [&] {
        body(index);
        ++finished_;
        report(execution);
      });
    }
  }

  bool helpers_finish() {
    std::unique_lock lock(mutex_);
    return helpers_ == 0 ||
           helper_finished_.wait_for(lock, std::chrono::milliseconds(20), [&] { return helpers_ == 0; });
  }

  template <class Work>
  void attempt(int index, Work work) {
    try {
      work();
    } catch (const Cancelled&) {
      cancelled_ = true;
      fail(index);
    } catch (...) {
      fail(index);
    }
  }

  void fail(int index) {
    next_ = count_;
    const std::scoped_lock lock(mutex_);
    if (index >= failed_index_) return;
    failed_index_ = index;
    failure_ = std::current_exception();
  }

  int count_;
  int failed_index_;
  int helpers_;
  std::atomic<int> next_ = 0;
  std::atomic<int> finished_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::condition_variable helper_finished_;
  std::exception_ptr failure_;
};

}  // namespace

void for_each_index(int count, const Execution& execution, const std::function<void(int)>& body) {
#ifdef HOLDFAST_THREADS
  const int threads = std::clamp(count, 1, std::max(execution.threads(), 1));
#else
  const int threads = 1;
#endif
  Queue queue(count, threads - 1);
  const std::vector<std::function<void(int)>> bodies(threads, body);
  std::vector<std::thread> helpers;
  helpers.reserve(threads - 1);
  for (int i = 1; i < threads; ++i) helpers.emplace_back([&, i] { queue.help(bodies[i]); });
  queue.lead(bodies[0], execution);
  for (std::thread& helper : helpers) helper.join();
  queue.rethrow_failure();
}

void for_each_batch(int count, int most, const Execution& execution, const std::function<void(int, int)>& body) {
  const int threads = std::max(execution.threads(), 1);
  const int batches = std::min(count, (count + most * threads - 1) / (most * threads) * threads);
  const auto start_of = [=](std::int64_t batch) { return static_cast<int>(batch * count / batches); };
  for_each_index(batches, execution,
                 [start_of, body](int batch) { body(start_of(batch), start_of(batch + 1) - start_of(batch)); });
}

}  // namespace holdfast
