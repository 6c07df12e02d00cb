#include "holdfast/consensus.hpp"

#include "expose.hpp"

EMSCRIPTEN_BINDINGS(consensus) { holdfast::bindings::expose<holdfast::consensus>("consensus"); }
