#include "sandtable/cards/headings.hpp"

#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::cards {

QString move_heading(const Battle& battle, const play::ProposedMove& move, LengthUnit unit) {
    const QString who =
        move.pieces.size() == 1
            ? isolated_name(battle.label_of(move.pieces.front()))
            : Cards::tr("Brigade of %1").arg(isolated_name(battle.label_of(battle.unit(move.pieces.front())->brigade)));
    return Cards::tr("%1: %2").arg(who, text_of(move.task, unit));
}

QString pick_heading(const Battle& battle, const rules::Owed& owed) {
    const QString asked = owed.kind == rules::Owed::Kind::Draw ? Cards::tr("%1: draw")
                          : owed.optional                      ? Cards::tr("%1: choose, or pass")
                                                               : Cards::tr("%1: choose");
    return asked.arg(isolated_name(battle.name_of(owed.subject)));
}

QString pick_detail(const rules::Alternative& alternative, const play::Choices& around, LengthUnit unit) {
    const auto own = std::ranges::find(around, alternative.piece, &play::Choice::id);
    if (own != around.end() && own->distance) {
        return qs(play::tape_text(*own->distance, unit));
    }
    return alternative.count > 1 ? QString("× %1").arg(alternative.count) : QString();
}

Ids pieces_acting(const Game& game) {
    Ids active;
    for (const Subject subject : game.battle.all_subjects()) {
        if (game.battle.piece_at(subject) && game.battle.record_of(subject).active) {
            active.push_back(game.battle.id_of(subject));
        }
    }
    return play::has_open_go(game) ? active : Ids();
}

QString states_line(const Game& game, Subject subject) {
    QStringList states;
    std::ranges::transform(rules::describe_condition(*game.ruleset, game.battle, subject), std::back_inserter(states),
                           qs);
    return states.isEmpty() ? QString()
                            : Cards::tr("%1: %2").arg(isolated_name(game.battle.name_of(subject)), states.join(", "));
}

QString points_text(const rules::Score& whole, const rules::SideScore& side) {
    const bool say_more =
        side.points && (whole.by_scenario || std::abs(*side.points * side.units - side.standing) > noise);
    return say_more ? qs(format_number(*side.points)) : QString();
}

Happenings happenings_of(const Ruleset& ruleset, const Report& report, Subject subject) {
    const bool can_move = subject.holder == Holder::Unit && report.units[subject.index].at;
    Happenings all;
    for (const Event& event : ruleset.events) {
        if (event.of == subject.holder && !event.quiet && !(can_move && ruleset.compulsory_moves.find(event.id))) {
            all.events.push_back(&event);
        }
    }
    for (const CompulsoryMove& move : ruleset.compulsory_moves) {
        if (can_move && std::ranges::count(ruleset.events, move.id, &Event::aligns_by) == 0) {
            all.compulsory_moves.push_back(&move);
        }
    }
    for (const Test& test : ruleset.tests) {
        if (test.of == subject.holder) {
            all.tests.push_back(&test);
        }
    }
    for (const ChoiceRule& choice : ruleset.choices) {
        if (choice.of == subject.holder) {
            all.picks.push_back(&choice);
        }
    }
    for (const Deck& deck : ruleset.decks) {
        if (subject == whole_battle) {
            all.picks.push_back(&deck);
        }
    }
    return all;
}

} // namespace sandtable::cards
