#pragma once

#include "sandtable/render/map.hpp"

#include <unordered_map>

namespace sandtable::render {

/// All that a piece's label may say, however little room there turns out to be.
struct Caption {
    std::string name;    ///< Empty where names are not wanted.
    std::string brigade; ///< The letter of its brigade.
    std::string letters; ///< Its states and order as on a counter: "D Adv".
    std::string words;   ///< The same in full: "disordered · Advance".
    std::optional<Severity> fault;
    bool is_character = false;
    QRgb side = 0;

    auto operator<=>(const Caption&) const = default;
};

/// The letter of each brigade, by its commander's id. It follows from his place among his side's characters. A side
/// whose units are all in one brigade needs none.
[[nodiscard]] std::map<std::string_view, std::string> brigade_letters(const Battle& battle);

/// What `rules::counters_of` gives in letters, in words.
[[nodiscard]] std::string counters_in_words(const Ruleset& ruleset, const Record& record, const FactValues& facts,
                                            const Unit* unit);

/// The worst finding on each piece that has one which the umpire has not accepted.
[[nodiscard]] std::unordered_map<std::string_view, Severity> faults_of(const Report& report);

/// A name in as few letters as will tell it from others: "KF" for the Knights of the Ford, "Gob2" for Goblins 2.
[[nodiscard]] QString initials_of(const QString& name);

} // namespace sandtable::render
