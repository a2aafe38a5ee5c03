// The tables that a player wants at hand, made from whatever the ruleset declares.
#include "documents/page_flow.hpp"
#include "reference_effects.hpp"
#include "reference_picks.hpp"
#include "reference_play.hpp"
#include "reference_tests.hpp"
#include "sandtable/planning/trials.hpp"
#include "sandtable/rules/encounter.hpp"
#include "sandtable/rules/reference.hpp"

namespace sandtable::documents {
namespace {

using render::one_line;

class ReferenceSheet {
public:
    ReferenceSheet(const Ruleset& ruleset, const PrintOptions& options, Booklet booklet)
        : ruleset_(ruleset), unit_(options.unit), words_(ruleset, options.unit), pages_(std::move(booklet), 1.5) {}

    Booklet make() {
        pages_.add_line(
            one_line(ruleset_.credit) + ' ' +
            Documents::tr("A star marks what is assumed, and a question mark a value that the rules lack."));
        add_turn();
        add_picks();
        add_troops();
        add_movement();
        add_command();
        add_terrain();
        add_tests();
        add_list(Documents::tr("What follows"), consequence_rows(ruleset_, words_));
        std::ignore = words_.terms(); // The terms name tables, and a table's cells name terms.
        add_tables();
        add_terms();
        return pages_.finish();
    }

private:
    template <class T>
    static QString names(const Catalogue<T>& known, const Ids& ids) {
        QStringList all;
        for (const std::string& id : ids) {
            all.append(one_line(known.name_of(id)));
        }
        return all.join(", ");
    }

    [[nodiscard]] QString length(double millimetres) const { return one_line(format_length(millimetres, unit_)); }

    /// Empty where it comes to nothing.
    [[nodiscard]] QString usual_length(const expr::Expression& expression, const TroopType& type,
                                       const Ids& weapons = {}) const {
        const auto value = rules::usual_value(ruleset_, expression, type, weapons);
        return !value ? "?" : *value > 0 ? length(*value) : QString();
    }

    /// Rules with no phases may give a move that holds for threats alone.
    [[nodiscard]] QString usual_move(const TroopType& type) const {
        QString move = usual_length(ruleset_.movement.allowance, type);
        if (move != "?" || !ruleset_.phases.empty()) {
            return move;
        }
        const Unit sample = rules::sample_troops(ruleset_, type);
        try {
            const auto tried =
                planning::allowance_of(planning::facing_each_other(ruleset_, sample, sample, planning::far_apart));
            return tried ? length(*tried) : move;
        } catch (const expr::Error&) {
            return move;
        }
    }

    void add_section(const QString& heading, const std::vector<PageFlow::Column>& columns,
                     const std::vector<QStringList>& rows) {
        if (!rows.empty()) {
            pages_.add_heading(heading);
            pages_.add_table(columns, rows);
        }
    }

    /// A table of two columns whose heading is its first row.
    void add_list(const QString& heading, const std::vector<QStringList>& rows) {
        pages_.add_table({{heading, 2}, {{}, 7}}, rows);
    }

    void add_turn() {
        add_section(Documents::tr("The turn"), {{Documents::tr("Phase"), 2}, {Documents::tr("What happens"), 7}},
                    turn_rows(ruleset_, words_));
        add_list(Documents::tr("Victory"), victory_rows(ruleset_, words_));
    }

    void add_picks() {
        for (const Deck& deck : ruleset_.decks) {
            add_section(
                Documents::tr("Deck: %1").arg(marked_title(deck)),
                {{Documents::tr("Card"), 2}, {Documents::tr("How many"), 4}, {Documents::tr("What follows"), 4}},
                deck_rows(ruleset_, deck, words_));
            pages_.add_line(deck_sentence(ruleset_, deck));
        }
        for (const ChoiceRule& choice : ruleset_.choices) {
            add_section(Documents::tr("Choice: %1").arg(marked_title(choice)),
                        {{Documents::tr("Option"), 2}, {Documents::tr("Open"), 4}, {Documents::tr("What follows"), 4}},
                        choice_rows(ruleset_, choice, words_));
            pages_.add_line(choice_sentence(choice));
        }
    }

