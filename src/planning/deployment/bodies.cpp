#include "bodies.hpp"

#include "sandtable/rules/formations.hpp"

namespace sandtable::planning {
namespace {

Outline outline_of(const Arrangement& laid, std::optional<int> files = {}) {
    Outline outline{.leader = laid.place_of_character().box(), .files = files};
    for (const auto* stands : {&laid.stands, &laid.character_places}) {
        for (const Stand& stand : *stands) {
            outline.bounds.add(outline.bases.emplace_back(stand.box()).bounds());
        }
    }
    outline.bases = std::vector(Footprint(outline.bases, {}).parts());
    return outline;
}

Recruit recruit_of(const Game& game, const Unit& unit, const Arrangement& laid) {
    Recruit recruit{&unit, &unit, {outline_of(laid)}, {}, role_of(*game.ruleset, unit)};
    if (unit.files || unit.ranks || !laid.formation || laid.fault()) {
        return recruit;
    }
    // The narrowest and widest that it may be, and a few between.
    std::vector<int> widths = rules::legal_files(*game.ruleset, unit, *laid.formation);
    const int usual = laid.measurements.files;
    std::ranges::stable_sort(widths, {}, [&](int files) { return std::abs(files - usual); });
    for (std::size_t i = 1; i < widths.size(); ++i) {
        if (i < 5 || i % (widths.size() / 6 + 1) == 0 || i + 1 == widths.size()) {
            Unit other = unit;
            other.files = widths[i];
            const Tolerance tolerance = tolerance_of(*game.ruleset, game.battle);
            recruit.outlines.push_back(outline_of(rules::arrange(*game.ruleset, other, tolerance), widths[i]));
        }
    }
    return recruit;
}

} // namespace

std::vector<Body> bodies_of(const Game& game, const Report& report, const std::string& side) {
    std::vector<Body> bodies;
    std::map<std::string, std::size_t> places;
    const auto body_for = [&](const std::string& id) -> Body& {
        const auto [place, fresh] = places.try_emplace(id, bodies.size());
        return fresh ? bodies.emplace_back() : bodies[place->second];
    };
    std::map<std::string, Ids> joined;
    for (const auto& character : game.battle.characters) {
        if (character->joined()) {
            joined[character->leads].push_back(character->id);
        }
    }
    for (std::size_t i = 0; i < report.units.size(); ++i) {
        if (const Unit& unit = *game.battle.units[i]; unit.side == side && !unit.on_table()) {
            const Ids& carries = joined[unit.id];
            Body& body = body_for(!unit.brigade.empty() ? unit.brigade : carries.empty() ? unit.id : carries.front());
            Recruit& recruit = body.recruits.emplace_back(recruit_of(game, unit, report.units[i]));
            recruit.carries = carries;
            const Size size = recruit.size();
            body.role = std::min(body.role.value_or(recruit.role), recruit.role);
            body.width += size.width;
            body.area += size.width * size.depth;
        }
    }
    for (const auto& character : game.battle.characters) {
        if (character->side == side && !character->at && !character->joined()) {
            const Box base = Box::at({}, base_of(*game.ruleset, *character));
            body_for(character->id)
                .recruits.push_back({&*character, nullptr, {{{base}, base, base.bounds()}}, {character->id}});
        }
    }
    return bodies;
}

} // namespace sandtable::planning
