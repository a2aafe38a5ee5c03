#pragma once

#include "sandtable/model/report.hpp"

#include <set>

namespace sandtable::planning {

/// The errors of `after` that `before` did not have.
[[nodiscard]] inline std::vector<const Finding*> new_errors(const Report& before, const Report& after) {
    std::set<std::string> known;
    for (const Finding& finding : before.findings) {
        if (finding.severity == Severity::Error) {
            known.insert(finding.key());
        }
    }
    std::vector<const Finding*> fresh;
    for (const Finding& finding : after.findings) {
        if (finding.severity == Severity::Error && !finding.accepted && !known.contains(finding.key())) {
            fresh.push_back(&finding);
        }
    }
    return fresh;
}

} // namespace sandtable::planning
