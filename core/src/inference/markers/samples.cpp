#include "inference/markers/samples.hpp"

#include <algorithm>

#include "inference/markers/groups.hpp"

namespace holdfast::marker {

Indices keep_usable_samples(Matrix& table, MarkersOptions& options) {
  const auto count = static_cast<int>(table.rows());
  const auto with_tests = static_cast<int>(count + options.test_table.rows());
  const bool labelled = !options.labels.empty();
  const bool with_donors = !options.donors.empty();
  if ((labelled && std::ssize(options.labels) != count) || (with_donors && std::ssize(options.donors) != with_tests)) {
    throw InputError("Give one label, and one donor, for each sample.");
  }
  Indices kept;
  for (int i = 0; i < count; ++i) {
    if ((!labelled || options.labels[i] >= 0) && (!with_donors || options.donors[i] >= 0)) kept.push_back(i);
  }
  if (kept.empty()) throw InputError("No sample is left once those without a label or a donor are left out.");
  if (std::ssize(kept) < count) table = rows_of(table, kept);
  options.labels = entries_of(options.labels, kept);
  if (!with_donors) return kept;

  Labels donors = entries_of(options.donors, kept);
  donors.insert(donors.end(), options.donors.begin() + count, options.donors.end());
  if (std::ranges::min(donors) < 0) throw InputError("A sample of the test table has no donor. Name it, or remove it.");
  options.donors = by_first_appearance(donors);
  return kept;
}

}  // namespace holdfast::marker
