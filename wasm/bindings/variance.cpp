#include "expose.hpp"
#include "holdfast/variance_association.hpp"
#include "holdfast/variance_detail.hpp"

namespace holdfast::bindings {

/// To TypeScript it is a Matrix, whose values stay on that side until they are read.
template <>
struct Wire<FeatureSource> {
  static std::string type() { return Wire<Matrix>::type(); }
  static FeatureSource read(const val& object) {
    const auto copy = [values = object["values"]](Index first, Matrix& block) {
      const double start = static_cast<double>(first) * static_cast<double>(block.rows());
      val(emscripten::typed_memory_view(block.size(), block.data()))
          .call<void>("set", values.call<val>("subarray", start, start + static_cast<double>(block.size())));
    };
    return {object["rows"].as<int>(), object["columns"].as<int>(), copy};
  }
};

}  // namespace holdfast::bindings

EMSCRIPTEN_BINDINGS(variance) {
  using holdfast::bindings::expose;
  expose<holdfast::variance_components>("varianceComponents");
  expose<holdfast::feature_detail>("featureDetail");
  expose<holdfast::association>("association");
}
