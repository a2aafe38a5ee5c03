#pragma once

#include "sandtable/model/pieces.hpp"

#include <QStringList>

// What is known of games that have no ruleset: how their miniatures are usually based. It is in resources/basing.json.
namespace sandtable::io {

/// One convention, such as 25 mm for a man on foot.
struct Basing : Entry {
    struct Rule {
        std::optional<Emblem> emblem;
        QStringList words; ///< If there are any, the troops must be described by one.
        std::optional<Size> base;
        std::string formation;
    };
    struct KnownGame {
        std::string name;
        QStringList words; ///< By which a list may name it.
    };

    std::vector<KnownGame> games;
    std::vector<Rule> rules;

    /// `described` is the name of the troops, with their mount and special rules. Unset if it has none for them.
    [[nodiscard]] std::optional<Size> base_for(Emblem emblem, const QString& described) const;
    /// The id of the formation that they are known for; empty if there is none.
    [[nodiscard]] std::string formation_for(Emblem emblem, const QString& described) const;
};

[[nodiscard]] const Catalogue<Basing>& basings();

struct NamedGame {
    std::string name; ///< Empty if the text names none.
    const Basing* basing = nullptr;
};
[[nodiscard]] NamedGame game_named_in(const QString& text);

/// The id of the shipped ruleset that lays out any game.
[[nodiscard]] const std::string& rules_for_any_game();
/// The id of the ruleset that a list is most likely for: the one that it names, or that can read most of it. Throws
/// FileError if the bytes are no list at all.
[[nodiscard]] std::string rules_for_list(const QByteArray& bytes, const QString& path);

} // namespace sandtable::io
