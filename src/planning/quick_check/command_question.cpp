#include "planning/quick_check/asker.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"

// Is this brigade in command? Is this unit within the command radius?
//
// The units are set out in a row with their rears level, and the leader behind one of them. Every distance that was
// not taped is then at least as long as one that was, so it cannot put a unit in command.
namespace sandtable::planning::quick {
namespace {

/// Puts the unit on the right of the row, exactly `gap` from the last one in it.
void add_to_row(const Ruleset& ruleset, Unit& unit, const Unit* last, double gap) {
    unit.at->position.y -= ground_of(ruleset, unit).bounds().high.y - scene_origin.y;
    if (!last) {
        return;
    }
    const Footprint neighbour = ground_of(ruleset, *last);
    const Footprint own = ground_of(ruleset, unit);
    double shift = neighbour.bounds().high.x + gap - own.bounds().low.x;
    // A short rank or a wedge leaves the bases further apart than their bounds. Closing by the excess never overshoots.
    double excess = unbounded;
    for (int step = 0; step < 1000 && excess > noise / 100; ++step) {
        excess = shortest_line(neighbour, own.moved({.shift = {shift, 0}}))->length() - gap;
        shift -= excess;
    }
    unit.at->position.x += shift;
}

void stand_behind(const Ruleset& ruleset, Battle& scene, std::size_t unit, double gap) {
    const Arrangement laid = rules::arrange(ruleset, *scene.units[unit], ruleset.tolerance);
    const Box rearmost =
        std::ranges::max(laid.footprint.parts(), {}, [](const Box& box) { return box.bounds().high.y; });
    const auto corners = rearmost.corners();
    const Vec corner = std::ranges::max(corners, {}, &Vec::y);
    const bool level = std::ranges::count_if(corners, [&](Vec other) { return corner.y - other.y < noise; }) > 1;
    scene.characters.front().edit().at = Pose{{level ? rearmost.centre.x : corner.x, corner.y + gap}};
}

/// "Orc infantry (2)"
std::string name_in_brigade(const Ruleset& ruleset, const Unit& unit, int number) {
    const std::string race = unit.race.empty() ? "" : ruleset.races.name_of(unit.race) + " ";
    return capitalised(race + ruleset.types.name_of(unit.type)) + " (" + std::to_string(number) + ")";
}

bool needs_item(const Ruleset& ruleset, const Unit& unit) {
    return !ruleset.types.find(unit.type)->handling.brigade_item.empty();
}

/// Asks for the units and the gaps between them, and sets them out. One that will not follow him takes no part in the
/// brigade, so the gaps are those between the others, and it stands apart.
void add_members(Asker& asker, Character& leader, int count) {
    const Ruleset& ruleset = asker.ruleset;
    std::vector<Unit> units(count);
    std::vector<Unit*> refusing;
    const Unit* last = nullptr;
    bool item_asked = false;
    for (int i = 0; i < count; ++i) {
        Unit above = i > 0 ? units[i - 1] : Unit();
        above.race = above.race.empty() ? leader.race : above.race;
        const std::string suffix = "-" + std::to_string(i + 1);
        asker.next_row();
        const std::string type =
            asker.choice("type" + suffix, says::numbered_unit(i + 1), options_of(ruleset.types), above.type);
        Unit& unit = units[i] = asker.troops(type, suffix, above);
        unit.name = name_in_brigade(ruleset, unit, i + 1);
        unit.brigade = leader.id;
        asker.give_stats(unit, Holder::Unit);
        if (!item_asked && needs_item(ruleset, unit)) {
            leader.items = asker.one_or_none("item", says::item(), options_of(ruleset.items));
            item_asked = true;
        }
        if (rules::brigade_objection(ruleset, leader, unit)) {
            refusing.push_back(&unit);
            continue;
        }
        const bool taped = last && ruleset.brigade->unit_distance;
        add_to_row(ruleset, unit, last,
                   taped ? asker.gap("gap" + suffix, says::gap_to_unit(last - units.data() + 1)) : 20);
        last = &unit;
    }
    for (Unit* unit : refusing) {
        add_to_row(ruleset, *unit, last, 100);
        last = unit;
    }
    asker.sheet.scene.battle.units.assign(units.begin(), units.end());
}

/// The units to which his gap could count: those that would be in command if he stood by them.
std::vector<Option> units_to_stand_by(const Ruleset& ruleset, Battle scene) {
    std::vector<Option> all;
    std::vector<Option> counting;
    for (std::size_t i = 0; i < scene.units.size(); ++i) {
        all.push_back({scene.units[i]->id, says::numbered_unit(i + 1).display()});
        stand_behind(ruleset, scene, i, ruleset.tolerance.length + 1); // Not touching, which would be direct control.
        if (rules::check(ruleset, scene).units[i].control == Control::Brigade) {
            counting.push_back(all.back());
        }
    }
    return counting.empty() ? all : counting;
}

/// Reads the verdict from the report.
void give_verdict(Sheet& sheet, const Citation& rule) {
    const Ruleset& ruleset = *sheet.scene.ruleset;
    std::vector<Reason> reasons;
    reasons.reserve(sheet.report.findings.size());
    for (const Finding& finding : sheet.report.findings) {
        reasons.push_back({finding.message, finding.citation});
    }
    Ids out;
    for (std::size_t i = 0; i < sheet.report.units.size(); ++i) {
        if (sheet.report.units[i].control == Control::None) {
            out.push_back(std::to_string(i + 1));
        } else if (sheet.report.units[i].control == Control::Direct) {
            reasons.push_back({says::leads_directly(*sheet.scene.battle.units[i]), ruleset.direct->citation});
        }
    }
    const Link* tightest = nullptr;
    for (const Link& link : sheet.report.links) {
        if (link.holds()) {
            sheet.scene.battle.measures.push_back({link.line.from, link.line.to});
            if (!tightest || link.limit - link.line.length() < tightest->limit - tightest->line.length()) {
                tightest = &link;
            }
        }
    }
    if (out.size() == sheet.report.units.size()) {
        sheet.verdict = {Grade::No, says::not_in_command(), reasons};
    } else if (!out.empty()) {
        sheet.verdict = {Grade::Partly, says::some_out(out.size(), list_of(out)), reasons};
    } else {
        if (tightest) {
            const Measured gap{tightest->line.length(), tightest->limit};
            reasons.push_back({says::tightest_gap(gap, Stated{tightest->limit}), rule});
        } else if (reasons.empty()) {
            reasons.push_back({says::no_distances(), rule});
        }
        sheet.verdict = {Grade::Yes, says::in_command(), reasons};
    }
}

} // namespace

void ask_brigade(Asker& asker) {
    constexpr int most_units = 20;
    const Ruleset& ruleset = asker.ruleset;
    const BrigadeRules& brigade = *ruleset.brigade;
    Sheet& sheet = asker.sheet;
    if (ruleset.radius) {
        // The radius is measured to each unit, which the gaps do not tell. It is a question of its own.
        auto without_radius = std::make_shared<Ruleset>(ruleset);
        without_radius->radius.reset();
        sheet.scene.ruleset = std::move(without_radius);
    }
    const int usual = std::max(3, brigade.least_units);
    const int count = asker.number("units", says::units(), usual, 1, most_units);
    Character leader = asker.leader();
    if (const Attribute* stat = ruleset.attributes.find(ruleset.capacity); stat && brigade.limited) {
        const auto bound = [](double limit) { return static_cast<int>(std::clamp(limit, 0.0, 999.0)); };
        const Message label = Message::plain(capitalised(stat->abbreviation));
        leader.record.values[stat->id] =
            1.0 * asker.number("capacity", label, usual, bound(stat->least), bound(stat->most));
    }
    asker.give_stats(leader, Holder::Character);
    add_members(asker, leader, count);
    sheet.first = sheet.fields.at(1).id;
    Battle& scene = sheet.scene.battle;
    scene.characters = {leader};

    const std::vector<Option> counting = units_to_stand_by(*sheet.scene.ruleset, scene);
    std::string by = counting.front().id;
    double gap = ruleset.tolerance.length + 20;
    if (brigade.leader_distance) {
        asker.next_row();
        gap = asker.gap("leader-gap", says::leader_gap());
        by = asker.choice("leader-by", says::leader_by(), counting);
    }
    stand_behind(ruleset, scene, *scene.unit_index(by), gap);
    asker.judge({code::command_race, code::command_animal, code::command_capacity, code::brigade_too_small,
                 code::brigade_mix, code::brigade_gap, code::brigade_leader_gap, code::brigade_split,
                 code::rule_failed});
    give_verdict(sheet, brigade.citation);
    if (brigade.leader_distance && std::ssize(counting) < count) {
        sheet.verdict.reasons.push_back({says::gap_taken_to(*scene.unit(by))});
    }
    if (ruleset.radius && sheet.verdict.grade != Grade::Yes) {
        sheet.verdict.reasons.push_back({says::radius_may_reach(), ruleset.radius->citation});
    }
}

void ask_radius(Asker& asker) {
    const Ruleset& ruleset = asker.ruleset;
    Sheet& sheet = asker.sheet;
    if (ruleset.brigade) {
        auto without_brigades = std::make_shared<Ruleset>(ruleset);
        without_brigades->brigade.reset();
        sheet.scene.ruleset = std::move(without_brigades);
    }
    sheet.first = "leader-gap";
    const double gap = asker.gap("leader-gap", says::leader_gap());
    Character leader = asker.leader();
    const std::string type = asker.choice("type", says::troops(), options_of(ruleset.types), {}, Field::Kind::Buttons);
    asker.next_row();
    Unit unit = asker.troops(type);
    unit.brigade = leader.id;
    if (needs_item(ruleset, unit)) {
        leader.items = asker.one_or_none("item", says::item(), options_of(ruleset.items));
    }
    asker.give_stats(leader, Holder::Character);
    asker.give_stats(unit, Holder::Unit);
    sheet.scene.battle.units = {unit};
    sheet.scene.battle.characters = {leader};
    stand_behind(ruleset, sheet.scene.battle, 0, gap);
    asker.judge({code::out_of_command, code::rule_failed});
    give_verdict(sheet, ruleset.radius->citation);
}

} // namespace sandtable::planning::quick
