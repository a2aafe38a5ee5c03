#pragma once

#include "sandtable/expr/dice.hpp"
#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"
#include <span>

namespace sandtable::rules {

class World;

/// Stands for every target that is out of range and out of touch, to find whether a rule refuses them all.
struct FarTarget {
    bool asked_more = false; ///< Than that, so the answer does not hold for them all.
    bool asked_range = false;
};

/// What is happening as an expression is worked out.
struct Occasion {
    Ids with;
    std::optional<Subject> target;
    FarTarget* far_target = nullptr; ///< Takes the place of `target`.
    int rank = 0;                    ///< The row whose width is asked for.

    // In a test.
    int total = 0;
    int added = 0;
    expr::Thrown thrown;
    bool again = false;
    const Test* test = nullptr;
    std::vector<int> stages; ///< The totals of those that have been thrown.

    // In an activity.
    int moving = 0;
    bool first = true;
    bool as_group = true;
    Ids crossing;                  ///< The terrain types on a route that is being judged.
    std::optional<Ids> keeping_to; ///< Those that such a route never leaves.
};

/// The ground that a piece on the table covers.
struct Ground {
    const Footprint* footprint = nullptr;
    Box body;
    double facing = 0;
    std::span<const Stand> stands;
};

/// Answers a ruleset's expressions about one unit, character or side, which must outlive it.
class PieceScope final : public expr::Scope {
public:
    /// A piece with no battle around it, as when its formation is judged.
    PieceScope(const Ruleset& ruleset, const Unit& unit, const Formation* formation, Measurements measurements,
               Occasion occasion = {});
    PieceScope(const Ruleset& ruleset, const Character& character);
    /// `own` is how a unit stands, if that may have changed since the world was laid out.
    PieceScope(const World& world, Subject subject, Occasion occasion = {},
               std::shared_ptr<const Arrangement> own = {});
    /// Stands in for a commander or target that there is not: every name is zero, and it is far away.
    explicit PieceScope(const Ruleset& ruleset) : ruleset_(ruleset) {}

    [[nodiscard]] expr::Value value(expr::Symbol symbol, const Scope& origin) const override;
    [[nodiscard]] const Scope& piece(expr::Symbol symbol, const Scope& origin) const override;
    [[nodiscard]] std::vector<const Scope*> group(expr::Symbol symbol, std::optional<double> within) const override;

    [[nodiscard]] const Ruleset& ruleset() const { return ruleset_; }
    [[nodiscard]] std::optional<Subject> subject() const { return subject_; }
    /// Null unless it is about a unit.
    [[nodiscard]] const Unit* unit() const { return unit_; }
    [[nodiscard]] const Occasion& occasion() const { return occasion_; }
    [[nodiscard]] const Formation* formation() const { return formation_; }
    [[nodiscard]] PieceScope on_occasion(Occasion occasion) const;
    [[nodiscard]] const PieceScope& related(Relation relation) const;
    [[nodiscard]] std::vector<const PieceScope*> members(Group which, std::optional<double> within) const;
    /// Who has a stat, state or fact for this one: itself, or else its commander, its side or the whole battle.
    [[nodiscard]] const PieceScope& owner(std::span<const Holder> holders) const;
    [[nodiscard]] std::optional<Ground> ground() const;

    /// The rule in force for a fact: its gun state's, its formation's, or the ruleset's own.
    [[nodiscard]] const FactRule& rule_for(std::size_t fact) const;
    /// `rule` is `rule_for(index)`, if the caller has it at hand.
    [[nodiscard]] expr::Value fact(std::size_t index, const FactRule* rule = nullptr) const;
    [[nodiscard]] expr::Value attribute(const Attribute& declared) const;
    [[nodiscard]] std::string_view choice(const Attribute& declared) const;
    /// Null for a piece with no battle around it.
    [[nodiscard]] const World* world() const { return world_; }
    [[nodiscard]] expr::Value variable(Variable name) const;
    [[nodiscard]] Message say(const Sentence& sentence) const;
    /// The first of the conditions that does not hold.
    [[nodiscard]] const Condition* broken(const Conditions& conditions) const;

private:
    // names.cpp
    [[nodiscard]] expr::Value unit_variable(Variable name) const;
    [[nodiscard]] bool in_name_only() const;
    [[nodiscard]] bool has_met_enemy() const;
    [[nodiscard]] expr::Value relative_to(const PieceScope& origin, Variable name) const;
    [[nodiscard]] expr::Value in_range_of(const PieceScope& origin) const;
    [[nodiscard]] expr::Value bases_against(const PieceScope& origin, Variable name) const;
    [[nodiscard]] bool lies_on_side_of(const PieceScope& origin, const QueryOf& question) const;
    [[nodiscard]] expr::Value query(const QueryOf& question) const;
    [[nodiscard]] bool unit_query(const QueryOf& question) const;
    [[nodiscard]] expr::Value trait(std::string_view id) const;

    [[nodiscard]] const Piece* own_piece() const;
    [[nodiscard]] std::optional<Subject> target() const;
    [[nodiscard]] expr::Value far_value(const Meaning& meaning, const PieceScope& origin) const;
    [[nodiscard]] std::string word(Word which) const;
    [[nodiscard]] std::string label() const;
    template <class Work>
    [[nodiscard]] expr::Value remembered(std::size_t slot, const Work& work) const;

    struct Known {
        std::size_t slot = 0;
        expr::Value value;
        Bounds looked; ///< See World::looked.
    };

    const Ruleset& ruleset_;
    const World* world_ = nullptr;
    std::optional<Subject> subject_;
    const Record* record_ = nullptr; ///< Null for nobody.
    const Unit* unit_ = nullptr;
    const Character* character_ = nullptr;
    const Formation* formation_ = nullptr;
    Measurements measurements_;
    std::shared_ptr<const Arrangement> own_;
    Occasion occasion_;
    mutable std::vector<Known> known_; ///< The facts, values, tables and attributes that were asked for.
    mutable std::shared_ptr<const PieceScope> nobody_;
    FarTarget* stands_for_ = nullptr;
    mutable std::shared_ptr<PieceScope> far_target_;
};

/// The table's value for a piece. A cell that is missing is noted in the piece's world.
[[nodiscard]] expr::Value table_value(const Table& table, const PieceScope& scope);

/// The unit's gun state, given or the ruleset's first; null unless it is a battery.
[[nodiscard]] const GunState* gun_state_of(const Ruleset& ruleset, const Unit& unit);

/// The length of a piece's whole move, if one is known. It is never less than nothing.
[[nodiscard]] std::optional<double> whole_move(const PieceScope& scope);

/// A finding about one piece.
[[nodiscard]] Finding finding_on(const Piece& piece, std::string_view code, Message message,
                                 std::optional<Citation> citation = {}, Severity severity = Severity::Error);
/// Why an expression gave no number: "no value is known for stamina".
[[nodiscard]] Message explained(const Ruleset& ruleset, const expr::Error& error);
/// The finding for that.
[[nodiscard]] Finding rule_failure(const Ruleset& ruleset, const Piece& piece, const expr::Error& error);

} // namespace sandtable::rules
