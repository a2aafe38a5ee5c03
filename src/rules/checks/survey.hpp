#pragma once

#include "rules/expressions/scope.hpp"
#include "rules/expressions/world.hpp"

#include <cstring>
#include <set>
#include <unordered_map>

namespace sandtable::rules {

/// The work on so many pieces is shared with a second thread.
inline constexpr std::size_t worth_a_thread = 500;

/// The numbers of the pieces that have been edited or added.
template <class T>
[[nodiscard]] std::vector<std::size_t> which_differ(const std::vector<Shared<T>>& was,
                                                    const std::vector<Shared<T>>& is) {
    // Nearly all are the same, so runs of them are first compared as memory.
    constexpr std::size_t run = 32;
    std::vector<std::size_t> differing;
    for (std::size_t first = 0; first < is.size(); first += run) {
        const std::size_t end = std::min(first + run, is.size());
        const auto bytes = std::as_bytes(std::span(is).subspan(first, end - first));
        if (end <= was.size() && std::memcmp(bytes.data(), static_cast<const void*>(&was[first]), bytes.size()) == 0) {
            continue;
        }
        for (std::size_t i = first; i < end; ++i) {
            if (i >= was.size() || !was[i].same_as(is[i])) {
                differing.push_back(i);
            }
        }
    }
    return differing;
}

/// The parts of a check. Each has one job for each piece, or for each of some of them.
enum class Pass { Ranges, UnitIds, CharacterIds, Placement, Brigades, Choices, Formations, Facts, OwnFindings };

/// A report in the making: every piece laid out and indexed, for each group of rules to add its verdicts to.
/// Pieces are numbered units first, then characters.
struct Survey {
    /// Of one battle.
    Survey(const Ruleset& rules, const Battle& state);
    /// Of one battle after another. It remembers what each job found, and on what ground that rests.
    explicit Survey(const Ruleset& rules) : ruleset(rules), remembers_(true) {}

    /// Begins the report afresh, laying out the pieces that differ from those of the last battle.
    void lay_out(const Battle& state);
    /// Has every job done again.
    void forget();
    /// The same once expressions have looked at so many pieces that the count, which runs on from one battle to the
    /// next, might pass its limit wrongly.
    void forget_if_worn();
    /// Has the jobs done again that rest on any of this ground.
    void disturb(const Bounds& ground);
    /// Calls `job` with each number below `count`, or repeats the findings and links that it added last time. A job
    /// answers the ground of every piece that it looked at, and any on which it looked for one.
    template <class Job>
    void run(Pass pass, std::size_t count, const Job& job);
    [[nodiscard]] bool remembers(Pass pass) const { return memos_.contains(pass) && !memos_.at(pass).jobs.empty(); }

    /// What a character's own jobs find.
    struct Command {
        int willing = 0; ///< Members of his brigade who will follow him.
        std::vector<std::size_t> controlled;
        std::optional<std::size_t> choice; ///< The unit that he would direct if no other character did.
    };

    const Ruleset& ruleset;
    Battle battle;
    Tolerance tolerance;
    double most_doubt = 0; ///< No distance between two pieces is less sure than this.
    double widest_gap = 0; ///< That any two units must keep.
    Report report;
    std::unordered_map<std::string, std::size_t> unit_numbers;
    std::vector<Command> commands;
    std::optional<std::vector<Finding>> command_findings; ///< Set once command has been judged.
    /// Units that a commander's radius does not reach. Their findings are worded only for a whole report.
    std::vector<std::pair<std::size_t, Link>> out_of_reach;
    std::optional<Battle> spare; ///< One that is done with. A battle much like it is copied into it at little cost.
    std::size_t looked_at = 0;   ///< By expressions, in all the jobs that are remembered.

    [[nodiscard]] std::size_t piece_count() const { return report.units.size() + report.characters.size(); }
    [[nodiscard]] bool is_unit(std::size_t number) const { return number < report.units.size(); }
    [[nodiscard]] const Piece& piece(std::size_t number) const;
    [[nodiscard]] const Footprint& footprint(std::size_t number) const;
    /// The bounds of a piece or, as one in reserve has none, everywhere.
    [[nodiscard]] Bounds place(std::size_t number) const;
    /// The same for a character and the units that are assigned to him.
    [[nodiscard]] Bounds place_of_brigade(std::size_t commander) const;
    /// The layout of a unit, which is at hand if it is the very one that was last laid out in that place.
    [[nodiscard]] std::shared_ptr<const Arrangement> layout_for(const Battle& state, std::size_t unit) const;
    /// The shortest line from a character to a unit. It is measured again only once either has changed.
    [[nodiscard]] const std::optional<Segment>& line_to(std::size_t character, std::size_t unit);
    /// The units of `state` that were hidden or in a fight when they were last laid out, or have changed since. It
    /// spares each action a look at every unit.
    [[nodiscard]] std::vector<std::size_t> maybe_hidden_or_fighting(const Forces& state) const;
    /// Call this before judging command, whose verdicts must then be cleared when a piece changes.
    void begin_command() { command_was_judged_ = true; }
    /// Calls for the facts of each unit to be worked out again whose control is not what it last was.
    void note_control();
    /// False for a piece in reserve, and for a character who stands in a unit.
    [[nodiscard]] bool has_bases(std::size_t number) const;
    void add(Finding finding) { report.findings.push_back(std::move(finding)); }
    /// Whether the umpire lets the finding that was last added stand.
    [[nodiscard]] bool last_is_accepted() const;
    /// Adds a finding that rests on a measure, saying so where an assumed base size or a call went into it.
    void add_measured(Finding finding, std::initializer_list<const Piece*> measured);

private:
    struct Memo {
        Bounds rests_on;
        std::vector<Finding> findings;
        std::vector<Link> links;
    };
    struct Memos {
        std::vector<Memo> jobs;
        Bounds disturbed; ///< Since the pass last ran.
    };

