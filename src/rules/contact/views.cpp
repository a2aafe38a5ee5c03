#include "sandtable/rules/views.hpp"

#include "rules/orders/orders.hpp"
#include "rules/scenario/upkeep.hpp"
#include "sandtable/rules/check.hpp"

#include <set>

namespace sandtable::rules {
namespace {

IdSet hidden_from(const Forces& forces, std::string_view side) {
    IdSet hidden;
    for (const auto& unit : forces.units) {
        if (unit->hidden && unit->side != side) {
            hidden.insert(unit->id);
        }
    }
    for (const auto& character : forces.characters) {
        if ((character->hidden && character->side != side) ||
            (character->joined() && hidden.contains(character->leads))) {
            hidden.insert(character->id);
        }
    }
    return hidden;
}

/// A key is a code and ids with spaces between, and an id may itself hold spaces.
bool key_names_any(const std::string& key, const IdSet& ids) {
    const std::string spaced = key + ' ';
    return std::ranges::any_of(ids,
                               [&](const std::string& id) { return spaced.find(' ' + id + ' ') != std::string::npos; });
}

void keep_secrets(const Ruleset& ruleset, Battle& seen, Subject subject, bool own, const IdSet& hidden) {
    for (const Attribute& attribute : ruleset.attributes) {
        const Record& record = seen.record_of(subject);
        if (attribute.secret && !own && (record.find(attribute.id) || record.next_turn.contains(attribute.id))) {
            Record& known = seen.edit_record(subject);
            known.values.erase(attribute.id);
            known.since.erase(attribute.id);
            known.next_turn.erase(attribute.id);
        }
    }
    for (std::size_t i = 0; i < seen.record_of(subject).owes.size(); ++i) {
        if (hidden.contains(seen.record_of(subject).owes[i].target)) {
            seen.edit_record(subject).owes[i].target.clear();
        }
    }
    for (std::size_t i = 0; i < seen.record_of(subject).picks.size(); ++i) {
        if (hidden.contains(seen.record_of(subject).picks[i].target)) {
            seen.edit_record(subject).picks[i].target.clear();
        }
    }
    if (const Piece* piece = own ? nullptr : seen.piece_at(subject); piece && !piece->notes.empty()) {
        (subject.holder == Holder::Unit ? seen.units[subject.index].edit().notes
                                        : seen.characters[subject.index].edit().notes)
            .clear();
    }
    if (subject.holder == Holder::Unit && !own &&
        !std::ranges::all_of(seen.units[subject.index]->orders, &HeldOrder::revealed)) {
        std::erase_if(seen.units[subject.index].edit().orders, std::not_fn(&HeldOrder::revealed));
    }
}

template <class T>
void forget_meetings(Shared<T>& piece, const IdSet& hidden) {
    for (const auto& [id, way] : std::map(piece->trail.ways_out)) {
        if (hidden.contains(id)) {
            piece.edit().trail.ways_out.erase(id);
        }
    }
}

} // namespace

Battle view_for(const Ruleset& ruleset, const Battle& battle, std::string_view side) {
    Battle seen = view_without_log(ruleset, battle, side);
    const HiddenPieces hidden_now(battle);
    const Audience reader{std::string(side)};
    for (const LogEntry& entry : *battle.log) {
        if (is_among(reader, hidden_now.audience_for(entry))) {
            seen.log.edit().push_back(entry);
        }
    }
    return seen;
}

Battle view_without_log(const Ruleset& ruleset, const Battle& battle, std::string_view side) {
    Battle seen = battle;
    const IdSet hidden = hidden_from(battle, side);
    const auto is_hidden = [&](const auto& piece) { return hidden.contains(piece->id); };
    std::erase_if(seen.units, is_hidden);
    std::erase_if(seen.characters, is_hidden);
    // What a file holds under an unknown key, and what the umpire notes, could be anything.
    for (auto& unit : seen.units) {
        forget_meetings(unit, hidden);
        forget_aims(unit, hidden);
        if (!hidden.empty() && !unit->opponents.empty()) {
            std::erase_if(unit.edit().opponents, [&](const std::string& id) { return hidden.contains(id); });
        }
        if (hidden.contains(unit->brigade)) {
            unit.edit().brigade.clear();
        }
        if (!unit->extras.empty()) {
            unit.edit().extras.clear();
        }
    }
    for (auto& character : seen.characters) {
        forget_meetings(character, hidden);
        if (hidden.contains(character->leads)) {
            character.edit().leads.clear();
        }
        if (!character->extras.empty()) {
            character.edit().extras.clear();
        }
    }
    for (Side& each : seen.sides) {
        if (hidden.contains(each.general)) {
            each.general.clear();
        }
        each.extras.clear();
    }
    seen.extras.clear();
    seen.record_extras.clear();
    std::erase_if(seen.turn_order.drawn, [&](const DrawnCard& card) { return hidden.contains(card.owner); });
    forget_absent_pieces(seen);
    const auto is_anothers = [&](const auto& each) { return each.side != side; };
    std::erase_if(seen.plans.edit(), is_anothers);
    std::erase_if(seen.sketches, is_anothers);
    std::erase_if(seen.accepted, [&](const Acceptance& each) { return key_names_any(each.key, hidden); });
    std::erase_if(seen.calls, [&](const Call& each) { return key_names_any(each.key, hidden); });
    std::erase_if(seen.markers.edit(), [&](const Marker& each) { return !each.on.empty() && !seen.piece(each.on); });
    for (Acceptance& each : seen.accepted) {
        each.note.clear();
    }
    const auto ends_on_hidden = [&](const Anchor& end) {
        return std::holds_alternative<std::string>(end) && hidden.contains(std::get<std::string>(end));
    };
    std::erase_if(seen.measures,
                  [&](const PinnedMeasure& each) { return ends_on_hidden(each.from) || ends_on_hidden(each.to); });
    for (const Holder holder : {Holder::Unit, Holder::Character, Holder::Side, Holder::Battle}) {
        for (const Subject subject : seen.subjects(holder)) {
            keep_secrets(ruleset, seen, subject, subject != whole_battle && seen.side_of(subject) == side, hidden);
        }
    }
    // A photograph may show what is hidden, and to drop it only then would tell that something is.
    std::erase_if(seen.pictures, std::mem_fn(&Picture::photograph));
    seen.notes.clear();
    count_joiners(ruleset, seen, seen); // The place that a hidden character takes up would give him away.
    seen.log = Log{};
    seen.past_turns.clear();
    return seen;
}

Report check_view(const Ruleset& ruleset, const Battle& view, const Audience& audience) {
    Report report = check(ruleset, view);
    if (audience.umpire) {
        return report;
    }
    Ids ids = view.of_side(audience.side).piece_ids();
    ids.push_back(audience.side);
    const IdSet own(ids.begin(), ids.end());
    std::erase_if(report.findings, [&](const Finding& finding) {
        return std::ranges::none_of(finding.subjects, [&](const std::string& id) { return own.contains(id); });
    });
    std::erase_if(report.links,
                  [&](const Link& link) { return view.characters[link.commander]->side != audience.side; });
    for (std::size_t i = 0; i < view.units.size(); ++i) {
        if (view.units[i]->side != audience.side && report.units[i].control == Control::None) {
            report.units[i].control.reset();
        }
    }
    report.errors = std::ranges::count(report.findings, Severity::Error, &Finding::severity);
    report.warnings = report.findings.size() - report.errors;
    return report;
}

Forces pieces_for(const Battle& battle, const Audience& audience) {
    Forces pieces = audience.side.empty() ? static_cast<const Forces&>(battle) : battle.of_side(audience.side);
    const IdSet hidden = audience.umpire || battle.victory ? IdSet() : hidden_from(battle, audience.side);
    const auto is_hidden = [&](const auto& piece) { return hidden.contains(piece->id); };
    std::erase_if(pieces.units, is_hidden);
    std::erase_if(pieces.characters, is_hidden);
    return pieces;
}

Battle replayed(const Battle& battle, std::size_t past_turn) {
    const TurnRecord& record = *battle.past_turns.at(past_turn);
    Battle then = battle;
    static_cast<Forces&>(then) = static_cast<const Forces&>(record);
    then.turn = record.turn;
    then.log = record.log;
    then.stage.reset();
    then.victory.reset();
    for (Side& side : then.sides) {
        side.record = record.sides.contains(side.id) ? record.sides.at(side.id).record : Record();
    }
    then.measures.clear();
    then.sketches.clear();
    std::erase_if(then.pictures, std::mem_fn(&Picture::photograph));
    std::ranges::copy(record.pictures, std::back_inserter(then.pictures));
    then.past_turns.resize(past_turn);
    return then;
}

Forces first_versions(const Battle& battle) {
    Forces first;
    std::set<std::string> seen;
    const auto take = [&](const Forces& forces) {
        const auto is_new = [&](const auto& piece) {
            return battle.side(piece->side) && seen.insert(piece->id).second;
        };
        std::ranges::copy_if(forces.units, std::back_inserter(first.units), is_new);
        std::ranges::copy_if(forces.characters, std::back_inserter(first.characters), is_new);
    };
    std::map<std::string, Portrait> portraits;
    const auto note_portrait = [&](const auto& piece) { portraits[piece->id] = piece->portrait; };
    for (std::size_t turn = 0; turn <= battle.past_turns.size(); ++turn) {
        const Forces& forces =
            turn < battle.past_turns.size() ? *battle.past_turns[turn] : static_cast<const Forces&>(battle);
        take(forces);
        std::ranges::for_each(forces.units, note_portrait);
        std::ranges::for_each(forces.characters, note_portrait);
    }
    const auto give_latest_portrait = [&](auto& piece) {
        if (piece->portrait != portraits[piece->id]) {
            piece.edit().portrait = portraits[piece->id];
        }
    };
    std::ranges::for_each(first.units, give_latest_portrait);
    std::ranges::for_each(first.characters, give_latest_portrait);
    return first;
}

} // namespace sandtable::rules
