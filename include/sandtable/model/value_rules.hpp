#pragma once

#include "sandtable/model/entry.hpp"

// The names that a ruleset works out or looks up: values, tables and facts, and the blanks among them.
namespace sandtable {

struct NamedValue : Entry {
    expr::Expression is;
    bool as_move_began =
        false; ///< A yes or no, which for a unit stays what it was when the unit first moved this turn.
};

/// What kind of value belongs in a blank.
enum class BlankType { Number, Length, Dice };
constexpr auto spellings(BlankType /*unused*/) {
    return words("number", "length", "dice");
}

/// A value of the game's that the ruleset lacks.
struct Blank {
    Ids keys; ///< Where a house rule would give it.
    std::string name;
    std::string about; ///< Which of several: "Human, class B".
    BlankType type = BlankType::Number;
    bool operator==(const Blank&) const = default;
};
using Blanks = std::vector<Blank>;

/// A blank outside the tables that has been given a value, by a house rule or by a stand-in.
struct FilledBlank {
    Blank blank;
    std::string house;    ///< As it is written; empty while the stand-in is in force.
    std::string stand_in; ///< The same; empty if it has none.
};

/// One entry of a table: a value or, where the table has further keys, more rows.
struct TableRow {
    std::string key;
    expr::Expression matches;
    expr::Expression value;
    bool is_branch = false;
    bool is_blank = false;
    std::vector<TableRow> rows;
    bool is_house = false; ///< A house rule gave the value.
};

/// One thing that a table is looked up by.
struct TableAxis {
    struct Key : Entry {
        expr::Expression matches;
    };

    std::string name;
    bool of_target = false;
    std::optional<std::size_t> attribute;   ///< If it is a stat or state with words.
    std::optional<expr::Expression> number; ///< Unless it takes an id.
    Catalogue<Key> keys;                    ///< A piece's key is the first of these that matches.
    bool listed = false;                    ///< The ruleset lists the keys, and a piece finds only the row of its own.
};

/// Values by key. The first row that matches is taken, and with none the value is not known.
struct Table : Entry {
    static constexpr std::string_view any_key = "*";
    static constexpr std::string_view other_key = "other"; ///< For a piece that has none of the keys.

    std::vector<TableAxis> by;
    std::vector<TableRow> rows;
    std::vector<TableRow> stand_ins; ///< Searched where `rows` has no value.
    BlankType type = BlankType::Number;
    expr::Expression needed_by{1};
};

enum class FactType { Number, Boolean, Length };
constexpr auto spellings(FactType /*unused*/) {
    return words("number", "boolean", "length");
}

struct FactRule {
    expr::Expression is;
    Citation citation;
    expr::Expression assumed_when;
};
/// Other rules for some facts, by the fact's place in the ruleset.
using FactOverrides = std::map<std::size_t, FactRule>;

struct Fact : Entry {
    FactType type = FactType::Number;
    Holder of = Holder::Unit;
    std::string counter; ///< Drawn on the piece while the fact is true or not zero.
    FactRule rule;
    Sentence says;     ///< When it is true or not zero.
    Sentence says_not; ///< Otherwise; empty to say nothing.
};

} // namespace sandtable
