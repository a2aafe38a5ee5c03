#include "sandtable/model/report.hpp"
#include "sandtable/model/messages/common.hpp"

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

std::vector<std::size_t> Report::units_meeting(const Bounds& area) const {
    std::vector<std::size_t> found = index.meeting(area);
    found.erase(std::ranges::lower_bound(found, units.size()), found.end());
    return found;
}

std::string Report::verdict() const {
    if (legal()) {
        return (warnings == 0 ? messages::legal() : messages::legal_with_warnings(warnings)).display();
    }
    const Message problems = messages::problems(errors);
    return (warnings == 0 ? problems : messages::problems_and_warnings(problems, warnings)).display();
}

int Measurements::outside() const {
    int sum = ranks() > 0 ? 0 : formed();
    for (int rank = 0; rank < ranks(); ++rank) {
        const int width = files > 0 ? std::min(files, formed() - rank * files) : rows[rank];
        sum += rank == 0 ? width : std::min(width, 2);
    }
    return sum;
}

} // namespace sandtable
