#include "row_reader.hpp"

#include "sandtable/model/limits.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

namespace sandtable::io::roster {

Problem problem_at(const std::string& file, int row, qsizetype index, const std::string& heading,
                   const std::string& message) {
    std::string place = fmt::format("row {}", row);
    if (index >= 0) {
        place += ", column " + letters_for(index) + (heading.empty() ? "" : fmt::format(" ({:.40})", heading));
    }
    return {file, row, static_cast<int>(std::max<qsizetype>(index, 0)) + 1, place, message};
}

std::string totals_differ(double listed, double found) {
    return fmt::format("the list's total is {} points, but the pieces come to {}", format_number(listed),
                       format_number(found));
}

bool has_strength(const Cell& cell) {
    return !is_blank(cell.text) && cell.whole() != 0;
}

ColumnPlaces places_of(const std::vector<Roster::Heading>& headings) {
    ColumnPlaces places;
    for (qsizetype i = 0; i < std::ssize(headings); ++i) {
        places[headings[i].column].push_back(i);
    }
    places.erase(Column::Ignored);
    return places;
}

std::span<const qsizetype> RowReader::indexes_of(const ColumnMeaning& column) const {
    const auto found = places_.find(column);
    return found == places_.end() ? std::span<const qsizetype>() : found->second;
}

QString RowReader::summed(Column column) const {
    long long sum = 0;
    for (const qsizetype i : indexes_of(column)) {
        const Cell& part = row_.cell(i);
        if (has_strength(part) && !part.whole()) {
            return part.as_typed().simplified();
        }
        sum += has_strength(part) ? *part.whole() : 0;
    }
    return sum == 0 ? value(column) : QString::number(sum);
}

qsizetype RowReader::index_of(const ColumnMeaning& column) const {
    const std::span<const qsizetype> all = indexes_of(column);
    const auto filled =
        std::ranges::find_if(all, [&](qsizetype i) { return all.size() == 1 || has_strength(row_.cell(i)); });
    return all.empty() ? -1 : filled == all.end() ? all.front() : *filled;
}

Problem RowReader::at(const ColumnMeaning& column, const std::string& message) const {
    return problem_at(file_, row_.number, index_of(column), heading(column).toStdString(), message);
}

void RowReader::refuse(const ColumnMeaning& column, const std::string& wanted) const {
    const char* date = cell(column).kind == Cell::Kind::Date ? "; the sheet has made a date or time of it" : "";
    fail(column, fmt::format("\"{}\" is not {}{}", text(column).left(60).toStdString(), wanted, date));
}

QString RowReader::heading(const ColumnMeaning& column) const {
    const qsizetype index = index_of(column);
    return index < 0 ? QString() : QString::fromStdString(roster_.headings[index].text);
}

QString RowReader::text(const ColumnMeaning& column) const {
    return without_formula_guard(cell(column).text);
}

QString RowReader::value(const ColumnMeaning& column) const {
    return is_blank(cell(column).text) ? QString() : text(column).simplified();
}

void RowReader::fail(const ColumnMeaning& column, const std::string& message) const {
    if (index_of(column) < 0 && column != Column::Ignored) {
        // A column that is missing is missing from every row.
        const Problem once{.file = file_,
                           .path = "headings",
                           .message =
                               "there is no column for the " + std::string(spelling(column.column)) + ": " + message};
        if (std::ranges::count(std::span(roster_.problems).first(std::min<std::size_t>(roster_.problems.size(), 100)),
                               once) == 0) {
            roster_.problems.insert(roster_.problems.begin(), once);
        }
        return;
    }
    if (!cell(column).lacks_value()) { // That has a problem of its own.
        fail_at(index_of(column), column, message);
    }
}

void RowReader::fail_at(qsizetype index, const ColumnMeaning& column, const std::string& message) const {
    roster_.problems.push_back(
        problem_at(file_, row_.number, index, index < 0 ? "" : roster_.headings[index].text, message));
    if (!piece_.empty() && column != Column::Ignored) {
        // A number of men cannot stand in a column of bases, which is all that a piece has.
        const bool strength = column == Column::Men || column == Column::Guns;
        const Cell& unread = row_.cell(index);
        roster_.doubts.push_back({piece_, strength ? Column::Count : column, roster_.problems.back(),
                                  unread.as_typed() + (column == Column::Men && unread.whole() ? " men" : "")});
    }
}

void RowReader::doubt(const ColumnMeaning& column, const std::string& message) const {
    roster_.notes.push_back(at(column, message));
    roster_.doubts.push_back({piece_, column, roster_.notes.back()});
}

void RowReader::leave_out(const ColumnMeaning& column, const std::string& why) const {
    if (!has_strength(cell(column)) || flag_in(value(column)) == false || cell(column).lacks_value()) {
        return;
    }
    doubt(column, fmt::format("\"{}\" is left out, as {}", value(column).left(60).toStdString(), why));
    roster_.doubts.back().unread = cell(column).as_typed();
}

void RowReader::check_stored_values() const {
    for (qsizetype i = 0; i < std::min<qsizetype>(row_.size(), std::ssize(roster_.headings)); ++i) {
        const ColumnMeaning& column = roster_.headings[i].column;
        const Cell& stored = row_.cell(i);
        if (column == Column::Name && stored.kind == Cell::Kind::Date) {
            note(Column::Name, "the sheet has made a date or time of this name");
        } else if (column != Column::Ignored && stored.lacks_value()) {
            fail_at(i, column,
                    stored.kind == Cell::Kind::Error
                        ? "the sheet has the error " + stored.text.left(60).toStdString() + " here"
                        : "this formula was saved without its value; recalculate the workbook in a spreadsheet program "
                          "and save it");
        }
    }
}

QStringList RowReader::items(Column column) const {
    QStringList all = value(column).isEmpty() ? QStringList() : items_in(text(column));
    if (constexpr qsizetype most = 100; all.size() > most) {
        fail(column, fmt::format("there are more in this list than the limit of {}", most));
        return {};
    }
    for (QString& item : all) {
        item = item.simplified();
    }
    return all;
}

std::optional<double> RowReader::stored_length(const ColumnMeaning& column, LengthUnit bare) const {
    const Cell& stored = cell(column);
    return stored.kind == Cell::Kind::Number ? std::optional(stored.number * millimetres_in(stored.unit.value_or(bare)))
                                             : std::nullopt;
}

std::optional<int> RowReader::whole(Column column, int least, int most) const {
    return whole_within(column, cell(column).whole(), least, most);
}

std::optional<int> RowReader::whole(Column column, const QString& digits, int least, int most) const {
    return whole_within(column, whole_in(digits), least, most);
}

std::optional<int> RowReader::whole_within(Column column, std::optional<int> found, int least, int most) const {
    if (found && *found >= least && *found <= most) {
        return found;
    }
    if (!value(column).isEmpty()) {
        refuse(column, fmt::format("a whole number from {} to {}", least, most));
    }
    return std::nullopt;
}

std::optional<double> RowReader::number(Column column, double most) const {
    static const QRegularExpression unit(R"(\s*(pts?|points?)\.?$)", QRegularExpression::CaseInsensitiveOption);
    const QString digits = value(column).remove(unit);
    auto found = cell(column).kind == Cell::Kind::Number ? cell(column).number : number_in(digits);
    if (const auto thousands = whole_in(digits); !found && thousands) {
        found = *thousands;
        note(column, fmt::format("\"{}\" is read as {}", digits.toStdString(), *thousands));
    }
    if (found && *found >= 0 && *found <= most) {
        return found;
    }
    if (!digits.isEmpty()) {
        refuse(column, "a number from 0 to " + format_number(most));
    }
    return std::nullopt;
}

std::optional<double> RowReader::length(Column column, LengthUnit bare) const {
    const LengthUnit unit = unit_in_heading(heading(column)).value_or(bare);
    const auto stored = stored_length(column, unit);
    const auto found = stored ? stored : parse_length(value(column).toStdString(), unit);
    if (found && *found >= 0 && *found <= limits::length) {
        return found;
    }
    if (!value(column).isEmpty()) {
        refuse(column, "a length such as 25 mm");
    }
    return std::nullopt;
}

std::optional<Size> RowReader::size(Column column) const {
    constexpr double least_in_bare_millimetres = 6;
    const QString written = value(column);
    const auto size_with = [&](LengthUnit bare) {
        const auto side = stored_length(column, bare);
        return side ? Size{*side, *side} : size_in(written, bare);
    };
    const auto unit = unit_in_heading(heading(column));
    const auto found = size_with(unit.value_or(LengthUnit::Millimetre));
    if (!found || std::min(found->width, found->depth) < limits::least_size ||
        std::max(found->width, found->depth) > limits::length) {
        if (!written.isEmpty()) {
            refuse(column, "a base size such as 20 x 20 mm");
        }
        return std::nullopt;
    }
    if (!unit && found != size_with(LengthUnit::Inch) &&
        std::max(found->width, found->depth) < least_in_bare_millimetres) {
        fail(column, "\"" + written.toStdString() + "\" could be centimetres or inches; add mm, cm or in");
        return std::nullopt;
    }
    return found;
}

bool RowReader::yes(Column column) const {
    const auto answer = flag_in(value(column));
    if (!answer) {
        refuse(column, "yes or no");
    }
    return answer.value_or(false);
}

std::optional<Datum> RowReader::datum(const Attribute& attribute, LengthUnit bare) const {
    // A choice may be called "none", which elsewhere stands for an empty cell.
    if (value(attribute).isEmpty() && !entry_named(text(attribute), attribute.choices)) {
        return std::nullopt;
    }
    const LengthUnit unit = unit_in_heading(heading(attribute)).value_or(bare);
    const bool in_words =
        attribute.type == ValueType::Flag || attribute.type == ValueType::Text || attribute.type == ValueType::Choice;
    std::optional<Datum> found;
    if (in_words || cell(attribute).kind != Cell::Kind::Number) {
        found = datum_in(text(attribute).simplified(), attribute, unit);
    } else {
        found = attribute.fit(attribute.type == ValueType::Length ? *stored_length(attribute, unit)
                                                                  : cell(attribute).number);
    }
    if (!found) {
        refuse(attribute, wanted_for(attribute));
    }
    return found;
}

std::optional<Datum> datum_in(const QString& text, const Attribute& attribute, LengthUnit bare) {
    const auto fitted = [&](const auto& number) {
        return number ? attribute.fit(static_cast<double>(*number)) : std::nullopt;
    };
    switch (attribute.type) {
    case ValueType::Flag:
        return flag_in(text);
    case ValueType::Text:
        return text.toStdString();
    case ValueType::Choice: {
        const Entry* choice = RowReader::entry_named(text, attribute.choices);
        return choice ? std::optional<Datum>(choice->id) : std::nullopt;
    }
    case ValueType::Length:
        return fitted(parse_length(text.toStdString(), bare));
    case ValueType::Number:
        return fitted(number_in(text));
    default:
        // Army lists write a score to reach as "4+".
        return fitted(whole_in(text.endsWith('+') ? text.chopped(1) : text));
    }
}

std::string wanted_for(const Attribute& attribute) {
    return attribute.type == ValueType::Flag ? "yes or no" : attribute.wanted();
}

} // namespace sandtable::io::roster
