#include "stability/budget.hpp"

#include "support/memory.hpp"

namespace holdfast {

Execution within_budget(const Execution& execution, Index samples, const std::function<double(double)>& shared_bytes,
                        const std::function<double(double)>& thread_bytes) {
  require_memory(samples, [&](double count) { return shared_bytes(count) + thread_bytes(count); });
  const auto count = static_cast<double>(samples);
  const double fitting = (memory_budget - shared_bytes(count)) / std::max(thread_bytes(count), 1.0);
  return execution.at_most(static_cast<int>(std::min<double>(fitting, execution.threads())));
}

}  // namespace holdfast
