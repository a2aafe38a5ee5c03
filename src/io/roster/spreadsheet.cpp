#include "builders/list_words.hpp"
#include "links.hpp"
#include "sandtable/model/limits.hpp"
#include "strength.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

#include <numeric>

namespace sandtable::io::roster {
namespace {

/// The columns that only one kind of piece has a place for.
constexpr std::array characters_columns{Column::Skills, Column::Items, Column::Leads, Column::General};
constexpr std::array units_columns{
    Column::Kind,          Column::Guns,     Column::Formation,   Column::Files,   Column::Ranks,     Column::Open,
    Column::Spacing,       Column::Radius,   Column::Skirmishers, Column::PerBase, Column::Standards, Column::Musicians,
    Column::StandardPlace, Column::OpenBase, Column::GunState,    Column::Crew,    Column::GunBase};
constexpr const char* only_characters = "this column is only for characters";
constexpr const char* only_units = "this column is only for units";

class SpreadsheetReader {
public:
    SpreadsheetReader(const std::string& file, const Ruleset& ruleset, const RosterChoices& choices)
        : file_(file), ruleset_(ruleset), choices_(choices), known_(ruleset) {}

    Roster read(const ListTable& table) {
        for (const Row& row : table.above) {
            const QString text = row.texts().join(' ').simplified();
            if (roster_.title.empty() && !text.startsWith("sep=") && !text.startsWith('#')) {
                roster_.title = text.toStdString();
            }
            skip(row, "it is above the headings");
        }
        if (!read_headings(table)) {
            return std::move(roster_);
        }
        for (const Row& row : table.rows) {
            if (holds_a_piece(row, table.header)) {
                read_row(row);
            }
        }
        linker_.link(roster_);
        compare_totals();
        return std::move(roster_);
    }

    /// Every row that is not empty is a piece, and every column is what it is said to be.
    Roster read(const ArmyRows& given) {
        const std::vector<ColumnName> columns = column_names(ruleset_);
        for (const ColumnName& column : columns) {
            roster_.headings.push_back({column.word, column.meaning});
        }
        places_ = places_of(roster_.headings);
        std::vector<Row> rows;
        for (int number = 0; const ArmyRow& each : given) {
            Row& row = rows.emplace_back(++number);
            for (const ColumnName& column : columns) {
                row.cells.push_back({with_formula_guard(each.cell(column.meaning))});
            }
            row.drop_empty_end();
            for (const auto& [column, text] : each.cells) {
                if (std::ranges::count(columns, column, &ColumnName::meaning) == 0) {
                    roster_.notes.push_back(
                        problem_at(file_, number, -1, {},
                                   fmt::format("its {} of \"{}\" is left out, as these rules have no such stat",
                                               column.attribute, text.left(60).toStdString())));
                }
            }
        }
        for (const Row& row : rows) {
            if (!row.cells.empty()) {
                read_row(row);
            }
        }
        linker_.link(roster_);
        return std::move(roster_);
    }

private:
    void skip(const Row& row, const std::string& why) {
        roster_.notes.push_back(problem_at(
            file_, row.number, -1, {},
            fmt::format("skipped \"{}\": {}", row.texts().join(' ').simplified().left(60).toStdString(), why)));
    }

    bool read_headings(const ListTable& table) {
        assign_columns(table, file_, known_, choices_, roster_);
        places_ = places_of(roster_.headings);
        const RowReader header(table.header, places_, file_, choices_, roster_);
        if (!header.has(Column::Name) && !header.has(Column::Type)) {
            roster_.problems.push_back(problem_at(
                file_, table.header.number, -1, {},
                "no row of headings was found; one such as \"Name, Type, Count\" must come before the units"));
        }
        return roster_.problems.empty();
    }

