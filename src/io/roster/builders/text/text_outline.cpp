#include "text_outline.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

const Language& language_in(const std::vector<TextLine>& lines) {
    constexpr std::size_t lines_searched = 200;
    QStringList names;
    for (const TextLine& line : std::span(lines).first(std::min(lines.size(), lines_searched))) {
        for (const QString& name : QString(line.head + ',' + line.tail).replace('[', ',').split(',')) {
            names.append(counted_name(name.trimmed()).second);
        }
    }
    return Language::of(names);
}

bool is_sentence(const QString& name) {
    constexpr qsizetype most_words = 12;
    const qsizetype words = name.count(' ') + 1;
    return words > most_words || (words > 4 && QStringView(u".?!").contains(name.back()));
}

class Outliner {
public:
    Outliner(const std::vector<TextLine>& lines, const Language& language) : lines_(lines), language_(language) {}

    TextOutline read() {
        marks_sections_ =
            std::ranges::any_of(lines_, [&](const TextLine& line) { return line.heading && section_kind(line); });
        roles_.resize(lines_.size());
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            roles_[at] = role_of(at);
        }
        find_form();
        mark_titles();
        outline_.sections.emplace_back();
        for (std::size_t at = 0; at < lines_.size() && outline_.second_list == 0; ++at) {
            take(at);
        }
        close_entry();
        if (!stated_total_) {
            add_up_sections();
        }
        return std::move(outline_);
    }

