#include "holdfast/opinions.hpp"

#include "expose.hpp"

EMSCRIPTEN_BINDINGS(opinions) { holdfast::bindings::expose<holdfast::opinions>("opinions"); }
