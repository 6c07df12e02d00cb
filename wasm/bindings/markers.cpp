#include "holdfast/markers.hpp"

#include "expose.hpp"
#include "holdfast/calibrate.hpp"

// One file, since the two share most of their types and each file compiles them again.
EMSCRIPTEN_BINDINGS(markers) {
  holdfast::bindings::expose<holdfast::markers>("markers");
  holdfast::bindings::expose<holdfast::marker_values>("markerValues");
  holdfast::bindings::expose<holdfast::calibrate>("calibrate");
}
