#include "planning/quick_check/asker.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/umpiring.hpp"

// May he lead them?
namespace sandtable::planning::quick {
namespace {

Verdict leadership(const Ruleset& ruleset, const Character& leader, const Unit& unit) {
    std::optional<rules::Answer> from_afar = rules::may_brigade(ruleset, leader, unit);
    if (!from_afar && ruleset.radius) {
        const auto objection = rules::brigade_objection(ruleset, leader, unit);
        from_afar = objection ? rules::Answer{false, objection->message, objection->citation}
                              : rules::Answer{true, says::follow(unit, leader), ruleset.radius->citation};
    }
    const std::optional<rules::Answer> direct = rules::may_direct(ruleset, leader, unit);
    Verdict verdict;
    for (const auto& answer : {from_afar, direct}) {
        if (answer && (verdict.reasons.empty() || verdict.reasons.front().text != answer->reason)) {
            verdict.grade = answer->yes ? Grade::Yes : Grade::No;
            verdict.headline = answer->yes ? says::may_lead() : says::may_not_lead();
            verdict.reasons.push_back({answer->reason, answer->citation});
        }
    }
    if (from_afar && direct && from_afar->yes != direct->yes) {
        verdict.grade = Grade::Partly;
        verdict.headline = direct->yes ? says::only_directly() : says::only_in_brigade();
    }
    return verdict;
}

/// Charts two of the sheet's fields. `verdict` is given an option's id from each.
void add_chart(Sheet& sheet, std::string_view rows, std::string_view columns,
               const std::function<Verdict(const std::string&, const std::string&)>& verdict) {
    Chart& chart = sheet.chart.emplace();
    chart.rows = *std::ranges::find(sheet.fields, rows, &Field::id);
    chart.columns = *std::ranges::find(sheet.fields, columns, &Field::id);
    for (const Option& row : chart.rows.options) {
        std::ranges::transform(chart.columns.options, std::back_inserter(chart.cells.emplace_back()),
                               [&](const Option& column) { return verdict(row.id, column.id); });
    }
}

std::pair<Character, Unit> any_pair(Asker& asker) {
    const Ruleset& ruleset = asker.ruleset;
    const std::string type = asker.choice("type", says::troops(), options_of(ruleset.types), {}, Field::Kind::Buttons);
    asker.next_row();
    asker.sheet.first = ruleset.races.empty() ? "type" : "leader-race";
    Character leader = asker.leader();
    const Unit unit = asker.troops(type);
    asker.next_row();
    const Handling& handling = ruleset.types.find(type)->handling;
    if (!handling.brigade_item.empty()) {
        leader.items = asker.one_or_none("item", says::item(), options_of(ruleset.items));
    }
    if (!handling.direct_skill.empty()) {
        leader.skills = asker.one_or_none("skill", says::skill(), options_of(ruleset.skills));
    }
    if (!leader.skills.empty()) {
        const std::string kind = asker.text("skill-kind", says::skill_kind(), {}, says::every_kind());
        leader.skills.front() += kind.empty() ? "" : ":" + kind;
    }
    if (!unit.race.empty()) {
        add_chart(asker.sheet, "race", "leader-race", [&](const std::string& theirs, const std::string& his) {
            std::pair others(leader, unit);
            others.first.race = his;
            others.second.race = theirs;
            return leadership(ruleset, others.first, others.second);
        });
    }
    return {leader, unit};
}

std::pair<Character, Unit> pair_from(Asker& asker, const Forces& army) {
    const Ruleset& ruleset = asker.ruleset;
    const auto option_for = [&](const Piece& piece, const Message& more) {
        MessageList notes{Join::Commas, {Message::plain(ruleset.races.name_of(piece.race)), more}};
        std::erase_if(notes.items, [](const Message& note) { return note.display().empty(); });
        return Option{piece.id,
                      isolated(piece.label()) + (notes.items.empty() ? "" : " (" + message_of(notes).display() + ")")};
    };
    std::vector<Option> leaders(army.characters.size());
    std::ranges::transform(army.characters, leaders.begin(), [&](const auto& each) {
        return option_for(*each, ruleset.brigade ? rules::capacity_phrase(ruleset, *each) : Message::plain(""));
    });
    std::vector<Option> units(army.units.size());
    std::ranges::transform(army.units, units.begin(),
                           [&](const auto& each) { return option_for(*each, Message::plain("")); });

    asker.sheet.first = "character";
    asker.next_row();
    const Character& leader = *army.character(asker.choice("character", says::leader(), std::move(leaders)));
    const Unit& unit = *army.unit(asker.choice("unit", says::troops(), std::move(units)));
    // A larger chart could not be read, and would be slow to work out at each change.
    constexpr std::size_t most_cells = 5000;
    if (army.units.size() * army.characters.size() <= most_cells) {
        add_chart(asker.sheet, "unit", "character", [&](const std::string& them, const std::string& him) {
            return leadership(ruleset, *army.character(him), *army.unit(them));
        });
    }
    return {leader, unit};
}

/// The side of the open battle that is asked about; empty for any troops.
std::string side_asked_about(Asker& asker) {
    std::vector<Option> armies{{"", says::any_army().display()}};
    for (const Side& side : asker.open_battle.sides) {
        if (const Forces army = asker.open_battle.of_side(side.id); !army.units.empty() && !army.characters.empty()) {
            armies.push_back({side.id, side.label()});
        }
    }
    return armies.size() == 1 ? "" : asker.choice("army", says::army(), std::move(armies), {}, Field::Kind::Buttons);
}

} // namespace

void ask_leader(Asker& asker) {
    const std::string side = side_asked_about(asker);
    auto [leader, unit] = side.empty() ? any_pair(asker) : pair_from(asker, asker.open_battle.of_side(side));
    asker.sheet.verdict = leadership(asker.ruleset, leader, unit);

    // He stands in their front rank if they will have him, and otherwise aside.
    Battle& scene = asker.sheet.scene.battle;
    if (!side.empty()) {
        scene.sides = asker.open_battle.sides;
    }
    unit.stands.clear();
    unit.brigade.clear();
    unit.at = Pose{scene_origin};
    unit.joiners = 0;
    const bool joins = asker.sheet.verdict.grade == Grade::Yes && asker.ruleset.direct;
    const double aside = ground_of(asker.ruleset, unit).bounds().high.x + 3 * base_of(asker.ruleset, leader).width;
    leader.leads = joins ? unit.id : "";
    leader.at = joins ? std::nullopt : std::optional(Pose{{aside, scene_origin.y}});
    scene.units = {unit};
    scene.characters = {leader};
    asker.judge({});
}

} // namespace sandtable::planning::quick
