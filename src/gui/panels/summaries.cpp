#include "gui/panels/summaries.hpp"

#include "gui/panels/inspector.hpp"
#include "gui/panels/state_fields.hpp"
#include "gui/panels/totals.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/model/messages/common.hpp"
#include "sandtable/model/origins.hpp"
#include "sandtable/play/to_do.hpp"
#include "sandtable/rules/leadership.hpp"
#include "sandtable/rules/remarks.hpp"

namespace sandtable::gui {
namespace {

QString size_text(const Editor& editor, Size size) {
    return qs(play::tape_text(size.width, editor.unit()) + " × " + play::tape_text(size.depth, editor.unit()));
}

QString totals_text(const Editor& editor, const std::function<bool(const Piece&)>& counts) {
    Totals totals;
    for (const auto& unit : editor.battle().units) {
        if (counts(*unit)) {
            totals.add(editor.ruleset(), *unit);
        }
    }
    for (const auto& character : editor.battle().characters) {
        if (counts(*character)) {
            totals.add(editor.ruleset(), *character);
        }
    }
    return totals.text(editor.ruleset());
}

template <class T>
std::string names_in(const Catalogue<T>& catalogue, const Ids& ids) {
    return message_of(list_of(catalogue.names_of(ids))).display();
}

QString joined_lines(QStringList lines, const QString& between = "\n") {
    lines.removeAll(QString());
    return lines.join(between);
}

QString used_and_free(const Editor& editor, std::size_t character, const QString& capacity) {
    const int used = editor.report().characters[character].capacity_used;
    const int most = rules::capacity_of(editor.ruleset(), *editor.battle().characters[character]);
    return Inspector::tr("%1: %2 used, %3 free")
        .arg(capacity, QString::number(used), QString::number(std::max(0, most - used)));
}

/// Those that are given, and those that have a default worth telling.
QStringList stat_phrases(const Editor& editor, Subject subject) {
    const Ruleset& ruleset = editor.ruleset();
    const Record& record = editor.battle().record_of(subject);
    const auto values = rules::attribute_values(ruleset, editor.battle(), editor.report(), subject);

    QStringList phrases;
    for (const Attribute* stat : offered_attributes(ruleset, subject.holder, record)) {
        const std::optional<Datum>& value = values[stat - ruleset.attributes.data()];
        const bool given = record.find(stat->id) != nullptr;
        const bool limits = subject.holder == Holder::Character && stat->id == ruleset.capacity && ruleset.brigade;
        if (stat->is_state || !value || (!given && !limits && (value == Datum(false) || value == Datum(0.0)))) {
            continue;
        }
        QString phrase = editor.text(rules::attribute_phrase(*stat, *value));
        phrase = given || !follows_a_book(ruleset) ? phrase : Inspector::tr("%1 (assumed)").arg(phrase);

        phrases << (limits ? used_and_free(editor, subject.index, phrase) : phrase);
    }
    return phrases;
}

QStringList stat_lines(const Editor& editor, Subject subject) {
    QStringList lines = stat_phrases(editor, subject);
    for (QString& line : lines) {
        line = title_of(line.toStdString());
    }
    return lines;
}

QStringList bullets(const std::vector<std::string>& phrases) {
    QStringList lines;
    for (const std::string& phrase : phrases) {
        lines << "• " + breakable(title_of(phrase));
    }
    return lines;
}

/// What it owes, its order, and the states that no field shows.
QStringList condition_lines(const Editor& editor, Subject subject) {
    std::vector<std::string> states = rules::describe_condition(editor.ruleset(), editor.battle(), subject);
    for (const Attribute* state : StateFields::states_of(editor, subject)) {
        if (const Datum* value = editor.battle().record_of(subject).find(state->id)) {
            std::erase(states, rules::attribute_phrase(*state, *value).display(editor.ruleset().unit));
        }
    }
    return bullets(states);
}

QStringList remark_lines(const Editor& editor, Subject subject, bool reminders) {
    QStringList lines;
    for (const rules::Remark& remark : rules::remarks_on(editor.ruleset(), editor.battle(), editor.report(), subject)) {
        const QString text = editor.text(remark.message);
        if (remark.reminder == reminders) {
            lines << "• " +
                         (remark.citation.origin == Origin::Assumed ? Inspector::tr("%1 (assumed)").arg(text) : text);
        }
    }
    return lines;
}

QString unit_summary(const Editor& editor, std::size_t index) {
    const Ruleset& ruleset = editor.ruleset();
    const Unit& unit = *editor.battle().units[index];
    const UnitReport& entry = editor.report().units[index];
    QStringList about{joined_lines({qs(ruleset.races.name_of(unit.race)), qs(ruleset.types.name_of(unit.type))}, " "),
                      qs(unit.kind), qs(names_in(ruleset.weapons, unit.weapons))};
    about << (unit.points ? (unit.points == 1 ? Inspector::tr("%1 point") : Inspector::tr("%1 points"))
                                .arg(qs(format_number(*unit.points)))
                          : QString());
    return joined_lines({title_of(joined_lines(about, ", ").toStdString()),
                         qs(rules::describe_formation(ruleset, unit, entry)),
                         (unit.base || !follows_a_book(ruleset) ? Inspector::tr("Covers %1")
                                                                : Inspector::tr("Covers %1\nThe usual base is assumed"))
                             .arg(size_text(editor, entry.measurements.size))});
}

QString character_summary(const Editor& editor, std::size_t index) {
    const Ruleset& ruleset = editor.ruleset();
    const Character& character = *editor.battle().characters[index];
    const CharacterReport& entry = editor.report().characters[index];
    const auto his = [&](const Piece& piece) {
        return std::ranges::any_of(entry.members, [&](std::size_t i) { return &*editor.battle().units[i] == &piece; });
    };
    Totals own;
    own.add(ruleset, character);
    return joined_lines({joined_lines({qs(ruleset.races.name_of(character.race)), own.points_text()}, ", "),

                         qs(names_in(ruleset.skills, character.skills)), qs(names_in(ruleset.items, character.items)),
                         entry.members.empty() ? QString() : Inspector::tr("Brigade: %1").arg(totals_text(editor, his)),
                         entry.directs ? Inspector::tr("In direct control of %1")
                                             .arg(isolated_name(editor.battle().units[*entry.directs]->label()))
                                       : QString(),
                         entry.stand ? QString() : Inspector::tr("In reserve")});
}

QString side_summary(const Editor& editor, Subject subject) {
    const Side& side = editor.battle().sides[subject.index];
    const QStringList totals{isolated_name(side.label()) + ':',
                             totals_text(editor, [&](const Piece& piece) { return piece.side == side.id; })};
    const QStringList limit{
        side.points_limit ? Inspector::tr("Limit: %1 pts").arg(qs(format_number(*side.points_limit))) : QString()};
    return joined_lines(totals + limit + stat_lines(editor, subject) + condition_lines(editor, subject) +
                        remark_lines(editor, subject, false));
}

} // namespace

QString selection_summary(const Editor& editor) {
    const Battle& battle = editor.battle();
    if (editor.selection().size() == 1) {
        const Subject piece = *battle.subject(editor.selection().front());
        return (piece.holder == Holder::Unit ? unit_summary : character_summary)(editor, piece.index);
    }
    if (!editor.selection().empty()) {
        return totals_text(editor, [&](const Piece& piece) { return has(editor.selection(), piece.id); });
    }
    if (const Terrain* terrain = editor.selected_terrain()) {
        return Inspector::tr("Size: %1").arg(size_text(editor, terrain->region.size()));
    }
    QStringList lines{qs(editor.ruleset().name) + "\n" +
                      Inspector::tr("Table: %1").arg(size_text(editor, battle.table))};
    for (const Subject side : battle.subjects(Holder::Side)) {
        lines << side_summary(editor, side);
    }
    return joined_lines(lines << qs(battle.notes), "\n\n");
}

QStringList selection_stats(const Editor& editor) {
    return editor.selection().size() == 1 ? stat_lines(editor, *editor.battle().subject(editor.selection().front()))
                                          : QStringList();
}

void choose_loss_end(Editor& editor, const std::string& unit, std::optional<RankPlace> end) {
    if (const Unit* now = editor.battle().unit(unit)) {
        editor.perform(Inspector::tr("Choose the End for Losses"), {cards::choosing_loss_end(*now, end)});
    }
}

QString selection_remarks(const Editor& editor, Topic topic) {
    if (editor.selection().size() != 1) {
        return {};
    }
    const Battle& battle = editor.battle();
    const Subject piece = *battle.subject(editor.selection().front());
    switch (topic) {
    case Topic::Urgent:
        return joined_lines(condition_lines(editor, piece));
    case Topic::Command:
        return joined_lines(bullets(rules::describe_command(battle, editor.report(), piece)));
    case Topic::Reminders:
    case Topic::Facts:
        return joined_lines(remark_lines(editor, piece, topic == Topic::Reminders));
    case Topic::Notes:
        break;
    }
    return breakable(qs(battle.piece_at(piece)->notes));
}

} // namespace sandtable::gui
