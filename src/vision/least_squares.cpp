#include "least_squares.hpp"

#include <algorithm>
#include <array>
#include <cminpack.h>

namespace sandtable::vision {
namespace {

/// MINPACK's differences are in proportion to each value, so it is given values that are never near zero.
constexpr double value_offset = 100;

struct Minimisation {
    const Residuals& residuals;
    std::vector<double> unknowns;
    std::vector<double> results;
};

int evaluate(void* context, int /*results*/, int count, const double* values, double* results, int /*purpose*/) {
    auto& own = *static_cast<Minimisation*>(context);
    std::transform(values, values + count, own.unknowns.begin(), [](double value) { return value - value_offset; });
    own.results.clear();
    own.residuals(own.unknowns, own.results);
    std::ranges::copy(own.results, results);
    return 0;
}

} // namespace

std::vector<double> minimise(std::vector<double>& unknowns, const Residuals& residuals) {
    constexpr double least_gain = 1e-4;
    constexpr int most_steps = 40;
    Minimisation problem{residuals, unknowns};
    residuals(unknowns, problem.results);
    const auto m = static_cast<int>(problem.results.size());
    const auto n = static_cast<int>(unknowns.size());
    std::vector<double> values(n);
    std::ranges::transform(unknowns, values.begin(), [](double value) { return value + value_offset; });
    std::vector<double> results(m);
    std::vector<double> jacobian(static_cast<std::size_t>(m) * n);
    std::vector<int> pivots(n);
    std::array<std::vector<double>, 6> work;
    work.fill(results);
    int evaluations = 0;
    lmdif(evaluate, &problem, m, n, values.data(), results.data(), least_gain, 0, 0, most_steps * (n + 1), 0,
          work[0].data(), 1, 100, 0, &evaluations, jacobian.data(), m, pivots.data(), work[1].data(), work[2].data(),
          work[3].data(), work[4].data(), work[5].data());
    std::ranges::transform(values, unknowns.begin(), [](double value) { return value - value_offset; });
    covar(n, jacobian.data(), m, pivots.data(), 1e-12, work[0].data());
    std::vector<double> covariance;
    for (std::ptrdiff_t row = 0; row < n; ++row) {
        std::copy_n(jacobian.begin() + row * m, n, std::back_inserter(covariance));
    }
    return covariance;
}

} // namespace sandtable::vision
