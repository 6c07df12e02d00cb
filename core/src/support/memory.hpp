#pragma once

#include <functional>

#include "holdfast/types.hpp"

namespace holdfast {

/// What an analysis may use: wasm addresses 4 GB, and the heap is never packed tight.
inline constexpr double memory_budget = 3.4e9;

/// Refuses, before anything is allocated, an analysis that would not fit.
/// `bytes_for(n)` is its peak memory with n samples, and must grow with n.
/// @throws InputError saying how many samples would fit.
void require_memory(Index samples, const std::function<double(double)>& bytes_for);

}  // namespace holdfast
