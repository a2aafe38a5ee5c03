// A list as it is passed round: plain text, Markdown or BBCode, with each cost first, last or left out.
#include "sandtable/io/basing.hpp"
#include "sandtable/model/limits.hpp"
#include "text_outline.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace sandtable::io::roster {
namespace {

bool lines_are_rows(const std::vector<TextLine>& lines) {
    constexpr std::size_t rows_searched = 40;
    const auto is_headings = [](const TextLine& line) {
        const QStringList cells = split_outside_brackets(line.text, u",;|");
        return std::ranges::count_if(cells, [](const QString& cell) { return is_term(cell, Term::ColumnHeading); }) > 1;
    };
    const auto is_row = [](const TextLine& line) { return line.is_row && line.form != CostForm::First; };
    return 2 * std::ranges::count_if(lines, is_row) > std::ssize(lines) ||
           std::ranges::any_of(std::span(lines).first(std::min(lines.size(), rows_searched)), is_headings);
}

/// Whether the lines end in rising numbers, as in a table of contents, and do not start with troops.
bool lines_are_contents(const std::vector<TextLine>& lines) {
    constexpr std::size_t fewest = 3;
    std::vector<int> pages;
    for (const TextLine& line : lines) {
        const int page = line.text.section(' ', -1).toInt();
        const TextItem item{.english = line.text.section(' ', 0, -2)};
        if (counted_name(line.head).first > 0 ||
            (page > 0 && pages.empty() && (item.is_troops() || item.is_character()))) {
            return false;
        }
        if (page > 0 && !line.points) {
            pages.push_back(page);
        }
    }
    return pages.size() >= fewest && std::ranges::is_sorted(pages);
}

/// How much of a text looks like an army, mostly in numbers of entries.
struct ArmySigns {
    int entries = 0;
    int counted = 0;      ///< Several models with a name, at a likely price.
    int counted_last = 0; ///< The same by a bare number after the name, which says less.
    int equipped = 0;
    int warlike = 0; ///< Equipped, or named as troops or a character are.
    int sections = 0;
    bool led = false; ///< It has a general, an armed character or a section of characters.

