#include "sandtable/rules/open_values.hpp"

#include "sandtable/model/messages/common.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/check.hpp"
#include "tables.hpp"
#include "world.hpp"

namespace sandtable::rules {
namespace {

using GivenKeys = std::vector<const Entry*>;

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

/// A row's key, named as a piece's own would be.
Entry named_key(const Ruleset& ruleset, const TableAxis& axis, const std::string& key) {
    if (const TableAxis::Key* known = axis.number ? axis.keys.find(key) : axis.keys.match(key)) {
        return {key, known->name};
    }
    if (key == Table::any_key) {
        return {key, key};
    }
    if (key == Table::other_key) {
        return {key, (axis.listed ? messages::other_key : messages::no_key)(axis.name).display()};
    }
    return {key,
            axis.attribute
                ? messages::named_choice(axis.name, ruleset.attributes[*axis.attribute].choices.name_of(key)).display()
                : messages::named_value(axis.name, key).display()};
}

/// A formula is worked out only for a piece.
std::optional<ShownValue> shown_value(const TableRow* row, const PieceScope* piece) {
    if (!row) {
        return std::nullopt;
    }
    std::optional<double> number = row->value.constant();
    if (!number && piece) {
        const expr::Value value = row->value.value(*piece);
        number = value.known ? std::optional(value.number) : std::nullopt;
    }
    return ShownValue{number, number.value_or(0)};
}

std::optional<OpenValue> cell_found(const Ruleset& ruleset, const Table& table, const TableSearch& search,
                                    const PieceScope* piece) {
    const TableSearch::Found own = search.among(table.rows);
    const auto keys = own.doubt ? std::nullopt : search.keys_of(own);
    if (!keys) {
        return std::nullopt;
    }
    OpenValue cell{blank_cell(table, *keys), *keys};
    for (std::size_t i = 0; i < cell.place.size(); ++i) {
        if (cell.place[i].name == cell.place[i].id) {
            cell.place[i] = named_key(ruleset, table.by[i], cell.place[i].id);
        }
    }
    cell.given = shown_value(own.row(), piece);
    cell.stand_in = shown_value(search.among(table.stand_ins).row(), piece);
    if (own.row() && !own.row()->is_house) {
        cell.source = ValueSource::Book;
        cell.place = search.own_keys(table.by.size()).value_or(cell.place);
    } else if (own.row()) {
        cell.source = ValueSource::House;
    } else if (cell.stand_in) {
        cell.source = ValueSource::StandIn;
    }
    cell.place.resize(table.by.size(), {std::string(Table::any_key), std::string(Table::any_key)});
    return cell;
}

/// Takes every key as it is written, so it needs no piece.
std::optional<OpenValue> cell_by_keys(const Ruleset& ruleset, const Table& table, const std::vector<Entry>& place) {
    const Character nobody;
    const PieceScope scope(ruleset, nobody);
    GivenKeys given(place.size());
    std::ranges::transform(place, given.begin(), [](const Entry& key) { return &key; });
    return cell_found(ruleset, table, TableSearch(table, scope, given), nullptr);
}

void widen(std::optional<ShownValue>& value, const std::optional<ShownValue>& other) {
    if (value && value->least && other && other->least) {
        value->least = std::min(*value->least, *other->least);
        value->most = std::max(value->most, other->most);
    }
}

/// Gathers the cells of one table, each once.
class CellList {
public:
    CellList(const World& world, const Table& table) : world_(world), table_(table) {}

    std::map<Ids, OpenValue> cells; ///< By their places.

    void add_for_troops(const std::vector<Subject>& units) {
        const bool aimed = std::ranges::any_of(table_.by, &TableAxis::of_target);
        for (const Subject unit : units) {
            if (cells.size() >= limits::findings || !table_.needed_by.value(world_.scope(unit)).is_true()) {
                continue;
            }
            if (!aimed) {
                add_for(world_.scope(unit));
                continue;
            }
            for (const Subject enemy : units) {
                if (world_.battle.side_of(enemy) != world_.battle.side_of(unit)) {
                    add_for(PieceScope(world_, unit, {.target = enemy}));
                }
            }
        }
    }

