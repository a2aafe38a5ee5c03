#include "text_entry.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

constexpr int deepest_item = 6;

std::vector<TextItem> items_in_text(const QString& text, const Language& language, int depth);

/// Takes a count off either end of a name: "20 Guard", "20x Guard", "Guard x20" or "Guard (20)".
void take_count(TextItem& item) {
    static const QRegularExpression tight(R"(^(\d{1,3})[x×](?=\p{Lu}))");
    static const QRegularExpression behind =
        cost_pattern(R"( (?:[x×] ?(\d{1,3})|[\[(][x×]?(\d{1,3})(?: MODELS)?(?: EACH)?[\])])$)");
    std::tie(item.number, item.name) = counted_name(item.name.replace(tight, "\\1 "));
    if (const auto match = behind.match(item.name); item.number == 0 && match.hasMatch()) {
        item.number = (match.captured(1) + match.captured(2)).toInt();
        item.name.truncate(match.capturedStart());
    }
}

QString without_prices(QString text) {
    static const QRegularExpression price =
        cost_pattern(R"( ?[\[(](?:[^\[\]()]{0,30}?, )?[+-]?NUMBER ?POINTS(?:[ ,/][^\[\]()]{0,40})?[\])]|)"
                     R"((?: [-–])? \+?NUMBER ?POINTS(?=,|$))");
    return text.remove(price);
}

/// Moves what a name has in brackets to its parts.
void take_brackets(TextItem& item, const Language& language, int depth) {
    static const QRegularExpression group(R"([\[(]((?:[^\[\]()]++|(?R))*+)[\])])");
    if (depth < deepest_item) {
        for (auto groups = group.globalMatch(item.name); groups.hasNext();) {
            std::ranges::move(items_in_text(groups.next().captured(1).replace(" + ", ", "), language, depth + 1),
                              std::back_inserter(item.parts));
            item.bracketed = true;
        }
    }
    item.name = item.name.remove(group).simplified();
}

TextItem item_from(const QString& text, const Language& language, int depth) {
    static const QRegularExpression lead_in(
        R"(^(?:mounted on|riding|on|and|plus|[&+]|(?:\d+ )?with)(?: an?)? (?!foot))",
        QRegularExpression::CaseInsensitiveOption);
    TextItem item{QString(text).remove(lead_in)};
    take_brackets(item, language, depth);
    take_count(item);
    item.english = language.in_english(item.name);
    return item;
}

bool is_command(const QString& english) {
    return is_term(english, Term::Standard) || is_term(english, Term::Musician) || is_term(english, Term::General);
}

/// The parts of a phrase such as "spears and standard", if one is a standard, a musician or the general; else the
/// whole.
QStringList split_at_command(const QString& phrase, const Language& language) {
    static const QRegularExpression joiner = cost_pattern(R"((?: AND ?| ?[&+/] ?)(?![^(\[]*[)\]]))");
    constexpr qsizetype longest_option = 200;
    const QStringList parts = phrase.size() > longest_option ? QStringList() : phrase.split(joiner, Qt::SkipEmptyParts);
    const auto commands = [&](const QString& part) { return is_command(language.in_english(part)); };
    return parts.size() > 1 && std::ranges::any_of(parts, commands) ? parts : QStringList{phrase};
}

/// "A, B (C, D)" is two items. In "A: B, C" the last two are parts of the first.
std::vector<TextItem> items_in_text(const QString& text, const Language& language, int depth) {
    const QStringList halves = split_outside_brackets(text, u":");
    std::vector<TextItem> items;
    QStringList pieces;
    for (const QString& phrase : split_outside_brackets(halves.front(), u",;，")) {
        pieces += split_at_command(phrase, language);
    }
    for (const QString& piece : pieces) {
        if (TextItem item = item_from(piece, language, depth); !item.name.isEmpty()) {
            items.push_back(std::move(item));
        } else {
            std::ranges::move(item.parts, std::back_inserter(items));
        }
    }
    if (halves.size() > 1 && depth < deepest_item) {
        std::vector<TextItem> inner = items_in_text(halves.sliced(1).join(", "), language, depth + 1);
        if (!items.empty()) {
            items.back().bracketed = false;
        }
        std::ranges::move(inner, std::back_inserter(items.empty() ? items : items.back().parts));
    }
    return items;
}

