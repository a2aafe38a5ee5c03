#include "text_lines.hpp"

#include "io/roster/cells.hpp"
#include "sandtable/model/limits.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

constexpr qsizetype longest_text_line = 4000;

qsizetype brackets_left_open(QStringView text) {
    return text.count('(') + text.count('[') - text.count(')') - text.count(']');
}

TextLine without_markup(QString text, int number) {
    static const QRegularExpression markup(
        R"(\[/?(?:[biu]|size|colou?r|font|list|li|ul|url|quote|code|spoiler|center)(?:=[^\]]{0,200})?\]|)"
        R"(</?(?:[biup]|br|strong|em) ?/?>|\*\*|__|`|\e\[[\d;]*m|[\x{200B}-\x{200F}\x{2060}\x{FEFF}]|^(?:> ?)+)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression front(
        R"(^\s*+((?:[-*.–—]#?\s++|[•·◦▪‣●○]\s*+|\.{2,4}\s++|\+\s++(?!.*\s\+(?:\s*\[[^\]]*\])?\s*$)|-(?=\pL))*+))"
        R"(((?:[+#=]++\s*+|-{2,}+\s*+)*+))",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression closing(R"((?<![\s+#=])\s*+[+#=]++(?=\s*(?:\[[^\]]*\])?$)|(?<![\s-])\s*+-{2,}+$)");
    static const QRegularExpression cells(R"(\S *\t\s*\S|;\S|\|.*\|.*\||^"[^"]*"[,;]|,[^\s\d].*,\S|\D,\d+$|^,|,,)");
    text.replace("[*]", "- ").remove(markup).replace(u'（', '(').replace(u'）', ')').replace(u'：', ':');
    const auto marks = front.match(text);
    TextLine line{.number = number, .depth = marks.capturedEnd(1)};
    // A hollow bullet is below a solid one even where the indent has been lost.
    line.depth += text.first(line.depth).count('\t') + (marks.captured(1).contains(u'◦') ? 2 : 0);
    line.bulleted = marks.capturedLength(1) > 0;
    line.heading = marks.capturedLength(2) > 0;
    text = text.sliced(marks.capturedLength()).remove('*').trimmed();
    line.is_row = text.contains(cells);
    line.text = (line.heading ? text.remove(closing) : text).simplified();
    line.head = line.text;
    return line;
}

const QRegularExpression& pattern_of(CostForm form) {
    static const std::map<CostForm, QRegularExpression> patterns{
        {CostForm::First,
         cost_pattern(R"(^(?:(?<cost>NUMBER)(?: ?POINTS)?(?: [-–—] ?|[-–—] )|[\[(](?<first>NUMBER)[\])] )(?=.*\pL))")},
        {CostForm::AfterDash,
         cost_pattern(R"((?: [-–—=] ?|[-–—] | ?\.{2,}+ ?)(?<cost>NUMBER)(?: ?POINTS)?(?=$|(?: \(|, )\D+$))")},
        {CostForm::Bracketed, cost_pattern(R"([\[(](?<cost>NUMBER)[\])](?=:|$))")},
        {CostForm::Last, cost_pattern(R"((?:(?<![,;\dx×])|(?<=\pL \d|\pL \d\d)) (?!\d+ \d|0\d)(?<cost>NUMBER)$)")}};
    return patterns.at(form);
}

/// A cost with its word, in brackets of its own or among other costs, or else at either end of the line.
QRegularExpressionMatch worded_cost(const QString& text) {
    static const QRegularExpression bracketed = cost_pattern(
        R"([\[(] ?(?:[^\[\]()]{0,30}?, )?\+?(?<cost>NUMBER)(?: ?/ ?(?<limit>NUMBER))? ?POINTS ?(?:,[^\[\]()]{0,40})?[\])])");
    // "Guard 20 120 pts" is a count and a cost.
    static const QRegularExpression loose =
        cost_pattern(R"((?:^|(?<!\d[,;] )(?<=[ :–—-]))(?!(?<=\pL )(?:[3-9]|\d\d) (?![05]00)\d{3}))"
                     R"((?<cost>NUMBER)(?: ?/ ?(?<limit>NUMBER))? ?POINTS(?=$| ?[:,(–—-])|)"
                     R"(^(?<first>NUMBER) ?POINTS )");
    for (const QRegularExpression* pattern : {&loose, &bracketed}) {
        // The price of an option is no cost of the line's: that follows a colon or lies within other brackets.
        const auto match = pattern->match(text);
        const QString before = text.left(match.capturedStart());
        const bool own = brackets_left_open(before) == 0 &&
                         (pattern == &bracketed || !before.contains(bracketed) || match.capturedEnd() == text.size());
        if (match.hasMatch() && own) {
            return match;
        }
    }
    return {};
}

void take_cost(TextLine& line, const QRegularExpressionMatch& match, CostForm form) {
    static const QRegularExpression edges(R"(^[ :,–—-]+|(?<![ :,=–—-])[ :,=–—-]++$)");
    line.form = form;
    line.points = cost_in(match.captured("cost") + match.captured("first"));
    line.limit = cost_in(match.captured("limit"));
    line.tail = line.head.mid(match.capturedEnd()).remove(edges);
    line.head = line.head.left(match.capturedStart()).remove(edges);
    if (line.head.isEmpty()) {
        std::swap(line.head, line.tail);
    }
}

/// Whether numbers are whole, and mostly too small to be the costs of units.
bool are_like_counts(const std::vector<double>& numbers) {
    constexpr double largest = 99;
    constexpr double largest_usual = 40;
    return std::ranges::all_of(numbers, [&](double each) { return each <= largest && whole_of(each); }) &&
           2 * std::ranges::count_if(numbers, [&](double each) { return each <= largest_usual; }) > std::ssize(numbers);
}

/// The form of bare number that the most lines use, unless far more have a word for points.
CostForm usual_form(const std::vector<TextLine>& lines) {
    // A smaller number in brackets is likelier to be a count.
    constexpr double least_dearest = 50;
    static const QRegularExpression count(R"((?:^|[ x×(])\d{1,3}(?:[x×)]| \pL|$))");
    std::map<CostForm, int> uses;
    std::map<CostForm, std::vector<double>> costs;
    std::map<CostForm, bool> counted;
    for (const TextLine& line : lines) {
        if (line.heading || line.is_row) {
            continue;
        }
        const bool worded = worded_cost(line.head).hasMatch();
        uses[CostForm::Worded] += worded ? 1 : 0;
        for (const CostForm form : {CostForm::First, CostForm::AfterDash, CostForm::Bracketed, CostForm::Last}) {
            if (const auto match = pattern_of(form).match(line.head);
                match.hasMatch() && (!worded || form <= CostForm::AfterDash)) {
                ++uses[form];
                costs[form].push_back(cost_in(match.captured("cost") + match.captured("first")).value_or(0));
                counted[form] = counted[form] || worded || line.head.left(match.capturedStart()).contains(count);
                break;
            }
        }
    }
    const auto weight = [&](CostForm form) {
        if (form == CostForm::Worded || uses[form] == 0) {
            return uses[form];
        }
        if (form != CostForm::First && !counted[form] && are_like_counts(costs[form])) {
            return 0;
        }
        const bool weak = form >= CostForm::Bracketed;
        const bool too_few = form == CostForm::Last && uses[form] < 2;
        return too_few || (weak && std::ranges::max(costs[form]) < least_dearest) ? 0 : 2 * uses[form];
    };
    return std::ranges::max(
        {CostForm::Worded, CostForm::First, CostForm::AfterDash, CostForm::Bracketed, CostForm::Last}, {}, weight);
}

/// Joins what was broken after a comma, or within brackets, to the line that it continues.
void join_broken_lines(std::vector<TextLine>& lines) {
    constexpr std::size_t most_pieces = 12;
    std::vector<TextLine> joined;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        TextLine& line = joined.emplace_back(lines[at]);
        QString text = line.text;
        for (std::size_t next = at + 1; next < std::min(lines.size(), at + most_pieces); ++next) {
            const TextLine& more = lines[next];
            const bool wrapped = text.endsWith(',') && !more.bulleted && more.text.front().isLetter() &&
                                 !worded_cost(more.text).hasMatch() && !line.is_row;
            if (more.after_gap || more.heading || !(wrapped || brackets_left_open(text) > 0)) {
                break;
            }
            text += (more.bulleted ? ", " : " ") + more.text;
            if (brackets_left_open(text) <= 0) {
                line.head = line.text = text;
                at = next;
            }
        }
    }
    lines = std::move(joined);
}

} // namespace

