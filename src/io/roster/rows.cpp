// Pieces as lines of a spreadsheet: for CSV, and for the grid in which an army is edited.
#include "cells.hpp"
#include "sandtable/model/limits.hpp"
#include "sheets/sheet.hpp"

#include <QLocale>

namespace sandtable::io {
namespace {

using CsvRow = std::map<ColumnMeaning, QString>;

QString csv_text(const std::string& text) {
    return QString::fromStdString(text);
}

QString csv_number(const std::optional<double>& value, const char* unit = "") {
    if (!value) {
        return {};
    }
    const QString digits = QString::number(*value, 'f', QLocale::FloatingPointShortest);
    // Exactly three decimals could be read as thousands.
    return digits + (digits.section('.', 1).size() == 3 ? "0" : "") + unit;
}

QString csv_size(const std::optional<Size>& size) {
    return size ? csv_number(size->width) + " x " + csv_number(size->depth, " mm") : QString();
}

QString csv_list(const Ids& ids) {
    std::string text;
    for (const std::string& id : ids) {
        text += (text.empty() ? "" : ", ") + id;
    }
    return csv_text(text);
}

QString csv_unless(int value, int usual) {
    return value == usual ? QString() : QString::number(value);
}

QString csv_datum(const Attribute& attribute, const Datum& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return csv_text(*text);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return csv_number(*number, attribute.type == ValueType::Length ? " mm" : "");
    }
    return std::get<bool>(value) ? "yes" : "no";
}

CsvRow piece_row(const Ruleset& ruleset, const Piece& piece) {
    CsvRow row{{Column::Name, csv_text(piece.name)},   {Column::Race, csv_text(piece.race)},
               {Column::Base, csv_size(piece.base)},   {Column::Points, csv_number(piece.points)},
               {Column::Notes, csv_text(piece.notes)}, {Column::Hidden, piece.hidden ? "yes" : ""},
               {Column::Mount, csv_text(piece.mount)}, {Column::Move, csv_number(piece.move, " mm")},
               {Column::Side, csv_text(piece.side)}};
    for (const Attribute& attribute : ruleset.attributes) {
        if (const Datum* value = piece.record.find(attribute.id)) {
            row.emplace(attribute, csv_datum(attribute, *value));
        }
    }
    return row;
}

CsvRow unit_row(const Ruleset& ruleset, const Unit& unit) {
    CsvRow row = piece_row(ruleset, unit);
    const bool usual_place = unit.standard_place == RankPlace::Middle;
    row.insert({{Column::Type, csv_text(unit.type)},
                {Column::Kind, csv_text(unit.kind)},
                {Column::Count, QString::number(unit.count)},
                {Column::Formation, csv_text(unit.formation)},
                {Column::Files, csv_number(unit.files)},
                {Column::Ranks, csv_number(unit.ranks)},
                {Column::Open, unit.open ? "yes" : ""},
                {Column::Weapons, csv_list(unit.weapons)},
                {Column::Spacing, csv_number(unit.spacing)},
                {Column::Radius, csv_number(unit.radius, " mm")},
                {Column::Skirmishers, csv_unless(unit.skirmishers, 0)},
                {Column::PerBase, csv_unless(unit.per_base, 1)},
                {Column::Standards, csv_unless(unit.standards, 0)},
                {Column::Musicians, csv_unless(unit.musicians, 0)},
                {Column::StandardPlace, usual_place ? "" : csv_text(std::string(spelling(unit.standard_place)))},
                {Column::OpenBase, csv_size(unit.open_base)},
                {Column::GunState, csv_text(unit.gun)},
                {Column::Crew, csv_number(unit.crew)},
                {Column::GunBase, csv_size(unit.gun_base)}});
    return row;
}

QString csv_line(QStringList cells) {
    for (QString& cell : cells) {
        cell = cell.startsWith('-') && roster::number_in(cell) ? cell : roster::with_formula_guard(cell);
        if (std::ranges::any_of(cell, [](QChar c) { return QStringView(u",;\"\t\r\n").contains(c); })) {
            cell = '"' + cell.replace('"', "\"\"") + '"';
        }
    }
    return cells.join(',') + "\r\n";
}

/// With ids, and lengths in millimetres.
ArmyRows exact_rows(const Roster& roster, const Ruleset& ruleset) {
    const Forces& pieces = roster.pieces;
    const auto plain = [](const std::string& text) { return roster::plain_words(QString::fromStdString(text)); };
    std::map<QString, int> uses;
    std::map<std::string, const Piece*> by_id;
    const auto index = [&](const auto& piece) {
        uses[plain(piece->id)] += plain(piece->id) == plain(piece->name) ? 0 : 1;
        ++uses[plain(piece->name)];
        by_id.emplace(piece->id, &*piece);
    };
    std::ranges::for_each(pieces.characters, index);
    std::ranges::for_each(pieces.units, index);
    // Pieces refer to each other by name, and by id only where a name would not do.
    bool needs_ids = false;
    const auto reference = [&](const std::string& id) {
        const Piece* piece = by_id.contains(id) ? by_id.at(id) : nullptr;
        const bool by_name =
            piece && uses[plain(piece->name)] == 1 && !roster::is_blank(QString::fromStdString(piece->name));
        needs_ids = needs_ids || (piece && !by_name);
        return piece ? csv_text(by_name ? piece->name : piece->id) : QString();
    };
    ArmyRows rows;
    for (const auto& character : pieces.characters) {
        rows.push_back({piece_row(ruleset, *character), {}, character->id, character->portrait});
        rows.back().cells.insert({{Column::Type, csv_text(std::string(character_type))},
                                  {Column::Count, "1"},
                                  {Column::Skills, csv_list(character->skills)},
                                  {Column::Items, csv_list(character->items)},
                                  {Column::Leads, reference(character->leads)},
                                  {Column::General, has(roster.generals, character->id) ? "yes" : ""}});
    }
    for (const auto& unit : pieces.units) {
        rows.push_back({unit_row(ruleset, *unit), {}, unit->id, unit->portrait});
        rows.back().cells.emplace(Column::Commander, reference(unit->brigade));
    }
    for (ArmyRow& row : rows) {
        row.cells.emplace(Column::Id, needs_ids ? csv_text(row.piece) : QString());
        std::erase_if(row.cells, [](const auto& cell) { return cell.second.isEmpty(); });
    }
    return rows;
}

/// Puts an entry's name for its id, where that reads back as the same entry.
template <class T>
QString worded_entry(const QString& id, const Catalogue<T>& known) {
    const T* entry = known.find(id.toStdString());
    return entry && known.match(entry->name) == entry && !roster::is_list(csv_text(entry->name))
               ? csv_text(capitalised(entry->name))
               : id;
}

QString worded_cell(const ColumnMeaning& column, const QString& cell, const Ruleset& ruleset) {
    const Attribute* attribute = ruleset.attributes.find(column.attribute);
    if (column == Column::Move || column == Column::Radius || (attribute && attribute->type == ValueType::Length)) {
        const double length = parse_length(cell.toStdString(), LengthUnit::Millimetre).value_or(0);
        for (const LengthUnit unit : {ruleset.unit, LengthUnit::Inch}) {
            const std::string text = format_length(length, unit);
            if (std::abs(parse_length(text, unit).value_or(0) - length) < 1e-6) {
                return csv_text(text);
            }
        }
        return cell;
    }
    if (attribute) {
        return worded_entry(cell, attribute->choices);
    }
    switch (column.column) {
    case Column::Type:
        return cell.toStdString() == character_type ? csv_text(capitalised(std::string(character_type)))
                                                    : worded_entry(cell, ruleset.types);
    case Column::Race:
        return worded_entry(cell, ruleset.races);
    case Column::Formation:
        return worded_entry(cell, ruleset.formations);
    case Column::GunState:
        return worded_entry(cell, ruleset.gun_states);
    default:
        return cell;
    }
}

} // namespace

