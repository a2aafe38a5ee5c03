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

std::vector<std::size_t> ThreatWatch::watched_units() const {
    constexpr std::size_t most_watched = 6;
    std::vector<std::size_t> units;
    if (!is_shown() || editor_.selection().size() > 2 * most_watched) {
        return units;
    }
    for (const std::string& id : editor_.selection()) {
        if (const auto unit = editor_.battle().unit_index(id); unit && editor_.battle().units[*unit]->on_table()) {
            units.push_back(*unit);
        }
    }
    return units.size() <= most_watched ? units : std::vector<std::size_t>();
}

const std::vector<planning::Threat>& ThreatWatch::around(std::size_t unit) {
    const auto [known, is_new] = around_.try_emplace(unit);
    if (is_new) {
        known->second = threats_.around(editor_.game(), editor_.report(), unit);
    }
    return known->second;
}

QStringList ThreatWatch::lines_about(std::size_t unit, const std::vector<planning::Threat>& threats) const {
    constexpr qsizetype most_named = 8;
    // In the order of Threat::Kind, first those to the unit and then its own.
    const std::array sentences{
        tr("Can be charged by %1"), tr("Can be shot at by %1"), tr("Can be shot at, after their advance, by %1"),
        tr("Can charge %1"),        tr("Can shoot at %1"),      tr("Can advance and shoot at %1")};
    std::array<QStringList, sentences.size()> names;
    for (const planning::Threat& threat : threats) {
        if (threat.to == unit || threat.from == unit) {
            names.at(static_cast<std::size_t>(threat.kind) + (threat.to == unit ? 0 : sentences.size() / 2))
                << isolated_name(editor_.battle().units[threat.to == unit ? threat.from : threat.to]->label());
        }
    }
    QStringList lines;
    for (std::size_t i = 0; i < sentences.size(); ++i) {
        const QString first = names.at(i).mid(0, most_named).join(", ");
        if (const qsizetype more = names.at(i).size() - most_named; !first.isEmpty()) {
            lines << "• " +
                         sentences.at(i).arg(more > 0 ? tr("%1 and %2 more").arg(first, QString::number(more)) : first);
        }
    }
    return lines;
}

QString ThreatWatch::caveat() {
    const Battle& battle = editor_.battle();
    const auto unsure = std::ranges::count_if(battle.units, [&](const auto& unit) {
        return unit->on_table() && (unit->side == side_ || !unit->hidden) &&
               threats_.first_turn_of(editor_.game(), *unit).unsure;
    });
    if (unsure > 0) {
        return tr("Units whose move or range these rules lack, and whose threats may be missing: %1. Select one to "
                  "give it, or to take the stand-ins.")
            .arg(unsure);
    }
    return editor_.ruleset().shooting.citation.origin == Origin::Assumed && editor_.ruleset().phases.empty()
               ? tr("Moves and ranges are assumed, until you edit a unit and give its own.")
               : QString();
}

QString ThreatWatch::summary() {
    constexpr qsizetype most_lines = 80;
    const std::vector<std::size_t> watched = watched_units();
    const Battle& battle = editor_.battle();
    if (!is_shown() || editor_.selected_terrain() || (watched.empty() && !editor_.selection().empty())) {
        return {};
    }
    const std::string own = side();
    if (std::ranges::none_of(
            battle.units, [&](const auto& unit) { return unit->side != own && !unit->hidden && unit->on_table(); })) {
        return tr("No enemy is on the table. Add his army and deploy it to see what it can reach.");
    }
    QStringList lines;
    const auto add = [&](std::size_t unit, const std::vector<planning::Threat>& threats) {
        const QStringList about = lines.size() < most_lines ? lines_about(unit, threats) : QStringList();
        if (!about.isEmpty() && watched.size() != 1) {
            lines << tr("%1:").arg(isolated_name(battle.units[unit]->label()));
        }
        lines << about;
    };
    std::ranges::for_each(watched, [&](std::size_t unit) { add(unit, around(unit)); });
    if (watched.empty()) {
        const std::vector<planning::Threat> all = threats_.of_side(editor_.game(), editor_.report(), own);
        for (const Subject unit : battle.subjects(Holder::Unit)) {
            if (battle.side_of(unit) == own) {
                add(unit.index, all);
            }
        }
    }
    if (lines.isEmpty() || lines.size() >= most_lines) {
        lines << (lines.isEmpty() ? tr("Nobody is in reach of anybody.") : tr("Select any other unit to see its own."));
    }
    return breakable((lines << caveat()).join('\n').trimmed());
}

} // namespace sandtable::gui
