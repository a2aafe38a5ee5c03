// A list of terrain pieces, as it is typed or copied from a spreadsheet.
#include "io/roster/cells.hpp"
#include "sandtable/model/limits.hpp"
#include "themes.hpp"

#include <QRegularExpression>
#include <QStandardPaths>
#include <fmt/format.h>

namespace sandtable::io {
namespace {

constexpr qsizetype longest_terrain_list = 100'000;
constexpr qsizetype longest_terrain_line = 300;

const char* const unit_words = R"(mm|cm|inch(?:es)?|ins?|feet|foot|ft|m)";

/// Why a line cannot be used.
struct BadLine : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The line with its cells apart, and its inch marks spelt out.
QString spelt_out(QString line) {
    static const QRegularExpression quoted(R"re((^|[,;\t|])"((?:[^"]|"")*)"(?=[,;\t|]|$))re");
    static const QRegularExpression inches(R"((?<=[\d½]) ?("+|''|[″”“]))");
    static const QRegularExpression feet(R"((?<=[\d½]) ?['′’])");
    static const QRegularExpression commas_divide(R"(\pL,\S|\d,\pL)");
    line.replace(quoted, "\\1\\2");
    const bool by_commas = line.contains(commas_divide) && !line.contains(';') && !line.contains('\t');
    line.replace(inches, " in").replace(feet, " ft");
    return by_commas ? line.replace(',', ", ") : line;
}

/// The columns of a list whose headings give a width and a depth.
class TerrainColumns {
public:
    [[nodiscard]] static std::optional<TerrainColumns> headed(const QString& line) {
        static const QRegularExpression separator("[\t;|,]");
        static const QRegularExpression size(R"(\b(width|length|depth)\b)");
        static const QRegularExpression count(R"(\b(count|qty|quantity|number|many)\b)");
        static const QRegularExpression name(R"(\b(type|kind|name|terrain|piece|item|feature)s?\b)");
        TerrainColumns columns;
        columns.separator_ = separator.match(line).captured();
        const QStringList headings = columns.separator_.isEmpty() ? QStringList() : columns.cells_of(line.toLower());
        for (qsizetype i = 0; i < headings.size(); ++i) {
            if (headings[i].contains(size)) {
                columns.sizes_ << i;
            } else if (headings[i].contains(count)) {
                columns.count_ = i;
            } else if (headings[i].contains(name)) {
                columns.names_ << i;
            }
        }
        return columns.sizes_.size() == 2 ? std::optional(columns) : std::nullopt;
    }

    /// A row as it would be typed.
    [[nodiscard]] QString as_typed(const QString& row) const {
        const QStringList cells = cells_of(row);
        const auto joined = [&](const QList<qsizetype>& columns, const QString& between) {
            QStringList parts;
            std::ranges::transform(columns, std::back_inserter(parts), [&](qsizetype i) { return cells.value(i); });
            parts.removeAll(QString());
            return parts.join(between);
        };
        const QString name = names_.isEmpty() ? cells.value(0) : joined(names_, " ");
        return cells.size() == 1 ? row : QString("%1; %2; %3").arg(name, cells.value(count_), joined(sizes_, " x "));
    }

private:
    [[nodiscard]] QStringList cells_of(const QString& row) const {
        QStringList cells;
        for (const auto& found :
             QRegularExpression(QString(R"re([%1](?:"((?:[^"]|"")*)"(?=[%1]|$)|([^%1]*)))re").arg(separator_))
                 .globalMatch(separator_ + row)) {
            cells << (found.captured(1).replace("\"\"", "\"") + found.captured(2)).trimmed();
        }
        return cells;
    }

    QString separator_;
    QList<qsizetype> names_;
    QList<qsizetype> sizes_;
    qsizetype count_ = -1;
};

class TerrainListReader {
public:
    TerrainListReader(const std::string& file, const Ruleset& ruleset) : file_(file), ruleset_(ruleset) {}

    TerrainList read(const QString& text) {
        static const QRegularExpression line_end("\r\n|[\r\n]");
        if (text.size() > longest_terrain_list) {
            return {.problems = {{.file = file_, .message = "the list is past the limit of 100,000 characters"}}};
        }
        for (const QString& line : QString(text).replace(QChar::Nbsp, ' ').split(line_end)) {
            ++line_;
            try {
                read_line(line);
            } catch (const BadLine& why) {
                list_.problems.push_back(about_line(why.what()));
            }
        }
        if (list_.pieces.empty() && list_.problems.empty()) {
            list_.problems.push_back(
                {.file = file_, .message = "it lists no terrain; write a line such as \"2 woods, 12 x 8 in\""});
        }
        return std::move(list_);
    }

private:
    [[nodiscard]] Problem about_line(const std::string& message) const { return {file_, line_, 1, {}, message}; }

    /// The last word that names a type is taken, so that a "Forest road" is a road. Answers the word too.
    [[nodiscard]] std::pair<const TerrainType*, QString> type_in(const QString& text) const {
        const QStringList words = roster::plain_words(text).split(' ');
        for (qsizetype end = words.size(); end > 0; --end) {
            for (qsizetype length = std::min<qsizetype>(end, 2); length > 0; --length) {
                const QString word = words.sliced(end - length, length).join(' ');
                for (const QString ending : {"", "s", "es"}) {
                    const TerrainType* type =
                        word.endsWith(ending) ? terrain_type_called(ruleset_, word.chopped(ending.size()).toStdString())
                                              : nullptr;
                    if (type) {
                        return {type, word};
                    }
                }
            }
        }
        return {};
    }

    [[nodiscard]] double length_in(const QString& number, const QString& unit) const {
        const std::optional<LengthUnit> given =
            unit.isEmpty() ? unit_ : parse_length_unit(unit.left(4).replace("ins", "in").toStdString());
        if (!given) {
            throw BadLine(R"(the size has no unit; write it as "12 x 8 in" or "30 x 20 cm")");
        }
        const double length = parse_length(number.toStdString(), *given).value_or(0);
        if (length < 1 || length > limits::table_side) {
            throw BadLine(fmt::format("\"{}\" is not a length from 1 mm to 100 m",
                                      (number + ' ' + unit).trimmed().toStdString()));
        }
        return length;
    }

    /// Takes the size out of the line. Its depth is nothing where only one length is given.
    [[nodiscard]] Size take_size(QString& line) const {
        static const QString number = R"((\d+(?: \d/\d|[.,]\d+|½)?))";
        static const QString unit = QString(R"( ?(%1)(?!\pL{2}|[^\PLx]))").arg(unit_words);
        static const auto any_case = QRegularExpression::CaseInsensitiveOption;
        static const QRegularExpression crossed(QString(R"(%1(?:%2)? ?(?:[x×*]|by) ?%1(?:%2)?)").arg(number, unit),
                                                any_case);
        static const QRegularExpression in_cells(QString(R"(%1%2\W+%1%2)").arg(number, unit), any_case);
        static const QRegularExpression single(number + unit, any_case);
        for (const QRegularExpression* form : {&crossed, &in_cells, &single}) {
            const QRegularExpressionMatch found = form->match(line);
            if (!found.hasMatch()) {
                continue;
            }
            line.replace(found.capturedStart(), found.capturedLength(), ", ");
            const QString first_unit = found.captured(2).isEmpty() ? found.captured(4) : found.captured(2);
            const QString second_unit = found.captured(4).isEmpty() ? first_unit : found.captured(4);
            return {length_in(found.captured(1), first_unit),
                    form == &single ? 0 : length_in(found.captured(3), second_unit)};
        }
        throw BadLine(R"(it has no size that can be read; write it as "12 x 8 in" or "30 x 20 cm")");
    }

    /// Takes the number of pieces out of a line that no longer has its size.
    [[nodiscard]] static int take_count(QString& line) {
        static const QRegularExpression count(
            R"((?:(?<!\pL)[x×] ?|(?<![\pL\d]))(\d+)(?:\.0+)?(?: ?[x×](?!\pL)|(?![\pL\d])))",
            QRegularExpression::CaseInsensitiveOption);
        const QRegularExpressionMatch found = count.match(line);
        line.remove(found.capturedStart(), found.capturedLength());
        if (line.contains(count)) {
            throw BadLine(R"(it has more numbers than a count and a size; write it as "2 woods, 12 x 8 in")");
        }
        return found.hasMatch() ? static_cast<int>(std::min<double>(found.captured(1).toDouble(), limits::whole_number))
                                : 1;
    }

    /// A title or a row of headings may give the unit of the sizes under it.
    void read_heading(const QString& line) {
        static const QRegularExpression unit(QString(R"(\b(%1)\b(?=\)|\W*$))").arg(unit_words),
                                             QRegularExpression::CaseInsensitiveOption);
        if (const auto found = unit.match(line); found.hasMatch()) {
            unit_ = parse_length_unit(found.captured(1).left(4).toStdString());
        }
        if (const auto columns = TerrainColumns::headed(line)) {
            columns_ = columns;
        }
        if (type_in(line).first) {
            list_.notes.push_back(
                about_line(fmt::format("\"{}\" is taken as a heading, as it has no size", line.toStdString())));
        }
    }

    void read_line(const QString& written) {
        static const QRegularExpression digit(R"(\d)");
        static const QRegularExpression litter(
            R"(^[\s\-–•*,;:|()\[\]]+|[\s\-–,;:|(\[]+$|\(\W*\)|\b(long|wide|across|each|round|diameter)\b)");
        if (written.size() > longest_terrain_line) {
            throw BadLine("the line is past the limit of 300 characters");
        }
        if (!written.contains(digit) || written.trimmed().startsWith('#')) {
            read_heading(written);
            return;
        }
        QString line = spelt_out(columns_ ? columns_->as_typed(written) : written);
        const auto [type, word] = type_in(line);
        if (!type) {
            list_.notes.push_back(
                about_line(fmt::format("\"{}\" is left out, as it is none of these rules' terrain: {}",
                                       written.trimmed().toStdString(), listed(ruleset_.terrain.ids(), "or"))));
            return;
        }
        Size size = take_size(line);
        const int count = take_count(line);
        if (std::ssize(list_.pieces) + count > limits::terrain_pieces) {
            throw BadLine("with these the list passes the limit of 200 pieces");
        }
        size.depth = size.depth > 0 ? size.depth : type->width.value_or(size.width);
        size = {std::max(size.width, size.depth), std::min(size.width, size.depth)};
        const QString name = line.remove(litter).remove(litter).simplified();
        const bool is_named =
            count == 1 && (roster::plain_words(name) != word || !word.startsWith(QString::fromStdString(type->id)));
        list_.pieces.insert(list_.pieces.end(), count,
                            {type->id, size, is_named ? capitalised(name.toStdString()) : ""});
    }

    const std::string& file_;
    const Ruleset& ruleset_;
    TerrainList list_;
    int line_ = 0;
    std::optional<LengthUnit> unit_; ///< Of a bare number.
    std::optional<TerrainColumns> columns_;
};

} // namespace

TerrainList read_terrain_list(const QString& text, const std::string& file, const Ruleset& ruleset) {
    return TerrainListReader(file, ruleset).read(text);
}

QString own_terrain_path() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sandtable/terrain.txt";
}

} // namespace sandtable::io
