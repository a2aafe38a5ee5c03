#include "cells.hpp"

#include <QLocale>

namespace sandtable::io {
namespace {

using CsvRow = std::map<ColumnMeaning, QString>;

QString csv_text(const std::string& text) {
    return roster::with_formula_guard(QString::fromStdString(text));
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
               {Column::Notes, csv_text(piece.notes)}, {Column::Hidden, piece.hidden ? "yes" : ""}};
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
                {Column::Move, csv_number(unit.move, " mm")},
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
        if (std::ranges::any_of(cell, [](QChar c) { return QStringView(u",;\"\t\r\n").contains(c); })) {
            cell = '"' + cell.replace('"', "\"\"") + '"';
        }
    }
    return cells.join(',') + "\r\n";
}

} // namespace

QByteArray side_as_csv(const Game& game, const std::string& side) {
    const Forces pieces = side_as_roster(game, side, *game.ruleset).pieces;
    const auto plain = [](const std::string& text) { return roster::plain_words(QString::fromStdString(text)); };
    std::map<QString, int> uses;
    for (const std::string& id : pieces.piece_ids()) {
        ++uses[plain(id)];
        ++uses[plain(pieces.piece(id)->name)];
    }
    // Pieces refer to each other by name, and by id only where a name would not do.
    bool needs_ids = false;
    const auto reference = [&](const Piece* piece) {
        const bool by_name =
            piece && uses[plain(piece->name)] == 1 && !roster::is_blank(QString::fromStdString(piece->name));
        needs_ids = needs_ids || (piece && !by_name);
        return piece ? csv_text(by_name ? piece->name : piece->id) : QString();
    };
    std::vector<CsvRow> rows;
    rows.reserve(pieces.characters.size() + pieces.units.size());
    for (const auto& character : pieces.characters) {
        rows.emplace_back(piece_row(*game.ruleset, *character))
            .insert({{Column::Type, csv_text(std::string(character_type))},
                     {Column::Count, "1"},
                     {Column::Skills, csv_list(character->skills)},
                     {Column::Items, csv_list(character->items)},
                     {Column::Move, csv_number(character->move, " mm")},
                     {Column::Leads, reference(pieces.unit(character->leads))},
                     {Column::General, game.battle.side(side)->general == character->id ? "yes" : ""},
                     {Column::Id, csv_text(character->id)}});
    }
    for (const auto& unit : pieces.units) {
        rows.emplace_back(unit_row(*game.ruleset, *unit))
            .insert(
                {{Column::Commander, reference(pieces.character(unit->brigade))}, {Column::Id, csv_text(unit->id)}});
    }

    QStringList headings;
    std::vector<QStringList> lines(rows.size());
    for (const ColumnName& name : column_names(*game.ruleset)) {
        const ColumnMeaning& column = name.meaning;
        const bool used = std::ranges::any_of(rows, [&](CsvRow& row) { return !row[column].isEmpty(); });
        if (column == Column::Name || column == Column::Type || (used && (column != Column::Id || needs_ids))) {
            headings.append(csv_text(capitalised(name.word)).replace('-', ' ').replace('_', ' '));
            for (std::size_t row = 0; row < rows.size(); ++row) {
                lines[row].append(rows[row][column]);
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