    /// How many cells under the headings say something; none if all are merged from above.
    [[nodiscard]] qsizetype filled_cells(const Row& row, const RowReader& cells) const {
        const bool typed = !cells.value(Column::Type).isEmpty();
        const bool named = !cells.value(Column::Name).isEmpty();
        qsizetype own = 0;
        qsizetype merged = 0;
        for (qsizetype i = 0; i < row.size(); ++i) {
            const Cell& cell = row.cell(i);
            const bool beside = i < std::ssize(roster_.headings) && roster_.headings[i].column == Column::Ignored &&
                                roster_.headings[i].text.empty();
            // Formulas and tick boxes are often copied down past the last unit.
            const bool idle =
                !typed && !named && (cell.lacks_value() || flag_in(cell.text) == false || cell.whole() == 0);
            if (!is_blank(cell.text) && !beside && !idle) {
                ++(cell.continued ? merged : own);
            }
        }
        return own > 0 && typed ? own + merged : own;
    }

    static bool is_total(const Row& row, const RowReader& cells) {
        static const QRegularExpression sum("^(grand |sub ?)?(totals?|sum)\\b");
        const auto says_total = [](const Cell& cell) {
            return !cell.continued && plain_words(cell.text).contains(sum);
        };
        const Cell& type = cells.cell(Column::Type);
        if (type.continued) { // It may reach over a subtotal, and over a unit whose name only starts like one.
            return says_total(cells.cell(Column::Name)) && plain_words(cells.value(Column::Name)).remove(sum).isEmpty();
        }
        return is_blank(type.text) ? std::ranges::any_of(row.cells, says_total) : says_total(type);
    }

    bool holds_a_piece(const Row& row, const Row& header) {
        const RowReader cells(row, places_, file_, choices_, roster_);
        const qsizetype filled = filled_cells(row, cells);
        const auto repeats = [&](const Cell& cell) { return cell.text == header.text(&cell - row.cells.data()); };
        if (row.size() > 1 && std::ranges::all_of(row.cells, repeats)) {
            skip(row, "it repeats the headings");
        } else if (filled == 0) {
            skip(row, "it names no piece");
        } else if (filled == 1 && header.size() > 1 &&
                   !RowReader::entry_named(cells.value(Column::Type), ruleset_.types)) {
            skip(row, "it has only one cell, like a title or a remark");
        } else if (is_total(row, cells)) {
            skip(row, "it is a total");
            const Cell& points = cells.cell(Column::Points);
            if (points.kind == Cell::Kind::Number || points.whole()) {
                totals_.push_back(points.kind == Cell::Kind::Number ? points.number : *points.whole());
            }
        } else if (row.size() > header.size()) {
            roster_.problems.push_back(
                problem_at(file_, row.number, row.size() - 1, {},
                           "this cell has no heading; a cell that holds the separator must be in quotation marks"));
        } else {
            return true;
        }
        return false;
    }

    std::string recognise_type(const RowReader& cells, const QString& word) {
        if (std::string chosen = chosen_type(choices_, word); !chosen.empty()) {
            return chosen;
        }
        if (const TroopType* type = RowReader::entry_named(word, ruleset_.types)) {
            return type->id;
        }
        if (means_character(word)) {
            return std::string(character_type);
        }
        const auto emblem = emblem_in(word);
        std::vector<const TroopType*> fitting;
        for (const TroopType& each : ruleset_.types) {
            if (each.emblem == emblem) {
                fitting.push_back(&each);
            }
        }
        if (fitting.size() > 1) { // "Irregular Horse" means the mounted type whose name also starts with "Irregular".
            std::erase_if(fitting, [&](const TroopType* each) {
                return plain_words(QString::fromStdString(each->name)).section(' ', 0, 0) !=
                       plain_words(word).section(' ', 0, 0);
            });
        }
        if (fitting.size() != 1) {
            return {};
        }
        const TroopType& type = *fitting.front();
        cells.note(Column::Type, fmt::format("\"{}\" is taken to be {}", word.toStdString(), type.name));
        return type.id;
    }

