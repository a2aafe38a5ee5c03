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

Stand Arrangement::place_of_character(std::size_t earlier, Size own) const {
    if (earlier < character_places.size()) {
        return character_places[earlier];
    }
    const Stand& leader = stands[leader_stand];
    const auto before_him = static_cast<double>(earlier);
    if (measurements.count == 1 && stands.size() == 1 && leader.role != Role::Gun) {
        return {Frame(leader.pose).to_table(Pose{{(leader.size.width + own.width) / 2, before_him * own.depth}}), own};
    }
    const Shape shape = formation ? formation->shape : Shape::Grid;
    if (leader.role == Role::Gun ||
        (shape != Shape::FourFaces && shape != Shape::OutwardBlock && shape != Shape::Ring)) {
        return leader;
    }
    // He covers no more than one of the unit's bases would.
    const Size size{std::min(own.width, leader.size.width), std::min(own.depth, leader.size.depth)};
    double back = (measurements.size.depth - size.depth) / 2;
    if (shape == Shape::Ring) {
        // The middle of a wide ring is far from its riders, and may hold another unit. They ride side on to him.
        back = std::min(back, leader.size.width);
    }
    // Later comers stand to his right and left in turn.
    const double across = std::ceil(before_him / 2) * size.width * (earlier % 2 == 1 ? 1 : -1);
    const double room = std::max(0.0, (measurements.size.width - size.width) / 2);
    return {Frame(at.value_or(Pose{})).to_table(Pose{{std::clamp(across, -room, room), back}}), size};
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
