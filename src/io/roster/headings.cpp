#include "headings.hpp"

#include <QRegularExpression>

#include <set>

namespace sandtable::io {
namespace {

const std::vector<std::pair<Column, QString>>& column_synonyms() {
    static const std::vector<std::pair<Column, QString>> synonyms{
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
        {Column::Mount, "steed|mounts|rides"},
        {Column::Commander, "brigade|leader|brigade commander|commanded by|brigadier|led by"},
        {Column::Skills, "skill|abilities"},
        {Column::Items, "item|magic items"},
        {Column::Move, "movement|speed"},
        {Column::Points, "pts|cost|points cost"},
        {Column::PointsEach, "each"},
        {Column::Notes, "note|comment|comments|remarks|description"},
        {Column::Side, "army"}};
    return synonyms;
}

/// Further headings for the stats that the shipped games share, by id.
constexpr std::array<std::pair<std::string_view, const char*>, 4> stat_synonyms{{{"cf", "command factor"},
                                                                                 {"mf", "morale factor"},
                                                                                 {"class", "quality|grade|troop class"},
                                                                                 {"resolve", "resolve level"}}};

QString heading_key(const QString& heading) {
    return roster::plain_words(heading).remove(' ');
}

/// Its id, in the letter case of its short name if that is the same word, and told apart from any earlier column.
std::string column_word(const Attribute& attribute, std::set<QString>& taken) {
    std::string word = normal_id(attribute.abbreviation) == attribute.id ? attribute.abbreviation : attribute.id;
    while (!taken.insert(heading_key(QString::fromStdString(word))).second) {
        word.insert(0, attribute.is_state ? "state-" : "stat-");
    }
    return word;
}

/// The column that an attribute follows in an exported list.
Column column_before(const Attribute& attribute) {
    if (attribute.is_state) {
        return Column::Hidden;
    }
    return attribute.held_by(Holder::Unit) ? Column::General : Column::Commander;
}

} // namespace

std::vector<ColumnName> column_names(const Ruleset& ruleset) {
    constexpr auto fixed = spellings(Column{});
    std::set<QString> taken;
    for (const std::string_view word : fixed) {
        taken.insert(heading_key(QString::fromStdString(std::string(word))));
    }
    std::vector<ColumnName> names;
    for (std::size_t i = 0; i < fixed.size(); ++i) {
        const auto column = static_cast<Column>(i);
        names.push_back({column, std::string(fixed[i])});
        for (const Attribute& attribute : ruleset.attributes) {
            if (column_before(attribute) == column &&
                (attribute.held_by(Holder::Unit) || attribute.held_by(Holder::Character))) {
                names.push_back({attribute, column_word(attribute, taken)});
            }
        }
    }
    return names;
}

std::optional<ColumnMeaning> column_named(const QString& heading, const Ruleset& ruleset) {
    return roster::HeadingIndex(ruleset).find(heading);
}

namespace roster {

// A word keeps the first meaning that it is given, so the ruleset's own names come before any synonym.
HeadingIndex::HeadingIndex(const Ruleset& ruleset) : names_(column_names(ruleset)) {
    for (const ColumnName& name : names_) {
        add(QString::fromStdString(name.word), name.meaning);
    }
    for (const ColumnName& name : names_) {
        if (const Attribute* attribute = ruleset.attributes.find(name.meaning.attribute)) {
            add(QString::fromStdString(attribute->name), name.meaning);
            add(QString::fromStdString(attribute->abbreviation), name.meaning);
        }
    }
    const auto add_each = [&](const QString& words, const ColumnMeaning& meaning) {
        for (const QString& word : words.split('|')) {
            add(word, meaning);
        }
    };
    for (const auto& [column, words] : column_synonyms()) {
        add_each(words, column);
    }
    for (const auto& [id, words] : stat_synonyms) {
        if (const Attribute* stat = ruleset.attributes.find(id); stat && !word_for(*stat).empty()) {
            add_each(words, *stat);
        }
    }
}

void HeadingIndex::add(const QString& heading, const ColumnMeaning& meaning) {
    if (const QString key = heading_key(heading); !key.isEmpty() && !known_.contains(key)) {
        known_.insert(key, meaning);
    }
}

std::optional<ColumnMeaning> HeadingIndex::find(const QString& heading) const {
    static const QRegularExpression aside(R"([(\[].*[)\]])");
    static const QRegularExpression padding(R"(^(number of|no of|# of|no|num|#|total) |( in)? (mm|cm|inches)$)");
    static const QRegularExpression price_of_one(
        R"(^(points?|pts?|cost|price) ?(each|ea|apiece|(per |a |/ ?)?(model|figure|fig|mini|miniature|base|stand))$)");
    constexpr qsizetype longest = 80;
    const QString whole = plain_words(heading.left(longest));
    const QString bare = plain_words(heading.left(longest).simplified().remove(aside));
    if (whole.contains(price_of_one)) {
        return Column::PointsEach;
    }
    for (QString words : {whole, bare, QString(bare).remove(padding)}) {
        if (const auto found = known_.find(words.remove(' ')); found != known_.end()) {
            return *found;
        }
    }
    return std::nullopt;
}

std::optional<ColumnMeaning> HeadingIndex::find(const QString& heading, qsizetype index,
                                                const RosterChoices& choices) const {
    for (const auto& [key, column] : choices.columns) {
        const QString words = plain_words(QString::fromStdString(key));
        if (words == QString::number(index + 1) || (!words.isEmpty() && words == plain_words(heading))) {
            return column;
        }
    }
    return find(heading);
}

std::string HeadingIndex::word_for(const ColumnMeaning& meaning) const {
    const auto found = std::ranges::find(names_, meaning, &ColumnName::meaning);
    return found == names_.end() ? std::string() : found->word;
}

std::optional<LengthUnit> unit_in_heading(const QString& heading) {
    return parse_length_unit(plain_words(heading).section(' ', -1).toStdString());
}

bool is_part_of_strength(const QString& heading) {
    static const QStringList parts{"bayonets", "sabres",   "sabers",  "muskets",  "rifles",      "lances",       "foot",
                                   "horse",    "infantry", "cavalry", "officers", "other ranks", "rank and file"};
    return parts.contains(plain_words(heading));
}

} // namespace roster
} // namespace sandtable::io
