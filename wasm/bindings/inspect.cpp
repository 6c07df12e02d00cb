#include "holdfast/inspect.hpp"

#include "expose.hpp"

EMSCRIPTEN_BINDINGS(inspect) { holdfast::bindings::expose<holdfast::inspect>("inspect"); }
