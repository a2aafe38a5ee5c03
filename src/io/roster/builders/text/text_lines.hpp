#pragma once

#include "io/roster/builders/list_words.hpp"

// The lines of a list that is passed round as text, each without its markup and with its cost taken out.
namespace sandtable::io::roster {

/// Where a line gives its cost.
enum class CostForm {
    None,
    Worded,    ///< Anywhere, with a word for points: "Guard [120 pts]".
    First,     ///< "120 - Guard"
    AfterDash, ///< "Guard - 120"
    Bracketed, ///< "Guard (120)"
    Last       ///< "Guard 120" or "Guard: 120"
};

/// What a line's cost pays for.
enum class CostOf {
    Unsaid,
    Line,
    Copy,
    Model,
    Each ///< A copy or a model: the line does not say which.
};

struct TextLine {
    int number = 0;
    qsizetype depth = 0; ///< Its indent and bullets, in characters.
    bool bulleted = false;
    bool heading = false;   ///< It is marked as one.
    bool after_gap = false; ///< A blank line or a rule comes before it.
    bool is_row = false;    ///< It is divided as a row of a table is.
    bool too_long = false;  ///< Only its start is kept.
    QString text;           ///< All but the markup.
    QString head;           ///< What comes before the cost; all the rest where the cost is first.
    QString tail;           ///< What comes after the cost.
    CostForm form = CostForm::None;
    std::optional<double> points;
    std::optional<double> limit; ///< As in "1990/2000 pts".
    std::optional<double> rate;  ///< As in "@ 7 pts each". It is the cost too, if the line has no other.
    CostOf cost_of = CostOf::Unsaid;
    int copies = 1;    ///< The like units that it stands for; `head` is then that of one.
    int commander = 0; ///< The number of the line under which it was indented, though an entry of its own.
};

/// The first `most` lines that say anything. A bare number is a cost only in the form that most lines use.
/// Throws FileError past the limit of lines.
[[nodiscard]] std::vector<TextLine> text_lines(const QString& text, std::size_t most, const std::string& file);

/// Takes out of its head a price for each, or a multiple of its cost: "@ 7 pts each", "2x 60 - ", "(60) x2".
void take_rate(TextLine& line);
/// Takes a number of like units out of its head, once the cost is out: "2 x 10 Guard", "10 Guard x2".
void take_copies(TextLine& line);
/// Whether a line is indented or bulleted under another.
[[nodiscard]] bool is_under(const TextLine& line, const TextLine& above);

/// The pieces between separators that are outside all brackets, trimmed.
[[nodiscard]] QStringList split_outside_brackets(const QString& text, QStringView separators);
/// "1,250" and "1.250" are both 1250, and "12,5" is 12.5.
[[nodiscard]] std::optional<double> cost_in(const QString& digits);
/// A regular expression in any letter case, in which NUMBER stands for a cost, and POINTS, EACH, PER_MODEL, MODELS,
/// UNITS, OF, AND, BUT and SPELT (a number in letters) for those terms.
[[nodiscard]] QRegularExpression cost_pattern(QString pattern);

} // namespace sandtable::io::roster
