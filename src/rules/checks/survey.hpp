#pragma once

#include "rules/expressions/scope.hpp"
#include "sandtable/geometry/spatial_index.hpp"

#include <unordered_map>

namespace sandtable::rules {

/// Finds what is near a unit, through indexes made when first needed. The battle and report must outlive it.
class Surroundings {
public:
    Surroundings(const Battle& battle, const Report& report) : battle_(battle), report_(report) {}
    /// How far off the nearest enemy unit is that is not hidden.
    [[nodiscard]] double nearest_enemy(std::size_t unit) const;
    [[nodiscard]] bool is_on(const std::string& terrain_type, Vec point) const;

private:
    const Battle& battle_;
    const Report& report_;
    mutable std::map<std::string_view, SpatialIndex> enemies_of_;
    mutable std::map<std::string, std::vector<const Region*>> regions_of_;
};

/// What surrounds a unit of a report whose command has been judged.
[[nodiscard]] Situation situation_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                     const Surroundings& around, std::size_t unit);

/// A report in the making: every piece laid out and indexed, for each group of rules to add its verdicts to.
/// Pieces are numbered units first, then characters.
struct Survey {
    Survey(const Ruleset& rules, const Battle& state);

    const Ruleset& ruleset;
    const Battle& battle;
    Tolerance tolerance;
    Report report;
    SpatialIndex index; ///< Of the pieces that have bases of their own.
    std::unordered_map<std::string_view, std::size_t> unit_numbers;

    [[nodiscard]] std::size_t piece_count() const { return report.units.size() + report.characters.size(); }
    [[nodiscard]] bool is_unit(std::size_t number) const { return number < report.units.size(); }
    [[nodiscard]] const Piece& piece(std::size_t number) const;
    [[nodiscard]] const Footprint& footprint(std::size_t number) const;
    /// False for a piece in reserve, and for a character who stands in a unit.
    [[nodiscard]] bool has_bases(std::size_t number) const;
    void add(Finding finding) { report.findings.push_back(std::move(finding)); }
    /// Whether the umpire lets the finding that was last added stand.
    [[nodiscard]] bool last_is_accepted() const;
    /// Adds a finding that rests on a measure, saying so where an assumed base size went into it.
    void add_measured(Finding finding, std::initializer_list<const Piece*> measured);
};

/// How far a finding is past its limit, if it has one.
[[nodiscard]] std::optional<double> excess_of(const Finding& finding);
[[nodiscard]] bool is_accepted(const Battle& battle, const Finding& finding);

void judge_ids(Survey& survey);
void judge_placement(Survey& survey);
void judge_brigades(Survey& survey);
void judge_command_radius(Survey& survey);
void judge_direct_control(Survey& survey);

} // namespace sandtable::rules
