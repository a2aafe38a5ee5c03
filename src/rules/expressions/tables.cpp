// Looking up a ruleset's tables, and listing the values that it lacks.
#include "sandtable/model/messages/common.hpp"
#include "sandtable/rules/blanks.hpp"
#include "world.hpp"

namespace sandtable::rules {
namespace {

/// A piece's key on one axis, or nothing where that rests on a value that is not known.
std::optional<Entry> key_on(const TableAxis& axis, const PieceScope& scope) {
    for (const TableAxis::Key& key : axis.keys) {
        if (const expr::Value matches = key.matches.value(scope); !matches.known || matches.is_true()) {
            return matches.known ? std::optional<Entry>(key) : std::nullopt;
        }
    }
    if (axis.attribute && !axis.listed) {
        const Attribute& held = scope.ruleset().attributes[*axis.attribute];
        const PieceScope& whose = axis.of_target ? scope.related(Relation::Target) : scope;
        const std::string word(whose.owner(held.of).choice(held));
        if (!word.empty()) {
            return Entry{normal_id(word), messages::named_choice(axis.name, held.choices.name_of(word)).display()};
        }
    }
    if (axis.number && !axis.listed) {
        const expr::Value number = axis.number->value(scope);
        const std::string text = format_number(number.number, 4);
        return number.known ? std::optional(Entry{text, messages::named_value(axis.name, text).display()})
                            : std::nullopt;
    }
    return Entry{std::string(Table::other_key),
                 (axis.listed ? messages::other_key : messages::no_key)(axis.name).display()};
}

/// Unknown where it cannot be told whether the row is the piece's.
expr::Value row_matches(const TableRow& row, const TableAxis& axis, const PieceScope& scope) {
    if (row.key == Table::any_key || !(axis.listed || row.key == Table::other_key)) {
        return row.matches.value(scope);
    }
    const auto own = key_on(axis, scope);
    return own ? expr::Value::truth(normal_id(own->id) == normal_id(row.key)) : expr::Value::unknown();
}

/// The cell at the end of `keys`, which has one for each of the first axes.
Blank blank_cell(const Table& table, const std::vector<Entry>& keys) {
    Blank cell{{"tables", table.id, "rows"}, table.name, {}, table.type};
    MessageList own{Join::Commas};
    MessageList theirs{Join::Commas};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        cell.keys.push_back(keys[i].id);
        if (keys[i].id != Table::any_key) {
            (table.by[i].of_target ? theirs : own).items.push_back(Message::plain(keys[i].name));
        }
    }
    cell.about = (theirs.items.empty() ? message_of(own) : messages::keys_against(own, theirs)).display();
    return cell;
}

/// One search of a table. `given` stands in for the piece's own keys, on the axes for which it has one.
class Search {
public:
    Search(const Table& table, const PieceScope& scope, std::vector<const Entry*> given = {})
        : table_(table), scope_(scope), given_(std::move(given)) {
        given_.resize(table.by.size());
    }

    expr::Value among(const std::vector<TableRow>& rows) {
        const std::size_t level = path_.size();
        for (const TableRow& row : rows) {
            const expr::Value matches =
                given_[level] ? expr::Value::truth(row.key == Table::any_key || row.key == given_[level]->id)
                              : row_matches(row, table_.by[level], scope_);
            if (!matches.known) {
                return matches;
            }
            if (matches.is_true()) {
                path_.push_back(&row);
                if (row.is_branch) {
                    return among(row.rows);
                }
                return row.is_blank ? missing(path_.size()) : row.value.value(scope_);
            }
        }
        return missing(table_.by.size());
    }

private:
    expr::Value missing(std::size_t depth) {
        std::vector<Entry> keys;
        for (std::size_t level = 0; scope_.world() && level < depth; ++level) {
            const auto own = given_[level] ? std::optional(*given_[level]) : key_on(table_.by[level], scope_);
            if (!own) {
                return expr::Value::unknown();
            }
            keys.push_back(*own);
            if (level < path_.size() && normal_id(path_[level]->key) != normal_id(own->id)) {
                keys.back().name = path_[level]->key;
            }
            keys.back().id = level < path_.size() ? path_[level]->key : own->id;
        }
        if (scope_.world()) {
            scope_.world()->note(blank_cell(table_, keys));
        }
        return expr::Value::unknown();
    }

    const Table& table_;
    const PieceScope& scope_;
    std::vector<const Entry*> given_;
    std::vector<const TableRow*> path_;
};

/// Looks the piece up under every listed key of the axes that are numbers, since play changes those.
void search_all(const Table& table, const PieceScope& scope, std::vector<const Entry*> given = {}) {
    if (given.size() == table.by.size()) {
        std::ignore = Search(table, scope, given).among(table.rows);
        return;
    }
    const TableAxis& axis = table.by[given.size()];
    given.push_back(nullptr);
    if (!axis.number || !axis.listed) {
        search_all(table, scope, given);
        return;
    }
    for (const TableAxis::Key& key : axis.keys) {
        given.back() = &key;
        search_all(table, scope, given);
    }
}

void note_written_blanks(const World& world, const Table& table, const std::vector<TableRow>& rows,
                         std::vector<Entry> keys = {}) {
    const Catalogue<TableAxis::Key>& known = table.by[keys.size()].keys;
    keys.emplace_back();
    for (const TableRow& row : rows) {
        keys.back() = {row.key, known.name_of(row.key)};
        if (row.is_branch) {
            note_written_blanks(world, table, row.rows, keys);
        } else if (row.is_blank) {
            world.note(blank_cell(table, keys));
        }
    }
}

/// One unit for each kind of troops on each side.
std::vector<Subject> kinds_of_troops(const Battle& battle) {
    std::vector<Subject> units = battle.subjects(Holder::Unit);
    std::set<std::tuple<std::string, std::string, std::string, Ids, Data, bool>> seen;
    std::erase_if(units, [&](Subject each) {
        const Unit& unit = *battle.units[each.index];
        return !seen.emplace(unit.side, unit.type, unit.race, unit.weapons, unit.record.values, unit.move.has_value())
                    .second;
    });
    return units;
}

void search_for_troops(const World& world, const Table& table, const std::vector<Subject>& units) {
    const bool aimed = std::ranges::any_of(table.by, &TableAxis::of_target);
    for (const Subject unit : units) {
        if (world.blanks.size() >= limits::findings || !table.needed_by.value(world.scope(unit)).is_true()) {
            continue;
        }
        if (!aimed) {
            search_all(table, world.scope(unit));
            continue;
        }
        for (const Subject enemy : units) {
            if (world.battle.side_of(enemy) != world.battle.side_of(unit)) {
                search_all(table, PieceScope(world, unit, {.target = enemy}));
            }
        }
    }
}

} // namespace

expr::Value table_value(const Table& table, const PieceScope& scope) {
    return Search(table, scope).among(table.rows);
}

Blanks blanks_of(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    const World world(ruleset, battle, report);
    for (const Blank& blank : ruleset.blanks) {
        world.note(blank);
    }
    const std::vector<Subject> units = kinds_of_troops(battle);
    for (const Table& table : ruleset.tables) {
        const auto before = std::ssize(world.blanks);
        try {
            search_for_troops(world, table, units);
            note_written_blanks(world, table, table.rows);
        } catch (const expr::Error&) {
            continue; // The rule that uses the table says what is wrong with it.
        }
        std::ranges::stable_sort(world.blanks.begin() + before, world.blanks.end(), {}, &Blank::keys);
    }
    return world.blanks;
}

} // namespace sandtable::rules
