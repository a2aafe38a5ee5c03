#include "loose.hpp"

#include "layout.hpp"
#include "legality.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {

Arrangement read_loose(const Ruleset& ruleset, const Unit& unit, Tolerance /*tolerance*/) {
    Vec heading;
    for (const LooseStand& stand : unit.stands) {
        heading = heading + ahead_of(stand.pose.facing);
    }
    const double facing = norm(heading) > 0.5 ? facing_of(heading) : unit.stands.front().pose.facing;
    const Size base = base_of(ruleset, unit);
    const Size size{base.width * unit.per_base, base.depth};
    const Frame turned_table({{}, facing});
    Bounds all;
    for (const LooseStand& stand : unit.stands) {
        all.add(Box::at(turned_table.to_local(stand.pose), size).bounds());
    }
    const Pose at{turned_table.to_table(Vec{all.centre().x, all.low.y}), facing};

    Arrangement result{.formation = ruleset.formations.find(unit.formation)};
    result.figures = {.count = unit.count, .size = all.size()};
    for (const LooseStand& stand : unit.stands) {
        result.stands.push_back({Frame(at).to_local(stand.pose), size, stand.role.value_or(Role::Troop)});
    }
    put_on_table(result, at);
    result.findings.push_back(finding_on(
        unit, "formation-unjudged",
        Message::of(unit.label(), " are loose stands: they are measured, but their formation is not judged."), {},
        Severity::Warning));
    return result;
}

std::vector<std::size_t> stands_lost(const Arrangement& arrangement, const act::Lose& loss, int stands) {
    const Frame frame(*arrangement.at);
    std::vector<std::pair<std::pair<double, double>, std::size_t>> ranked;
    for (std::size_t i = 0; i < arrangement.stands.size(); ++i) {
        const Stand& stand = arrangement.stands[i];
        if ((stand.role == Role::Crew) == loss.crew) {
            const Vec place = frame.to_local(stand.pose.position);
            ranked.push_back(
                {{-std::round(place.y / stand.size.depth), loss.from == act::LossFrom::Left ? place.x : -place.x}, i});
        }
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min<std::size_t>(ranked.size(), stands));
    std::vector<std::size_t> lost(ranked.size());
    std::ranges::transform(ranked, lost.begin(), [](const auto& entry) { return entry.second; });
    return lost;
}

} // namespace sandtable::rules