    void add(const TextEntry& entry) {
        constexpr double least_price = 10;
        const TextItem& item = entry.item;
        const int models = count_in(item).models;
        const double points = entry.points.value_or(unbounded);
        const bool has_options = item.holds([](const TextItem& part) { return part.is_option(); });
        const bool character = item.is_character();
        const bool priced_so = (entry.cost_of > CostOf::Line || points >= std::max<double>(least_price, models)) &&
                               points == std::floor(points);
        ++entries;
        (entry.counted_last ? counted_last : counted) +=
            models > 1 && priced_so && (!item.name.front().isLower() || has_options || item.is_option()) ? 1 : 0;
        equipped += has_options ? 1 : 0;
        warlike += has_options || character || item.is_option() || item.is_troops() ? 1 : 0;
        led = led || (character && has_options) ||
              item.holds([](const TextItem& part) { return is_term(part.english, Term::General); });
    }
};

/// Prices, numbers and headings are in much other text too, so a list must also speak of troops, and of little else.
bool is_army_list(const TextOutline& outline, const std::vector<TextLine>& lines) {
    constexpr qsizetype words_in_prose = 9;
    ArmySigns signs;
    for (const TextSection& section : outline.sections) {
        if (section.kind && !section.entries.empty()) {
            ++signs.sections;
            signs.led = signs.led || section.kind == Term::CharacterSection || section.kind == Term::LedSection;
        }
        for (const TextEntry& entry : section.entries) {
            signs.add(entry);
        }
    }
    signs.counted += 2 * signs.warlike > signs.entries ? signs.counted_last : 0;
    const auto [entries, counted, counted_last, equipped, warlike, sections, led] = signs;
    const auto prose = std::ranges::count_if(
        outline.skipped, [&](const TextLine* line) { return line->text.count(' ') >= words_in_prose; });
    if (entries == 0 || prose > entries + 1 || std::ssize(outline.skipped) > 4L * entries + 10) {
        return false;
    }
    const auto bracketed = std::ranges::count_if(
        lines, [](const TextLine& line) { return line.form == CostForm::Worded && line.text.contains("pts]"); });
    const bool troops = 3 * warlike >= entries;
    const bool several = entries + sections > 1 || outline.total;
    switch (outline.form) {
    case CostForm::Worded:
        return outline.is_signed || bracketed > 1 || (several && (led || counted > 0 || 2 * warlike > entries));
    case CostForm::None:
        if (outline.is_signed) {
            return led || counted + equipped > 0;
        }
        return several && prose <= counted &&
               ((counted > 0 && (led || troops)) || (sections > 0 && 2 * equipped >= entries));
    case CostForm::Last:
        return several && prose == 0 && counted > 0 && (troops || 2 * counted > entries);
    default:
        return outline.is_signed || (several && (3 * counted >= entries || (counted > 0 && warlike > 0) ||
                                                 (led && (equipped > 0 || sections > 1))));
    }
}

void add_parts(Selection& owner, const TextItem& item, const TextCount& count) {
    for (const TextItem& part : item.parts) {
        if (std::ranges::count(count.detachments, &part) > 0) {
            continue;
        }
        // Under a heading such as "Mount", the mount is whatever comes first.
        const bool heading =
            names_term(part.english, Term::OptionGroup) && !part.name.contains(' ') && !part.parts.empty();
        const bool mount = part.is_mount() && nouns_in(part.name) != nouns_in(item.name);
        Selection& added = owner.parts.emplace_back(part.name, QString(), mount && !heading ? "mount" : "upgrade");
        added.english = part.english;
        added.number = std::max(1, part.number);
        // What a champion carries is not the unit's.
        if (!part.bracketed || part.number > 0 || !part.is_champion()) {
            add_parts(added, part, count);
        }
        if (mount && heading && !added.parts.empty()) {
            added.parts.front().type = "mount";
        }
    }
}

/// Builders give a plural name to one chariot, gun or dragon.
bool may_be_several(const TextItem& item) {
    const auto emblem = emblem_in(item.english);
    const auto is_musician = [](const TextItem& part) { return is_term(part.english, Term::Musician); };
    return emblem != Emblem::Wheel && emblem != Emblem::Gun && !names_term(item.english, Term::LargeMount) &&
           (is_plural(item.name) || item.holds(is_musician));
}

/// As "2 Wizards" and "80 Captain" are, but not "10 Dragon Princes".
bool is_named_as_characters(const TextItem& item, int models) {
    constexpr int most_characters = 3;
    return is_plural(item.english) ? models <= most_characters && names_term(item.english.chopped(1), Term::Character)
                                   : item.is_character();
}

Selection troops_from(const TextItem& item, int line, const TextCount& count) {
    Selection selection{.name = item.name, .type = "model", .number = std::max(1, count.models), .line = line};
    selection.english = item.english;
    selection.count_doubt = count.doubt;
    add_parts(selection, item, count);
    return selection;
}

/// The points of one copy of an entry.
struct CopyPrice {
    double likely = 0;
    double possible = 0; ///< The same, unless the line can be read in two ways.
    std::string doubt;
};

CopyPrice price_of(const TextEntry& entry, int models) {
    constexpr double dearest_model = 30;
    const double cost = entry.points.value_or(0);
    const double by_model = cost * std::max(1, models);
    const double share = cost / entry.copies;
    const auto taken_for = [&](const std::string& what) {
        return fmt::format("the {} points are taken to be for {}", format_number(cost), what);
    };
    if (entry.option_points > 0 && entry.copies == 1 && entry.cost_of <= CostOf::Line) {
        return {cost, cost + entry.option_points, taken_for("its options too")};
    }
    switch (entry.cost_of) {
    case CostOf::Unsaid:
        return {share, cost, taken_for(fmt::format("the {} units together", entry.copies))};
    case CostOf::Line:
        return {share, share};
    case CostOf::Copy:
        return {cost, cost};
    case CostOf::Model:
        return {by_model, by_model};
    default:
        if (cost <= dearest_model) {
            return {by_model, entry.copies > 1 ? cost : by_model, taken_for("each model")};
        }
        // Dear models come in small units.
        return entry.copies > 1 || models > 4 ? CopyPrice{cost, by_model, taken_for("the whole unit")}
                                              : CopyPrice{by_model, cost, taken_for("each model")};
    }
}

class TextListBuilder {
public:
    explicit TextListBuilder(const TextOutline& outline) : outline_(outline) {
        for (const TextSection& section : outline.sections) {
            for (const TextEntry& entry : section.entries) {
                before_units_ = before_units_ || count_in(entry.item).models > 1;
                counts_all_ =
                    counts_all_ || (entry.item.number > 1 && (outline.is_signed || outline.form == CostForm::First));
                commanders_.insert(entry.commander);
                marks_characters_ =
                    marks_characters_ || entry.marked_character || section.kind == Term::CharacterSection;
            }
        }
    }