    void add_written(const std::vector<TableRow>& rows, std::vector<Entry> keys = {}) {
        const TableAxis& axis = table_.by[keys.size()];
        keys.emplace_back();
        for (const TableRow& row : rows) {
            keys.back() = named_key(world_.ruleset, axis, row.key);
            if (row.is_branch) {
                add_written(row.rows, keys);
            } else if (row.is_blank || row.is_house) {
                std::vector<Entry> place = keys;
                place.resize(table_.by.size(), {std::string(Table::any_key)});
                add(cell_by_keys(world_.ruleset, table_, place));
            }
        }
    }

private:
    /// Looks the piece up under every listed key of the axes that are numbers, since play changes those.
    void add_for(const PieceScope& piece, GivenKeys given = {}) {
        if (given.size() == table_.by.size()) {
            add(cell_found(world_.ruleset, table_, TableSearch(table_, piece, given), &piece));
            return;
        }
        const TableAxis& axis = table_.by[given.size()];
        given.push_back(nullptr);
        if (!axis.number || !axis.listed) {
            add_for(piece, given);
            return;
        }
        for (const TableAxis::Key& key : axis.keys) {
            given.back() = &key;
            add_for(piece, given);
        }
    }

    void add(const std::optional<OpenValue>& cell) {
        if (!cell) {
            return;
        }
        Ids place(cell->place.size());
        std::ranges::transform(cell->place, place.begin(), [](const Entry& key) { return normal_key(key.id); });
        if (const auto [known, is_new] = cells.try_emplace(place, *cell); !is_new) {
            widen(known->second.given, cell->given);
            widen(known->second.stand_in, cell->stand_in);
        }
    }

    const World& world_;
    const Table& table_;
};

std::optional<ShownValue> written_value(const std::string& text, BlankType type) {
    if (text.empty()) {
        return std::nullopt;
    }
    const bool negative = text.starts_with('-');
    const std::string digits = text.substr(negative ? 1 : 0);
    const auto size = type == BlankType::Length ? parse_length(digits, LengthUnit::Millimetre) : parse_decimal(digits);
    const std::optional<double> number = size && negative ? -*size : size;
    return ShownValue{number, number.value_or(0), text};
}

} // namespace

std::vector<OpenValue> cells_of(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                const Table& table) {
    const World world(ruleset, battle, report);
    CellList list(world, table);
    try {
        list.add_for_troops(kinds_of_troops(battle));
        list.add_written(table.rows);
    } catch (const expr::Error&) {
        return {}; // The rule that uses the table says what is wrong with it.
    }
    std::vector<OpenValue> cells(list.cells.size());
    std::ranges::transform(list.cells, cells.begin(), [](const auto& each) { return each.second; });
    return cells;
}

std::optional<OpenValue> cell_at(const Ruleset& ruleset, const Table& table, const std::vector<Entry>& place) {
    const bool needs_a_piece =
        std::ranges::any_of(table.by, [](const TableAxis& axis) { return axis.number.has_value() && !axis.listed; });
    return needs_a_piece ? std::nullopt : cell_by_keys(ruleset, table, place);
}

std::vector<OpenValue> loose_values(const Ruleset& ruleset) {
    std::vector<OpenValue> all;
    all.reserve(ruleset.blanks.size() + ruleset.filled_blanks.size());
    for (const Blank& blank : ruleset.blanks) {
        all.push_back({blank});
    }
    for (const FilledBlank& filled : ruleset.filled_blanks) {
        all.push_back({.blank = filled.blank,
                       .source = filled.house.empty() ? ValueSource::StandIn : ValueSource::House,
                       .given = written_value(filled.house, filled.blank.type),
                       .stand_in = written_value(filled.stand_in, filled.blank.type)});
    }
    return all;
}

Blanks blanks_of(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    Blanks all = ruleset.blanks;
    for (const Table& table : ruleset.tables) {
        for (const OpenValue& cell : cells_of(ruleset, battle, report, table)) {
            if (cell.source == ValueSource::Missing) {
                all.push_back(cell.blank);
            }
        }
    }
    return all;
}

bool has_stand_ins(const Ruleset& ruleset) {
    return !ruleset.stand_in_rules.empty() ||
           std::ranges::any_of(ruleset.filled_blanks, [](const FilledBlank& each) { return !each.stand_in.empty(); }) ||
           std::ranges::any_of(ruleset.tables, [](const Table& table) { return !table.stand_ins.empty(); });
}

bool uses_stand_ins(const Ruleset& ruleset, const Battle& battle) {
    if (!has_stand_ins(ruleset)) {
        return false;
    }
    if (!ruleset.stand_in_rules.empty() ||
        std::ranges::any_of(ruleset.filled_blanks, [](const FilledBlank& each) { return each.house.empty(); })) {
        return true;
    }
    const Report report = check(ruleset, battle);
    return std::ranges::any_of(ruleset.tables, [&](const Table& table) {
        return std::ranges::count(cells_of(ruleset, battle, report, table), ValueSource::StandIn, &OpenValue::source) >
               0;
    });
}

} // namespace sandtable::rules
