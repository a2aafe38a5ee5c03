#pragma once

#include "rules/expressions/scope.hpp"
#include "rules/expressions/world.hpp"
#include "sandtable/geometry/spatial_index.hpp"

#include <unordered_map>

namespace sandtable::rules {

/// A report in the making: every piece laid out and indexed, for each group of rules to add its verdicts to.
/// Pieces are numbered units first, then characters.
struct Survey {
    Survey(const Ruleset& rules, const Battle& state);

    const Ruleset& ruleset;
    const Battle& battle;
    Tolerance tolerance;
    double most_doubt = 0; ///< No distance between two pieces is less sure than this.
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
    /// Adds a finding that rests on a measure, saying so where an assumed base size or a call went into it.
    void add_measured(Finding finding, std::initializer_list<const Piece*> measured);
};

/// How far a finding is past its limit, if it has one.
[[nodiscard]] std::optional<double> excess_of(const Finding& finding);
[[nodiscard]] bool is_accepted(const Battle& battle, const Finding& finding);
[[nodiscard]] bool is_gap(const Finding& finding);
/// Whether a finding on the piece is a gap in a brigade that there is still time to close.
[[nodiscard]] bool is_closing_up(const Piece& piece, const Finding& finding);

void judge_ids(Survey& survey);
void judge_placement(Survey& survey);
void judge_brigades(Survey& survey);
void judge_command_radius(Survey& survey);
void judge_direct_control(Survey& survey);
/// The last three, in order.
void judge_command(Survey& survey);
/// Works out each unit's `ranges`.
void find_ranges(Survey& survey);
/// Works out the facts of every piece and side, and raises the ruleset's own findings. Command must be judged first.
void judge_by_expressions(Survey& survey);

/// The ruleset's distances in the order of Ranges, with null for each that it lacks.
[[nodiscard]] std::array<const expr::Expression*, 4> distances_of(const Ruleset& ruleset);
/// The severity that the ruleset gives to a finding.
[[nodiscard]] Severity severity_of(const Ruleset& ruleset, const Finding& finding);

} // namespace sandtable::rules
