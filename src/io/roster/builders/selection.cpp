#include "selection.hpp"

#include "list_words.hpp"
#include "sandtable/model/limits.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

namespace sandtable::io::roster {

QString ListProfile::value(const QStringList& names) const {
    const auto found = std::ranges::find_if(
        characteristics, [&](const auto& each) { return names.contains(each.first) && !is_blank(each.second); });
    return found == characteristics.end() ? QString() : found->second;
}

std::optional<Size> ListProfile::base() const {
    const auto size = size_in(base_text(), LengthUnit::Millimetre);
    const bool usable =
        size && std::min(size->width, size->depth) >= 1 && std::max(size->width, size->depth) <= limits::length;
    return usable ? size : std::nullopt;
}

std::optional<double> ListProfile::move() const {
    const auto length = parse_length(value({"m", "mv", "move", "movement"}).toStdString(), LengthUnit::Inch);
    return length && *length > 0 && *length <= limits::length ? std::optional(std::round(*length * 100) / 100)
                                                              : std::nullopt;
}

bool Selection::is_crew() const {
    static const QRegularExpression crew(R"(\bcrew(s|man|men)?\b)", QRegularExpression::CaseInsensitiveOption);
    return type == "crew" || name.contains(crew);
}

double Selection::total_points() const {
    double sum = 0;
    each([&](const Selection& part) { sum += part.points; });
    return sum;
}

int selection_number(const QString& text, const Selection& selection, const std::string& file) {
    const auto number = text.isEmpty() ? 1 : whole_in(text);
    const int most = selection.is_troops() ? limits::bases_in_unit : limits::whole_number;
    if (!number || *number < 0 || *number > most) {
        throw FileError({{file, selection.line, 1, selection.name.toStdString(),
                          fmt::format("its number, \"{:.40}\", must be from 0 to {}", text.toStdString(), most)}});
    }
    return *number;
}

bool is_points(const QString& cost) {
    return QStringList{"pts", "pt", "points", "cost", "points cost"}.contains(plain_words(cost));
}

QStringList nouns_in(const QString& name) {
    static const QRegularExpression plural("(ves|ies|es|[sz]|[efy])$");
    QStringList nouns = main_words(name).split(' ');
    for (QString& noun : nouns) {
        noun = noun.endsWith("men") ? noun.chopped(3) + "man" : noun.remove(plural);
    }
    return nouns;
}

bool is_plural(const QString& name) {
    static const QRegularExpression plural("([^siu]s|men)$");
    return main_words(name).contains(plural);
}

bool names_alike(const QString& a, const QString& b) {
    const QString noun = nouns_in(a).back();
    return !noun.isEmpty() && noun == nouns_in(b).back();
}

std::pair<int, QString> counted_name(const QString& name) {
    // A calibre is no count.
    static const QRegularExpression counted(
        R"(^([1-9]\d{0,2})(?:\s*[x×](?=\s))?+\s+(?!(?:mm|cm|in|inch|pdr|pounder|lb|ton|pt|point)s?\b)((?:['"‘’]?\pL|(?<=[x×] )\d).*)$)",
        QRegularExpression::CaseInsensitiveOption);
    const auto match = counted.match(name);
    return match.hasMatch() ? std::pair(match.captured(1).toInt(), match.captured(2)) : std::pair(0, name);
}

} // namespace sandtable::io::roster
