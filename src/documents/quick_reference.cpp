// The tables that a player wants at hand, made from whatever the ruleset declares.
#include "sandtable/rules/reference.hpp"
#include "text_pages.hpp"

namespace sandtable::documents {
namespace {

using render::one_line;

class ReferenceSheet {
public:
    ReferenceSheet(const Ruleset& ruleset, const PrintOptions& options, Booklet booklet)
        : ruleset_(ruleset), unit_(options.unit), pages_(std::move(booklet)) {}

    Booklet make() {
        pages_.add_line(
            one_line(ruleset_.credit) + ' ' +
            Documents::tr("A star marks what is assumed, and a question mark a value that the rules lack."));
        add_turn();
        add_troops();
        add_command();
        add_terrain();
        add_tests();
        add_tables();
        return pages_.finish();
    }

private:
    static QString title(const Entry& entry) {
        return one_line(capitalised(entry.name)) + (entry.citation.origin == Origin::Assumed ? "*" : "");
    }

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

    [[nodiscard]] QString distance(const expr::Expression& expression) const {
        return usual_length(expression, ruleset_.types.front());
    }

    /// A number that is the same for everyone, or else how it is found.
    [[nodiscard]] QString number(const expr::Expression& expression, bool with_sign = false) const {
        const auto value = rules::usual_value(ruleset_, expression, ruleset_.types.front());
        if (value && expression.symbols().empty()) {
            return (with_sign && *value > 0 ? "+" : "") + one_line(format_number(*value));
        }
        return !value && expression.symbols().size() <= 1 ? "?" : Documents::tr("varies");
    }

    void add_section(const QString& heading, const std::vector<TextPages::Column>& columns,
                     const std::vector<QStringList>& rows) {
        if (!rows.empty()) {
            pages_.add_heading(heading);
            pages_.add_table(columns, rows);
        }
    }

