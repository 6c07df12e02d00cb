#include "support/memory.hpp"

#include <cmath>
#include <string>

namespace holdfast {
namespace {

std::string with_commas(long long number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

}  // namespace

void require_memory(Index samples, const std::function<double(double)>& bytes_for) {
  const double needed = bytes_for(static_cast<double>(samples));
  if (needed <= memory_budget) return;
  Index fitting = samples;
  while (fitting > 0 && bytes_for(static_cast<double>(fitting)) > memory_budget) --fitting;
  const auto megabytes = [](double bytes) { return with_commas(std::llround(bytes / 1e6)) + " MB"; };
  throw InputError("With " + with_commas(samples) + " samples this analysis needs " + megabytes(needed) +
                   " of memory, and the limit is " + megabytes(memory_budget) + ". With these features and options, " +
                   with_commas(fitting) + " samples would fit.");
}

Execution within_budget(const Execution& execution, Index samples, const std::function<double(double)>& shared_bytes,
                        const std::function<double(double)>& thread_bytes) {
  require_memory(samples, [&](double count) { return shared_bytes(count) + thread_bytes(count); });
  const auto count = static_cast<double>(samples);
  const double fitting = (memory_budget - shared_bytes(count)) / std::max(thread_bytes(count), 1.0);
  return execution.at_most(static_cast<int>(std::min<double>(fitting, execution.threads())));
}

}  // namespace holdfast
