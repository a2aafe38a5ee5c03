#pragma once

#include <functional>
#include <span>
#include <vector>

namespace sandtable::vision {

/// Appends the residuals for some values of the unknowns: always as many, and at least as many as there are unknowns.
using Residuals = std::function<void(std::span<const double>, std::vector<double>&)>;

/// Changes the unknowns so that the sum of the squared residuals is least, and answers their covariance, row by row.
/// A change of 1 in any unknown should be a large one.
std::vector<double> minimise(std::vector<double>& unknowns, const Residuals& residuals);

} // namespace sandtable::vision
