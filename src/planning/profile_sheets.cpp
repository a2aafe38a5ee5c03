#include "sandtable/planning/profile_sheets.hpp"

#include "sandtable/model/messages/profiles.hpp"

namespace sandtable::planning {
namespace {

using rules::normal_key;
using rules::OpenValue;
using rules::ValueSource;
using Axes = std::vector<std::size_t>;
using Place = std::vector<Entry>;

/// A grid of more cells than this keeps its gaps, so that the form stays quick.
constexpr std::size_t most_cells_filled_in = 400;

/// The cells of one table that are on one sheet.
struct Block {
    const Table* table = nullptr;
    Axes axes; ///< All but the one that chose the sheet.
    std::vector<OpenValue> cells;
};

/// A row or column of a grid: one key for each of some axes.
struct GridLine {
    Place keys;
    std::string name;
};
/// Keys come in the ruleset's order, or else by number or alphabet, and those for everything else come last.
using KeyRank = std::tuple<std::size_t, double, std::string>;
using GridLines = std::map<std::vector<KeyRank>, GridLine>;

KeyRank rank_of_key(const Ruleset& ruleset, const TableAxis& axis, const std::string& key) {
    Ids known = axis.attribute && !axis.listed ? ruleset.attributes[*axis.attribute].choices.ids() : axis.keys.ids();
    known.insert(known.end(), {"", std::string(Table::other_key), std::string(Table::any_key)});
    const auto found = std::ranges::find(known, normal_key(key), normal_key);
    const std::size_t place = found == known.end() ? known.size() - 3 : found - known.begin();
    const double size = parse_decimal(normal_id(key)).value_or(0);
    return {place, key.starts_with('-') ? -size : size, normal_key(key)};
}

std::string name_of_key(const TableAxis& axis, const Entry& key) {
    return key.id == Table::any_key ? messages::any_key(axis.name).display() : key.name;
}

std::optional<std::size_t> axis_for(const Table& table, Query query) {
    const auto found = std::ranges::find_if(table.by, [&](const TableAxis& axis) {
        return !axis.of_target && !axis.attribute && !axis.number && axis.name == spelling(query);
    });
    return found == table.by.end() ? std::nullopt : std::optional<std::size_t>(found - table.by.begin());
}

/// Lays out the blocks of one sheet.
class GridMaker {
public:
    explicit GridMaker(const Ruleset& ruleset) : ruleset_(ruleset) {}

    /// Tables that go by the same one thing, or by nothing more, share a grid with a row each.
    [[nodiscard]] std::vector<ProfileGrid> grids(const std::vector<Block>& blocks) const {
        std::vector<std::pair<std::string, std::vector<const Block*>>> shared;
        std::vector<ProfileGrid> large;
        for (const Block& block : blocks) {
            if (block.axes.size() > 1) {
                large.push_back(own_grid(block));
                continue;
            }
            const std::string heading = shared_heading(block);
            auto group = std::ranges::find(shared, heading, [](const auto& each) { return each.first; });
            if (group == shared.end()) {
                group = shared.insert(block.axes.empty() ? shared.begin() : shared.end(), {heading, {}});
            }
            group->second.push_back(&block);
        }
        std::vector<ProfileGrid> all(shared.size());
        std::ranges::transform(shared, all.begin(),
                               [&](const auto& group) { return shared_grid(group.first, group.second); });
        all.insert(all.end(), large.begin(), large.end());
        return all;
    }

private:
    static std::string shared_heading(const Block& block) {
        if (block.axes.empty()) {
            return messages::general_values().display();
        }
        const TableAxis& axis = block.table->by[block.axes.front()];
        return messages::by_keys(axis.of_target ? messages::key_of_target(axis.name) : Message::plain(axis.name))
            .display();
    }

    [[nodiscard]] std::vector<KeyRank> rank_of(const Block& block, const Axes& axes, const Place& place) const {
        std::vector<KeyRank> rank(axes.size());
        std::ranges::transform(axes, rank.begin(), [&](std::size_t axis) {
            return rank_of_key(ruleset_, block.table->by[axis], place[axis].id);
        });
        return rank;
    }

    /// `briefly` leaves a number without the name of its axis.
    void add_lines(GridLines& lines, const Block& block, const Axes& axes, bool briefly) const {
        for (const OpenValue& cell : block.cells) {
            GridLine line;
            MessageList names{Join::Commas};
            for (const std::size_t index : axes) {
                const TableAxis& axis = block.table->by[index];
                const Entry& key = line.keys.emplace_back(cell.place[index]);
                const bool is_number = briefly && axis.number && key.id != Table::any_key;
                names.items.push_back(Message::plain(is_number ? key.id : name_of_key(axis, key)));
            }
            line.name = axes.empty() ? "" : message_of(names).display();
            lines.try_emplace(rank_of(block, axes, cell.place), line);
        }
    }