std::vector<TextLine> text_lines(const QString& text, std::size_t most, const std::string& file) {
    std::vector<TextLine> lines;
    int number = 0;
    bool gap = false;
    for (const QStringView raw : QStringView(text).tokenize(text.contains('\n') ? u'\n' : u'\r')) {
        if (lines.size() == most || (number == limits::bases && most < limits::bases)) {
            break;
        }
        if (++number > limits::bases) {
            throw FileError({{file, number, 1, {}, "there are more lines than the limit of 200,000"}});
        }
        TextLine line = without_markup(raw.left(longest_text_line).toString(), number);
        line.too_long = raw.trimmed().size() > longest_text_line;
        line.after_gap = gap;
        gap = std::ranges::none_of(line.text, [](QChar c) { return c.isLetterOrNumber(); });
        if (!gap) {
            lines.push_back(std::move(line));
        }
    }
    join_broken_lines(lines);
    std::ranges::for_each(lines, take_rate);
    const CostForm usual = usual_form(lines);
    for (TextLine& line : lines) {
        const auto bare = usual == CostForm::Worded ? QRegularExpressionMatch() : pattern_of(usual).match(line.head);
        const auto worded = worded_cost(line.head);
        if (bare.hasMatch() && (usual <= CostForm::AfterDash || !worded.hasMatch())) {
            take_cost(line, bare, usual);
        } else if (worded.hasMatch()) {
            take_cost(line, worded, CostForm::Worded);
        }
        if (line.rate && line.points) {
            line.cost_of = CostOf::Line;
        } else if (line.rate) {
            line.form = CostForm::Worded;
            line.points = line.rate;
        }
        take_copies(line);
    }
    return lines;
}