private:
    enum class Role { Other, Signature, Total, Section, Title };

    [[nodiscard]] std::optional<Term> section_kind(const TextLine& line) const {
        return section_named(line, language_);
    }

    [[nodiscard]] bool names_character(const TextLine& line) const {
        return TextItem{.english = language_.in_english(line.head)}.is_character();
    }

    /// "Total: 1,990 pts", "1990/2000" or a number alone.
    [[nodiscard]] QRegularExpressionMatch total_in(const TextLine& line) const {
        static const QRegularExpression total =
            cost_pattern(R"(^(?<label>\D{0,30}?)[ :=\[(-]*(?<cost>NUMBER)(?: ?POINTS)?(?: ?/ ?(?<limit>NUMBER))?)"
                         R"((?: ?POINTS)?(?: total)?[\])]?$)");
        const auto match = total.match(line.text);
        const QString label = match.captured("label");
        const bool alone = label.isEmpty() && !line.bulleted;
        return alone || is_term(language_.in_english(label), Term::Total) ? match : QRegularExpressionMatch();
    }

    [[nodiscard]] bool has_line_under(std::size_t at) const {
        return at + 1 < lines_.size() && !lines_[at + 1].heading && is_under(lines_[at + 1], lines_[at]);
    }

    [[nodiscard]] Role role_of(std::size_t at) const {
        static const QRegularExpression address(R"(^\[?(https?://|www\.)\S+$|^App: ?v?\d)");
        const TextLine& line = lines_[at];
        if (starts_with_term(line.text, Term::Signature) || line.text.contains(address)) {
            return Role::Signature;
        }
        if (total_in(line).hasMatch() || (line.points && is_term(language_.in_english(line.head), Term::Total))) {
            return Role::Total;
        }
        if (counted_name(line.head).first > 0 || line.form == CostForm::First || line.copies > 1) {
            return Role::Other;
        }
        if (line.heading || (marks_sections_ && !line.points && has_line_under(at)) || !section_kind(line) ||
            !line.tail.isEmpty()) {
            return line.heading ? Role::Section : Role::Other;
        }
        // An entry may be called what a section is: "Lord", or "Chariot".
        const bool last = at + 1 == lines_.size();
        const QString name = language_.in_english(line.head);
        if (line.points) {
            const bool singular = !is_plural(name) && (emblem_in(name) || section_kind(line) == Term::CharacterSection);
            const bool holds_next =
                !last && lines_[at + 1].points && (!singular || lines_[at + 1].points == line.points);
            return holds_next ? Role::Section : Role::Other;
        }
        static const QRegularExpression count_last(R"([ (x×]\d{1,2}\)?$)");
        const bool troops = emblem_in(name) && line.head.contains(count_last) && !has_line_under(at);
        const bool leader = !last && names_character(line) && counted_name(lines_[at + 1].head).first > 1;
        return last || line.bulleted || troops || leader ? Role::Other : Role::Section;
    }

    [[nodiscard]] bool is_priced(std::size_t at) const { return roles_[at] == Role::Other && lines_[at].points; }

    void find_form() {
        std::map<CostForm, int> uses;
        int counted = 0;
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            uses[lines_[at].form] += is_priced(at) ? 1 : 0;
            counted += !lines_[at].points && !lines_[at].bulleted && counted_name(lines_[at].head).first > 0 ? 1 : 0;
        }
        // Of two forms that are used as often, the worded one is the title's.
        for (const auto& [form, number] : uses) {
            outline_.form = number > 0 && number >= uses[outline_.form] ? form : outline_.form;
        }
        if (uses[outline_.form] == 1 && counted > 0 && lines_.front().points) {
            outline_.form = CostForm::None;
        }
    }

    struct Rest {
        double points = 0;
        int entries = 0;
        std::optional<double> total; ///< As the list states it.
    };

    /// What follows a line. Of its priced lines, those that are least deep are the entries.
    [[nodiscard]] Rest rest_after(std::size_t line) const {
        std::map<qsizetype, Rest> by_depth;
        std::optional<double> total;
        for (std::size_t at = line + 1; at < lines_.size() && roles_[at] != Role::Signature; ++at) {
            if (is_priced(at)) {
                by_depth[lines_[at].depth].points += *lines_[at].points;
                ++by_depth[lines_[at].depth].entries;
            } else if (roles_[at] == Role::Total) {
                total = cost_in(total_in(lines_[at]).captured("cost"));
            }
        }
        Rest rest = by_depth.empty() ? Rest() : by_depth.begin()->second;
        rest.total = total;
        return rest;
    }

    /// Whether the cost on a line at the top is the army's, and not that of its first character.
    [[nodiscard]] bool prices_whole_list(std::size_t at) const {
        constexpr double most_of = 0.8;
        constexpr int several = 3;
        const TextLine& line = lines_[at];
        const Rest rest = rest_after(at);
        const bool has_options =
            has_line_under(at) &&
            (has_options_under(at) ||
             (lines_[at + 1].points && rest.points < most_of * *line.points && rest.entries < several));
        if (line.form == CostForm::First || has_options || rest.points == 0 ||
            rest.total == *line.points + rest.points) {
            return false;
        }
        if (line.form != outline_.form || line.limit) {
            return *line.points >= rest.points / 2;
        }
        if (looks_like_entry(at) || names_character(line)) {
            return line.points == rest.points && rest.entries > 1;
        }
        return *line.points >= (rest.entries < several ? 1 : most_of) * rest.points;
    }

    [[nodiscard]] bool looks_like_entry(std::size_t at) const {
        TextEntry entry = text_entry(lines_[at], {}, language_);
        settle_count(entry, language_);
        const TextItem& own = entry.item;
        const bool counted =
            own.number > 0 && (!entry.counted_last || is_plural(own.name) || own.is_troops() || own.is_character());
        return !starts_with_term(lines_[at].text, Term::Game) &&
               (counted || entry.copies > 1 || entry.marked_character || !lines_[at].tail.isEmpty() ||
                entry.item.holds([](const TextItem& item) { return item.is_option(); }));
    }

    /// Marks the lines at the top that name the list, the army or the size of the game.
    void mark_titles() {
        constexpr std::size_t longest_header = 40;
        std::size_t end = 0;
        const auto ends_header = [&](std::size_t at) {
            return roles_[at] == Role::Section ? section_kind(lines_[at]).has_value()
                                               : roles_[at] == Role::Other && looks_like_entry(at) && at > 0;
        };
        while (end < std::min(lines_.size(), longest_header) && !ends_header(end)) {
            ++end;
        }
        const bool sectioned = end < lines_.size() && roles_[end] == Role::Section;
        // No entry comes before a section, unless the characters have no heading of their own.
        const auto first = sectioned ? section_kind(lines_[end]) : std::nullopt;
        const bool complete = first && first != Term::UnitSection && first != Term::MixedSection;
        std::size_t paragraph = 1;
        while (paragraph < end && !lines_[paragraph].after_gap) {
            ++paragraph;
        }
        const bool set_apart = paragraph < lines_.size() && lines_[paragraph].after_gap;
        for (std::size_t at = end; at-- > 0;) {
            const TextLine& line = lines_[at];
            if (roles_[at] != Role::Other || is_setting(line)) {
                continue;
            }
            bool title = starts_with_term(line.text, Term::Game) ||
                         (at == 0 && lines_.size() > 1 && starts_with_term(lines_[1].text, Term::Game));
            const bool entry = looks_like_entry(at) || has_line_under(at) || names_character(line);
            if (outline_.form == CostForm::None) {
                title = title || complete || (sectioned && !entry) || line.points ||
                        (!entry && (at == 0 || (set_apart && at < paragraph)));
            } else if (line.points) {
                const bool above_sections = complete || (sectioned && lines_[end].heading && !entry);
                title = title || (above_sections && !in_unknown_section(at)) || prices_whole_list(at);
            }
            roles_[at] = title ? Role::Title : Role::Other;
        }
    }

    [[nodiscard]] bool in_unknown_section(std::size_t line) const {
        return std::ranges::count(std::span(roles_).first(line), Role::Section) > 0;
    }

    [[nodiscard]] static bool is_setting(const TextLine& line) {
        static const QRegularExpression rest(R"( ?[:\[(].*| [-–] .*)");
        return is_term(counted_name(line.head).second.remove(rest), Term::Setting);
    }

    [[nodiscard]] bool has_options_under(std::size_t at) const {
        if (!has_line_under(at) || (lines_[at + 1].points && lines_[at + 1].form != CostForm::Worded)) {
            return false;
        }
        const TextItem first = text_entry(lines_[at + 1], {}, language_).item;
        return lines_[at + 1].points ? lines_[at + 1].text.contains(times_) : first.number > 0 || first.is_option();
    }

    void take(std::size_t at) {
        const TextLine& line = lines_[at];
        if (roles_[at] == Role::Other && !line.too_long) {
            take_other(at);
            return;
        }
        close_entry();
        if (roles_[at] == Role::Signature) {
            outline_.is_signed = outline_.is_signed || starts_with_term(line.text, Term::Signature);
            ended_ = ended_ || (entries_ > 0 && outline_.is_signed);
        } else if (roles_[at] == Role::Total) {
            take_total(line);
        } else if (roles_[at] == Role::Section) {
            outline_.sections.push_back({language_.in_english(line.head), section_kind(line), line.points});
            if (!outline_.sections.back().kind && entries_ == 0 && outline_.title.isEmpty()) {
                take_title(line);
            }
        } else if (roles_[at] == Role::Title && (outline_.title.isEmpty() || (line.points && !outline_.total))) {
            take_title(line);
        } else {
            outline_.skipped.push_back(&line);
        }
    }

    void take_title(const TextLine& line) {
        if (outline_.title.isEmpty()) {
            outline_.title = line.head;
        }
        if (!line.points && !line.heading) {
            outline_.skipped.push_back(&line);
        }
        if (!stated_total_) {
            outline_.total = line.points;
            outline_.limit = line.limit;
        }
    }

    void take_total(const TextLine& line) {
        const auto match = total_in(line);
        const auto total = match.hasMatch() ? cost_in(match.captured("cost")) : line.points;
        const bool bare = match.hasMatch() && match.captured("cost") == line.text;
        // The sums of sections are less than that of the list, and a bare number above the entries may be anything.
        if ((stated_total_ && total < outline_.total) || (bare && (entries_ == 0 || outline_.form == CostForm::None))) {
            outline_.skipped.push_back(&line);
            return;
        }
        ended_ = ended_ || (bare && outline_.sections.size() == 1 && outline_.form == CostForm::First && entries_ > 1);
        stated_total_ = true;
        outline_.total = total;
        if (const auto limit = cost_in(match.captured("limit"))) {
            outline_.limit = limit;
        }
    }

    void take_other(std::size_t at) {
        const TextLine& line = lines_[at];
        if (entry_ && (is_under(line, *entry_) || describes_entry(line, language_))) {
            under_.push_back(&line);
            return;
        }
        const TextItem item = text_entry(line, {}, language_).item;
        const bool priced_list = outline_.form != CostForm::None;
        // Bullets are lost when a list is copied from a page.
        const bool spaced = entry_ && marks_sections_ && entry_->after_gap && !line.text.contains(':');
        const bool lost_bullet = entry_ && (priced_list || spaced) && !line.bulleted && !line.points &&
                                 !has_line_under(at) &&
                                 (item.number > 0 ? item.is_option() && line.text.contains(times_) : !line.after_gap) &&
                                 (item.is_option() || (priced_list && !under_.empty() && !under_.back()->bulleted));
        const bool lost_model = entry_ && priced_list && !line.points && line.copies == 1 &&
                                line.text.contains(times_) && counted_name(entry_->head).first == 0;
        if (lost_bullet || lost_model) {
            under_.push_back(&line);
            return;
        }
        close_entry();
        ended_ =
            ended_ || (entries_ > 0 && at + 1 < lines_.size() && starts_with_term(lines_[at + 1].text, Term::Game));
        const bool begun = entries_ > 0 || outline_.sections.back().kind;
        const bool unpriced_entry =
            priced_list ? begun && (item.number > 0 || line.copies > 1 || has_options_under(at))
                        : !line.text.contains(':') || begun || has_line_under(at) || looks_like_entry(at);
        const bool is_piece = !is_setting(line) && outline_.sections.back().kind != Term::SettingSection;
        if ((line.points || (unpriced_entry && is_piece && !ended_)) && !item.name.isEmpty() &&
            !is_sentence(item.name)) {
            outline_.second_list = ended_ ? line.number : 0;
            entry_ = ended_ ? nullptr : &line;
            return;
        }
        if (!begun && outline_.title.isEmpty() && !line.bulleted && !is_sentence(line.text)) {
            take_title(line);
            return;
        }
        outline_.skipped.push_back(&line);
        // A heading that is not known still ends a section that says what its entries are.
        const TextSection& section = outline_.sections.back();
        const bool ends =
            section.kind == Term::CharacterSection ? line.after_gap : section.kind && emblem_in(section.name);
        if (ends && !section.entries.empty() && at + 1 < lines_.size() && is_priced(at + 1)) {
            outline_.sections.emplace_back();
        }
    }

    void close_entry() {
        if (entry_) {
            TextEntry& entry = outline_.sections.back().entries.emplace_back(text_entry(*entry_, under_, language_));
            settle_count(entry, language_);
            entry.is_setting = is_setting(*entry_) || outline_.sections.back().kind == Term::SettingSection;
            ++entries_;
        }
        entry_ = nullptr;
        under_.clear();
    }

    /// A compact list gives only the sums of its sections, and the first heading of another may be one force of
    /// several.
    void add_up_sections() {
        double sum = 0;
        for (const TextSection& section : outline_.sections) {
            if (!section.entries.empty() && !section.points) {
                return;
            }
            sum += section.entries.empty() ? 0 : *section.points;
        }
        const bool titled = std::ranges::count(roles_, Role::Title) > 0 && outline_.total;
        outline_.total = titled ? *outline_.total : std::max(sum, outline_.total.value_or(0));
    }

    const std::vector<TextLine>& lines_;
    const Language& language_;
    const QRegularExpression times_{R"(^\d+ ?[x×] )"};
    std::vector<Role> roles_;
    TextOutline outline_;
    const TextLine* entry_ = nullptr;
    std::vector<const TextLine*> under_;
    int entries_ = 0;
    bool marks_sections_ = false;
    bool stated_total_ = false;
    bool ended_ = false; ///< The list's last line has been passed.
};

} // namespace

std::optional<Term> section_named(const TextLine& line, const Language& language) {
    static const QRegularExpression aside(R"(\(.*\)|\d+|(?<= )(units?|choices?)(?!\S))",
                                          QRegularExpression::CaseInsensitiveOption);
    const QString name = language.in_english(QString(line.head).remove(aside));
    for (const Term kind :
         {Term::CharacterSection, Term::LedSection, Term::MixedSection, Term::UnitSection, Term::SettingSection}) {
        if (is_term(name, kind)) {
            return kind;
        }
    }
    return std::nullopt;
}

TextOutline outline_of(std::vector<TextLine>& lines) {
    const Language& language = language_in(lines);
    lift_units(lines, language);
    return Outliner(lines, language).read();
}

} // namespace sandtable::io::roster
