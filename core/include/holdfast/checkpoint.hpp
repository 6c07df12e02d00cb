#pragma once

#include <functional>

namespace holdfast {

/// While it lives, long computations on this thread call `check` every millisecond or so. It may throw `Cancelled`.
class Watch {
 public:
  explicit Watch(std::function<void()> check);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

 private:
  std::function<void()> check_;
  const std::function<void()>* outer_;
};

/// For kernels that have no `Execution`: notes that about this many simple operations have been done.
/// @throws Cancelled
void checkpoint(double operations);

}  // namespace holdfast
