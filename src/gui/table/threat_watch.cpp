#include "gui/table/threat_watch.hpp"

#include "gui/shell/editor.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/solo.hpp"

namespace sandtable::gui {

bool ThreatWatch::is_shown() const {
    return wanted_ && editor_.is_open() && editor_.battle().turn == 0 && !editor_.battle().sides.empty();
}

const std::string& ThreatWatch::side() {
    const Battle& battle = editor_.battle();
    if (!editor_.selection().empty()) {
        side_ = battle.piece(editor_.selection().front())->side;
    } else if (!battle.side(side_)) {
        const Ids people = play::peoples_sides(battle);
        side_ = people.empty() ? battle.sides.front().id : people.front();
    }
    return side_;
}

std::shared_ptr<const planning::DangerousGround> ThreatWatch::danger() {
    if (!is_shown()) {
        danger_.reset();
    } else if (!(editor_.previewing() && editor_.selected_terrain())) { // It is too slow to follow a drag of terrain.
        danger_ = threats_.ground_for(editor_.game(), side());
    }
    return danger_;
}

std::vector<Subject> ThreatWatch::watched() const {
    constexpr std::size_t most_watched = 8;
    std::vector<Subject> pieces;
    if (is_shown() && editor_.selection().size() <= most_watched) {
        for (const std::string& id : editor_.selection()) {
            const Character* character = editor_.battle().character(id);
            if (character ? character->at && !editor_.ruleset().has_command_rules()
                          : editor_.battle().unit(id)->on_table()) {
                pieces.push_back(*editor_.battle().subject(id));
            }
        }
    }
    return pieces;
}

const std::vector<planning::Threat>& ThreatWatch::around(Subject piece) {
    const auto [known, is_new] = around_.try_emplace(piece);
    if (is_new) {
        known->second = threats_.around(editor_.game(), editor_.report(), piece);
    }
    return known->second;
}

QStringList ThreatWatch::lines_about(Subject piece) {
    constexpr qsizetype most_named = 8;
    using Kind = planning::Threat::Kind;
    const auto line_for = [&](bool is_own, Kind kind, bool thwarted, const QString& sentence) {
        QStringList names;
        for (const planning::Threat& threat : around(piece)) {
            if ((threat.from == piece) == is_own && threat.kind == kind && threat.thwarted == thwarted) {
                names << isolated_name(editor_.battle().name_of(is_own ? threat.to : threat.from));
            }
        }
        const QString first = names.mid(0, most_named).join(", ");
        const qsizetype more = names.size() - most_named;
        return names.isEmpty() ? QStringList()
                               : QStringList(sentence.arg(
                                     more > 0 ? tr("%1 and %2 more").arg(first, QString::number(more)) : first));
    };
    const auto or_else = [](const QStringList& lines, const QString& none) {
        return lines.isEmpty() ? QStringList(none) : lines;
    };
    QStringList lines =
        or_else(line_for(false, Kind::Charge, false, tr("Can be charged by %1")) +
                    line_for(false, Kind::Shot, false, tr("Can be shot at by %1")) +
                    line_for(false, Kind::ShotAfterAdvance, false, tr("Can be shot at, after their advance, by %1")),
                tr("No enemy can reach it")) +
        line_for(false, Kind::Charge, true, tr("Within a charge of %1, whose way is blocked or too long")) +
        line_for(false, Kind::Shot, true, tr("In range of %1, but out of their sight")) +
        or_else(line_for(true, Kind::Charge, false, tr("Can charge %1")) +
                    line_for(true, Kind::Shot, false, tr("Can shoot at %1")) +
                    line_for(true, Kind::ShotAfterAdvance, false, tr("Can advance and shoot at %1")),
                tr("It can reach no enemy")) +
        line_for(true, Kind::Charge, true, tr("Its way to %1 is blocked or too long")) +
        line_for(true, Kind::Shot, true, tr("Has %1 in range, but not in sight"));
    std::ranges::for_each(lines, [](QString& line) { line.prepend("• "); });
    return lines;
}

QStringList ThreatWatch::lines_about_side() {
    constexpr qsizetype most_lines = 60;
    const std::array phrases{tr("%1 can charge it"), tr("%1 can shoot it"), tr("it can charge %1"),
                             tr("it can shoot %1")};
    std::map<Subject, std::array<int, phrases.size()>> counts;
    for (const planning::Threat& threat : threats_.of_side(editor_.game(), editor_.report(), side_)) {
        const bool is_own = editor_.battle().side_of(threat.from) == side_;
        ++counts[is_own ? threat.from : threat.to].at((is_own ? 2 : 0) +
                                                      (threat.kind == planning::Threat::Kind::Charge ? 0 : 1));
    }
    QStringList lines;
    for (const auto& [piece, numbers] : counts) {
        QStringList parts;
        for (std::size_t i = 0; i < phrases.size(); ++i) {
            parts << QStringList(numbers.at(i) > 0 ? 1 : 0, phrases.at(i).arg(numbers.at(i)));
        }
        lines << "• " + tr("%1: %2").arg(isolated_name(editor_.battle().name_of(piece)), parts.join(", "));
    }
    return lines.mid(0, most_lines) << (lines.isEmpty() ? tr("No unit is in reach of an enemy.")
                                                        : tr("Select a unit to see who they are."));
}

QString ThreatWatch::caveat() {
    constexpr qsizetype most_names = 3;
    QStringList unsure;
    for (const auto& unit : editor_.battle().units) {
        if (unit->on_table() && (unit->side == side_ || !unit->hidden) &&
            threats_.first_turn_of(editor_.game(), *unit).unsure) {
            unsure << isolated_name(unit->label());
        }
    }
    if (!unsure.isEmpty()) {
        return tr("Threats may be missing, because these rules lack a move or a range for %1. Select a unit to give "
                  "it, or to take the stand-ins.")
            .arg(unsure.size() > most_names ? tr("%1 units").arg(unsure.size()) : unsure.join(", "));
    }
    return editor_.ruleset().shooting.citation.origin == Origin::Assumed && editor_.ruleset().phases.empty()
               ? tr("Moves and ranges are assumed, until you edit a unit and give its own.")
               : QString();
}

QString ThreatWatch::summary() {
    const std::vector<Subject> pieces = watched();
    if (!is_shown() || editor_.selected_terrain() || (pieces.empty() && !editor_.selection().empty())) {
        return {};
    }
    const auto is_enemy = [own = side()](const auto& unit) {
        return unit->side != own && !unit->hidden && unit->on_table();
    };
    if (std::ranges::none_of(editor_.battle().units, is_enemy)) {
        return tr("No enemy is on the table. Add his army and deploy it to see what it can reach.");
    }
    QStringList lines = pieces.empty() ? lines_about_side() : QStringList();
    for (const Subject piece : pieces) {
        if (pieces.size() > 1) {
            lines << tr("%1:").arg(isolated_name(editor_.battle().name_of(piece)));
        }
        lines << lines_about(piece);
    }
    return breakable((lines << caveat()).join('\n').trimmed());
}

} // namespace sandtable::gui
