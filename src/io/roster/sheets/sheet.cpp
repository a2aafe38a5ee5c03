#include "sheet.hpp"

#include "io/roster/cells.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {

Cell Cell::of_number(double value, const QString& suffix) {
    // Spreadsheets show this many, and so hide the error in a sum such as 0.1 + 0.2.
    constexpr int digits = 15;
    Cell cell{QString::number(value + 0.0, 'g', digits), Kind::Number};
    cell.number = cell.text.toDouble();
    cell.unit = parse_length_unit(suffix.trimmed().toStdString());
    if (suffix.contains('%')) {
        cell.text = QString::number(100 * value, 'g', digits) + '%';
    } else if (cell.unit) {
        cell.text += suffix;
    }
    return cell;
}

std::optional<int> Cell::whole() const {
    if (kind == Kind::Number) {
        return whole_of(number);
    }
    return text.isEmpty() ? std::nullopt : whole_in(text);
}

QString Cell::as_typed() const {
    static const QRegularExpression like_thousands(R"((?<=\.\d{3})(?!\d))");
    return kind == Kind::Number ? QString(text).replace(like_thousands, "0") : without_formula_guard(text);
}

const Cell& Row::cell(qsizetype index) const {
    static const Cell empty;
    return index >= 0 && index < size() ? cells[index] : empty;
}

QStringList Row::texts() const {
    QStringList all;
    std::ranges::transform(cells, std::back_inserter(all), &Cell::text);
    return all;
}

void Row::drop_empty_end() {
    while (!cells.empty() && cells.back().text.isEmpty()) {
        cells.pop_back();
    }
}

} // namespace sandtable::io::roster
