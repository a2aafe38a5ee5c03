#include "sandtable/documents/battle_report.hpp"

#include "page.hpp"
#include "sandtable/model/messages/profiles.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/open_values.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/rules/umpiring.hpp"
#include "sandtable/rules/views.hpp"
#include "scenario_text.hpp"

#include <QPainter>

namespace sandtable::documents {
namespace {

constexpr const char* report_style = R"(
body { font: 16px/1.5 Georgia, serif; color: #25221c; background: #fbf7ea; max-width: 75em; margin: 2em auto; padding: 0 1em }
h1, h2, h3 { line-height: 1.2 } h2 { border-bottom: 1px solid #c9c2ad; margin-top: 1.6em }
svg { width: 100%; height: auto; border: 1px solid #c9c2ad } nav a { margin-right: 1em; color: #1d5c3a }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
td, th { text-align: left; padding: .15em .6em .15em 0; border-bottom: 1px solid #e3ddc9 }
body, td { overflow-wrap: anywhere } .notes { white-space: pre-wrap } .umpire { color: #a86200; font-style: italic }
@media print { section { break-before: page } nav { display: none } }
)";

QString html(const std::string& text) {
    return render::one_line(text).toHtmlEscaped();
}

QString commas(const std::vector<std::string>& phrases) {
    QStringList parts;
    std::ranges::transform(phrases, std::back_inserter(parts), render::one_line);
    return parts.join(", ");
}

/// The middle of each piece on the table.
std::map<std::string, Vec> piece_centres(const Battle& battle, const Report& report) {
    std::map<std::string, Vec> places;
    for (std::size_t i = 0; i < report.units.size(); ++i) {
        if (report.units[i].at) {
            places[battle.units[i]->id] = report.units[i].body().centre;
        }
    }
    for (std::size_t i = 0; i < report.characters.size(); ++i) {
        if (const auto& stand = report.characters[i].stand; stand && !battle.characters[i]->joined()) {
            places[battle.characters[i]->id] = stand->box().centre;
        }
    }
    return places;
}

void paint_arrow(QPainter& painter, const QLineF& line, const QColor& colour) {
    constexpr double head = 10;
    const QPointF along = (line.p2() - line.p1()) * (head / line.length());
    const QPointF across(-along.y() * 0.45, along.x() * 0.45);
    const QPointF neck = line.p2() - along;
    for (const auto& [ink, width] : {std::pair(render::colours::paper, 4.5), {colour, 2.0}}) {
        painter.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(ink);
        painter.drawLine(line.p1(), neck);
        painter.drawPolygon(QPolygonF({line.p2(), neck + across, neck - across}));
    }
}

/// From a faint outline of where each piece was to where it is. Returns the arrows.
QList<QLineF> paint_moves(QPainter& painter, const render::Map& map, const Battle& before) {
    constexpr double shortest = 10;
    const Report earlier = rules::check(map.ruleset, before);
    const auto from = piece_centres(before, earlier);
    QList<QLineF> arrows;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [id, to] : piece_centres(map.battle, map.report)) {
        const auto start = from.find(id);
        if (start == from.end() || norm(to - start->second) < noise) {
            continue;
        }
        const QColor colour = render::side_colour(map.battle, map.battle.piece(id)->side).darker(125);
        painter.setPen(QPen(colour, 1, Qt::DotLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawPolygon(map.view.to_screen(rules::footprint_of(before, earlier, id)->hull()));
        const Vec edge = rules::footprint_of(map.battle, map.report, id)->hull().nearest(start->second);
        const bool clear = norm(edge - start->second) * map.view.scale > 2 * shortest;
        const QLineF line(
            map.view.to_screen(start->second),
            map.view.to_screen(clear ? start->second + (to - start->second) *
                                                           (norm(edge - start->second) / norm(to - start->second))
                                     : to));
        if (line.length() > shortest) {
            paint_arrow(painter, line, colour);
            arrows.append(line);
        }
    }
    return arrows;
}

QString table_row(const QString& tag, const QStringList& cells) {
    QString text = "<tr>";
    for (const QString& cell : cells) {
        text += QString("<%1>%2</%1>").arg(tag, cell.toHtmlEscaped());
    }
    return text + "</tr>\n";
}

QString army_table(const Game& game, const Report& report, std::size_t number, LengthUnit length_unit) {
    const Battle& battle = game.battle;
    const Ruleset& ruleset = *game.ruleset;
    const Side& side = battle.sides[number];
    const auto row_of = [&](const Piece& piece, const std::string& type, const QString& strength) -> QString {
        const auto now = battle.piece(piece.id) ? battle.subject(piece.id) : std::nullopt;
        std::vector<std::string> about =
            rules::describe_stats(ruleset, now ? battle.record_of(*now) : piece.record, length_unit);
        about.insert(about.begin(), type);
        return table_row("td", {render::one_line(piece.label()), commas(about), strength,
                                now ? render::one_line(listed(rules::describe_state(ruleset, battle, report, *now)))
                                    : Documents::tr("lost")});
    };
    const Forces first = rules::first_versions(battle).of_side(side.id);
    QString rows;
    for (const auto& character : first.characters) {
        rows += row_of(*character, Documents::tr("character").toStdString(), {});
    }
    for (const auto& unit : first.units) {
        const Unit* now = battle.unit(unit->id);
        const int left = now ? now->count : 0;
        rows +=
            row_of(*unit, ruleset.types.name_of(unit->type),
                   left == unit->count ? QString::number(left) : Documents::tr("%1 of %2").arg(left).arg(unit->count));
    }
    if (rows.isEmpty()) {
        return {};
    }
    std::vector<std::string> own = rules::describe_stats(ruleset, side.record, length_unit);
    std::ranges::copy(rules::describe_state(ruleset, battle, report, {Holder::Side, number}), std::back_inserter(own));
    return QString("<h3 style=\"color: %1\">%2</h3>\n")
               .arg(render::side_colour(battle, side.id).darker(120).name(), html(side.label())) +
           (own.empty() ? QString() : "<p>" + commas(own).toHtmlEscaped() + "</p>\n") + "<table>\n" +
           table_row("th", {Documents::tr("Name"), Documents::tr("Type"), Documents::tr("Strength"),
                            Documents::tr("State")}) +
           rows + "</table>\n";
}

QString turn_title(int turn) {
    return QString::fromStdString(play::turn_heading(turn).display());
}

QString turn_section(const rules::Handout& turn, const Battle* before, LengthUnit unit, render::SvgLayers& written) {
    const Game& game = turn.game;
    constexpr int map_width = 1200;
    const QByteArray svg = render::map_as_svg(
        turn, map_width, unit,
        [&](QPainter& painter, const render::Map& map) {
            return before ? paint_moves(painter, map, *before) : QList<QLineF>();
        },
        &written);
    const QString title = turn_title(game.battle.turn);
    QString text =
        QString("<section id=\"turn-%1\">\n<h2>%2</h2>\n<div role=\"img\" aria-label=\"%3\">%4</div>\n<ul>\n")
            .arg(QString::number(game.battle.turn), title.toHtmlEscaped(),
                 Documents::tr("The table: %1").arg(title).toHtmlEscaped(), QString::fromUtf8(svg));
    for (const LogEntry& entry : *game.battle.log) {
        text += (entry.umpire ? "<li class=\"umpire\">" : "<li>") + html(entry.message.display(unit)) + "</li>\n";
    }
    return text + "</ul>\n</section>\n";
}

/// The battle at the end of each past turn and as it is now.
std::vector<rules::Handout> every_turn(const rules::Handout& whole) {
    std::vector<rules::Handout> turns;
    turns.reserve(whole.game.battle.past_turns.size() + 1);
    for (std::size_t i = 0; i < whole.game.battle.past_turns.size(); ++i) {
        Battle& then = turns.emplace_back(whole).game.battle;
        then = rules::replayed(whole.game.battle, i);
        // Kept for every turn, these lists would grow as the square of the number of turns.
        then.past_turns = std::vector<Shared<TurnRecord>>();
    }
    turns.push_back(whole);
    return turns;
}

QString scenario_section(const Game& game, LengthUnit unit) {
    QString items;
    for (const ScenarioLine& line : scenario_lines(game, unit)) {
        items += "<li>" + line.text.toHtmlEscaped() + "</li>\n";
    }
    if (items.isEmpty()) {
        return {};
    }
    QString text =
        QString("<h2>%1</h2>\n<p>%2</p>\n<ul>\n%3</ul>\n")
            .arg(Documents::tr("The scenario").toHtmlEscaped(), scenario_note(*game.ruleset).toHtmlEscaped(), items);
    for (const QString& line : score_lines(game, unit)) {
        text += "<p><strong>" + line.toHtmlEscaped() + "</strong></p>\n";
    }
    return text;
}

QString report_opening(const Game& game, LengthUnit unit) {
    const Battle& battle = game.battle;
    const QString title = battle.name.empty() ? Documents::tr("Battle report").toHtmlEscaped() : html(battle.name);
    //: The ruleset's name, and the table's width and depth.
    QString setting =
        Documents::tr("%1, on a table %2 by %3.")
            .arg(name_in_text(game.ruleset->name), QString::fromStdString(format_length(battle.table.width, unit)),
                 QString::fromStdString(format_length(battle.table.depth, unit)));
    if (rules::uses_stand_ins(*game.ruleset, battle)) {
        setting += ' ' + QString::fromStdString(messages::stand_ins_in_use().display());
    }
    //: The code of the language that the report is written in.
    const QString language = Documents::tr("en");
    return QString("<!DOCTYPE html>\n<html lang=\"%1\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width\">\n<title>%2</title>\n<style>%3</style>\n"
                   "</head>\n<body>\n<h1>%2</h1>\n<p>%4 %5</p>\n<p class=\"notes\">%6</p>\n")
        .arg(language.toHtmlEscaped(), title, report_style, setting.toHtmlEscaped(), html(game.ruleset->credit),
             QString::fromStdString(battle.notes).toHtmlEscaped());
}

} // namespace

QByteArray battle_report(const rules::Handout& handout, LengthUnit unit, const Progress& progress) {
    const Game& game = handout.game;
    const Battle& battle = game.battle;
    const std::vector<rules::Handout> turns = every_turn(handout);
    QString text = report_opening(game, unit);
    if (battle.victory) {
        text += "<p><strong>" + html(rules::result_of(battle).display(unit)) + "</strong></p>\n";
    }
    text += "<nav>";
    for (const rules::Handout& turn : turns) {
        text += QString("<a href=\"#turn-%1\">%2</a> ")
                    .arg(turn.game.battle.turn)
                    .arg(turn_title(turn.game.battle.turn).toHtmlEscaped());
    }
    text += "</nav>\n" + scenario_section(game, unit);
    text += QString("<h2>%1</h2>\n").arg(Documents::tr("The armies").toHtmlEscaped());
    const Report report = handout.report();
    for (std::size_t side = 0; side < battle.sides.size(); ++side) {
        text += army_table(game, report, side, unit);
    }
    render::SvgLayers written;
    for (std::size_t i = 0; i < turns.size(); ++i) {
        progress(static_cast<double>(i) / static_cast<double>(turns.size()));
        text += turn_section(turns[i], i > 0 ? &turns[i - 1].game.battle : nullptr, unit, written);
    }
    return (text + "</body>\n</html>\n").toUtf8();
}

} // namespace sandtable::documents
