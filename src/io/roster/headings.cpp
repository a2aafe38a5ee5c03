#include "headings.hpp"

#include "sandtable/model/limits.hpp"

#include <QHash>
#include <QRegularExpression>

#include <set>

namespace sandtable::io {
namespace {

QHash<QString, Column> known_headings() {
    const std::vector<std::pair<Column, QString>> synonyms{
        {Column::Name, "unit|units|unit name|regiment|title|designation|name of unit"},
        {Column::Type, "troop type|unit type|troops|troop|arm|branch|category|role"},
        {Column::Race, "species|people"},
        {Column::Count, "figures|figure|figs|models|model count|stands|bases|number|qty|quantity|size|unit size|"
                        "strength|miniatures|minis|amount|no|#|num|troopers|models per unit|figures per unit"},
        {Column::Men, "soldiers|headcount|manpower|strength men|strength in men|effectives|all ranks"},
        {Column::Guns, "cannon|cannons|pieces"},
        {Column::Base, "base size|basing|stand size|base dimensions"},
        {Column::BaseWidth, "width|base w"},
        {Column::BaseDepth, "depth|base d"},
        {Column::Formation, "form"},
        {Column::Files, "wide|front rank"},
        {Column::Open, "open order"},
        {Column::Weapons, "weapon|arms|armament|equipment|wargear"},
        {Column::Commander, "brigade|leader|brigade commander|commanded by|brigadier|led by"},
        {Column::Cf, "command factor|c f"},
        {Column::Mf, "morale factor|m f"},
        {Column::Skills, "skill|abilities"},
        {Column::Items, "item|magic items"},
        {Column::Class, "quality|grade|troop class"},
        {Column::Resolve, "resolve level"},
        {Column::Move, "movement|speed"},
        {Column::Points, "pts|cost|points cost"},
        {Column::Notes, "note|comment|comments|remarks|description"},
        {Column::Side, "army"}};
    QHash<QString, Column> known;
    constexpr auto names = spellings(Column{});
    for (std::size_t i = 0; i < names.size(); ++i) {
        known[roster::plain_words(QString::fromStdString(std::string(names[i]))).remove(' ')] = static_cast<Column>(i);
    }
    for (const auto& [column, words] : synonyms) {
        for (QString word : words.split('|')) {
            known[word.remove(' ')] = column;
        }
    }
    return known;
}

} // namespace

std::optional<Column> column_named(const QString& heading) {
    static const QHash<QString, Column> known = known_headings();
    static const QRegularExpression aside(R"([(\[].*[)\]])");
    static const QRegularExpression padding(R"(^(number of|no of|# of|no|num|#|total) |( in)? (mm|cm|inches)$)");
    constexpr qsizetype longest = 80;
    const QString whole = roster::plain_words(heading.left(longest));
    const QString bare = roster::plain_words(heading.left(longest).remove(aside));
    for (QString words : {whole, bare, QString(bare).remove(padding)}) {
        if (const auto found = known.find(words.remove(' ')); found != known.end()) {
            return *found;
        }
    }
    return std::nullopt;
}

namespace roster {

std::optional<Column> column_for(const QString& heading, qsizetype index, const RosterChoices& choices) {
    for (const auto& [key, column] : choices.columns) {
        const QString words = plain_words(QString::fromStdString(key));
        if (words == QString::number(index + 1) || (!words.isEmpty() && words == plain_words(heading))) {
            return column;
        }
    }
    return column_named(heading);
}

std::optional<LengthUnit> unit_in_heading(const QString& heading) {
    return parse_length_unit(plain_words(heading).section(' ', -1).toStdString());
}

Sheet find_table(QString text, const std::string& file, const RosterChoices& choices) {
    constexpr std::size_t rows_searched = 40;
    constexpr qsizetype most_columns = 1000;
    // Some programs leave a second byte-order mark, or an end-of-file mark.
    text.remove(QChar(0xFEFF)).remove(QChar(0x1A));
    QChar separator = ',';
    std::size_t header = 0;
    std::pair<std::size_t, qsizetype> best{0, 0};
    for (const QChar candidate : QString("\t;,|")) {
        const std::vector<Row> rows = split_rows(text.left(1 << 20), candidate, rows_searched, file);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            std::set<Column> found;
            for (const QString& cell : rows[i].cells.mid(0, most_columns)) {
                const auto column = column_for(cell, -1, choices);
                found.insert(column.value_or(Column::Ignored));
            }
            found.erase(Column::Ignored);
            // If hardly any heading is recognised, the headings are the first row of several cells.
            const std::pair score(found.size() > 1 ? found.size() : 0,
                                  found.size() > 1 ? 0 : std::min<qsizetype>(rows[i].cells.size(), 3));
            if (score > best) {
                best = score;
                separator = candidate;
                header = i;
            }
        }
    }
    const std::size_t most = 2 * (limits::units + limits::characters);
    std::vector<Row> rows = split_rows(text, separator, most, file);
    if (rows.empty()) {
        throw FileError(file, "there is nothing in it");
    }
    if (rows.size() == most || rows[header].cells.size() > most_columns) {
        throw FileError(file, "it is past the limit of 40,000 rows or 1,000 columns");
    }
    const auto at = rows.begin() + static_cast<std::ptrdiff_t>(header);
    return {{rows.begin(), at}, *at, {std::make_move_iterator(at + 1), std::make_move_iterator(rows.end())}};
}

} // namespace roster
} // namespace sandtable::io
