#include "planning/quick_check/asker.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/umpiring.hpp"

// Is this formation legal? If not, what is it, and what is the nearest that is?
namespace sandtable::planning::quick {
namespace {

Unit unit_asked_about(Asker& asker) {
    constexpr int usual_count = 12;
    const Ruleset& ruleset = asker.ruleset;
    asker.sheet.first = "count";
    const int count = asker.number("count", says::how_many(), usual_count, 1, limits::bases_in_unit);
    const int files = asker.number("files", says::how_wide(), 0, 0, limits::bases_in_unit, says::any_width());
    const bool open = ruleset.open_order && asker.flag("open", says::spread_out());
    const std::string formation =
        asker.choice("formation", says::formation(), options_of(ruleset.formations), {}, Field::Kind::Buttons);
    const std::string type = asker.choice("type", says::troops(), options_of(ruleset.types), {}, Field::Kind::Buttons);
    asker.next_row();
    Unit unit = asker.troops(type);
    unit.weapons = asker.one_or_none("weapon", says::weapon(), options_of(ruleset.weapons));
    unit.count = count;
    unit.open = open;
    unit.formation = formation;
    asker.give_stats(unit, Holder::Unit);
    if (ruleset.formations.find(formation)->shape != Shape::Grid) {
        std::erase_if(asker.sheet.fields, [](const Field& field) { return field.id == "files"; });
    } else if (files > count) {
        asker.complain(says::too_wide(count, files));
    } else if (files > 0) {
        unit.files = files;
    }
    return unit;
}

Reason what_it_is(const Arrangement& laid) {
    if (laid.matches.empty()) {
        return {says::stand_in_none()};
    }
    Ids names(laid.matches.size());
    std::ranges::transform(laid.matches, names.begin(), &Formation::name);
    return {says::stand_in(list_of(names, Join::Or)), laid.matches.front()->citation};
}

/// The same troops as they may stand. It keeps their formation if it can, then their order, then their width.
std::optional<Unit> nearest_legal(const Ruleset& ruleset, const Unit& asked, int files) {
    std::optional<Unit> best;
    std::tuple<bool, bool, int> least;
    const auto distance = [&](int width) { return files > 0 ? std::abs(width - files) : 0; };
    for (const Formation& formation : ruleset.formations) {
        for (const bool open : {asked.open, false}) {
            Unit unit = asked;
            unit.formation = formation.id;
            unit.open = open;
            const std::vector<int> widths = rules::legal_files(ruleset, unit, formation);
            unit.files =
                widths.empty() || files == 0 ? std::nullopt : std::optional(std::ranges::min(widths, {}, distance));
            const std::tuple change(formation.id != asked.formation, open != asked.open,
                                    distance(unit.files.value_or(2 * limits::bases_in_unit)));
            if ((!best || change < least) && rules::may_form(ruleset, unit).yes) {
                best = std::move(unit);
                least = change;
            }
        }
    }
    return best;
}

} // namespace

void ask_formation(Asker& asker) {
    const Ruleset& ruleset = asker.ruleset;
    const Unit unit = unit_asked_about(asker);
    const rules::Answer answer = rules::may_form(ruleset, unit);
    Verdict& verdict = asker.sheet.verdict;
    verdict = {answer.yes ? Grade::Yes : Grade::No,
               answer.yes ? says::legal() : says::not_legal(),
               {{answer.reason, answer.citation}}};
    asker.sheet.scene.battle.units = {unit};
    if (!answer.yes) {
        const Arrangement laid = rules::arrange(ruleset, unit, ruleset.tolerance);
        if (unit.files) {
            verdict.reasons.push_back(what_it_is(laid));
        }
        if (auto nearest = nearest_legal(ruleset, unit, laid.measurements.files)) {
            const Arrangement legal = rules::arrange(ruleset, *nearest, ruleset.tolerance);
            verdict.reasons.push_back(
                {says::nearest_is(rules::formation_phrase(ruleset, *nearest, legal)), legal.formation->citation});
            const Bounds& left = laid.footprint.bounds();
            nearest->at->position.x +=
                left.high.x - legal.footprint.bounds().low.x + std::max(80.0, left.size().width / 3);
            nearest->id = "nearest";
            nearest->name = says::nearest_legal().display();
            asker.sheet.scene.battle.units.emplace_back(std::move(*nearest));
        }
    }
    asker.judge({code::formation_not_allowed, code::formation_shape});
}

} // namespace sandtable::planning::quick
