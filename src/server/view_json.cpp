#include "answers.hpp"
#include "pages/pages.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/model/messages/profiles.hpp"
#include "sandtable/planning/outlook.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/open_values.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::server {
namespace {

double to_a_tenth(double value) {
    return std::round(value * 10) / 10;
}

/// What dragging a piece does: gives an `order`, proposes a `move`, or nothing.
QString drag_of(const View& view, const Ids& orderable, const Piece& piece) {
    if (!units_dragged(view.game.battle, orderable, piece.id).empty()) {
        return "order";
    }
    return may_handle(view, piece) ? "move" : "";
}

QJsonObject piece_entry(const Piece& piece, const Footprint& ground, const std::optional<Pose>& at) {
    const auto point = [](Vec corner) { return QJsonArray{to_a_tenth(corner.x), to_a_tenth(corner.y)}; };
    return {
        {"id", qs(piece.id)},
        {"name", qs(piece.label())},
        {"side", qs(piece.side)},
        {"at", at ? QJsonObject{{"x", at->position.x}, {"y", at->position.y}, {"facing", at->facing}} : QJsonValue()},
        {"outline", ground.empty() ? QJsonArray() : array_of(ground.hull().corners(), point)}};
}

std::vector<play::Decision> decisions_in(const View& view) {
    return view.is_umpire() ? view.waiting : play::decisions_of(view.position(), view.side);
}

QJsonArray unit_entries(const View& view, const Ids& orderable) {
    const Battle& battle = view.game.battle;
    QJsonArray units;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Unit& unit = *battle.units[i];
        const UnitReport& laid = view.report().units[i];
        QJsonObject entry = piece_entry(unit, laid.footprint, laid.at);
        entry["count"] = unit.count;
        entry["formation"] = qs(laid.formation ? laid.formation->id : unit.formation);
        entry["brigade"] = qs(unit.brigade);
        entry["orders"] = array_of(unit.orders, [](const HeldOrder& held) { return qs(held.order); });
        entry["drag"] = drag_of(view, orderable, unit);
        units.append(entry);
    }
    return units;
}

QJsonArray character_entries(const View& view, const Ids& orderable) {
    QJsonArray characters;
    for (std::size_t i = 0; i < view.game.battle.characters.size(); ++i) {
        const CharacterReport& laid = view.report().characters[i];
        const Character& character = *view.game.battle.characters[i];
        QJsonObject entry =
            piece_entry(character, laid.footprint, laid.stand ? std::optional(laid.stand->pose) : std::nullopt);
        entry["drag"] = drag_of(view, orderable, character);
        characters.append(entry);
    }
    return characters;
}

QJsonObject line_json(const QString& text, std::optional<Severity> severity, const Ids& pieces) {
    return {
        {"text", text}, {"severity", severity ? qs(spelling(*severity)) : QString()}, {"pieces", array_of(pieces, qs)}};
}

QJsonObject finding_line(const View& view, const Finding& finding) {
    return line_json(view.text(finding.message), finding.severity, finding.subjects);
}

QJsonArray score_entries(const View& view, const rules::Score& score) {
    return array_of(score.sides, [&](const rules::SideScore& each) {
        const QString standing = QString("%1/%2").arg(each.standing).arg(each.units);
        const QString points = cards::points_text(score, each);
        return QJsonObject{{"side", qs(view.game.battle.sides[each.side].id)},
                           {"text", points.isEmpty() ? standing : Phones::tr("%1 · %2 pt").arg(standing, points)}};
    });
}

/// Whether the battle waits for the holder.
bool is_asked(const View& view) {
    using Kind = play::Decision::Kind;
    const Kind kind = view.asked.kind;
    if (!view.is_umpire() && !view.table.asking_undo.empty() && !view.table.asking_undo.contains(view.side)) {
        return true;
    }
    const bool is_ready = view.table.ready.contains(view.side) && (kind == Kind::GoOn || play::takes_orders(view.game));
    return kind != Kind::Wait && kind != Kind::Over && kind != Kind::Stuck && !is_ready &&
           !view.table.moves.contains(view.side);
}

QJsonObject photographs_json(const View& view, const PendingPhotographs& pending) {
    const auto section_json = [&](const planning::ReviewSection& section) {
        return QJsonObject{{"heading", view.text(section.heading)},
                           {"lines", array_of(section.lines, [&](const planning::ReviewLine& line) {
                                return line_json(view.text(line.text), line.severity, line.pieces);
                            })}};
    };
    return {{"number", pending.number},
            {"count", static_cast<int>(pending.count)},
            {"placed", pending.observation.picture.has_value()},
            {"summary", photographs_summary(view)},
            {"sections",
             array_of(planning::review_sections(pending.earlier, pending.observation, pending.review), section_json)}};
}

/// The latest of this turn.
QJsonArray log_lines(const View& view) {
    constexpr std::size_t most_lines = 100;
    const Log& log = *view.game.battle.log;
    return array_of(std::span(log).last(std::min(most_lines, log.size())),
                    [&](const LogEntry& entry) { return line_json(view.text(entry.message), {}, entry.subjects); });
}

QStringList move_lines(const View& view, const planning::Outlook& outlook) {
    const auto length = [&](double value) { return qs(format_length(value, view.game.ruleset->unit)); };
    QStringList lines{view.text(outlook.immobile)};
    if (outlook.allowance) {
        lines << Phones::tr("Move: %1 of %2 spent").arg(length(outlook.spent), length(*outlook.allowance));
    }
    return lines;
}

