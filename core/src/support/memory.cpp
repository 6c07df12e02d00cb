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

Execution within_budget(const Execution& execution, Index samples, const PeakBytes& bytes_for) {
  const double needed = bytes_for(static_cast<double>(samples));
  // What a thread takes is known only roughly, so half is held back.
  if (needed <= memory_budget) return execution.with_spare((memory_budget - needed) / 2);
  Index fitting = samples;
  while (fitting > 0 && bytes_for(static_cast<double>(fitting)) > memory_budget) --fitting;
  const auto megabytes = [](double bytes) { return with_commas(std::llround(bytes / 1e6)) + " MB"; };
  throw InputError("With " + with_commas(samples) + " samples this analysis needs " + megabytes(needed) +
                   " of memory, and the limit is " + megabytes(memory_budget) + ". With these features and options, " +
                   with_commas(fitting) + " samples would fit.");
}

Execution within_budget(const Execution& execution, Index samples, const PeakBytes& shared,
                        const PeakBytes& each_thread) {
  const auto on_one_thread = [&](double count) { return shared(count) + each_thread(count); };
  return within_budget(execution, samples, on_one_thread).each_taking(each_thread(static_cast<double>(samples)));
}

}  // namespace holdfast
