#include "stability/budget.hpp"

#include "support/memory.hpp"

namespace holdfast {

double clustering_bytes(Algorithm algorithm, double members, double features) {
  const double pairs = members * members;
  switch (algorithm) {
    case Algorithm::pam: return 2 * pairs;
    case Algorithm::kmeans: return 4 * pairs;
    case Algorithm::spectral: return 16 * pairs;
    case Algorithm::mixture: return 4 * pairs + 32 * members * features;
    default: return 8 * pairs;
  }
}

Execution within_budget(const Execution& execution, Index samples, const std::function<double(double)>& shared_bytes,
                        const std::function<double(double)>& thread_bytes) {
  require_memory(samples, [&](double count) { return shared_bytes(count) + thread_bytes(count); });
  const auto count = static_cast<double>(samples);
  const double fitting = (memory_budget - shared_bytes(count)) / std::max(thread_bytes(count), 1.0);
  return execution.at_most(static_cast<int>(std::min<double>(fitting, execution.threads())));
}

}  // namespace holdfast