QJsonArray foe_entries(const View& view, const planning::Outlook& outlook) {
    return array_of(outlook.foes, [&](const planning::Foe& foe) {
        QStringList parts{qs(format_length(foe.distance, view.game.ruleset->unit)),
                          foe.seen ? "" : Phones::tr("unseen"), foe.shot ? Phones::tr("can shoot") : "",
                          foe.reached ? Phones::tr("can reach") : ""};
        parts.removeAll(QString());
        return QJsonObject{{"id", qs(foe.id)},
                           {"name", qs(isolated(view.game.battle.label_of(foe.id))) + ": " + parts.join(", ")}};
    });
}

} // namespace

QString photographs_summary(const View& view) {
    const PendingPhotographs& pending = *view.photographs;
    if (!pending.observation.picture) {
        return {};
    }
    return view.text(planning::review_summary(pending.observation, pending.review)) + ' ' +
           Phones::tr("The table afterwards: %1.").arg(qs(pending.review.report.verdict()));
}

QJsonObject view_json(const View& view) {
    const Battle& battle = view.game.battle;
    const Ruleset& ruleset = *view.game.ruleset;
    const auto side_json = [&](const Side& side) {
        return QJsonObject{
            {"id", qs(side.id)}, {"name", qs(side.label())}, {"colour", render::side_colour(battle, side.id).name()}};
    };
    const auto decision_json = [&](const play::Decision& decision) {
        return QJsonObject{{"kind", qs(spelling(decision.kind))},
                           {"title", view.text(decision.title)},
                           {"sides", array_of(decision.sides, qs)}};
    };
    const std::string winner = battle.victory.value_or(Victory()).winner;
    const Ids orderable = drags_give_orders(view) ? units_to_order(view) : Ids();
    const rules::Score score = battle.turn > 0 ? rules::score_of(view.position()) : rules::Score();
    const Side* own = battle.side(view.side);
    QJsonObject json{
        {"revision", view.revision},
        {"moment", moment_of(battle)},
        {"you", view.is_umpire() ? QJsonValue() : qs(view.side)},
        {"name", qs(battle.name)},
        {"turn", battle.turn},
        {"stage", view.text(play::heading(view.game))},
        {"stand_ins", rules::uses_stand_ins(ruleset, battle) ? view.text(messages::stand_ins_in_use()) : QString()},
        {"state", qs(spelling(battle.state()))},
        {"over", battle.victory.has_value()},
        {"winner", winner.empty() ? QJsonValue() : qs(winner)},
        {"decisions", array_of(decisions_in(view), decision_json)},
        {"log", log_lines(view)},
        {"unit", qs(symbol_of(ruleset.unit))},
        {"table", QJsonObject{{"width", battle.table.width}, {"depth", battle.table.depth}}},
        {"sides", array_of(battle.sides, side_json)},
        {"ready", array_of(view.table.ready, qs)},
        {"units", unit_entries(view, orderable)},
        {"characters", character_entries(view, orderable)},
        {"legal", view.report().legal()},
        {"verdict", qs(view.report().verdict())},
        {"warnings", static_cast<int>(view.report().warnings)},
        {"findings", array_of(view.report().findings, [&](const Finding& each) { return finding_line(view, each); })},
        {"score", score_entries(view, score)},
        {"facing", own ? facing_of_side(battle, *own) : 0.0},
        {"asked", is_asked(view)},
        {"to_do", static_cast<int>(std::ranges::count(view.to_do, false, &ToDoLine::done))}};
    if (view.is_umpire()) {
        json["photographs"] = view.photographs ? photographs_json(view, *view.photographs) : QJsonValue();
    }
    return json;
}

QJsonObject piece_json(const View& view, Subject piece) {
    const Battle& battle = view.game.battle;
    const Ruleset& ruleset = *view.game.ruleset;
    const Report& report = view.report();
    std::vector<std::string> phrases = rules::describe_stats(ruleset, battle.record_of(piece), ruleset.unit);
    if (piece.holder == Holder::Unit) {
        phrases.insert(phrases.begin(),
                       rules::describe_formation(ruleset, *battle.units[piece.index], report.units[piece.index]));
    }
    std::ranges::copy(rules::describe_state(ruleset, battle, report, piece), std::back_inserter(phrases));
    QStringList facts;
    std::ranges::transform(phrases, std::back_inserter(facts),
                           [](const std::string& each) { return qs(capitalised(each)); });
    const auto outlook = battle.turn > 0 ? planning::outlook_of(view.game, report, piece) : std::nullopt;
    facts += outlook ? move_lines(view, *outlook) : QStringList();
    for (const rules::Remark& remark : rules::remarks_on(ruleset, battle, report, piece)) {
        const QString text = view.text(remark.message);
        facts << (remark.citation.origin == Origin::Assumed ? Phones::tr("%1 (assumed)").arg(text) : text);
    }
    facts << qs(battle.piece_at(piece)->notes);
    facts.removeAll(QString());
    QJsonArray lines;
    for (const Finding& finding : report.findings) {
        if (has(finding.subjects, battle.id_of(piece))) {
            lines.append(finding_line(view, finding));
        }
    }
    for (const QString& fact : facts) {
        lines.append(line_json(fact, {}, {}));
    }
    return {{"id", qs(battle.id_of(piece))},
            {"lines", lines},
            {"foes", outlook ? foe_entries(view, *outlook) : QJsonArray()}};
}

} // namespace sandtable::server