    void add_troops() {
        std::vector<QStringList> rows;
        for (const TroopType& type : ruleset_.types) {
            QStringList formations;
            for (const Formation& formation : ruleset_.formations) {
                if (formation.open_to(type.id)) {
                    formations.append(one_line(formation.name));
                }
            }
            rows.push_back({marked_title(type), usual_move(type), usual_length(ruleset_.shooting.range, type),
                            formations.join(", ")});
        }
        add_section(Documents::tr("Troops"),
                    {{Documents::tr("Type"), 2},
                     {Documents::tr("Move"), 1},
                     {Documents::tr("Range"), 1},
                     {Documents::tr("Formations"), 5}},
                    rows);
        QStringList ranges;
        const TroopType& usual = ruleset_.types.front();
        for (const Weapon& weapon : ruleset_.weapons) {
            if (const QString range = usual_length(ruleset_.shooting.range, usual, {weapon.id});
                range != usual_length(ruleset_.shooting.range, usual)) {
                ranges.append(one_line(weapon.name) + ' ' + range);
            }
        }
        if (!ranges.isEmpty()) {
            pages_.add_line(Documents::tr("Ranges: %1.").arg(ranges.join(", ")));
        }
    }

    void add_movement() {
        const TroopType& type = ruleset_.types.front();
        if (usual_move(type) != usual_length(ruleset_.movement.allowance, type)) {
            pages_.add_line(Documents::tr("These rules limit no move. Their distances serve only to show threats."));
        } else {
            add_list(Documents::tr("Movement"), movement_rows(ruleset_, words_));
        }
    }

    /// The first sentence where the distance is the same for everyone, and otherwise the second, which ends with it.
    QString distance_rule(const Ids& keys, const expr::Expression& distance, const QString& fixed,
                          const QString& by_case) {
        const auto constant = distance.constant();
        return constant ? fixed.arg(length(*constant)) : by_case.arg(words_.at(keys));
    }

    void add_command() {
        QStringList lines;
        if (const auto& brigade = ruleset_.brigade) {
            lines << Documents::tr("A brigade has %1 or more units.").arg(brigade->least_units);
            if (brigade->unit_distance) {
                lines << distance_rule({"command", "brigade", "unit_distance"}, *brigade->unit_distance,
                                       Documents::tr("Each stays within %1 of another."),
                                       Documents::tr("The most between them is %1."));
            }
            if (brigade->leader_distance) {
                lines << distance_rule({"command", "brigade", "leader_distance"}, *brigade->leader_distance,
                                       Documents::tr("Its commander stays within %1 of one."),
                                       Documents::tr("The most from its commander to one is %1."));
            }
        }
        if (const auto& radius = ruleset_.radius) {
            const bool general = radius->from == RadiusFrom::General;
            lines << distance_rule({"command", "radius", "distance"}, radius->distance,
                                   general ? Documents::tr("A unit is in command within %1 of the general.")
                                           : Documents::tr("A unit is in command within %1 of its commander."),
                                   general ? Documents::tr("The general's command radius is %1.")
                                           : Documents::tr("A commander's radius is %1."));
        }
        if (ruleset_.minimum_gap) {
            lines << distance_rule({"minimum_gap", "distance"}, ruleset_.minimum_gap->distance,
                                   Documents::tr("Units keep %1 apart."),
                                   Documents::tr("The gap between units is at least %1."));
        }
        if (ruleset_.movement.halt) {
            lines << distance_rule({"movement", "halt", "distance"}, ruleset_.movement.halt->distance,
                                   Documents::tr("A move halts %1 from an enemy."),
                                   Documents::tr("A move halts short of an enemy by %1."));
        }
        if (!lines.isEmpty() || !ruleset_.races.empty()) {
            pages_.add_heading(Documents::tr("Command and distances"));
            pages_.add_line(lines.join(' '));
        }
        std::vector<QStringList> rows;
        for (const Race& race : ruleset_.races) {
            rows.push_back({marked_title(race), names(ruleset_.races, race.follows)});
        }
        pages_.add_table({{Documents::tr("Troops"), 2}, {Documents::tr("Follow a character who is"), 7}}, rows);
    }

    /// The usual cost, and then that of each troop type and race that has another.
    [[nodiscard]] QString cost_of(const TerrainType& ground) const {
        const auto cost = [&](const TroopType& type, const std::string& race = {}) {
            const auto value = rules::usual_value(ruleset_, ground.cost, type, {}, race);
            return "× " + (value ? one_line(format_number(*value)) : "?");
        };
        const QString usual = cost(ruleset_.types.front());
        std::map<QString, QStringList> others;
        for (const TroopType& type : ruleset_.types) {
            others[cost(type)].append(one_line(type.name));
        }
        for (const Race& race : ruleset_.races) {
            others[cost(ruleset_.types.front(), race.id)].append(one_line(race.name));
        }
        others.erase(usual);
        QStringList parts{usual};
        for (const auto& [other, troops] : others) {
            parts.append(Documents::tr("%1 for %2").arg(other, troops.join(", ")));
        }
        return parts.join("; ");
    }

