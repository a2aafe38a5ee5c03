#include "sandtable/model/ruleset.hpp"

namespace sandtable {

const TestResult* TestRules::result_of(int total) const {
    const TestResult* best = nullptr;
    for (const TestResult& result : results) {
        if (result.at_least <= total && (!best || result.at_least > best->at_least)) {
            best = &result;
        }
    }
    return best;
}

Ids Ruleset::circumstance_ids() const {
    Ids all = circumstances.ids();
    std::ranges::copy(terrain.ids(), std::back_inserter(all));
    return all;
}

std::string Ruleset::circumstance_name(std::string_view circumstance) const {
    return circumstances.find(circumstance) ? circumstances.name_of(circumstance) : terrain.name_of(circumstance);
}

} // namespace sandtable
