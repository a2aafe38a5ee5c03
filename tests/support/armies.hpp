#pragma once

#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "support/lots.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

namespace sandtable::support {

inline Game empty_game(const std::string& ruleset) {
    static std::map<std::string, std::shared_ptr<const Ruleset>> loaded;
    auto& rules = loaded[ruleset];
    rules = rules ? rules : io::load_ruleset(QString::fromStdString(ruleset));
    return {rules, io::empty_battle(ruleset)};
}

inline Game after(const Game& game, const Actions& actions) {
    return {game.ruleset, std::get<Applied>(rules::apply_all(*game.ruleset, game.battle, actions)).battle};
}

/// The sentences of the errors, one a line.
inline std::string errors_of(const Game& game) {
    std::string text;
    for (const Finding& finding : rules::check(*game.ruleset, game.battle).findings) {
        text += finding.severity == Severity::Error ? finding.message.text(LengthUnit::Millimetre) + "\n" : "";
    }
    return text;
}

inline Ids keys_of_findings(const Game& game) {
    Ids keys;
    for (const Finding& finding : rules::check(*game.ruleset, game.battle).findings) {
        keys.push_back(finding.key());
    }
    return keys;
}

/// Adds pieces of any race and type to the red reserve.
inline void recruit(Game& game, Lots& lots, int characters, int units, const Ids& races) {
    for (int i = 0; i < characters; ++i) {
        Character& character = game.battle.characters.emplace_back().edit();
        character.id = "c" + std::to_string(game.battle.characters.size());
        character.side = "red";
        character.race = races.empty() ? "" : lots.one_of(races);
        character.record.values["cf"] = static_cast<double>(lots.between(1, 6));
        character.items = lots.between(0, 2) == 0 ? game.ruleset->items.ids() : Ids();
    }
    for (int i = 0; i < units; ++i) {
        const TroopType& type =
            lots.between(0, 3) == 0 ? game.ruleset->types.front() : lots.one_of(game.ruleset->types);
        Unit& unit = game.battle.units.emplace_back().edit();
        unit.id = "u" + std::to_string(game.battle.units.size());
        unit.side = "red";
        unit.type = type.id;
        unit.count = lots.between(1, 2 * type.usual_count);
        unit.race = type.identity == Identity::Race ? lots.one_of(races) : "";
        unit.kind = type.identity == Identity::Kind ? lots.one_of(Ids{"wyrm", "bear", "boar"}) : "";
    }
}

} // namespace sandtable::support
