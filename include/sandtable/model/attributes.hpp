#pragma once

#include "sandtable/model/entry.hpp"
#include "sandtable/model/limits.hpp"

#include <map>

// The stats and states that a ruleset declares, and what a piece or a side has of them.
namespace sandtable {

/// The value of a stat or state. Lengths are millimetres, and a choice is its id.
using Datum = std::variant<bool, double, std::string>;
using Data = std::map<std::string, Datum, std::less<>>;

enum class ValueType { Flag, Counter, Whole, Number, Length, Choice, Text };
constexpr auto spellings(ValueType /*unused*/) {
    return words("flag", "counter", "whole", "number", "length", "choice", "text");
}

/// The mechanism that a state switches on: staggered bases and reforming, breaking formation, or fighting.
enum class StateMeaning { None, Disorder, Rout, Combat };
constexpr auto spellings(StateMeaning /*unused*/) {
    return words("nothing", "disorder", "flight", "combat");
}

/// A stat, which a piece or side is given, or a state, which play changes.
struct Attribute : Entry {
    struct Choice : Entry {
        std::string counter; ///< Drawn on the piece while a state has this choice.
    };

    bool is_state = false;
    std::vector<Holder> of{Holder::Unit};
    ValueType type = ValueType::Whole;
    Catalogue<Choice> choices;
    double least = -limits::whole_number;
    double most = limits::whole_number;
    std::string abbreviation;                       ///< Its name, if it has no shorter one.
    expr::Expression usual{expr::Value::unknown()}; ///< Its number where none is given.
    std::string usual_choice;
    bool spare = false;  ///< Forms leave it out unless it is in use.
    bool secret = false; ///< Other sides do not know it.

    // For states only.
    std::string counter;  ///< Drawn on the piece.
    bool quiet = false;   ///< Its changes are not logged.
    bool working = false; ///< The rules keep it, so forms show it only while its counter is on the piece.
    std::string lapses;   ///< At the end of what: `end-movement`, `end-turn` or a phase's id. Empty for never.
    expr::Expression unless;
    StateMeaning means = StateMeaning::None;

    [[nodiscard]] bool held_by(Holder holder) const { return std::ranges::count(of, holder) > 0; }
    [[nodiscard]] bool is_worded() const { return type == ValueType::Choice || type == ValueType::Text; }
    /// The value as it is kept, such as a choice by its id; unset if this cannot have it.
    [[nodiscard]] std::optional<Datum> fit(const Datum& given) const;
    /// The nearest value to a number that this can have.
    [[nodiscard]] Datum nearest(double number) const;
    /// What `fit` takes, for an error: "a whole number from 0 to 6".
    [[nodiscard]] std::string wanted() const;
    /// "yes", "3", "12 cm" or the choice's name.
    [[nodiscard]] Message phrase(const Datum& value) const;
};

/// When a state last changed, and why.
struct Since {
    int turn = 0;
    std::string cause; ///< An event's id, if it was one.
    std::string with;  ///< The circumstance that made the event count, if one did.
    bool operator==(const Since&) const = default;
};

/// A state's value from the next turn on.
struct Coming {
    Datum value;
    std::string cause;
    bool operator==(const Coming&) const = default;
};

struct OwedTest {
    std::string test;
    std::string target;
    bool again = false;      ///< It has been taken once, and its result called for another roll.
    std::string why;         ///< In the words of the effect that called for it.
    std::vector<int> stages; ///< The totals of those that have been thrown.
    bool operator==(const OwedTest&) const = default;
};

/// A choice that has been put, or a card that is to be drawn.
struct OwedPick {
    std::string id; ///< Of the choice or the deck.
    bool is_card = false;
    std::string target;
    std::string why;
    bool standing = false; ///< It is the phase's own deck, from which one card is drawn after another.

    bool operator==(const OwedPick&) const = default;
};

/// The stats and states of a piece, a side or the whole battle, and what play has noted against it.
struct Record {
    Data values; ///< Only those that are given.
    std::map<std::string, Since, std::less<>> since;
    std::map<std::string, Coming, std::less<>> next_turn;
    std::vector<OwedTest> owes;
    std::vector<OwedPick> picks;
    bool active = false; ///< It is its go.
    int activated = 0;   ///< How many goes it has begun in this phase.
    int units_lost = 0;  ///< Of a side, or of a character's brigade.
    double points_lost = 0;

    [[nodiscard]] const Datum* find(std::string_view id) const;
    [[nodiscard]] std::optional<double> number(std::string_view id) const;
    /// Whether the value is given, and is not false, zero or empty.
    [[nodiscard]] bool is_set(std::string_view id) const;
    /// A value that says no more than leaving it out would is not kept.
    void set(const Attribute& attribute, const std::optional<Datum>& value);

    bool operator==(const Record&) const = default;
};

} // namespace sandtable
