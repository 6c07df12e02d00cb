#pragma once

#include <functional>

#include "holdfast/execution.hpp"

namespace holdfast {

/// Calls `body` for 0..count-1 on the execution's threads, reporting progress and honouring cancellation.
///
/// Each thread calls its own copy of `body`, so what a mutable lambda captures by value is that thread's scratch.
/// To get the same result on any number of threads, write to slot `index` and reduce afterwards, in order.
/// If calls throw, the exception of the lowest index is rethrown.
void for_each_index(int count, const Execution& execution, const std::function<void(int)>& body);

/// The same for batches of at most so many indices, which are cut so that the threads have equal shares.
void for_each_batch(int count, int most, const Execution& execution,
                    const std::function<void(int first, int size)>& body);

}  // namespace holdfast
