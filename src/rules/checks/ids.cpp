// Findings about the words in a battle rather than its shapes.

#include "sandtable/model/messages/checks.hpp"
#include "sandtable/rules/leadership.hpp"
#include "survey.hpp"

#include <fmt/format.h>

namespace sandtable::rules {
namespace {

void report_extras(Survey& survey, const Extras& extras, const Message& owner, const Ids& subjects) {
    for (const Extra& extra : extras) {
        std::string path;
        for (const std::string& step : extra.path) {
            path += (path.empty() ? "" : ".") + step;
        }
        survey.add(
            {.code = code::unknown_key,
             .severity = Severity::Warning,
             .subjects = subjects,
             .message = messages::unknown_key(path, owner)
                            .then(extra.hint.empty() ? Message() : messages::did_you_mean(extra.hint)),
             .detail = subjects.empty() ? fmt::format("{} {}", owner.text(LengthUnit::Millimetre), path) : path});
    }
}

/// The kind of id that a ruleset may lack. `detail` goes into the finding's key.
struct IdKind {
    std::string_view detail;
    Wording<3> wording;
};

Message name_in_findings(const Piece& piece) {
    return Message::plain(piece.label());
}

Message name_in_findings(const Terrain& terrain) {
    return terrain.name.empty() ? messages::terrain_by_id(terrain.id) : Message::plain(terrain.name);
}

template <class Owner, class T>
void require_known(Survey& survey, const Owner& owner, const IdKind& kind, const std::string& id,
                   const Catalogue<T>& known) {
    if (!id.empty() && !known.find(id)) {
        survey.add({.code = code::unknown_id,
                    .subjects = {owner.id},
                    .message = kind.wording(survey.ruleset.name, id, name_in_findings(owner)),
                    .detail = std::string(kind.detail)});
    }
}

void note_missing(Survey& survey, const Piece& piece, std::string_view what, Message message) {
    Finding finding = finding_on(piece, code::missing_value, std::move(message), {}, Severity::Warning);
    finding.detail = what;
    survey.add(std::move(finding));
}

void judge_race(Survey& survey, const Piece& piece, bool needs_one) {
    if (survey.ruleset.races.empty()) {
        return;
    }
    require_known(survey, piece, {"race", messages::lacks_race}, piece.race, survey.ruleset.races);
    if (needs_one && piece.race.empty()) {
        note_missing(survey, piece, "race", messages::no_race(piece));
    }
}

} // namespace

void judge_ids(Survey& survey) {
    const Ruleset& ruleset = survey.ruleset;
    const Battle& battle = survey.battle;
    for (const std::string& warning : ruleset.warnings) {
        survey.add({.code = code::unknown_key,
                    .severity = Severity::Warning,
                    .message = Message::plain(warning),
                    .detail = warning});
    }
    report_extras(survey, battle.extras, messages::the_battle(), {});
    for (const Side& side : battle.sides) {
        report_extras(survey, side.extras, Message::plain(side.label()), {});
    }
    for (const Picture& picture : battle.pictures) {
        report_extras(survey, picture.extras, messages::picture_by_id(picture.id), {});
    }
    for (const Marker& marker : *battle.markers) {
        if (!marker.extras.empty()) {
            report_extras(survey, marker.extras, messages::marker_by_tag(marker.tag), {});
        }
    }
    for (const Terrain& terrain : *battle.terrain) {
        if (!terrain.extras.empty()) {
            report_extras(survey, terrain.extras, name_in_findings(terrain), {});
        }
        require_known(survey, terrain, {"terrain type", messages::lacks_terrain}, terrain.type, ruleset.terrain);
    }
    survey.run(Pass::UnitIds, battle.units.size(), [&](std::size_t i) {
        const auto& unit = battle.units[i];
        const TroopType* type = ruleset.types.find(unit->type);
        require_known(survey, *unit, {"troop type", messages::lacks_type}, unit->type, ruleset.types);
        require_known(survey, *unit, {"formation", messages::lacks_formation}, unit->formation, ruleset.formations);
        if (type && type->guns) {
            require_known(survey, *unit, {"gun state", messages::lacks_gun_state}, unit->gun, ruleset.gun_states);
        }
        judge_race(survey, *unit, type && type->identity == Identity::Race);
        return survey.place(i);
    });
    survey.run(Pass::CharacterIds, battle.characters.size(), [&](std::size_t i) {
        const auto& character = battle.characters[i];
        judge_race(survey, *character, true);
        if (ruleset.brigade && ruleset.brigade->limited && !character->record.find(ruleset.capacity)) {
            const std::string& stat = ruleset.attributes.find(ruleset.capacity)->abbreviation;
            note_missing(survey, *character, stat,
                         messages::stat_assumed(stat, *character, capacity_of(ruleset, *character)));
        }
        return survey.place(battle.units.size() + i);
    });
    for (std::size_t i = 0; i < survey.piece_count(); ++i) {
        if (const Piece& piece = survey.piece(i); !piece.extras.empty()) {
            report_extras(survey, piece.extras, name_in_findings(piece), {piece.id});
        }
    }
}

} // namespace sandtable::rules
