#pragma once

#include "holdfast/execution.hpp"
#include "holdfast/pipeline.hpp"

namespace holdfast {

/// The execution with as many of its threads as fit in memory, each function giving bytes for a number of samples.
/// @throws InputError if not even one does.
[[nodiscard]] Execution within_budget(const Execution& execution, Index samples,
                                      const std::function<double(double)>& shared_bytes,
                                      const std::function<double(double)>& thread_bytes);

}  // namespace holdfast
