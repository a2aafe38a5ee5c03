#include "close_calls.hpp"

#include "rules/actions/perform.hpp"
#include "rules/movement/movement.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/model/messages/sequence.hpp"
#include "sandtable/rules/check.hpp"

namespace sandtable::rules {
namespace {

/// A character who has joined a unit is as well placed as it is.
double place_error(const Battle& battle, const Piece& piece) {
    const Character* character = piece.at ? nullptr : battle.character(piece.id);
    const Unit* unit = character ? battle.unit(character->leads) : nullptr;
    return unit ? unit->trail.error : piece.trail.error;
}

/// It is the same finding from either end.
Finding doubt_without_words(const LimitCheck& limit_check) {
    Finding finding{.code = code::close_call,
                    .severity = Severity::Warning,
                    .subjects = {limit_check.first.id},
                    .citation = Citation{Origin::Ruling},
                    .measured = limit_check.measured,
                    .limit = limit_check.limit,
                    .line = limit_check.line,
                    .detail = std::string(limit_check.code)};
    if (limit_check.second) {
        finding.subjects.push_back(limit_check.second->id);
        if (finding.subjects.back() < finding.subjects.front()) {
            std::ranges::reverse(finding.subjects);
            finding.line =
                limit_check.line ? std::optional(Segment{limit_check.line->to, limit_check.line->from}) : std::nullopt;
        }
    }
    return finding;
}

} // namespace

double doubt_between(const Battle& battle, const Piece& first, const Piece* second, double length) {
    return doubt_over(length, std::hypot(place_error(battle, first), second ? place_error(battle, *second) : 0));
}

double doubt_of(const Battle& battle, const Anchor& from, const Anchor& to) {
    const auto error_at = [&](const Anchor& end) {
        const auto* id = std::get_if<std::string>(&end);
        const Piece* piece = id ? battle.piece(*id) : nullptr;
        return piece ? place_error(battle, *piece) : 0;
    };
    return std::hypot(error_at(from), error_at(to));
}

LimitVerdict verdict_on(const Battle& battle, const LimitCheck& limit_check) {
    const double doubt = doubt_between(battle, limit_check.first, limit_check.second, limit_check.limit);
    if (doubt == 0 || std::abs(limit_check.measured - limit_check.limit) > doubt) {
        const bool kept = limit_check.code == code::too_close ? within(limit_check.limit, limit_check.measured)
                                                              : within(limit_check.measured, limit_check.limit);
        return kept ? LimitVerdict::Kept : LimitVerdict::Broken;
    }
    const auto call = std::ranges::find(battle.calls, doubt_without_words(limit_check).key(), &Call::key);
    if (call == battle.calls.end() || std::abs(call->distance - limit_check.measured) >= noise) {
        return LimitVerdict::InDoubt;
    }
    return call->legal ? LimitVerdict::Kept : LimitVerdict::Broken;
}

void report_doubt(Survey& survey, const LimitCheck& limit_check) {
    Finding finding = doubt_without_words(limit_check);
    const Measured distance{limit_check.measured};
    const Measured error{doubt_between(survey.battle, limit_check.first, limit_check.second, limit_check.limit)};
    const Stated limit{limit_check.limit};
    if (limit_check.second) {
        const auto& apart = limit_check.code == code::touching ? messages::contact_in_doubt : messages::gap_in_doubt;
        const auto& wording = limit_check.code == code::overlap ? messages::overlap_in_doubt : apart;
        finding.message = wording(limit_check.first, *limit_check.second, distance, error, limit);
    } else {
        finding.message = messages::edge_in_doubt(limit_check.first, distance, error, limit);
    }
    survey.add(std::move(finding));
}

bool keeps_limit(Survey& survey, const LimitCheck& limit_check) {
    const LimitVerdict verdict = verdict_on(survey.battle, limit_check);
    if (verdict == LimitVerdict::InDoubt) {
        report_doubt(survey, limit_check);
    }
    return verdict != LimitVerdict::Broken;
}

void perform(Step& step, const act::MakeCall& action) {
    auto& calls = step.battle.calls;
    const bool was_called = std::erase_if(calls, [&](const Call& each) { return each.key == action.key; }) > 0;
    if (was_called && !action.legal) {
        return;
    }
    const Report report = check(step.ruleset, step.battle);
    const auto finding = std::ranges::find(report.findings, action.key, &Finding::key);
    if (finding == report.findings.end() || finding->code != code::close_call) {
        Step::reject(messages::no_such_finding(action.key));
    }
    if (!action.legal) {
        return;
    }
    const Ids& pieces = finding->subjects;
    if (*action.legal && finding->detail == code::touching && step.battle.unit(pieces[0]) &&
        step.battle.unit(pieces[1])) {
        // Every rule of combat goes by where the bases are, so they are put where the umpire says.
        shift_bases(step.unit(pieces[0]), {finding->line->to - finding->line->from});
    } else {
        calls.push_back({action.key, *finding->measured, *action.legal});
    }
    std::vector<std::string> names;
    for (const std::string& id : finding->subjects) {
        names.push_back(step.battle.label_of(id));
    }
    const auto& wording = *action.legal ? messages::called_legal : messages::called_broken;
    step.log(step.with_note(wording(list_of(names), Stated{*finding->limit})), finding->subjects, true);
}

} // namespace sandtable::rules