    struct KnownLine {
        std::shared_ptr<const Arrangement> unit;
        std::optional<Stand> character;
        std::optional<Segment> line;
    };
    using Numbers = std::vector<std::size_t>;

    void call_roll();
    void note_hidden_or_fighting(const Numbers& new_units);
    void clear_verdicts(bool anew);
    // These disturb the ground that the pieces leave. The second answers the numbers of those whose place it set.
    void lay_out_units(std::span<const std::size_t> units);
    Numbers lay_out_characters(const Numbers& new_characters, const Numbers& new_units);

    bool remembers_ = false;
    bool command_was_judged_ = false; ///< Since the verdicts on it were cleared.
    std::set<std::size_t> hidden_or_fighting_;
    Numbers in_units_; ///< The characters who have no place of their own.
    std::vector<Finding> layout_findings_;
    std::vector<std::shared_ptr<const Arrangement>> layouts_; ///< Those that the report's were copied from.
    std::vector<KnownLine> lines_;                            ///< By unit.
    std::map<Pass, Memos> memos_;
    std::vector<std::pair<std::optional<Control>, std::optional<std::size_t>>> last_control_;
};

template <class Job>
void Survey::run(Pass pass, std::size_t count, const Job& job) {
    if (!remembers_) {
        for (std::size_t i = 0; i < count; ++i) {
            job(i);
        }
        return;
    }
    // They are taken out, so that none is trusted after a job that throws.
    std::vector<Memo> memos = std::exchange(memos_[pass].jobs, {});
    const Bounds disturbed = std::exchange(memos_[pass].disturbed, {});
    const bool is_first = memos.empty();
    memos.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        Memo& memo = memos[i];
        if (is_first || memo.rests_on.meets(disturbed)) {
            const std::ptrdiff_t findings = std::ssize(report.findings);
            const std::ptrdiff_t links = std::ssize(report.links);
            memo.rests_on = job(i);
            memo.findings.assign(report.findings.begin() + findings, report.findings.end());
            memo.links.assign(report.links.begin() + links, report.links.end());
        } else {
            std::ranges::copy(memo.findings, std::back_inserter(report.findings));
            std::ranges::copy(memo.links, std::back_inserter(report.links));
        }
    }
    memos_[pass].jobs = std::move(memos);
}

/// How far a finding is past its limit, if it has one.
[[nodiscard]] std::optional<double> excess_of(const Finding& finding);
[[nodiscard]] bool is_accepted(const Battle& battle, const Finding& finding);
[[nodiscard]] bool is_gap(const Finding& finding);
/// Whether a finding on the piece is a gap in a brigade that there is still time to close.
[[nodiscard]] bool is_closing_up(const Piece& piece, const Finding& finding);

/// The whole of a check.
void judge_all(Survey& survey);
/// The parts of it that can object to a move. It works out no facts.
void judge_for_moves(Survey& survey);
void judge_ids(Survey& survey);
void judge_placement(Survey& survey);
void judge_brigades(Survey& survey);
void judge_command_radius(Survey& survey);
void judge_direct_control(Survey& survey);
/// The last three, in order, unless that has been done. What they find is kept apart, in `command_findings`.
void judge_command(Survey& survey);
/// The same, and adds what they find to the report. A unit that is out of reach is left out unless that is an error.
void report_on_command(Survey& survey);
/// Adds the units that are out of reach, if that has this severity.
void report_out_of_reach(Survey& survey, Severity severity);
/// Works out each unit's `ranges`.
void find_ranges(Survey& survey);
/// Works out the facts of every piece and side, and raises the ruleset's own findings. Command must be judged first.
void judge_by_expressions(Survey& survey);
/// Only the second of those.
void judge_own_findings(Survey& survey);

/// The ruleset's distances in the order of Ranges, with null for each that it lacks.
[[nodiscard]] std::array<const expr::Expression*, 4> distances_of(const Ruleset& ruleset);
/// The severity that the ruleset gives to a finding.
[[nodiscard]] Severity severity_of(const Ruleset& ruleset, const Finding& finding);

} // namespace sandtable::rules