    /// The cell where a row meets a column. One that no unit needs is offered too, if it is one of its own.
    [[nodiscard]] std::optional<OpenValue> cell_where(const Block& block, const Place& place, bool fill_in) const {
        const auto is_there = [&](const OpenValue& cell) {
            return std::ranges::equal(cell.place, place, [](const Entry& one, const Entry& other) {
                return normal_key(one.id) == normal_key(other.id);
            });
        };
        if (const auto known = std::ranges::find_if(block.cells, is_there); known != block.cells.end()) {
            return *known;
        }
        const bool is_plain = std::ranges::count(place, Table::any_key, &Entry::id) == 0;
        const auto cell = fill_in && is_plain ? rules::cell_at(ruleset_, *block.table, place) : std::nullopt;
        return cell && is_there(*cell) ? cell : std::nullopt;
    }

    [[nodiscard]] ProfileGrid::Row row_of(const Block& block, std::string name, Place place, const Axes& across,
                                          const GridLines& columns, bool fill_in) const {
        ProfileGrid::Row row{std::move(name)};
        for (const auto& [rank, column] : columns) {
            for (std::size_t i = 0; i < across.size(); ++i) {
                place[across[i]] = column.keys[i];
            }
            row.cells.push_back(cell_where(block, place, fill_in));
        }
        return row;
    }

    static Ids names_of(const GridLines& lines) {
        Ids names(lines.size());
        std::ranges::transform(lines, names.begin(), [](const auto& line) { return line.second.name; });
        return names;
    }

    [[nodiscard]] ProfileGrid shared_grid(const std::string& heading, const std::vector<const Block*>& blocks) const {
        GridLines columns;
        for (const Block* block : blocks) {
            add_lines(columns, *block, block->axes, true);
        }
        ProfileGrid grid{.heading = heading, .columns = names_of(columns)};
        for (const Block* block : blocks) {
            // The columns are other tables' too, and this one may have no use for them.
            grid.rows.push_back(
                row_of(*block, block->table->name, block->cells.front().place, block->axes, columns, false));
        }
        return grid;
    }

    /// It has a row for each kind of enemy or, if it does not go by those, a column for each key of its last axis.
    [[nodiscard]] ProfileGrid own_grid(const Block& block) const {
        const std::vector<TableAxis>& by = block.table->by;
        Axes down;
        Axes across;
        for (const std::size_t axis : block.axes) {
            (by[axis].of_target ? down : across).push_back(axis);
        }
        const bool against = !across.empty() && !down.empty();
        if (!against) {
            down.assign(block.axes.begin(), block.axes.end() - 1);
            across = {block.axes.back()};
        }
        GridLines rows;
        GridLines columns;
        add_lines(rows, block, down, false);
        add_lines(columns, block, across, !against);
        ProfileGrid grid{block.table->name, !against && by[across.front()].number ? by[across.front()].name : "",
                         names_of(columns)};
        const bool fill_in = rows.size() * columns.size() <= most_cells_filled_in;
        for (const auto& [rank, row] : rows) {
            Place place = block.cells.front().place;
            for (std::size_t i = 0; i < down.size(); ++i) {
                place[down[i]] = row.keys[i];
            }
            const std::string name = against ? messages::against_keys(row.name).display() : row.name;
            grid.rows.push_back(row_of(block, name, place, across, columns, fill_in));
        }
        return grid;
    }

