#include "answers.hpp"
#include "sandtable/model/messages/profiles.hpp"
#include "sandtable/planning/outlook.hpp"
#include "sandtable/play/choices.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/play/moves.hpp"
#include "sandtable/play/passing.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/rules/open_values.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::server {
namespace {

double to_a_tenth(double value) {
    return std::round(value * 10) / 10;
}

QJsonObject piece_entry(const Piece& piece, const Footprint& ground, const std::optional<Pose>& at) {
    const auto point = [](Vec corner) { return QJsonArray{to_a_tenth(corner.x), to_a_tenth(corner.y)}; };
    return {
        {"id", qt_text(piece.id)},
        {"name", qt_text(piece.label())},
        {"side", qt_text(piece.side)},
        {"at", at ? QJsonObject{{"x", at->position.x}, {"y", at->position.y}, {"facing", at->facing}} : QJsonValue()},
        {"outline", ground.empty() ? QJsonArray() : array_of(ground.hull().corners(), point)}};
}

/// Whether a charge that has been ordered would reach.
QString forecast_for(const View& view, const Unit& unit) {
    const std::string target = unit.orders.empty() ? "" : unit.orders.back().target;
    const Message forecast =
        view.game.battle.piece(target) ? play::charge_forecast(view.game, unit.id, target) : Message();
    return forecast.empty() ? QString() : Phones::tr("If nobody else moves, it %1.").arg(view.text(forecast));
}

std::vector<play::Decision> decisions_in(const View& view) {
    return view.is_umpire() ? play::decisions(view.position()) : play::decisions_of(view.position(), view.side);
}

QJsonArray unit_entries(const View& view) {
    const Battle& battle = view.game.battle;
    std::set<std::size_t> wanting;
    for (const play::Decision& decision : decisions_in(view)) {
        for (const rules::Owed& owed : decision.owed) {
            if (decision.kind == play::Decision::Kind::Orders) {
                wanting.insert(owed.subject.index);
            }
        }
    }
    const std::vector<std::size_t> orderable = play::units_to_order(view.position());
    const bool open = play::takes_orders(view.game);
    QJsonArray units;
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Unit& unit = *battle.units[i];
        const UnitReport& laid = view.report().units[i];
        const bool own = unit.side == view.side;
        QJsonObject entry = piece_entry(unit, laid.footprint, laid.at);
        entry["count"] = unit.count;
        entry["formation"] = qt_text(laid.formation ? laid.formation->id : unit.formation);
        entry["brigade"] = qt_text(unit.brigade);
        entry["orders"] = array_of(unit.orders, [](const HeldOrder& held) { return qt_text(held.order); });
        entry["orders_text"] = view.text(rules::orders_phrase(*view.game.ruleset, battle, unit.orders));
        entry["forecast"] = own && open ? forecast_for(view, unit) : QString();
        entry["takes_order"] = own && std::ranges::binary_search(orderable, i);
        entry["needs_order"] = wanting.contains(i);
        units.append(entry);
    }
    return units;
}

QJsonArray character_entries(const View& view) {
    QJsonArray characters;
    for (std::size_t i = 0; i < view.game.battle.characters.size(); ++i) {
        const CharacterReport& laid = view.report().characters[i];
        characters.append(piece_entry(*view.game.battle.characters[i], laid.footprint,
                                      laid.stand ? std::optional(laid.stand->pose) : std::nullopt));
    }
    return characters;
}

QJsonObject line_json(const QString& text, std::optional<Severity> severity, const Ids& pieces) {
    return {{"text", text},
            {"severity", severity ? qt_text(spelling(*severity)) : QString()},
            {"pieces", array_of(pieces, qt_text)}};
}

QJsonObject finding_line(const View& view, const Finding& finding) {
    return line_json(view.text(finding.message), finding.severity, finding.subjects);
}

QJsonObject named_entry(const Entry& entry) {
    return {{"id", qt_text(entry.id)}, {"name", qt_text(capitalised(entry.name))}};
}

/// Each with the key that it `takes`, if it takes one.
QJsonArray order_choices(const Ruleset& ruleset) {
    QJsonArray choices;
    for (const Order& order : ruleset.orders) {
        if (!order.forced) {
            QJsonObject choice = named_entry(order);
            choice["takes"] = qt_text(spelling(play::detail_of(order)));
            choices.append(choice);
        }
    }
    return choices;
}

