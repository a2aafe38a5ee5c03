#include "cells.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

bool looks_like_formula(QStringView text) {
    while (text.startsWith('\'')) {
        text = text.sliced(1);
    }
    return !text.isEmpty() &&
           (QStringView(u"=+-@").contains(text.front()) || text.front().isSpace() || is_ditto(text.toString()));
}

std::string meaning_in(const std::map<std::string, std::string>& meanings, const QString& word) {
    const QString wanted = plain_words(word);
    for (const auto& [key, meaning] : meanings) {
        if (plain_words(QString::fromStdString(key)) == wanted) {
            return meaning;
        }
    }
    return {};
}

} // namespace

QString with_formula_guard(const QString& text) {
    return looks_like_formula(text) ? '\'' + text : text;
}

QString without_formula_guard(const QString& cell) {
    return cell.startsWith('\'') && looks_like_formula(cell) ? cell.sliced(1) : cell;
}

QString plain_words(const QString& text) {
    QString plain = text.normalized(QString::NormalizationForm_KC).toCaseFolded();
    std::replace_if(plain.begin(), plain.end(), [](QChar c) { return !c.isLetterOrNumber() && c != '#'; }, ' ');
    return plain.simplified();
}

std::optional<int> whole_of(double value) {
    return std::abs(value) < 1e9 && value == std::floor(value) ? std::optional(static_cast<int>(value)) : std::nullopt;
}

std::optional<int> whole_in(const QString& text) {
    static const QRegularExpression grouped(R"(^([+-]?[1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})?)(?:(?!\2)[.,]0+)?$)");
    QString digits = text.normalized(QString::NormalizationForm_KC).replace(QChar(0x2212), '-');
    if (const auto match = grouped.match(digits); match.hasMatch()) {
        digits = match.captured(1).remove(match.captured(2));
    }
    bool ok = false;
    const double value = digits.replace(',', '.').toDouble(&ok);
    return ok ? whole_of(value) : std::nullopt;
}

std::optional<double> number_in(const QString& text) {
    static const QRegularExpression grouped(R"(^([1-9]\d{0,2}([,.'’ ])\d{3})((?!\2)[.,]\d+)?$)");
    QString digits = text.normalized(QString::NormalizationForm_KC);
    if (const auto match = grouped.match(digits); match.hasMatch()) {
        if (!match.hasCaptured(3) && QString(",.").contains(match.captured(2))) {
            return std::nullopt;
        }
        digits = match.captured(1).remove(match.captured(2)) + match.captured(3);
    }
    bool ok = false;
    const double value = digits.replace(',', '.').toDouble(&ok);
    return ok && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<Size> size_in(const QString& text, LengthUnit bare) {
    static const QRegularExpression remarks(R"([ø⌀]|\b(round|square|oval|diameter|dia|base)\b|[()])");
    static const QRegularExpression times(R"(\s*(?:[x×*]|by)\s*)");
    static const QRegularExpression ending(R"([^\d\s.,/]+\.?$)");
    const QStringList sides = text.toLower().remove(remarks).simplified().split(times);
    if (sides.size() > 2) {
        return std::nullopt;
    }
    bare = parse_length_unit(ending.match(sides.back()).captured().toStdString()).value_or(bare);
    const auto width = parse_length(sides.front().toStdString(), bare);
    const auto depth = parse_length(sides.back().toStdString(), bare);
    return width && depth ? std::optional(Size{*width, *depth}) : std::nullopt;
}

std::optional<bool> flag_in(const QString& text) {
    static const QStringList agree{"yes", "y", "true", "1", "x", "✓", "open", "open order"};
    static const QStringList deny{"", "no", "n", "false", "0", "close", "close order"};
    const QString word = text.toLower();
    return agree.contains(word) || deny.contains(word) ? std::optional(agree.contains(word)) : std::nullopt;
}

QStringList items_in(const QString& text) {
    static const QRegularExpression between(R"(\s*[,;/|+&\n]\s*| and )");
    QStringList all = text.split(between);
    all.removeIf([](const QString& item) { return normal_id(item.toStdString()).empty(); });
    return all;
}

bool is_ditto(const QString& text) {
    static const QStringList marks{"\"", "''", "“", "”", "„", "〃", "″", "-\"-", "do.", "ditto"};
    return marks.contains(text, Qt::CaseInsensitive);
}

bool is_blank(const QString& text) {
    static const QStringList nothing{"", "-", "--", "–", "—", "n/a", "na", "none", "null"};
    return nothing.contains(text, Qt::CaseInsensitive);
}

bool means_character(const QString& text) {
    static const QRegularExpression words(
        "^((special|named|epic|army|brigade) )?(character|char|hero|heroe|lord|leader|general|officer|commander|"
        "brigadier|warlord|wizard|personality|hq)s?$");
    return plain_words(text).contains(words);
}

std::string chosen_type(const RosterChoices& choices, const QString& word) {
    return meaning_in(choices.types, word);
}

std::string ask_about(Roster& roster, const RosterChoices& choices, Column column, const QString& word,
                      const std::string& guess) {
    constexpr std::size_t most_questions = 100;
    const auto meanings = choices.meanings.find(column);
    std::string answer = meanings == choices.meanings.end() ? "" : meaning_in(meanings->second, word);
    if (answer.empty()) {
        answer = guess;
    }
    const auto same = [column, plain = plain_words(word)](const Roster::Question& question) {
        return question.column == column && plain_words(QString::fromStdString(question.word)) == plain;
    };
    if (roster.questions.size() < most_questions && std::ranges::none_of(roster.questions, same)) {
        roster.questions.push_back({column, word.toStdString(), answer});
    }
    return answer;
}

} // namespace sandtable::io::roster