    void add_turn() {
        std::vector<QStringList> rows;
        for (const Phase& phase : ruleset_.phases) {
            const auto keys = [](const ConditionalIds& concerns) {
                Ids ids(concerns.size());
                std::ranges::transform(concerns, ids.begin(), &ConditionalId::id);
                return ids;
            };
            rows.push_back({QString("%1. %2").arg(QString::number(rows.size() + 1), title(phase)),
                            names(ruleset_.orders, keys(phase.carries_out)), names(ruleset_.tests, keys(phase.owes))});
        }
        add_section(
            Documents::tr("The turn"),
            {{Documents::tr("Phase"), 2}, {Documents::tr("Orders carried out"), 5}, {Documents::tr("Tests"), 2}}, rows);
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
            rows.push_back({title(type), usual_length(ruleset_.movement.allowance, type),
                            usual_length(ruleset_.shooting.range, type), formations.join(", ")});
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

    void add_command() {
        QStringList lines;
        if (const auto& brigade = ruleset_.brigade) {
            lines << Documents::tr("A brigade has %1 or more units.").arg(brigade->least_units);
            if (brigade->unit_distance) {
                lines << Documents::tr("Each stays within %1 of another.").arg(distance(*brigade->unit_distance));
            }
            if (brigade->leader_distance) {
                lines
                    << Documents::tr("Its commander stays within %1 of one.").arg(distance(*brigade->leader_distance));
            }
        }
        if (const auto& radius = ruleset_.radius) {
            lines << (radius->from == RadiusFrom::General
                          ? Documents::tr("A unit is in command within %1 of the general.")
                          : Documents::tr("A unit is in command within %1 of its commander."))
                         .arg(distance(radius->distance));
        }
        if (ruleset_.minimum_gap) {
            lines << Documents::tr("Units keep %1 apart.").arg(distance(ruleset_.minimum_gap->distance));
        }
        if (ruleset_.movement.halt) {
            lines << Documents::tr("A move halts %1 from an enemy.").arg(distance(ruleset_.movement.halt->distance));
        }
        if (!lines.isEmpty() || !ruleset_.races.empty()) {
            pages_.add_heading(Documents::tr("Command and distances"));
            pages_.add_line(lines.join(' '));
        }
        std::vector<QStringList> rows;
        for (const Race& race : ruleset_.races) {
            rows.push_back({title(race), names(ruleset_.races, race.follows)});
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
            if (cost != "× 1" || type.cover > 0 || type.blocks_sight || type.bad_going) {
                rows.push_back({title(type), cost, type.bad_going ? Documents::tr("bad") : QString(),
                                type.cover > 0 ? QString::number(type.cover) : QString(), sight});
            }
        }
        add_section(Documents::tr("Terrain"),
                    {{Documents::tr("Type"), 2},
                     {Documents::tr("Cost of a move"), 5},
                     {Documents::tr("Going"), 1},
                     {Documents::tr("Cover"), 1},
                     {Documents::tr("Sight"), 1}},
                    rows);
    }

    [[nodiscard]] QString result_line(const TestResult& result) const {
        const QString name = one_line(result.name);
        if (result.at_least && result.at_most) {
            return Documents::tr("%1: %2 to %3").arg(name, number(*result.at_least), number(*result.at_most));
        }
        if (result.at_least) {
            return Documents::tr("%1: at least %2").arg(name, number(*result.at_least));
        }
        return result.at_most ? Documents::tr("%1: at most %2").arg(name, number(*result.at_most)) : name;
    }

    void add_tests() {
        std::vector<QStringList> rows;
        for (const Test& test : ruleset_.tests) {
            QStringList modifiers;
            for (const TestModifier& modifier : test.modifiers) {
                modifiers.append(Documents::tr("%1: %2").arg(title(modifier), number(modifier.value, true)));
            }
            QStringList results;
            for (const TestResult& result : test.results) {
                results.append(result_line(result));
            }
            if (!test.counts.empty()) {
                results.append(Documents::tr("Counts %1").arg(one_line(test.counts)));
            }
            const QString dice = test.dice.empty() ? "?" : one_line(test.dice);
            rows.push_back({title(test),
                            test.score ? Documents::tr("%1 each, needing %2").arg(dice, number(*test.score)) : dice,
                            modifiers.join('\n'), results.join('\n')});
        }
        add_section(Documents::tr("Tests"),
                    {{Documents::tr("Test"), 2},
                     {Documents::tr("Dice"), 2},
                     {Documents::tr("Modifiers"), 5},
                     {Documents::tr("Results"), 3}},
                    rows);
    }

    /// "Foot (near: 1; far: 2)" for each row that has a known value.
    [[nodiscard]] QStringList known_cells(const Table& table, const std::vector<TableRow>& rows,
                                          std::size_t depth) const {
        QStringList cells;
        for (const TableRow& row : rows) {
            const QString key =
                row.key == Table::any_key ? Documents::tr("others") : one_line(table.by[depth].keys.name_of(row.key));
            if (const QStringList inner = known_cells(table, row.rows, depth + 1); !inner.isEmpty()) {
                cells.append(
                    (inner.size() > 1 ? Documents::tr("%1 (%2)") : Documents::tr("%1, %2")).arg(key, inner.join("; ")));
            } else if (const auto value = row.value.constant(); value && !row.is_blank && !row.is_branch) {
                cells.append(key + ": " + (table.type == BlankType::Length ? length(*value) : number(row.value)));
            }
        }
        return cells;
    }

    /// Those that play needs, with the values that are known.
    void add_tables() {
        std::vector<QStringList> rows;
        for (const Table& table : ruleset_.tables) {
            const QStringList cells = known_cells(table, table.rows, 0);
            if (!cells.isEmpty() && table.needed_by.constant() != 0) {
                rows.push_back({title(table), cells.join(table.by.size() > 1 ? "\n" : "; ")});
            }
        }
        add_section(Documents::tr("Tables"), {{Documents::tr("What"), 3}, {Documents::tr("Values"), 7}}, rows);
    }

    const Ruleset& ruleset_;
    LengthUnit unit_;
    TextPages pages_;
};

} // namespace

Booklet quick_reference(const rules::Handout& handout, const PrintOptions& options) {
    Booklet booklet = blank_booklet(handout, options, {}, QPageLayout::Portrait);
    booklet.title = Documents::tr("Quick reference: %1").arg(name_in_text(handout.game.ruleset->name));
    return ReferenceSheet(*handout.game.ruleset, options, std::move(booklet)).make();
}

} // namespace sandtable::documents