bool is_under(const TextLine& line, const TextLine& above) {
    if (line.bulleted != above.bulleted) {
        return line.bulleted ? line.depth >= above.depth - 2 : line.depth > above.depth;
    }
    // One space may be a slip.
    return line.depth > above.depth + (line.bulleted ? 0 : 1) && line.form != CostForm::First;
}

QStringList split_outside_brackets(const QString& text, QStringView separators) {
    QStringList pieces;
    const bool balanced = brackets_left_open(text) <= 0;
    int depth = 0;
    qsizetype start = 0;
    for (qsizetype at = 0; at <= text.size(); ++at) {
        const QChar c = at < text.size() ? text[at] : QChar();
        depth = std::max(0, depth + (balanced && (c == '(' || c == '[') ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0));
        if (at == text.size() || (depth == 0 && separators.contains(c))) {
            pieces.append(text.sliced(start, at - start).trimmed());
            start = at + 1;
        }
    }
    return pieces;
}

std::optional<double> cost_in(const QString& digits) {
    const auto number = number_in(digits);
    return number ? number : std::optional<double>(whole_in(digits));
}

QRegularExpression cost_pattern(QString pattern) {
    pattern.replace("NUMBER", R"((?:\d{1,3}(?:[,.'’ ]\d{3})(?!\d)|\d{1,7})(?:[.,]\d{1,2})?(?!\d))");
    for (const auto& [name, term] : {std::pair("POINTS", Term::Points),
                                     {"EACH", Term::Each},
                                     {"PER_MODEL", Term::PerModel},
                                     {"MODELS", Term::Models},
                                     {"UNITS", Term::Units},
                                     {"OF", Term::Of},
                                     {"AND", Term::And},
                                     {"BUT", Term::But},
                                     {"SPELT", Term::Number}}) {
        pattern.replace(name, pattern_for(term));
    }
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

} // namespace sandtable::io::roster
