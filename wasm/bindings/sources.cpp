#include "holdfast/sources.hpp"

#include "expose.hpp"

EMSCRIPTEN_BINDINGS(sources) { holdfast::bindings::expose<holdfast::sources>("sources"); }