    std::vector<Selection> build() {
        for (const TextSection& section : outline_.sections) {
            for (const TextEntry& entry : section.entries) {
                add(entry, section);
            }
        }
        settle_prices();
        return std::move(entries_);
    }

private:
    /// A total that is met by reading all the doubtful costs one way or the other, or just one otherwise, ends the
    /// doubt.
    void settle_prices() {
        double missing = outline_.total.value_or(unbounded);
        for (const Selection& entry : entries_) {
            missing -= entry.points * entry.copies;
        }
        const auto gain = [&](const auto& other) {
            return (other.second - entries_[other.first].points) * entries_[other.first].copies;
        };
        const auto meets_total = [&](double more) { return std::abs(missing - more) < 0.01; };
        const auto is_enough = [&](const auto& other) { return meets_total(gain(other)); };
        const bool all =
            meets_total(std::transform_reduce(other_prices_.begin(), other_prices_.end(), 0.0, std::plus(), gain));
        const bool one = std::ranges::count_if(other_prices_, is_enough) == 1;
        if (!meets_total(0) && !all && !one) {
            return;
        }
        for (const auto& other : other_prices_) {
            if (!meets_total(0) && (all || is_enough(other))) {
                entries_[other.first].points = other.second;
            }
            entries_[other.first].points_doubt.clear();
        }
    }

    enum class Standing { Unit, Character, LikelyCharacter };

    [[nodiscard]] Standing standing_of(const TextEntry& entry, const TextSection& section,
                                       const TextCount& count) const {
        const TextItem& item = entry.item;
        // A unit may follow the characters with no heading between.
        const bool unit = item.number > (is_plural(item.english) ? 1 : 4);
        if ((section.kind == Term::CharacterSection && !unit) || entry.marked_character ||
            (section.kind == Term::LedSection && &entry == &section.entries.front())) {
            return Standing::Character;
        }
        // What is only guessed to be its models may as well be a character's belongings.
        const bool guessed = item.number == 0 && !count.doubt.empty() && item.is_character();
        if (section.kind == Term::UnitSection || (count.models > 1 && !guessed)) {
            return Standing::Unit;
        }
        // A dragon may be a wizard too.
        const auto only_for_characters = [&](const TextItem& part) {
            return is_term(part.english, Term::General) ||
                   (has_term(part.english, Term::CharacterOption) && !item.is_mount());
        };
        if (item.holds(only_for_characters) || item.is_character()) {
            return Standing::Character;
        }
        // Builders list the characters first.
        const auto emblem = emblem_in(item.english);
        const bool in_front =
            (before_units_ && !marks_characters_ && !section.kind) || commanders_.contains(entry.line);
        return in_front && (!emblem || emblem == Emblem::Horse || emblem == Emblem::Foot) && !is_plural(item.name)
                   ? Standing::LikelyCharacter
                   : Standing::Unit;
    }

    void add(const TextEntry& entry, const TextSection& section) {
        TextCount count = count_in(entry.item);
        const Standing standing = standing_of(entry, section, count);
        before_units_ = before_units_ && count.models <= 1;
        if (standing != Standing::Unit) {
            const bool left_out =
                !section.kind && !entry.marked_character && entry.item.number == 0 && count.models > 1;
            count = {entry.item.number,
                     left_out ? fmt::format("the {} listed with it are not counted as models", count.models) : ""};
        } else if (count.models == 0 && !counts_all_ && may_be_several(entry.item)) {
            count.doubt = "the list does not say how many there are";
        }
        if (!entry.count_doubt.empty()) {
            count.doubt = entry.count_doubt;
        }
        Selection& selection = entries_.emplace_back(troops_from(entry.item, entry.line, count));
        const CopyPrice price = price_of(entry, count.models);
        selection.points = price.likely;
        if (price.possible != price.likely) {
            selection.points_doubt = price.doubt;
            other_prices_.emplace(entries_.size() - 1, price.possible);
        }
        if (!entry.points && outline_.form != CostForm::None) {
            selection.points_doubt = "no cost is found for it, though other entries have one";
            if (constexpr int least_cost = 50; count.models >= least_cost) {
                selection.count_doubt = fmt::format("the {} is taken as its count, but may be its cost", count.models);
            }
        }
        selection.copies = entry.copies;
        selection.commander_line = entry.commander;
        selection.hints = entry.hints;
        selection.profiles = entry.profiles;
        selection.notes = entry.written.join(", ");
        if (entry.is_setting) {
            selection = {.name = selection.name, .type = "upgrade", .line = entry.line, .points = selection.points};
        } else if (standing != Standing::Unit) {
            selection.primary = "Characters";
            selection.type_doubt =
                standing == Standing::Character ? "" : "taken to be a character, as it comes before the units";
            mark_followers(selection, entry.item);
        } else if (section.kind == Term::UnitSection) {
            selection.categories.append(section.name);
        } else if (is_named_as_characters(entry.item, count.models)) {
            selection.type_doubt = "taken to be a unit, though it is named as characters are";
        }
        const auto is_crew = [](const TextItem& part) { return Selection{part.english}.is_crew(); };
        if (standing == Standing::Unit && count.models <= 1 && entry.item.holds(is_crew) &&
            !emblem_in(entry.item.english + ' ' + section.name)) {
            selection.type_doubt = "taken to be a war machine, as it has a crew";
        }
        for (const TextItem* detachment : count.detachments) {
            const std::string why =
                "taken to be a detachment, whose points are in those of \"" + entry.item.name.toStdString() + '"';
            entries_.push_back(troops_from(*detachment, entry.line, {detachment->number, why}));
            entries_.back().copies = entry.copies;
        }
    }