QJsonObject photographs_json(const View& view, const PendingPhotographs& pending) {
    const auto section_json = [&](const planning::ReviewSection& section) {
        return QJsonObject{{"heading", view.text(section.heading)},
                           {"lines", array_of(section.lines, [&](const planning::ReviewLine& line) {
                                return line_json(view.text(line.text), line.severity, line.pieces);
                            })}};
    };
    const bool placed = pending.observation.picture.has_value();
    return {{"number", pending.number},
            {"count", static_cast<int>(pending.count)},
            {"placed", placed},
            {"summary", placed
                            ? view.text(planning::review_summary(pending.observation, pending.review)) + ' ' +
                                  Phones::tr("The table afterwards: %1.").arg(qt_text(pending.review.report.verdict()))
                            : QString()},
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
    const auto length = [&](double value) { return qt_text(format_length(value, view.game.ruleset->unit)); };
    QStringList lines{view.text(outlook.immobile)};
    if (outlook.allowance) {
        lines << Phones::tr("Move: %1 of %2 spent").arg(length(outlook.spent), length(*outlook.allowance));
    }
    return lines;
}

QJsonArray foe_entries(const View& view, const planning::Outlook& outlook) {
    return array_of(outlook.foes, [&](const planning::Foe& foe) {
        QStringList parts{qt_text(format_length(foe.distance, view.game.ruleset->unit)),
                          foe.seen ? "" : Phones::tr("unseen"), foe.shot ? Phones::tr("can shoot") : "",
                          foe.reached ? Phones::tr("can reach") : ""};
        parts.removeAll(QString());
        return QJsonObject{{"id", qt_text(foe.id)},
                           {"name", qt_text(isolated(view.game.battle.label_of(foe.id))) + ": " + parts.join(", ")}};
    });
}

} // namespace

QJsonObject view_json(const View& view) {
    const Battle& battle = view.game.battle;
    const Ruleset& ruleset = *view.game.ruleset;
    const auto side_json = [&](const Side& side) {
        return QJsonObject{{"id", qt_text(side.id)},
                           {"name", qt_text(side.label())},
                           {"colour", render::side_colour(battle, side.id).name()}};
    };
    const auto decision_json = [&](const play::Decision& decision) {
        return QJsonObject{{"kind", qt_text(spelling(decision.kind))},
                           {"title", view.text(decision.title)},
                           {"sides", array_of(decision.sides, qt_text)}};
    };
    const std::string winner = battle.victory.value_or(Victory()).winner;
    QJsonObject json{
        {"revision", view.revision},
        {"moment", moment_of(battle)},
        {"you", view.is_umpire() ? QJsonValue() : qt_text(view.side)},
        {"name", qt_text(battle.name)},
        {"turn", battle.turn},
        {"stage", view.text(play::heading(view.game))},
        {"stand_ins", rules::uses_stand_ins(ruleset, battle) ? view.text(messages::stand_ins_in_use()) : QString()},
        {"state", qt_text(spelling(battle.state()))},
        {"over", battle.victory.has_value()},
        {"winner", winner.empty() ? QJsonValue() : qt_text(winner)},
        {"decisions", array_of(decisions_in(view), decision_json)},
        {"log", log_lines(view)},
        {"unit", qt_text(symbol_of(ruleset.unit))},
        {"table", QJsonObject{{"width", battle.table.width}, {"depth", battle.table.depth}}},
        {"sides", array_of(battle.sides, side_json)},
        {"ready", array_of(view.ready, qt_text)},
        {"units", unit_entries(view)},
        {"characters", character_entries(view)},
        {"legal", view.report().legal()},
        {"verdict", qt_text(view.report().verdict())},
        {"findings", array_of(view.report().findings, [&](const Finding& each) { return finding_line(view, each); })},
        {"takes_orders", play::takes_orders(view.game)},
        {"order_choices", order_choices(ruleset)},
        {"formations", array_of(ruleset.formations, named_entry)}};
    if (view.is_umpire()) {
        json["awaited"] = array_of(sides_awaited(view), qt_text);
        json["next"] = battle.victory ? QJsonValue() : view.text(play::going_on_title(view.game));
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
                           [](const std::string& each) { return qt_text(capitalised(each)); });
    const auto outlook = battle.turn > 0 ? planning::outlook_of(view.game, report, piece) : std::nullopt;
    facts += outlook ? move_lines(view, *outlook) : QStringList();
    for (const rules::Remark& remark : rules::remarks_on(ruleset, battle, report, piece)) {
        const QString text = view.text(remark.message);
        facts << (remark.citation.origin == Origin::Assumed ? Phones::tr("%1 (assumed)").arg(text) : text);
    }
    facts << qt_text(battle.piece_at(piece)->notes);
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
    return {{"id", qt_text(battle.id_of(piece))},
            {"lines", lines},
            {"foes", outlook ? foe_entries(view, *outlook) : QJsonArray()}};
}

} // namespace sandtable::server
