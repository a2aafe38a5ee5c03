#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

namespace sandtable::rules {

/// What surrounds a unit. A formation is judged without it.
struct Situation {
    const Battle* battle = nullptr;
    std::optional<Pose> at;
    Control control = Control::None;
    int leader_mf = 0;
    std::function<double()> nearest_enemy;
    std::function<bool(const std::string&, Vec)> is_on_terrain;
    Ids with;
};

/// Answers a ruleset's expressions about one unit. The unit must outlive it.
class UnitScope final : public expr::Scope {
public:
    UnitScope(const Ruleset& ruleset, const Unit& unit, const Formation* formation, const Measurements& measurements,
              Situation situation = {})
        : ruleset_(ruleset), unit_(unit), formation_(formation), measurements_(measurements),
          situation_(std::move(situation)) {}

    [[nodiscard]] double value(expr::Symbol symbol) const override;
    /// The rule in force for a fact: its gun state's, its formation's, or the ruleset's own.
    [[nodiscard]] const FactRule& rule_for(std::size_t fact) const;
    [[nodiscard]] double fact(std::size_t index) const;
    [[nodiscard]] Message say(const Sentence& sentence) const;
    /// The first of the conditions that does not hold.
    [[nodiscard]] const Condition* broken(const Conditions& conditions) const;

private:
    [[nodiscard]] double variable(Variable name) const;
    [[nodiscard]] double query(const QueryOf& question) const;
    [[nodiscard]] double trait(std::string_view id) const;
    [[nodiscard]] std::string word(Word which) const;
    [[nodiscard]] double remembered(std::size_t slot, const expr::Expression& expression) const;

    const Ruleset& ruleset_;
    const Unit& unit_;
    const Formation* formation_;
    Measurements measurements_;
    Situation situation_;
    mutable std::vector<std::optional<double>> known_; ///< The facts, then the values.
};

/// The unit's gun state, given or the ruleset's first; null unless it is a battery.
[[nodiscard]] const GunState* gun_state_of(const Ruleset& ruleset, const Unit& unit);

/// A finding about one piece.
[[nodiscard]] Finding finding_on(const Piece& piece, std::string_view code, Message message,
                                 std::optional<Citation> citation = {}, Severity severity = Severity::Error);
/// The finding for an expression of the ruleset's that gave no number.
[[nodiscard]] Finding rule_failure(const Unit& unit, const expr::Error& error);

} // namespace sandtable::rules