/// A line such as "[Guard] M(4) WS(3)". In every language the move comes first.
std::optional<ListProfile> statistics_in(const QString& text) {
    static const QRegularExpression whole(R"(^(?:\[([^\]]+)\] )?(?:\pL{1,3}\([^()]*\) ?){5,}$)");
    static const QRegularExpression statistic(R"((\pL{1,3})\(([^()]*)\))");
    const auto match = whole.match(text);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    ListProfile profile{match.captured(1)};
    for (auto each = statistic.globalMatch(text, std::max<qsizetype>(0, match.capturedEnd(1))); each.hasNext();) {
        const auto found = each.next();
        profile.characteristics.emplace_back(profile.characteristics.empty() ? "m" : plain_words(found.captured(1)),
                                             found.captured(2).trimmed());
    }
    return profile;
}

/// What comes before a colon, in English and without brackets.
QString label_in(const TextLine& line, const Language& language) {
    return line.text.contains(':') ? language.in_english(line.text.section(':', 0, 0).section('(', 0, 0)) : QString();
}

/// Divides the entry's own line into its name and its options.
void read_first_line(TextEntry& entry, const TextLine& line, const Language& language) {
    static const QRegularExpression numbered(R"(^(?:(Char\d+):|\d{1,2}[.)]) )");
    static const QRegularExpression dash(" [-–—] ");
    const auto mark = numbered.match(line.head);
    entry.marked_character = mark.hasCaptured(1);
    QString head = without_prices(line.head.sliced(mark.capturedLength()));
    QString name = split_outside_brackets(head.replace(u'，', ','), u",:;").front();
    name = name.left(name.indexOf(dash));
    QString options = head.sliced(name.size()).trimmed().mid(1).trimmed();
    if (const QStringList parts = split_at_command(name, language); parts.size() > 1) {
        // In "Guard with spears and standard" the options start within the name.
        head = parts.join(", ") + head.sliced(name.size());
        name = parts.front();
        options = head.sliced(name.size() + 2);
    }
    // Where a builder puts options after the cost, a comma or a dash before it is part of a name.
    const auto is_option = [](const TextItem& item) { return item.is_option() || item.number > 1; };
    const bool cost_ends_name = line.form == CostForm::Worded || line.form == CostForm::Bracketed;
    if ((cost_ends_name || head.sliced(name.size()).indexOf(dash) == 0) &&
        std::ranges::none_of(items_in_text(options, language, 0), is_option)) {
        name = head;
        options.clear();
    }
    entry.item.name = name;
    take_count(entry.item);
    if (TextItem bare = item_from(entry.item.name, language, 0); bare.holds(is_option) && !bare.name.isEmpty()) {
        entry.written.append(entry.item.name.sliced(std::min(bare.name.size(), entry.item.name.size())).trimmed());
        bare.number = std::max(bare.number, entry.item.number);
        entry.item = std::move(bare);
    }
    entry.item.english = language.in_english(entry.item.name);
    if (const TextItem ridden = item_from(entry.item.name.section(" on ", 1), language, 0); ridden.is_mount()) {
        entry.item.parts.push_back(ridden);
    }
    for (const QString& text : {options, without_prices(line.tail)}) {
        std::ranges::move(items_in_text(text, language, 0), std::back_inserter(entry.item.parts));
        entry.written.append(text);
    }
}

