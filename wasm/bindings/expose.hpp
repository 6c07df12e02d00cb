#pragma once

#include <emscripten/bind.h>

#include <functional>
#include <string>

#include "wire.hpp"

namespace holdfast::bindings {

/// Runs a core call, and turns what it throws into a JavaScript Error with a `name` that says which kind.
val translate_errors(const std::function<val()>& call);

void declare_function(const char* name, std::string (*signature)());

template <auto function>
struct Exposed;

template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Exposed<function> {
  template <class>
  using AsVal = val;

  static val call(AsVal<Arguments>... arguments) {
    // In one expression, so that the execution can still cancel while a long result is written.
    return translate_errors(
        [&] { return Wire<Result>::write(function(Wire<std::remove_cvref_t<Arguments>>::read(arguments)...)); });
  }

  static std::string signature() {
    std::string types;
    ((types += Wire<std::remove_cvref_t<Arguments>>::type() + ", "), ...);
    return "(...inputs: [" + types + "]): " + Wire<Result>::type();
  }
};

/// Makes a core function callable from TypeScript as `core.name(...)`, with its types declared.
template <auto function>
void expose(const char* name) {
  emscripten::function(name, &Exposed<function>::call);
  declare_function(name, &Exposed<function>::signature);
}

}  // namespace holdfast::bindings
