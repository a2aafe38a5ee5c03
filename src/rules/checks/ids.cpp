#include "survey.hpp"

// Findings about the words in a battle rather than its shapes.
#include <fmt/format.h>

namespace sandtable::rules {
namespace {

void report_extras(Survey& survey, const Extras& extras, const std::string& owner, const Ids& subjects) {
    for (const Extra& extra : extras) {
        std::string path;
        for (const std::string& step : extra.path) {
            path += (path.empty() ? "" : ".") + step;
        }
        survey.add(
            {.code = code::unknown_key,
             .severity = Severity::Warning,
             .subjects = subjects,
             .message = Message::of("The key \"", path, "\" of ", owner, " is unknown; it is kept and has no effect.",
                                    extra.hint.empty() ? "" : " Did you mean \"" + extra.hint + "\"?"),
             .detail = subjects.empty() ? fmt::format("{} {}", owner, path) : path});
    }
}

template <class T>
void require_known(Survey& survey, const std::string& owner, const std::string& label, std::string_view what,
                   const std::string& id, const Catalogue<T>& known) {
    if (!id.empty() && !known.find(id)) {
        survey.add({.code = code::unknown_id,
                    .subjects = {owner},
                    .message = Message::of(survey.ruleset.name, " has no ", what, " \"", id, "\"; choose another for ",
                                           label, "."),
                    .detail = std::string(what)});
    }
}

void note_missing(Survey& survey, const Piece& piece, std::string_view what, const std::string& consequence) {
    Finding finding = finding_on(piece, code::missing_value,
                                 Message::of("No ", what, " is given for ", piece.label(), ", so ", consequence, "."),
                                 {}, Severity::Warning);
    finding.detail = what;
    survey.add(std::move(finding));
}

void judge_race(Survey& survey, const Piece& piece, bool needs_one) {
    if (survey.ruleset.races.empty()) {
        return;
    }
    require_known(survey, piece.id, piece.label(), "race", piece.race, survey.ruleset.races);
    if (needs_one && piece.race.empty()) {
        note_missing(survey, piece, "race", "who will follow whom is not judged");
    }
}

} // namespace

void judge_ids(Survey& survey) {
    const Ruleset& ruleset = survey.ruleset;
    const Battle& battle = survey.battle;
    for (const std::string& warning : ruleset.warnings) {
        survey.add({.code = code::unknown_key,
                    .severity = Severity::Warning,
                    .message = Message::of(warning),
                    .detail = warning});
    }
    report_extras(survey, battle.extras, "the battle", {});
    for (const Side& side : battle.sides) {
        report_extras(survey, side.extras, side.label(), {});
    }
    for (const Picture& picture : battle.pictures) {
        report_extras(survey, picture.extras, "picture " + picture.id, {});
    }
    for (const Terrain& terrain : *battle.terrain) {
        const std::string label = terrain.name.empty() ? "terrain " + terrain.id : terrain.name;
        report_extras(survey, terrain.extras, label, {});
        require_known(survey, terrain.id, label, "terrain type", terrain.type, ruleset.terrain);
    }
    for (const auto& unit : battle.units) {
        const TroopType* type = ruleset.types.find(unit->type);
        require_known(survey, unit->id, unit->label(), "troop type", unit->type, ruleset.types);
        require_known(survey, unit->id, unit->label(), "formation", unit->formation, ruleset.formations);
        if (type && type->guns) {
            require_known(survey, unit->id, unit->label(), "gun state", unit->gun, ruleset.gun_states);
        }
        judge_race(survey, *unit, type && type->identity == Identity::Race);
    }
    for (const auto& character : battle.characters) {
        judge_race(survey, *character, true);
        if (!character->cf && ruleset.brigade && ruleset.brigade->limited_by_cf) {
            note_missing(survey, *character, "CF", std::to_string(ruleset.characters.cf) + " is assumed");
        }
    }
    for (std::size_t i = 0; i < survey.piece_count(); ++i) {
        if (const Piece& piece = survey.piece(i); !piece.extras.empty()) {
            report_extras(survey, piece.extras, piece.label(), {piece.id});
        }
    }
}

} // namespace sandtable::rules