ArmyRows rows_of(const Roster& roster, const Ruleset& ruleset) {
    ArmyRows rows = exact_rows(roster, ruleset);
    std::map<std::string, ArmyRow*> by_piece;
    for (ArmyRow& row : rows) {
        by_piece.emplace(row.piece, &row);
        for (auto& [column, cell] : row.cells) {
            cell = worded_cell(column, cell, ruleset);
        }
    }
    for (const Roster::Doubt& doubt : roster.doubts) {
        if (doubt.unread) {
            by_piece.at(doubt.piece)->cells[doubt.column] = *doubt.unread;
        } else {
            by_piece.at(doubt.piece)->doubts[doubt.column] = doubt.remark.message;
        }
    }
    return rows;
}

std::vector<QStringList> copied_cells(const QString& text) {
    constexpr std::size_t most = limits::units + limits::characters;
    const std::vector<roster::Row> rows = roster::split_rows(text, '\t', most + 1, {});
    std::vector<QStringList> lines;
    for (const roster::Row& row : rows) {
        if (std::cmp_greater(row.number, most)) {
            throw FileError({}, "there are more rows than the limit of 20,000");
        }
        lines.resize(row.number);
        lines.back() = row.texts();
    }
    return lines;
}

QByteArray side_as_csv(const Game& game, const std::string& side) {
    const ArmyRows rows =
        exact_rows(side_as_roster(at_strength(game, Strength::Survivors), side, *game.ruleset), *game.ruleset);
    QStringList headings;
    std::vector<QStringList> lines(rows.size());
    for (const ColumnName& name : column_names(*game.ruleset)) {
        const ColumnMeaning& column = name.meaning;
        const bool used = std::ranges::any_of(rows, [&](const ArmyRow& row) { return row.cells.contains(column); });
        if (column == Column::Name || column == Column::Type || used) {
            headings.append(csv_text(capitalised(name.word)).replace('-', ' ').replace('_', ' '));
            for (std::size_t row = 0; row < rows.size(); ++row) {
                lines[row].append(rows[row].cell(column));
            }
        }
    }
    // Without the byte-order mark, Excel reads UTF-8 as the local code page.
    QString text = QChar(0xFEFF) + csv_line(headings);
    for (const QStringList& line : lines) {
        text += csv_line(line);
    }
    return text.toUtf8();
}

} // namespace sandtable::io
