#include "sandtable/rules/check.hpp"
#include "sandtable/rules/prices.hpp"
#include "sandtable/rules/remarks.hpp"
#include "text_pages.hpp"

namespace sandtable::documents {
namespace {

using render::one_line;

QString points_cell(const rules::Price& price) {
    return price.points ? one_line(format_number(*price.points)) + (price.unpriced.empty() ? "" : "+") : QString();
}

/// In fives, with a box crossed for each that is lost already.
QString casualty_boxes(int left, int lost) {
    constexpr int most_boxes = 100;
    if (left + lost > most_boxes) {
        return Documents::tr("%1 left of %2").arg(left).arg(left + lost);
    }
    QString boxes;
    for (int i = 0; i < left + lost; ++i) {
        boxes += QString(i == 0 ? "" : i % 5 == 0 ? " " : "\u2060") + (i < lost ? "☒" : "☐");
    }
    return boxes;
}

template <class T>
QStringList names_among(const Catalogue<T>& known, const Ids& ids) {
    QStringList names;
    for (const std::string& id : ids) {
        names.append(one_line(known.name_of(id)));
    }
    return names;
}

struct RosterLines {
    const Game& game;
    const Report& report;
    LengthUnit unit;
    const Ruleset& ruleset = *game.ruleset;

    [[nodiscard]] QString length(const std::optional<double>& millimetres) const {
        return millimetres ? one_line(format_length(*millimetres, unit)) : QString();
    }

    [[nodiscard]] QString stats(const Piece& piece) const {
        QStringList all;
        std::ranges::transform(rules::describe_stats(ruleset, piece.record, unit), std::back_inserter(all),
                               [](const std::string& each) { return one_line(each); });
        return all.join(", ");
    }

    [[nodiscard]] QString sort_of(const Piece& piece, const QString& what) const {
        const QString own =
            piece.race.empty() ? what : Documents::tr("%1 %2").arg(one_line(ruleset.races.name_of(piece.race)), what);
        return piece.mount.empty() ? own : Documents::tr("%1, on %2").arg(own, name_in_text(piece.mount));
    }

    [[nodiscard]] QStringList character_line(std::size_t index) const {
        const Character& character = *game.battle.characters[index];
        const bool general = std::ranges::count(report.generals, std::optional(index)) > 0;
        return {
            one_line(character.label()),
            sort_of(character, general ? Documents::tr("general") : Documents::tr("character")),
            (names_among(ruleset.skills, character.skills) + names_among(ruleset.items, character.items)).join(", "),
            length(character.move),
            stats(character),
            character.leads.empty() ? ""
                                    : Documents::tr("With %1").arg(name_in_text(game.battle.label_of(character.leads))),
            points_cell(rules::price_of(ruleset, character)),
            casualty_boxes(1, 0)};
    }

    [[nodiscard]] QStringList unit_line(std::size_t index) const {
        const Unit& troops = *game.battle.units[index];
        const int count = report.units[index].measurements.count;
        QStringList carried = names_among(ruleset.weapons, troops.weapons);
        carried << QStringList(troops.standards > 0 ? 1 : 0, Documents::tr("standard"))
                << QStringList(troops.musicians > 0 ? 1 : 0, Documents::tr("musician"));
        return {one_line(troops.label()),
                Documents::tr("%1 × %2").arg(QString::number(count),
                                             sort_of(troops, one_line(ruleset.types.name_of(troops.type)))),
                carried.join(", "),
                length(troops.move ? troops.move : rules::move_allowance(ruleset, game.battle, report, index)),
                stats(troops),
                troops.brigade.empty() ? "" : one_line(game.battle.label_of(troops.brigade)),
                points_cell(rules::price_of(ruleset, troops)),
                casualty_boxes(count, troops.losses)};
    }

    /// Each character with his brigade, and then the units that are in none.
    [[nodiscard]] std::vector<QStringList> lines_of(const std::string& side) const {
        std::vector<QStringList> lines;
        std::vector<bool> listed(report.units.size());
        const auto add_unit = [&](std::size_t index) {
            if (!listed[index] && game.battle.units[index]->side == side) {
                listed[index] = true;
                lines.push_back(unit_line(index));
            }
        };
        for (std::size_t i = 0; i < report.characters.size(); ++i) {
            if (game.battle.characters[i]->side == side) {
                lines.push_back(character_line(i));
                std::ranges::for_each(report.characters[i].members, add_unit);
            }
        }
        for (std::size_t i = 0; i < report.units.size(); ++i) {
            add_unit(i);
        }
        return lines;
    }
};

} // namespace

Booklet army_roster(const rules::Handout& handout, const PrintOptions& options) {
    const Game shown = only_side(handout);
    const Report report = rules::check(*shown.ruleset, shown.battle);
    TextPages pages(blank_booklet(handout, options, Documents::tr("Roster"), QPageLayout::Landscape));
    bool first = true;
    for (const Side& side : shown.battle.sides) {
        const std::vector<QStringList> lines = RosterLines{shown, report, options.unit}.lines_of(side.id);
        if (lines.empty()) {
            continue;
        }
        const rules::Price price = rules::price_of(*shown.ruleset, shown.battle.of_side(side.id));
        pages.add_heading(price.points
                              ? Documents::tr("%1, %2 points").arg(name_in_text(side.label()), points_cell(price))
                              : one_line(side.label()),
                          !std::exchange(first, false));
        pages.add_table({{Documents::tr("Name"), 15},
                         {Documents::tr("Troops"), 16},
                         {Documents::tr("Weapons and skills"), 14},
                         {Documents::tr("Move"), 6},
                         {Documents::tr("Stats"), 15},
                         {Documents::tr("Brigade or place"), 12},
                         {Documents::tr("Points"), 5},
                         {Documents::tr("Casualties"), 21}},
                        lines);
        if (price.points && !price.unpriced.empty()) {
            pages.add_line(Documents::tr("+ Not priced: %1.").arg(one_line(listed(price.unpriced, "and"))));
        }
    }
    return pages.finish();
}

} // namespace sandtable::documents
