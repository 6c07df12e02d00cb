#include "numbers.hpp"

#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>

#include <limits>

using emscripten::EM_VAL;

// clang-format off
EM_JS_DEPS(numbers, "$Emval");

EM_JS(void, put_number, (EM_VAL object, EM_VAL key, bool present, double number), {
  Emval.toValue(object)[Emval.toValue(key)] = present ? number : null;
});

EM_JS(EM_VAL, make_array, (const double* start, int size), {
  const [heap, first, array] = [HEAPF64, start >>> 3, []];
  for (let i = first; i < first + size; i++) array.push(Number.isNaN(heap[i]) ? null : heap[i]);
  return Emval.toHandle(array);
});
// clang-format on

namespace holdfast::bindings {

void set_number(const emscripten::val& object, const emscripten::val& key, Maybe number) {
  put_number(object.as_handle(), key.as_handle(), number.has_value(), number.value_or(0));
}

emscripten::val number_array(std::span<const Maybe> numbers) {
  static std::vector<double> plain;
  plain.clear();
  for (const Maybe& number : numbers) plain.push_back(number.value_or(std::numeric_limits<double>::quiet_NaN()));
  return emscripten::val::take_ownership(make_array(plain.data(), static_cast<int>(plain.size())));
}

}  // namespace holdfast::bindings
