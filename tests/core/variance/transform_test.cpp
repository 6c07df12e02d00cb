#include <gtest/gtest.h>

#include "designs.hpp"
#include "pipeline/transform_plan.hpp"

namespace holdfast {
namespace {

using namespace designs;

TEST(Scale, ATableReadInBlocksIsTransformedAsAWhole) {
  Random random(1, "scale");
  const VarianceDesign design{{factor("group", 6000, [](int i) { return i % 5; })}, {{0}}, {}};
  const Matrix intensities = (4 + 2 * random.normals(6000, 100).array()).exp();
  for (const auto& [table, expected] : {std::pair(intensities, Transform::log2),
                                        {intensities.array().floor(), Transform::log_counts},
                                        {intensities.array().log(), Transform::none}}) {
    const VarianceOptions automatic{.design = design, .transform = std::nullopt};
    const auto result = variance_components(table, automatic, {});
    EXPECT_EQ(result.transform, expected);
    Matrix transformed = table;
    apply_transform(transformed, choose_transform(table));
    const auto direct = fit(transformed, design);
    for (int j = 0; j < table.cols(); ++j) EXPECT_EQ(result.features[j].variances, direct.features[j].variances);
    EXPECT_EQ(feature_detail(table, 99, automatic).fit.variances, direct.features[99].variances);
  }
}

}  // namespace
}  // namespace holdfast
