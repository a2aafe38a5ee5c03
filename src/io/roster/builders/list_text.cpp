// A list as a builder shares it: plain text, Markdown or BBCode, with "[200 pts]" after each entry.
#include "sandtable/model/limits.hpp"
#include "selection.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

constexpr auto any_case = QRegularExpression::CaseInsensitiveOption;

struct TextLine {
    int number = 0;
    qsizetype depth = 0; ///< Its indent and bullet, in characters.
    bool heading = false;
    QString name;
    std::optional<double> points;
    QString rest;
};

TextLine text_line(QString text, int number) {
    static const QRegularExpression markup(R"(\[/?(?:[biu]|size|color|list|url|\*)(?:=[^\]]*)?\]|\*\*|__)", any_case);
    static const QRegularExpression front(R"(^(\s*(?:[-*•·.]#?\s+)*)([+#=]*)\s*)");
    static const QRegularExpression cost(R"([\[(]\s*(\d[\d,. ]*?)\s*(?:pts?|points)\s*[\])][\s+#=]*(?::|$))", any_case);
    static const QRegularExpression tail(R"([\s+#=:-]+$)");
    const auto marks = front.match(text.remove(markup));
    text.remove(0, marks.capturedLength());
    const auto priced = cost.match(text);
    TextLine line{number, marks.capturedLength(1), marks.capturedLength(2) > 0, text};
    if (priced.hasMatch()) {
        line.name = text.left(priced.capturedStart());
        line.points = number_in(priced.captured(1)).value_or(whole_in(priced.captured(1)).value_or(0));
        line.rest = text.mid(priced.capturedEnd());
    }
    line.name = line.name.simplified().remove(tail);
    return line;
}

bool is_section(const TextLine& line) {
    static const QRegularExpression sections(
        "^(characters?|lords?|hero(es)?|core|special|rare|mercenaries|allies)( units)?$");
    return line.heading || (line.points && plain_words(line.name).contains(sections));
}

/// Text gives no statistics, so a mount is known only by its name.
bool names_a_mount(const QString& option) {
    static const QRegularExpression mounts(
        R"((horse|steed|mount|pegasus|unicorn|wolf|boar|stag|cold one|chariot|dragon|griff[oi]n|gryph|wyvern|manticore|eagle|hawk)s?\s*(\(.*)?$)",
        any_case);
    return option.contains(mounts);
}

void add_text_options(Selection& entry, const QString& text) {
    static const QRegularExpression times(R"(^(\d{1,3})\s*[x×]\s+)", any_case);
    static const QRegularExpression between("[,:]");
    const bool bracketed = text.startsWith('(') && text.endsWith(')');
    for (QString option : (bracketed ? text.sliced(1).chopped(1) : text).split(between, Qt::SkipEmptyParts)) {
        option = option.trimmed();
        const auto counted = times.match(option);
        Selection& part = entry.parts.emplace_back(option.mid(counted.capturedLength()), QString(), "upgrade");
        part.type = names_a_mount(part.name) ? "mount" : "upgrade";
        part.number = counted.hasMatch() ? counted.captured(1).toInt() : 1;
    }
}

} // namespace

std::optional<ListTree> read_list_text(const QString& text, const std::string& file) {
    constexpr qsizetype longest_line = 1000;
    constexpr int lines_searched = 60;
    ListTree list;
    QString section;
    qsizetype entry_depth = 0;
    bool in_entry = false;
    int number = 0;
    int priced = 0;
    for (const QStringView raw : QStringView(text).tokenize(text.contains('\n') ? u'\n' : u'\r')) {
        if (++number > lines_searched && priced < 2) {
            return std::nullopt;
        }
        if (number > limits::bases) {
            throw FileError({{file, number, 1, {}, "there are more lines than the limit of 200,000"}});
        }
        const TextLine line = text_line(raw.left(longest_line).toString(), number);
        priced += line.points && !line.name.contains(';') && !raw.trimmed().contains('\t') ? 1 : 0;
        if (line.name.isEmpty()) {
            continue;
        }
        if (line.points && !list.total && list.entries.empty() && section.isEmpty() &&
            counted_name(line.name).first == 0 && !is_section({.name = line.name, .points = line.points})) {
            list.name = line.name;
            list.total = line.points;
        } else if (is_section(line)) {
            section = line.name;
            in_entry = false;
        } else if (line.points && (!in_entry || line.depth <= entry_depth)) {
            list.entries.push_back(
                {.name = line.name, .type = "unit", .line = number, .primary = section, .points = *line.points});
            add_text_options(list.entries.back(), line.rest.trimmed());
            entry_depth = line.depth;
            in_entry = true;
        } else if (in_entry && (line.depth > entry_depth || line.name.startsWith('('))) {
            add_text_options(list.entries.back(), line.name);
            add_text_options(list.entries.back(), line.rest.trimmed());
        }
    }
    return priced >= 2 ? std::optional(std::move(list)) : std::nullopt;
}

} // namespace sandtable::io::roster