    /// The stat that marks a row as a character's: his capacity, or else the first stat that only characters have.
    [[nodiscard]] const Attribute* character_stat() const {
        const auto marks = [&](const Attribute& each) {
            return !each.is_state && each.of == std::vector{Holder::Character} &&
                   (ruleset_.capacity.empty() || each.id == ruleset_.capacity);
        };
        const auto found = std::ranges::find_if(ruleset_.attributes, marks);
        return found == ruleset_.attributes.end() ? nullptr : &*found;
    }

    std::string type_of(const RowReader& cells) {
        const QString word = cells.value(Column::Type);
        if (const Attribute* stat = character_stat(); word.isEmpty() && stat && !cells.value(*stat).isEmpty()) {
            cells.note(Column::Type,
                       fmt::format("with a {} and no type, this is taken to be a character", stat->abbreviation));
            return std::string(character_type);
        }
        const auto [known, fresh] = types_.try_emplace(plain_words(word));
        if (fresh) {
            known->second = recognise_type(cells, word);
            roster_.type_words.push_back({word.toStdString(), known->second});
        }
        if (known->second.empty()) {
            Ids choices = ruleset_.types.ids();
            choices.emplace_back(character_type);
            cells.fail(Column::Type, word.isEmpty() ? "no type is given; it may be " + listed(choices, "or")
                                                    : unknown_name("troop type", word.toStdString(), choices));
        }
        return known->second;
    }

    void read_piece(const RowReader& cells, Piece& piece) const {
        // In a workbook, a line is broken to fit the column.
        const QString name = cells.text(Column::Name);
        piece.name =
            (cells.cell(Column::Name).kind == Cell::Kind::Text && name.contains('\n') ? name.simplified() : name)
                .toStdString();
        piece.side = cells.value(Column::Side).toStdString();
        piece.notes = cells.text(Column::Notes).toStdString();
        piece.mount = cells.value(Column::Mount).toStdString();
        piece.hidden = cells.yes(Column::Hidden);
        piece.base = cells.size(Column::Base);
        const auto width = cells.size(Column::BaseWidth);
        const auto depth = cells.size(Column::BaseDepth);
        if (!piece.base && width && depth) {
            piece.base = Size{width->width, depth->depth};
        } else if (!piece.base && (width || depth)) {
            cells.fail(width ? Column::BaseWidth : Column::BaseDepth, "a base needs both a width and a depth");
        } else if (piece.base) {
            for (const Column side : {Column::BaseWidth, Column::BaseDepth}) {
                cells.leave_out(side, "the whole base is given too");
            }
        }
        const auto is_own = [&](Column column) {
            return has_strength(cells.cell(column)) && !cells.cell(column).continued;
        };
        if (cells.cell(Column::Name).continued &&
            std::ranges::none_of(std::array{Column::Type, Column::Count, Column::Men, Column::Guns}, is_own)) {
            cells.doubt(Column::Name, "its name, type and strength are merged with the row above, and each row is read "
                                      "as a piece; if they are one, put it on one row");
        }
    }

    void read_points(const RowReader& cells, Piece& piece, int count) {
        piece.points = cells.number(Column::Points, limits::whole_number);
        const double most_each = static_cast<double>(limits::whole_number) / count;
        const auto each = cells.number(Column::PointsEach, most_each);
        if (each && !piece.points) {
            piece.points = *each * count;
        } else if (each && std::abs(*each * count - *piece.points) >= 0.01) {
            cells.note(Column::PointsEach, "the price of each is left out, as the points are given");
        }
        if (cells.cell(Column::Points).continued && piece.points > 0) {
            cells.doubt(Column::Points, "its points are merged with the row above, and each row is given them in "
                                        "full; if they are the sum for those rows, give each its share");
        }
        points_ += piece.points.value_or(0);
    }

