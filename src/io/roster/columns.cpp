#include "row_reader.hpp"

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

class ColumnAssigner {
public:
    ColumnAssigner(const ListTable& table, const std::string& file, const HeadingIndex& known,
                   const RosterChoices& choices, Roster& roster)
        : table_(table), file_(file), known_(known), choices_(choices), roster_(roster) {}

    void assign() {
        prices_one_ = std::ranges::any_of(
            table_.header.cells, [&](const Cell& heading) { return known_.find(heading.text) == Column::PointsEach; });
        for (qsizetype i = 0; i < table_.header.size(); ++i) {
            roster_.headings.push_back({table_.header.text(i).simplified().toStdString(), meaning_of(i)});
        }
        constexpr std::size_t most_alike = 20;
        for (const auto& [meaning, places] : places_of(roster_.headings)) {
            if (places.size() > most_alike) {
                roster_.problems.push_back(
                    problem_in_heading(places[most_alike], fmt::format("more columns give the {} than the limit of {}",
                                                                       known_.word_for(meaning), most_alike)));
                return;
            }
        }
        for (qsizetype i = 0; i < table_.header.size(); ++i) {
            for (qsizetype j = 0; j < i && column(i) != Column::Ignored; ++j) {
                if (column(j) == column(i) && !share_strength(j, i) && !resolve_duplicate(j, i)) {
                    break;
                }
            }
        }
    }

private:
    [[nodiscard]] ColumnMeaning& column(qsizetype i) const { return roster_.headings[i].column; }
    [[nodiscard]] bool heading_is_one_of(qsizetype i, const QStringList& words) const {
        return words.contains(plain_words(table_.header.text(i)));
    }
    [[nodiscard]] Problem problem_in_heading(qsizetype i, const std::string& message) const {
        return problem_at(file_, table_.header.number, i, table_.header.text(i).simplified().toStdString(), message);
    }
    [[nodiscard]] bool set_by_user(qsizetype i) const {
        return std::ranges::any_of(choices_.columns, [&](const auto& choice) {
            const QString words = plain_words(QString::fromStdString(choice.first));
            return words == QString::number(i + 1) || (!words.isEmpty() && heading_is_one_of(i, {words}));
        });
    }

    /// The column's whole numbers; empty unless most of its cells are whole numbers.
    [[nodiscard]] std::vector<int> numbers_in(qsizetype i) const {
        std::vector<int> numbers;
        std::size_t filled = 0;
        for (const Row& row : table_.rows) {
            filled += is_blank(row.text(i)) ? 0 : 1;
            if (const auto number = row.cell(i).whole()) {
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

    [[nodiscard]] bool is_part_of_strength(qsizetype i) const {
        return roster::is_part_of_strength(table_.header.text(i));
    }

    /// Whether two columns hold parts of one strength: they are headed so, or no row has both.
    [[nodiscard]] bool share_strength(qsizetype first, qsizetype second) const {
        const auto has_both = [&](const Row& row) {
            return has_strength(row.cell(first)) && has_strength(row.cell(second));
        };
        return (column(first) == Column::Men || column(first) == Column::Count) &&
               ((is_part_of_strength(first) && is_part_of_strength(second)) ||
                (!numbers_in(first).empty() && !numbers_in(second).empty() &&
                 std::ranges::none_of(table_.rows, has_both)));
    }

    ColumnMeaning meaning_of(qsizetype i) {
        const auto named = known_.find(table_.header.text(i), i, choices_);
        if (named && !named->attribute.empty()) {
            return *named;
        }
        if (!named && prices_one_ && heading_is_one_of(i, {"total", "subtotal"})) {
            return Column::Points;
        }
        if (!named && is_part_of_strength(i) && !numbers_in(i).empty()) {
            return Column::Men;
        }
        if (!named && std::ranges::any_of(table_.rows, [&](const Row& row) { return !row.text(i).isEmpty(); })) {
            roster_.notes.push_back(problem_in_heading(i, "this column is not recognised and is left out"));
        } else if (!set_by_user(i) && heading_is_one_of(i, {"#", "no", "num", "number"}) && numbers_the_rows(i)) {
            roster_.notes.push_back(problem_in_heading(i, "left out, as it only numbers the rows"));
            return Column::Ignored;
        } else if (!set_by_user(i) && heading_is_one_of(i, {"troops"}) && !numbers_in(i).empty()) {
            return Column::Count;
        }
        return named.value_or(Column::Ignored);
    }

    /// From highest to lowest: the user's choice, the field's own name, a synonym, a vague word.
    [[nodiscard]] int priority(qsizetype i) const {
        if (set_by_user(i)) {
            return 3;
        }
        if (normal_id(plain_words(table_.header.text(i)).toStdString()) == normal_id(known_.word_for(column(i)))) {
            return 2;
        }
        return is_part_of_strength(i) ||
                       heading_is_one_of(i, {"#", "no", "number", "size", "strength", "category", "role"})
                   ? 0
                   : 1;
    }

    /// A quantity beside a count may say how many such units there are, so it must not be dropped or used as the count.
    [[nodiscard]] bool may_count_units(qsizetype i) const {
        return heading_is_one_of(i, {"qty", "quantity", "number", "amount"}) &&
               std::ranges::any_of(numbers_in(i), [](int number) { return number != 1; });
    }

    /// Leaves out one of two columns for the same thing. False if the user must say which.
    bool resolve_duplicate(qsizetype first, qsizetype second) {
        const std::string what = known_.word_for(column(first));
        const bool numbers_differ = !set_by_user(first) && !set_by_user(second) && !numbers_in(first).empty() &&
                                    !numbers_in(second).empty() && numbers_in(first) != numbers_in(second);
        const qsizetype dropped = priority(second) < priority(first) ? second : first;
        const qsizetype kept = dropped == first ? second : first;
        if (priority(first) == priority(second) ||
            (numbers_differ && (may_count_units(dropped) || heading_is_one_of(kept, {"qty", "quantity", "amount"})))) {
            roster_.problems.push_back(problem_in_heading(
                second, fmt::format("column {} also gives the {}; choose one", letters_for(first), what)));
            return false;
        }
        roster_.notes.push_back(problem_in_heading(dropped, "left out, as another column gives the " + what));
        column(dropped) = Column::Ignored;
        return true;
    }

    const ListTable& table_;
    const std::string& file_;
    const HeadingIndex& known_;
    const RosterChoices& choices_;
    Roster& roster_;
    bool prices_one_ = false; ///< A column gives the price of one base.
};

} // namespace

void assign_columns(const ListTable& table, const std::string& file, const HeadingIndex& known,
                    const RosterChoices& choices, Roster& roster) {
    ColumnAssigner(table, file, known, choices, roster).assign();
}

} // namespace sandtable::io::roster
