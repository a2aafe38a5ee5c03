#include "row_reader.hpp"

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

class ColumnAssigner {
public:
    ColumnAssigner(const Sheet& sheet, const std::string& file, const RosterChoices& choices, Roster& roster)
        : sheet_(sheet), file_(file), choices_(choices), roster_(roster) {}

    void assign() {
        for (qsizetype i = 0; i < sheet_.header.cells.size(); ++i) {
            roster_.headings.push_back({sheet_.header.cells[i].toStdString(), meaning_of(i)});
        }
        for (qsizetype i = 0; i < sheet_.header.cells.size(); ++i) {
            for (qsizetype j = 0; j < i && column(i) != Column::Ignored; ++j) {
                if (column(j) == column(i) && !settle(j, i)) {
                    break;
                }
            }
        }
    }

private:
    [[nodiscard]] Column& column(qsizetype i) const { return roster_.headings[i].column; }
    [[nodiscard]] bool headed(qsizetype i, const QStringList& words) const {
        return words.contains(plain_words(sheet_.header.cells[i]));
    }
    [[nodiscard]] Problem said(qsizetype i, const std::string& message) const {
        return problem_at(file_, sheet_.header.number, i, sheet_.header.cells[i].toStdString(), message);
    }
    [[nodiscard]] bool chosen(qsizetype i) const {
        return std::ranges::any_of(choices_.columns, [&](const auto& choice) {
            const QString words = plain_words(QString::fromStdString(choice.first));
            return words == QString::number(i + 1) || (!words.isEmpty() && headed(i, {words}));
        });
    }

    /// The column's whole numbers, if most of what it holds is such.
    [[nodiscard]] std::vector<int> numbers_in(qsizetype i) const {
        std::vector<int> numbers;
        std::size_t filled = 0;
        for (const Row& row : sheet_.rows) {
            filled += is_blank(row.cells.value(i)) ? 0 : 1;
            if (const auto number = row.cells.value(i).isEmpty() ? std::nullopt : whole_in(row.cells.value(i))) {
                numbers.push_back(*number);
            }
        }
        return 2 * numbers.size() > filled ? numbers : std::vector<int>();
    }

    [[nodiscard]] bool numbers_the_rows(qsizetype i) const {
        const std::vector<int> numbers = numbers_in(i);
        return numbers.size() > 1 && numbers.front() == 1 &&
               std::ranges::adjacent_find(numbers, [](int a, int b) { return b != a + 1; }) == numbers.end();
    }

    Column meaning_of(qsizetype i) {
        const auto named = column_for(sheet_.header.cells[i], i, choices_);
        if (!named && std::ranges::any_of(sheet_.rows, [&](const Row& row) { return !row.cells.value(i).isEmpty(); })) {
            roster_.notes.push_back(said(i, "this column is not recognised and is left out"));
        } else if (!chosen(i) && headed(i, {"#", "no", "num", "number"}) && numbers_the_rows(i)) {
            roster_.notes.push_back(said(i, "left out, as it only numbers the rows"));
            return Column::Ignored;
        } else if (!chosen(i) && headed(i, {"troops"}) && !numbers_in(i).empty()) {
            return Column::Count;
        }
        return named.value_or(Column::Ignored);
    }

    /// The user's choice goes before a field's very name, that before a synonym, and that before a vague word.
    [[nodiscard]] int standing(qsizetype i) const {
        if (chosen(i)) {
            return 3;
        }
        if (normal_id(plain_words(sheet_.header.cells[i]).toStdString()) == normal_id(spelling(column(i)))) {
            return 2;
        }
        return headed(i, {"#", "no", "number", "size", "strength", "category", "role"}) ? 0 : 1;
    }

    /// A quantity beside a count may be a number of like units, which must not be dropped or taken for their size.
    [[nodiscard]] bool may_count_units(qsizetype i) const {
        return headed(i, {"qty", "quantity", "number", "amount"}) &&
               std::ranges::any_of(numbers_in(i), [](int number) { return number != 1; });
    }

    /// Leaves out one of two columns for the same thing. False if the user must say which.
    bool settle(qsizetype first, qsizetype second) {
        const std::string what(spelling(column(first)));
        const bool unsure = !chosen(first) && !chosen(second) && !numbers_in(first).empty() &&
                            !numbers_in(second).empty() && numbers_in(first) != numbers_in(second);
        const qsizetype lesser = standing(second) < standing(first) ? second : first;
        const qsizetype greater = first + second - lesser;
        if (standing(first) == standing(second) ||
            (unsure && (may_count_units(lesser) || headed(greater, {"qty", "quantity", "amount"})))) {
            roster_.problems.push_back(
                said(second, fmt::format("column {} also gives the {}; choose one", letters_for(first), what)));
            return false;
        }
        roster_.notes.push_back(said(lesser, "left out, as another column gives the " + what));
        column(lesser) = Column::Ignored;
        return true;
    }

    const Sheet& sheet_;
    const std::string& file_;
    const RosterChoices& choices_;
    Roster& roster_;
};

} // namespace

void assign_columns(const Sheet& sheet, const std::string& file, const RosterChoices& choices, Roster& roster) {
    ColumnAssigner(sheet, file, choices, roster).assign();
}

} // namespace sandtable::io::roster