    void add_terrain() {
        std::vector<QStringList> rows;
        for (const TerrainType& type : ruleset_.terrain) {
            const QString cost = cost_of(type);
            const QString sight = type.blocks_sight ? Documents::tr("blocks") : QString();
            const QString limits = ground_limits(ruleset_, type, words_);
            if (cost != "× 1" || !limits.isEmpty() || type.cover > 0 || type.blocks_sight || type.bad_going) {
                rows.push_back({marked_title(type), cost, type.bad_going ? Documents::tr("bad") : QString(),
                                type.cover > 0 ? QString::number(type.cover) : QString(), sight, limits});
            }
        }
        if (std::ranges::all_of(rows, [](const QStringList& row) { return row[1] == "× 1"; })) {
            std::ranges::for_each(rows, [](QStringList& row) { row[1].clear(); });
        }
        add_section(Documents::tr("Terrain"),
                    {{Documents::tr("Type"), 2},
                     {Documents::tr("Cost of a move"), 3.5},
                     {Documents::tr("Going"), 1},
                     {Documents::tr("Cover"), 1},
                     {Documents::tr("Sight"), 1},
                     {Documents::tr("Limits"), 4}},
                    rows);
    }

    void add_tests() {
        if (!ruleset_.tests.empty()) {
            pages_.add_heading(Documents::tr("Tests"));
        }
        for (const Test& test : ruleset_.tests) {
            pages_.add_table({{marked_title(test), 3}, {{}, 5}}, test_rows(ruleset_, test, words_));
        }
    }

    /// "Foot (near: 1; far: 2)" for each row that has a known value.
    QStringList known_cells(const Table& table, const std::vector<TableRow>& rows, const Ids& keys, std::size_t depth) {
        QStringList cells;
        for (const TableRow& row : rows) {
            const Ids place = joined(keys, {row.key});
            const QString any = rows.size() == 1 ? Documents::tr("all") : Documents::tr("others");
            const QString key = row.key == Table::any_key
                                    ? any
                                    : one_line(table.by[depth].keys.name_of(row.key)).replace("target.", "target's ");
            if (const QStringList inner = known_cells(table, row.rows, place, depth + 1); !inner.isEmpty()) {
                cells.append(
                    (inner.size() > 1 ? Documents::tr("%1 (%2)") : Documents::tr("%1, %2")).arg(key, inner.join("; ")));
            } else if (!row.is_blank && !row.is_branch) {
                const auto value = row.value.constant();
                cells.append(key + ": " +
                             (value && table.type == BlankType::Length ? length(*value) : words_.at(place)));
            }
        }
        return cells;
    }

    /// Those that play needs, with the values that are known.
    void add_tables() {
        std::vector<QStringList> rows;
        for (const Table& table : ruleset_.tables) {
            if (table.needed_by.constant() == 0 && !words_.has_named(table.id)) {
                continue;
            }
            QStringList cells = known_cells(table, table.rows, {"tables", table.id, "rows"}, 0);
            QStringList stand_ins = known_cells(table, table.stand_ins, {"tables", table.id, "stand_ins"}, 0);
            if (!stand_ins.isEmpty()) {
                stand_ins.front() =
                    (cells.isEmpty() ? Documents::tr("Stand-ins*: %1") : Documents::tr("Failing those, stand-ins*: %1"))
                        .arg(stand_ins.front());
            }
            cells << stand_ins;
            if (!cells.isEmpty() || words_.has_named(table.id)) {
                rows.push_back(
                    {marked_title(table), cells.isEmpty() ? "?" : cells.join(table.by.size() > 1 ? "\n" : "; ")});
            }
        }
        add_section(Documents::tr("Tables"), {{Documents::tr("What"), 3}, {Documents::tr("Values"), 7}}, rows);
    }

    void add_terms() { pages_.add_table({{Documents::tr("Terms used above"), 3}, {{}, 7}}, words_.terms()); }

    const Ruleset& ruleset_;
    LengthUnit unit_;
    ReferenceWords words_;
    PageFlow pages_;
};

} // namespace

Booklet quick_reference(const rules::Handout& handout, const PrintOptions& options) {
    Booklet booklet = blank_booklet(handout, options, {});
    booklet.title = Documents::tr("Quick reference: %1").arg(name_in_text(handout.game.ruleset->name));
    return ReferenceSheet(*handout.game.ruleset, options, std::move(booklet)).make();
}

} // namespace sandtable::documents