    /// A sheet may have one total, or one for each of its parts.
    void compare_totals() {
        const auto agrees = [&](double total) { return std::abs(total - points_) < 0.01; };
        if (!totals_.empty() && !agrees(totals_.back()) && !agrees(std::reduce(totals_.begin(), totals_.end()))) {
            roster_.notes.insert(roster_.notes.begin(),
                                 {.file = file_, .message = totals_differ(totals_.back(), points_)});
        }
    }

    void read_attributes(const RowReader& cells, Piece& piece, Holder holder) const {
        for (const Attribute& attribute : ruleset_.attributes) {
            if (attribute.held_by(holder)) {
                piece.record.set(attribute, cells.datum(attribute, ruleset_.unit));
            } else {
                cells.leave_out(attribute, holder == Holder::Unit ? only_characters : only_units);
            }
        }
    }

    RowReader begin_piece(const Row& row, const std::string& id) {
        roster_.rows.emplace(id, row.number);
        RowReader cells(row, places_, file_, choices_, roster_, id);
        cells.check_stored_values();
        return cells;
    }

    void read_character(const Row& row) {
        Character& character = roster_.pieces.characters.emplace_back().edit();
        character.id = fmt::format("c{}", roster_.pieces.characters.size());
        const RowReader cells = begin_piece(row, character.id);
        read_piece(cells, character);
        linker_.add_character(cells, character);
        read_points(cells, character, 1);
        character.race = cells.entry(Column::Race, ruleset_.races, true);
        read_attributes(cells, character, Holder::Character);
        character.skills = cells.list(Column::Skills, ruleset_.skills);
        character.items = cells.list(Column::Items, ruleset_.items);
        if (const Ids carried = cells.list(Column::Weapons, ruleset_.items, ruleset_.weapons); !carried.empty()) {
            character.items.insert(character.items.end(), carried.begin(), carried.end());
            cells.note(Column::Weapons, "a character's weapons are kept among his items");
        }
        character.move = cells.length(Column::Move, ruleset_.unit);
        if (cells.yes(Column::General) || plain_words(cells.value(Column::Type)) == "general") {
            appoint(cells, character);
        }
        if (const Cell& count = cells.cell(Column::Count);
            has_strength(count) && whole_in(strength_digits(cells, Column::Count)) != 1) {
            if (count.whole() > 1) {
                cells.fail(Column::Count, "a character is one figure; give each a row");
            } else {
                cells.note(Column::Count, fmt::format("\"{}\" is left out, as a character is one figure",
                                                      count.text.left(60).toStdString()));
            }
        }
        if (cells.cell(Column::Men).whole() != 1) {
            cells.leave_out(Column::Men, "a character is one figure");
        }
        for (const Column column : units_columns) {
            cells.leave_out(column, only_units);
        }
    }

    void appoint(const RowReader& cells, const Character& character) {
        if (sides_with_general_.insert(character.side).second) {
            roster_.generals.push_back(character.id);
        } else if (cells.yes(Column::General)) {
            cells.leave_out(Column::General, "an earlier row gives the army's general");
        } else {
            cells.note(Column::Type, "he is an ordinary character, as an earlier row gives the army's general");
        }
    }

