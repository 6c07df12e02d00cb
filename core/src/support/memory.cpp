#include "support/memory.hpp"

#include <cmath>
#include <string>

namespace holdfast {

void require_memory(Index samples, const std::function<double(double)>& bytes_for) {
  const double needed = bytes_for(static_cast<double>(samples));
  if (needed <= memory_budget) return;
  Index fitting = samples;
  while (fitting > 0 && bytes_for(static_cast<double>(fitting)) > memory_budget) --fitting;
  const auto megabytes = [](double bytes) { return std::to_string(std::llround(bytes / 1e6)) + " MB"; };
  throw InputError("With " + std::to_string(samples) + " samples this analysis needs " + megabytes(needed) +
                   " of memory, and the limit is " + megabytes(memory_budget) + ". With these features and options, " +
                   std::to_string(fitting) + " samples would fit.");
}

}  // namespace holdfast
