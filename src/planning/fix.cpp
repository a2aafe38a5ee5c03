#include "sandtable/planning/fix.hpp"

#include "sandtable/model/messages/planning.hpp"
#include "sandtable/planning/handling.hpp"
#include "sandtable/planning/new_errors.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::planning {
namespace {

/// Whether both lists set the brigade of one unit, so that the second would undo the first.
bool assign_the_same(const Actions& first, const Actions& second) {
    return std::ranges::find_first_of(first, second, [](const Action& a, const Action& b) {
               const auto* one = std::get_if<act::Assign>(&a.what);
               const auto* other = std::get_if<act::Assign>(&b.what);
               return one && other && one->id == other->id;
           }) != first.end();
}

/// Proposes repairs, smallest first, and lets the rules judge each.
class FixFinder {
public:
    FixFinder(const Game& game, const Report& report, const Finding& finding, bool may_follow_up, Progress progress)
        : game_(game), ruleset_(*game.ruleset), battle_(game.battle), report_(report), finding_(finding),
          subject_(finding.subjects.front()), may_follow_up_(may_follow_up),
          most_trials_(std::clamp<std::size_t>(60'000 / (report.units.size() + 1), 30, 1500)),
          progress_(std::move(progress)) {}

    std::optional<Fix> find() {
        const std::string_view code = finding_.code;
        if (code == code::brigade_gap || code == code::brigade_leader_gap ||
            (code == code::out_of_command && finding_.line)) {
            close_up();
        } else if (code == code::off_table) {
            bring_inside(battle_.table_bounds());
        } else if (code == code::outside_zone) {
            bring_inside(*battle_.side(battle_.piece(subject_)->side)->zone);
        } else if ((code == code::overlap && finding_.subjects.size() > 1) || code == code::too_close) {
            pull_apart(code == code::too_close ? *finding_.limit : 0);
        } else if (code == code::command_side || code == code::command_race || code == code::command_animal) {
            find_commander();
        } else if (code == code::brigade_too_small || code == code::command_capacity || code == code::brigade_mix) {
            recompose();
        } else if (code == code::leader_place || code == code::direct_ambiguous) {
            take_place();
        } else if (const auto unit = battle_.unit_index(subject_);
                   unit && (code == code::overlap ||
                            std::ranges::count(report_.units[*unit].findings, code, &Finding::code) > 0)) {
            form_again();
        }
        return found_;
    }

private:
    struct Shift {
        std::string id;
        Vec by;
    };

    void report_progress() const { progress_(static_cast<double>(trials_) / static_cast<double>(most_trials_)); }

    /// True once there is no need, or no time, to try any more.
    bool offer(Fix fix) {
        if (found_ || trials_ == most_trials_) {
            return true;
        }
        ++trials_;
        report_progress();
        Outcome outcome = rules::apply_all(ruleset_, battle_, fix.actions);
        auto* applied = std::get_if<Applied>(&outcome);
        if (!applied) {
            return false;
        }
        const Game next{game_.ruleset, std::move(applied->battle)};
        const Report after = rules::check(ruleset_, next.battle);
        if (std::ranges::count(after.findings, finding_.key(), &Finding::key) > 0) {
            return false;
        }
        const auto fresh = new_errors(report_, after);
        if (fresh.empty() && after.errors <= report_.errors) {
            found_ = std::move(fix);
        } else if (may_follow_up_ && fresh.size() == 1 && hidden_until_now(*fresh.front()) && follow_ups_++ < 3) {
            if (auto more = FixFinder(next, after, *fresh.front(), false, [this](double) { report_progress(); }).find();
                more && !assign_the_same(fix.actions, more->actions)) {
                fix.what = messages::two_fixes(fix.what, more->what);
                std::ranges::move(more->actions, std::back_inserter(fix.actions));
                return offer(std::move(fix));
            }
        }
        return found_.has_value();
    }

    /// Whether an error is of a kind that a right repair can bring to light, and that is then mended with it.
    [[nodiscard]] bool hidden_until_now(const Finding& error) const {
        return error.code == code::brigade_leader_gap || error.code == code::brigade_too_small ||
               (!finding_.line && !finding_.measured && error.code == code::brigade_gap) ||
               (finding_.code == code::formation_shape &&
                (error.code == code::overlap || error.code == code::off_table));
    }

    [[nodiscard]] const Footprint& ground_of(const std::string& id) const {
        return *rules::footprint_of(battle_, report_, id);
    }

    /// A unit takes its leader along, and a character who has joined a unit moves only with it.
    [[nodiscard]] Ids party_of(const std::string& id) const {
        Ids ids{id};
        if (const auto unit = battle_.unit_index(id); unit && report_.units[*unit].control == Control::Direct) {
            const std::string& leader = battle_.characters[*report_.units[*unit].controller]->id;
            if (!has(finding_.subjects, leader)) {
                ids.push_back(leader);
            }
        } else if (const Character* character = battle_.character(id); character && character->joined()) {
            ids.insert(ids.begin(), character->leads);
        }
        return ids;
    }

    bool offer_shift(const Shift& shift) {
        const Ids ids = party_of(shift.id);
        return offer({messages::fix_move(battle_.label_of(ids.front()), Measured{norm(shift.by)}),
                      {{act::Move{ids, shift.by}}}});
    }

    /// Tries the shifts, then places further and further round the shortest, then the whole brigade.
    void offer_shifts(std::vector<Shift> shifts) {
        const auto length = [](const Shift& shift) { return norm(shift.by); };
        std::ranges::stable_sort(shifts, {}, length);
        const Shift shortest = shifts.front();
        constexpr int directions = 16;
        for (const double radius : {3, 6, 10, 15, 20, 30, 40, 55, 70, 90, 120, 160, 220, 300}) {
            for (int i = 0; i < directions; ++i) {
                shifts.push_back({shortest.id, shortest.by + ahead_of(360.0 * i / directions) * radius});
            }
        }
        // A straight move looks better than a slanting one that is hardly shorter.
        for (std::size_t i = 0; i < shifts.size() && length(shifts[i]) <= length(shortest) + noise; ++i) {
            if (offer_shift(shifts[i])) {
                return;
            }
        }
        std::ranges::stable_sort(shifts, {}, length);
        if (std::ranges::any_of(shifts, [&](const Shift& shift) { return offer_shift(shift); })) {
            return;
        }
        Ids all = with_their_brigades(battle_, {shortest.id});
        std::erase_if(all, [&](const std::string& id) { return ground_of(id).empty(); });
        offer({messages::fix_move_brigade(battle_.label_of(shortest.id), Measured{length(shortest)}),
               {{act::Move{all, shortest.by}}}});
    }

    void close_up() {
        constexpr double margin = 0.1;
        const Footprint& own = ground_of(subject_);
        Segment line = *finding_.line;
        if (norm(own.nearest(line.from) - line.from) > norm(own.nearest(line.to) - line.to)) {
            std::swap(line.from, line.to);
        }
        offer_shifts({{subject_, (line.to - line.from) * (1 - (*finding_.limit - margin) / line.length())}});
    }

    void bring_inside(const Bounds& area) {
        const Bounds& own = ground_of(subject_).bounds();
        offer_shifts({{subject_,
                       {std::max(0.0, area.low.x - own.low.x) + std::min(0.0, area.high.x - own.high.x),
                        std::max(0.0, area.low.y - own.low.y) + std::min(0.0, area.high.y - own.high.y)}}});
    }

    void pull_apart(double gap) {
        const Ids& pair = finding_.subjects;
        if (battle_.unit(pair[0]) && battle_.unit(pair[1]) && ruleset_.minimum_gap) {
            const bool friends = battle_.piece(pair[0])->side == battle_.piece(pair[1])->side;
            const bool applies = ruleset_.minimum_gap->between != (friends ? GapBetween::Enemies : GapBetween::Friends);
            const auto gap_of = [&](const std::string& id) {
                return report_.units[*battle_.unit_index(id)].ranges.gap;
            };
            gap = applies ? std::max(gap_of(pair[0]), gap_of(pair[1])) : gap;
        }
        const Box& a = ground_of(pair[0]).hull();
        const Box& b = ground_of(pair[1]).hull();
        std::vector<Shift> shifts;
        for (const Vec axis : {a.right, -a.right, a.back(), -a.back(), b.right, -b.right, b.back(), -b.back()}) {
            const auto reach = [&](const Box& box) {
                return std::abs(dot(box.right, axis)) * box.half_width +
                       std::abs(dot(box.back(), axis)) * box.half_depth;
            };
            const Vec by = axis * (reach(a) + reach(b) + gap - dot(b.centre - a.centre, axis));
            shifts.push_back({pair[1], by});
            shifts.push_back({pair[0], -by});
        }
        offer_shifts(std::move(shifts));
    }

    bool offer_form(const Unit& unit, const act::Form& order) {
        const Tolerance tolerance = tolerance_of(ruleset_, battle_);
        const Unit changed = rules::formed(ruleset_, unit, order, tolerance);
        const Arrangement laid = rules::arrange(ruleset_, changed, tolerance);
        return !laid.fault() &&
               offer({messages::fix_form(unit, rules::formation_phrase(ruleset_, changed, laid)), {{order}}});
    }

    void form_again() {
        constexpr std::size_t most_widths = 12;
        const Unit& unit = *battle_.unit(subject_);
        const UnitReport& now = report_.units[*battle_.unit_index(subject_)];
        std::vector<const Formation*> formations;
        for (const Formation& formation : ruleset_.formations) {
            formations.insert(&formation == now.formation ? formations.begin() : formations.end(), &formation);
        }
        const Unit tidy = rules::formed(ruleset_, unit, {}, tolerance_of(ruleset_, battle_));
        for (const Formation* formation : formations) {
            std::vector<int> widths = rules::legal_files(ruleset_, tidy, *formation);
            std::ranges::stable_sort(widths, {}, [&](int files) { return std::abs(files - now.measurements.front); });
            widths.resize(std::min(widths.size(), most_widths));
            std::vector<std::optional<int>> choices(widths.begin(), widths.end());
            choices.emplace_back();
            for (const std::optional<int> files : choices) {
                act::Form order{.id = subject_, .formation = formation->id, .files = files};
                if (unit.spacing && formation->gaps.most > 0) {
                    order.spacing = std::clamp(*unit.spacing, formation->gaps.least, formation->gaps.most);
                }
                act::Form plain = order;
                plain.open = false;
                plain.skirmishers = 0;
                if (offer_form(unit, order) || ((tidy.open || tidy.skirmishers > 0) && offer_form(unit, plain))) {
                    return;
                }
            }
        }
    }

    bool offer_transfer(const std::vector<const Unit*>& units, const Character* to) {
        Fix fix;
        std::vector<std::string> names;
        for (const Unit* unit : units) {
            if (to && (to->id == unit->brigade || rules::brigade_objection(ruleset_, *to, *unit))) {
                return false;
            }
            names.push_back(unit->label());
            fix.actions.push_back({act::Assign{unit->id, to ? to->id : ""}});
        }
        fix.what = to ? messages::fix_assign(list_of(names), *to) : messages::fix_detach(list_of(names));
        return !units.empty() && offer(std::move(fix));
    }

    bool offer_other_commanders(const std::vector<const Unit*>& units) {
        return std::ranges::any_of(battle_.characters,
                                   [&](const auto& other) { return offer_transfer(units, &*other); });
    }

    void find_commander() {
        const std::vector<const Unit*> unit{battle_.unit(subject_)};
        if (!offer_other_commanders(unit)) {
            offer_transfer(unit, nullptr);
        }
    }

    void recompose() {
        const Character& commander = *battle_.character(subject_);
        std::vector<const Unit*> members;
        for (const auto& unit : battle_.units) {
            if (unit->brigade == subject_ && !rules::brigade_objection(ruleset_, commander, *unit)) {
                members.push_back(&*unit);
            } else if (unit->brigade.empty() && finding_.code == code::brigade_too_small && may_follow_up_) {
                offer_transfer({&*unit}, &commander);
            }
        }
        // Starting from each member in turn, keep all that make a legal brigade with it; the rest must go.
        constexpr std::size_t most_starts = 24;
        std::vector<std::vector<const Unit*>> leavers{members};
        for (std::size_t start = 0; start < std::min(members.size(), most_starts); ++start) {
            std::vector<const Unit*> kept;
            std::vector<const Unit*>& rest = leavers.emplace_back();
            for (std::size_t i = 0; i < members.size(); ++i) {
                kept.push_back(members[(start + i) % members.size()]);
                const auto faults = rules::composition_faults(ruleset_, commander, kept);
                if (!faults.empty() && faults.back().code != code::brigade_too_small) {
                    rest.push_back(kept.back());
                    kept.pop_back();
                }
            }
        }
        std::ranges::stable_sort(leavers, {}, [](const auto& units) { return units.size(); });
        for (const auto& units : leavers) {
            if (offer_other_commanders(units) || offer_transfer(units, nullptr)) {
                return;
            }
        }
    }

    void take_place() {
        if (const auto unit = report_.characters[*battle_.character_index(subject_)].directs) {
            const Unit& led = *battle_.units[*unit];
            offer({messages::fix_join(battle_.label_of(subject_), led), {{act::Join{subject_, led.id}}}});
        }
    }

    const Game& game_;
    const Ruleset& ruleset_;
    const Battle& battle_;
    const Report& report_;
    const Finding& finding_;
    const std::string& subject_;
    bool may_follow_up_;
    int follow_ups_ = 0;
    std::size_t trials_ = 0;
    std::size_t most_trials_; ///< Each trial checks the whole battle, so a large one gets fewer.
    Progress progress_;
    std::optional<Fix> found_;
};

} // namespace

std::optional<Fix> fix_for(const Game& game, const Report& report, const Finding& finding, const Progress& progress) {
    if (finding.subjects.empty() || !game.battle.piece(finding.subjects.front())) {
        return std::nullopt;
    }
    return FixFinder(game, report, finding, true, progress).find();
}

} // namespace sandtable::planning
