// Eigen starts a vectorised sum at the first 16-byte address, and wasm's malloc promises only 8. The rounding of a sum
// over a std::vector would then depend on what had been allocated before.

#include <cstdlib>
#include <new>

void* operator new(std::size_t bytes) {
  constexpr std::size_t alignment = 16;
  if (void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
