#pragma once

#include "sandtable/io/roster.hpp"

#include <QStringList>

// Text as spreadsheets save it and people type it.
namespace sandtable::io::roster {

struct Row {
    int number = 0; ///< As a spreadsheet counts them, from 1.
    QStringList cells;
    bool unclosed = false; ///< Its last cell opens a quotation that never ends.
};

/// The first `most` rows that are not blank, with their cells trimmed. Throws FileError past the limit of cells.
[[nodiscard]] std::vector<Row> split_rows(const QString& text, QChar separator, std::size_t most,
                                          const std::string& file);
/// Adds or removes the apostrophe that stops a spreadsheet from running a cell as a formula.
[[nodiscard]] QString with_formula_guard(const QString& text);
[[nodiscard]] QString without_formula_guard(const QString& cell);

/// Lower case, with one space for each run of anything but letters and digits.
[[nodiscard]] QString plain_words(const QString& text);
/// `1500`, `1,500`, `1.500`, `1 500` or `1500,0`.
[[nodiscard]] std::optional<int> whole_in(const QString& text);
/// `12.5`, `12,5` or `1,250.5`.
[[nodiscard]] std::optional<double> number_in(const QString& text);
/// `20x20`, `2,5 × 5 cm`, `50` or `75Ø`.
[[nodiscard]] std::optional<Size> size_in(const QString& text, LengthUnit bare);
/// `yes`, `x`, `no`, `0` and the like; an empty text is no.
[[nodiscard]] std::optional<bool> flag_in(const QString& text);
/// The items of a list such as "bow, sword and shield".
[[nodiscard]] QStringList items_in(const QString& text);
[[nodiscard]] inline bool is_list(const QString& text) {
    return items_in(text).size() > 1;
}
/// Whether a cell stands for the one above it.
[[nodiscard]] bool is_ditto(const QString& text);
/// Whether a cell is empty, or a placeholder such as "-" or "n/a".
[[nodiscard]] bool is_blank(const QString& text);

/// The emblem of the troops that a word such as "horse" or "war machine" means.
[[nodiscard]] std::optional<Emblem> emblem_in(const QString& text);
[[nodiscard]] bool means_character(const QString& text);
/// The type that the user has chosen for a word; empty if none.
[[nodiscard]] std::string chosen_type(const RosterChoices& choices, const QString& word);
/// The same for one of `columns_of_ids`, and the word is put among the roster's questions.
[[nodiscard]] std::string ask_about(Roster& roster, const RosterChoices& choices, Column column, const QString& word,
                                    const std::string& guess = {});

[[nodiscard]] Roster read_spreadsheet(const QString& text, const std::string& file, const Ruleset& ruleset,
                                      const RosterChoices& choices);

/// One sheet of a workbook.
struct WorkbookSheet {
    std::string name;
    QString csv;
};
/// The sheets that have anything on them; unset if the archive is no `.xlsx` or `.ods`. Throws FileError.
[[nodiscard]] std::optional<std::vector<WorkbookSheet>> read_workbook(const QByteArray& bytes, const std::string& file);
/// The roster in a `.rosz`, or unset if the archive has none. Throws FileError, as it does for any archive that is
/// damaged or would unpack past the limit.
[[nodiscard]] std::optional<QByteArray> unzipped_roster(const QByteArray& bytes, const std::string& file);

} // namespace sandtable::io::roster
