#pragma once

#include <functional>

#include "holdfast/execution.hpp"
#include "holdfast/types.hpp"

namespace holdfast {

/// What an analysis may use: wasm addresses 4 GB, and the heap is never packed tight.
inline constexpr double memory_budget = 3.4e9;

/// An analysis's peak memory on one thread, for a number of samples. It must grow with that number.
using PeakBytes = std::function<double(double samples)>;

/// Refuses, before anything is allocated, an analysis that would not fit. Otherwise gives the execution the memory
/// that is left for further threads.
/// @throws InputError saying how many samples would fit.
[[nodiscard]] Execution within_budget(const Execution& execution, Index samples, const PeakBytes& bytes_for);

/// The same for an analysis whose threads all need the same throughout. It gets no more of them than fit.
[[nodiscard]] Execution within_budget(const Execution& execution, Index samples, const PeakBytes& shared,
                                      const PeakBytes& each_thread);

}  // namespace holdfast