    const Ruleset& ruleset_;
};

void add_wanted_cells(std::vector<OpenValue>& cells, const Ruleset& ruleset, const Table& table, const Blanks& wanted) {
    constexpr std::size_t first_key = 3; // After "tables", the table's id and "rows".
    for (const Blank& blank : wanted) {
        const auto is_it = [&](const OpenValue& cell) { return cell.blank.keys == blank.keys; };
        if (blank.keys.size() <= first_key || blank.keys[0] != "tables" || blank.keys[1] != table.id ||
            std::ranges::any_of(cells, is_it)) {
            continue;
        }
        Place place(table.by.size());
        for (std::size_t i = 0; i < place.size(); ++i) {
            place[i].id = first_key + i < blank.keys.size() ? blank.keys[first_key + i] : Table::any_key;
            place[i].name = place[i].id;
        }
        cells.push_back(rules::cell_at(ruleset, table, place).value_or(OpenValue{blank, place}));
    }
}

/// Empty if the book gives them all.
std::vector<OpenValue> open_cells(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                  const Table& table, const Blanks& wanted) {
    std::vector<OpenValue> cells = rules::cells_of(ruleset, battle, report, table);
    add_wanted_cells(cells, ruleset, table, wanted);
    const auto is_books = [](const OpenValue& cell) { return cell.source == ValueSource::Book; };
    if (std::ranges::all_of(cells, is_books)) {
        return {};
    }
    // What the book gives for the troops themselves belongs on their sheets, but not what it gives for a passing state.
    if (!axis_for(table, Query::Race) && !axis_for(table, Query::Type)) {
        std::erase_if(cells, is_books);
    }
    return cells;
}

/// The values of one rule, such as a test's modifiers, go under its name, and single values together.
std::vector<ProfileGrid> loose_grids(std::vector<OpenValue> values) {
    std::ranges::stable_sort(values, {}, [](const OpenValue& value) { return value.blank.keys; });
    std::vector<ProfileGrid> grids{{.heading = messages::general_values().display(), .columns = {""}}};
    for (const OpenValue& value : values) {
        const Blank& blank = value.blank;
        const auto is_kin = [&](const OpenValue& other) { return other.blank.name == blank.name; };
        if (blank.about.empty() || std::ranges::count_if(values, is_kin) == 1) {
            grids.front().rows.push_back({blank.about.empty() ? blank.name : blank.name + ": " + blank.about, {value}});
            continue;
        }
        auto grid = std::ranges::find(grids, blank.name, &ProfileGrid::heading);
        if (grid == grids.end()) {
            grid = grids.insert(grid, {.heading = blank.name, .columns = {""}});
        }
        grid->rows.push_back({blank.about, {value}});
    }
    std::erase_if(grids, [](const ProfileGrid& grid) { return grid.rows.empty(); });
    return grids;
}

void add_to_block(std::vector<Block>& blocks, const Table& table, std::optional<std::size_t> sheet_axis,
                  const OpenValue& cell) {
    if (blocks.empty() || blocks.back().table != &table) {
        Block& block = blocks.emplace_back(&table);
        for (std::size_t axis = 0; axis < table.by.size(); ++axis) {
            if (axis != sheet_axis) {
                block.axes.push_back(axis);
            }
        }
    }
    blocks.back().cells.push_back(cell);
}

} // namespace

std::vector<ProfileSheet> profile_sheets(const Ruleset& ruleset, const Battle& battle, const Report& report,
                                         const Blanks& wanted) {
    std::vector<std::pair<const Table*, std::vector<OpenValue>>> tables;
    Query sheet_by = Query::Type;
    for (const Table& table : ruleset.tables) {
        const auto& cells = tables.emplace_back(&table, open_cells(ruleset, battle, report, table, wanted)).second;
        sheet_by = !cells.empty() && axis_for(table, Query::Race) ? Query::Race : sheet_by;
    }
    std::map<KeyRank, std::pair<std::string, std::vector<Block>>> troops;
    std::vector<Block> game;
    for (const auto& [table, cells] : tables) {
        const std::optional<std::size_t> axis = axis_for(*table, sheet_by);
        for (const OpenValue& cell : cells) {
            if (!axis) {
                add_to_block(game, *table, axis, cell);
                continue;
            }
            const Entry& key = cell.place[*axis];
            const Ids known = sheet_by == Query::Race ? ruleset.races.ids() : ruleset.types.ids();
            const std::string id = normal_key(key.id);
            auto& [name, blocks] = troops[{std::ranges::find(known, id, normal_key) - known.begin(), 0, id}];
            name = name_of_key(table->by[*axis], key);
            add_to_block(blocks, *table, axis, cell);
        }
    }
    const GridMaker maker(ruleset);
    std::vector<ProfileSheet> sheets;
    sheets.reserve(troops.size() + 1);
    for (const auto& [rank, sheet] : troops) {
        sheets.push_back({sheet.first, maker.grids(sheet.second)});
    }
    ProfileSheet whole{messages::whole_game().display(), maker.grids(game)};
    std::ranges::move(loose_grids(rules::loose_values(ruleset)), std::back_inserter(whole.grids));
    if (!whole.grids.empty()) {
        sheets.push_back(std::move(whole));
    }
    return sheets;
}

} // namespace sandtable::planning
