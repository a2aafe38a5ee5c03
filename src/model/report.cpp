#include "sandtable/model/report.hpp"

namespace sandtable {

std::string Finding::key() const {
    std::string text(code);
    for (const std::string& subject : subjects) {
        text += ' ' + subject;
    }
    return detail.empty() ? text : text + " #" + detail;
}

const Finding* Arrangement::fault() const {
    const auto found = std::ranges::find(findings, Severity::Error, &Finding::severity);
    return found == findings.end() ? nullptr : &*found;
}

std::string Report::verdict() const {
    const std::string problems = counted(static_cast<long long>(errors), "problem");
    if (warnings == 0) {
        return legal() ? "Legal" : problems;
    }
    return (legal() ? "Legal, with " : problems + " and ") + counted(static_cast<long long>(warnings), "warning");
}

} // namespace sandtable
