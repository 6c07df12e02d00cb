#include "holdfast/stability.hpp"

#include "expose.hpp"

EMSCRIPTEN_BINDINGS(stability) { holdfast::bindings::expose<holdfast::stability>("stability"); }
