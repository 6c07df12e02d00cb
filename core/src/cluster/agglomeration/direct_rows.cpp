#include "cluster/agglomeration/direct_rows.hpp"

namespace holdfast {

DirectRows::DirectRows(const Dissimilarities& distances)
    : distances_(distances),
      names_(distances.size() + list_padding),
      births_(distances.size()),
      rows_(distances.size()),
      merged_(distances.size()),
      sizes_(distances.size()),
      found_(distances.size() + list_padding) {}

void DirectRows::start(Members members) {
  count_ = samples_ = clock_ = static_cast<int>(members.size());
  spare_rows_ = free_rows(merged_rows_, distances_.size(), count_ / 2 + 1);
  spare_count_ = count_ / 2 + 1;
  spare_rows_.push_back(nullptr);
  living_.reset(2 * members.size());
  for (int position = 0; const int name : members) {
    names_[position] = name;
    living_.insert(births_[name] = position++);
    rows_[name] = distances_.row(name);
    merged_[name] = nullptr;
    sizes_[name] = 1;
  }
}

}  // namespace holdfast
