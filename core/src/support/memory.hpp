#pragma once

#include <algorithm>
#include <functional>

#include "holdfast/execution.hpp"
#include "holdfast/types.hpp"

namespace holdfast {

/// What an analysis may use: wasm addresses 4 GB, and the heap is never packed tight.
inline constexpr double memory_budget = 3.4e9;

/// Refuses, before anything is allocated, an analysis that would not fit.
/// `bytes_for(n)` is its peak memory with n samples, and must grow with n.
/// @throws InputError saying how many samples would fit.
void require_memory(Index samples, const std::function<double(double)>& bytes_for);

/// The execution with as many of its threads as fit in memory, each function giving bytes for a number of samples.
/// @throws InputError if not even one does.
[[nodiscard]] Execution within_budget(const Execution& execution, Index samples,
                                      const std::function<double(double)>& shared_bytes,
                                      const std::function<double(double)>& thread_bytes);

/// How many threads may each take this much beside the analysis's shared data.
[[nodiscard]] inline int threads_that_fit(double bytes_a_thread) {
  return static_cast<int>(std::clamp(memory_budget / 3 / bytes_a_thread, 1.0, 1024.0));
}

}  // namespace holdfast