/// The items of a line under an entry. In "4x Guard, Shield" the second is what the first carries.
std::vector<TextItem> items_on_line(const QString& text, const Language& language) {
    std::vector<TextItem> items = items_in_text(text, language, 0);
    if (items.empty() || text.startsWith('(')) {
        return items;
    }
    items.front().own_line = true;
    if (items.front().number > 0 && !items.front().is_option()) {
        std::move(items.begin() + 1, items.end(), std::back_inserter(items.front().parts));
        items.resize(1);
    }
    return items;
}

} // namespace

bool TextItem::is_mount() const {
    return names_term(english, Term::Mount) || names_term(english, Term::LargeMount);
}

bool TextItem::is_champion() const {
    return names_term(english, Term::Champion) || (!parts.empty() && is_term(parts.front().english, Term::Champion));
}

bool TextItem::is_character() const {
    static const QRegularExpression level(R"( \S+ \d$)");
    return names_term(english, Term::Character) || names_term(QString(english).remove(level), Term::Character);
}

bool TextItem::is_troops() const {
    return emblem_in(english) || names_term(english, Term::Troops);
}

bool TextItem::is_option() const {
    return is_mount() || is_term(english, Term::General) || has_term(english, Term::CharacterOption) ||
           is_term(english, Term::Champion) || names_term(english, Term::Equipment) ||
           names_term(english, Term::Standard) || names_term(english, Term::Musician);
}

TextEntry text_entry(const TextLine& line, std::span<const TextLine* const> under, const Language& language) {
    static const QRegularExpression builders_price = cost_pattern(R"(POINTS[\]),])");
    TextEntry entry{.line = line.number,
                    .points = line.points,
                    .cost_of = line.cost_of,
                    .copies = line.copies,
                    .commander = line.commander};
    const Negations head = negations_in(line.head, language);
    const Negations tail = negations_in(line.tail, language);
    TextLine affirmed = line;
    affirmed.head = head.rest;
    affirmed.tail = tail.rest;
    read_first_line(entry, affirmed, language);
    entry.written += head.written + tail.written;
    QStringList lacking = head.lacking + tail.lacking;
    // The items that later lines may belong to, outermost first, each with the depth of its line.
    std::vector<std::pair<qsizetype, TextItem*>> open;
    for (const TextLine* detail : under) {
        if (auto profile = statistics_in(detail->text)) {
            entry.profiles.push_back(std::move(*profile));
            continue;
        }
        const QString text =
            detail->form == CostForm::Worded || !detail->points ? without_prices(detail->text) : detail->head;
        const bool wrapped = text.startsWith('(') && text.endsWith(')');
        entry.written.append(wrapped ? text.sliced(1).chopped(1) : text);
        if (is_term(label_in(*detail, language), Term::Remark)) {
            entry.hints += text.section(':', 1).split(',');
            continue;
        }
        while (!open.empty() && (open.back().first >= detail->depth || open.size() > deepest_item)) {
            open.pop_back();
        }
        if (!line.points && detail->points && open.empty()) {
            entry.points = entry.points.value_or(0) + *detail->points;
        } else if (detail->points && open.empty() && !detail->text.contains(builders_price)) {
            entry.option_points += *detail->points;
        }
        std::vector<TextItem>& siblings = open.empty() ? entry.item.parts : open.back().second->parts;
        const std::size_t first = siblings.size();
        const Negations negations = negations_in(text, language);
        lacking += negations.lacking;
        std::ranges::move(items_on_line(negations.rest, language), std::back_inserter(siblings));
        if (first < siblings.size() && !wrapped && detail->depth > line.depth) {
            open.emplace_back(detail->depth, &siblings[first]);
        }
    }
    reduce_command(entry.item, lacking);
    entry.written.removeAll(QString());
    return entry;
}

bool describes_entry(const TextLine& line, const Language& language) {
    const QString label = label_in(line, language);
    if (is_term(label, Term::Remark) || names_term(label, Term::OptionGroup) || statistics_in(line.text)) {
        return true;
    }
    return !line.points && (line.text.startsWith('(') || negations_in(line.text, language).rest.isEmpty());
}

} // namespace sandtable::io::roster
