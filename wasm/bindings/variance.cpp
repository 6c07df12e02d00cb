#include "expose.hpp"
#include "holdfast/variance_association.hpp"
#include "holdfast/variance_detail.hpp"

EMSCRIPTEN_BINDINGS(variance) {
  using holdfast::bindings::expose;
  expose<holdfast::variance_components>("varianceComponents");
  expose<holdfast::feature_detail>("featureDetail");
  expose<holdfast::association>("association");
}
