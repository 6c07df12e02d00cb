#include "variance/distributions.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include "support/math_errors.hpp"

namespace holdfast::mixed {

double f_tail(double f, double numerator_df, double denominator_df) {
  return boost::math::ibeta(denominator_df / 2, numerator_df / 2, denominator_df / (denominator_df + numerator_df * f));
}

double chi_square_tail(double statistic, double df) { return boost::math::gamma_q(df / 2, statistic / 2); }

double t_quantile(double probability, double df) { return quantile(boost::math::students_t(df), probability); }

}  // namespace holdfast::mixed
