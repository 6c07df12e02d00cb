#pragma once

namespace holdfast::mixed {

/// Upper tails.
double f_tail(double f, double numerator_df, double denominator_df);
double chi_square_tail(double statistic, double df);

double t_quantile(double probability, double df);

}  // namespace holdfast::mixed