    void read_layout(const RowReader& cells, Unit& unit) const {
        constexpr int most = limits::bases_in_unit;
        unit.formation = cells.entry(Column::Formation, ruleset_.formations);
        unit.files = cells.whole(Column::Files, 1, most);
        unit.ranks = cells.whole(Column::Ranks, 1, most);
        unit.open = cells.yes(Column::Open);
        unit.open_base = cells.size(Column::OpenBase);
        unit.spacing = cells.number(Column::Spacing, most);
        unit.radius = cells.length(Column::Radius, ruleset_.unit);
        unit.skirmishers = cells.whole(Column::Skirmishers, 0, most).value_or(0);
        unit.per_base = cells.whole(Column::PerBase, 1, most).value_or(1);
        unit.standards = cells.whole(Column::Standards, 0, most).value_or(0);
        unit.musicians = cells.whole(Column::Musicians, 0, most).value_or(0);
        unit.gun = cells.entry(Column::GunState, ruleset_.gun_states);
        unit.crew = cells.whole(Column::Crew, 1, most);
        unit.gun_base = cells.size(Column::GunBase);
        if (const std::string place = normal_id(cells.value(Column::StandardPlace).toStdString()); !place.empty()) {
            constexpr auto places = spellings(RankPlace{});
            if (const auto* found = std::ranges::find(places, place); found != places.end()) {
                unit.standard_place = static_cast<RankPlace>(found - places.begin());
            } else {
                cells.fail(Column::StandardPlace, unknown_name("place", place, {places.begin(), places.end()}));
            }
        }
    }

    void read_unit(const Row& row, const TroopType& type) {
        Unit& unit = roster_.pieces.units.emplace_back().edit();
        unit.id = fmt::format("u{}", roster_.pieces.units.size());
        const RowReader cells = begin_piece(row, unit.id);
        read_piece(cells, unit);
        linker_.add_unit(cells, unit);
        for (const Column column : characters_columns) {
            cells.leave_out(column, only_characters);
        }
        unit.type = type.id;
        unit.kind = cells.value(Column::Kind).toStdString();
        // Lists with no column for a monster's kind put it under race.
        if (type.identity == Identity::Kind && !RowReader::entry_named(cells.value(Column::Race), ruleset_.races)) {
            if (unit.kind.empty()) {
                unit.kind = cells.value(Column::Race).toStdString();
            } else {
                cells.leave_out(Column::Race, "it is no race of these rules, and the kind is given");
            }
        } else {
            unit.race = cells.entry(Column::Race, ruleset_.races, type.identity == Identity::Race);
        }
        unit.count = strength_of(cells, type, ruleset_, choices_).value_or(1);
        read_points(cells, unit, unit.count);
        unit.weapons = cells.list(Column::Weapons, ruleset_.weapons);
        read_attributes(cells, unit, Holder::Unit);
        unit.move = cells.length(Column::Move, ruleset_.unit);
        read_layout(cells, unit);
        if (bases_of(ruleset_, unit) > limits::bases_in_unit) {
            cells.fail(Column::Ignored, fmt::format("with its crews it has more than {} bases", limits::bases_in_unit));
        }
    }

    void read_row(const Row& row) {
        const RowReader cells(row, places_, file_, choices_, roster_);
        const std::string type = type_of(cells);
        if (const TroopType* troops = ruleset_.types.find(type)) {
            read_unit(row, *troops);
        } else if (!type.empty()) {
            read_character(row);
        } else {
            cells.check_stored_values();
        }
    }

    const std::string& file_;
    const Ruleset& ruleset_;
    const RosterChoices& choices_;
    HeadingIndex known_;
    Roster roster_;
    std::map<QString, std::string> types_;
    double points_ = 0;
    std::vector<double> totals_;
    ColumnPlaces places_;
    RowLinker linker_;
    std::set<std::string> sides_with_general_;
};

} // namespace

Roster read_spreadsheet(const ListTable& table, const std::string& file, const Ruleset& ruleset,
                        const RosterChoices& choices) {
    return SpreadsheetReader(file, ruleset, choices).read(table);
}

} // namespace sandtable::io::roster

sandtable::io::Roster sandtable::io::read_rows(const ArmyRows& rows, const Ruleset& ruleset) {
    Roster read = roster::SpreadsheetReader({}, ruleset, {}).read(rows);
    const auto give_portrait = [&](auto& piece) {
        piece.edit().portrait = rows.at(read.rows.at(piece->id) - 1).portrait;
    };
    std::ranges::for_each(read.pieces.units, give_portrait);
    std::ranges::for_each(read.pieces.characters, give_portrait);
    return read;
}
