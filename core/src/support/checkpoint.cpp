#include "holdfast/checkpoint.hpp"

#include <utility>

namespace holdfast {
namespace {

constexpr double operations_between_checks = 2e6;

thread_local const std::function<void()>* current_check = nullptr;
thread_local double unchecked = 0;

}  // namespace

Watch::Watch(std::function<void()> check) : check_(std::move(check)), outer_(std::exchange(current_check, &check_)) {}

Watch::~Watch() { current_check = outer_; }

void checkpoint(double operations) {
  unchecked += operations;
  if (unchecked < operations_between_checks) return;
  unchecked = 0;
  if (current_check != nullptr) (*current_check)();
}

}  // namespace holdfast