    static void mark_followers(Selection& character, const TextItem& item) {
        for (std::size_t i = 0; i < item.parts.size(); ++i) {
            if (item.parts[i].number > 1 && item.parts[i].own_line && is_equipped(item.parts[i])) {
                character.parts[i].type = "model";
            }
        }
    }

    const TextOutline& outline_;
    std::vector<Selection> entries_;
    std::map<std::size_t, double> other_prices_; ///< What an entry may cost instead, by its index.
    std::set<int> commanders_;                   ///< The lines that have units under them.
    bool before_units_ = false;                  ///< A unit of several models is still to come, and none has been.
    bool marks_characters_ = false;
    bool counts_all_ = false; ///< A builder has put a count in front of each unit of several models.
};

ListTree list_from(const TextOutline& outline, const std::string& file) {
    constexpr std::size_t most_notes = 100;
    constexpr qsizetype longest_quotation = 80;
    if (outline.second_list > 0) {
        throw FileError(
            {{file, outline.second_list, 1, {}, "this belongs to a second list; import one list at a time"}});
    }
    ListTree list{outline.title, TextListBuilder(outline).build(), outline.total, outline.limit};
    for (const TextLine* line : outline.skipped) {
        if (list.notes.size() == most_notes) {
            list.notes.push_back(
                {file,
                 line->number,
                 1,
                 {},
                 fmt::format("this and {} more lines are skipped", outline.skipped.size() - most_notes - 1)});
            break;
        }
        const QString quoted =
            line->text.left(longest_quotation) + (line->text.size() > longest_quotation ? "..." : "");
        const char* const why = line->too_long                     ? "skipped, as it is over 4,000 characters long"
                                : line->head == outline.title      ? "taken as the list's name"
                                : game_named_in(line->text).basing ? "taken as the list's game"
                                                                   : "skipped, as it is no entry";
        list.notes.push_back({file, line->number, 1, {}, fmt::format("{}: \"{}\"", why, quoted.toStdString())});
    }
    return list;
}

} // namespace

std::optional<ListTree> read_list_text(const QString& text, const std::string& file) {
    // Its start tells what a text is, so a long one that is no list costs little.
    constexpr std::size_t lines_judged = 400;
    std::vector<TextLine> start = text_lines(text, lines_judged, file);
    if (start.empty() || lines_are_rows(start) || lines_are_contents(start) ||
        !is_army_list(outline_of(start), start)) {
        return std::nullopt;
    }
    const auto starts_option = [](QChar c) { return QStringView(u",;:+([，（").contains(c); };
    if (std::cmp_greater(std::ranges::count_if(text, starts_option), limits::list_values)) {
        throw FileError(file, "there are more options than the limit of 1,000,000");
    }
    std::vector<TextLine> lines = text_lines(text, limits::bases + 1, file);
    // A builder names the game at the top, or itself at the foot.
    constexpr std::size_t lines_at_each_end = 5;
    QString header;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        header += i < lines_at_each_end || i + lines_at_each_end >= lines.size() ? lines[i].text + '\n' : QString();
    }
    ListTree list = list_from(outline_of(lines), file);
    list.header = header;
    return list;
}

} // namespace sandtable::io::roster
