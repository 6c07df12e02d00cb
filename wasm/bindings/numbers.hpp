#pragma once

// Numbers on their way to JavaScript. As a `val`, each would cost three calls and a handle, and a result may hold a
// million.

#include <emscripten/val.h>

#include <span>

#include "holdfast/types.hpp"

namespace holdfast::bindings {

void set_number(const emscripten::val& object, const emscripten::val& key, Maybe number);

emscripten::val number_array(std::span<const Maybe> numbers);

}  // namespace holdfast::bindings
