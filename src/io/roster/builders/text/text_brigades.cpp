// Telling units that are indented under a commander from the models and options that are indented under a unit.
#include "text_outline.hpp"

#include <QRegularExpression>

namespace sandtable::io::roster {
namespace {

constexpr int least_plain_unit = 5; ///< In models. Fewer may as well be things that a character carries.

TextItem counted_item(const TextLine& line, const Language& language) {
    TextEntry entry = text_entry(line, {}, language);
    settle_count(entry, language);
    return std::move(entry.item);
}

/// A line with the lines that are directly under it.
class IndentedBlock {
public:
    IndentedBlock(TextLine& top, std::vector<TextLine*> under, const Language& language)
        : top_(top), under_(std::move(under)), language_(language), owner_(counted_item(top, language)) {
        const auto is_general = [](const TextItem& part) { return is_term(part.english, Term::General); };
        const bool titled =
            starts_with_term(owner_.english, Term::Character) && !is_plural(owner_.name) && !owner_.is_troops();
        commands_ = owner_.number <= 1 && (owner_.is_character() || titled || owner_.holds(is_general));
    }

    void lift() {
        if (!commands_ && section_named(top_, language_)) {
            return;
        }
        std::size_t first = under_.size();
        int units = 0;
        double points = 0;
        for (std::size_t at = 0; at < under_.size(); ++at) {
            const TextLine& line = *under_[at];
            points += line.points.value_or(0);
            if (is_builders(line)) {
                continue;
            }
            const TextItem item = counted_item(line, language_);
            const bool unit = is_unit(line, item);
            const bool may_be_piece = !item.is_option() && (item.number > 1 || item.is_troops() || item.is_character());
            units += unit ? 1 : 0;
            first = unit || (may_be_piece && line.points.has_value() == top_.points.has_value()) ? std::min(first, at)
                                                                                                 : first;
        }
        const bool only_names = !commands_ && owner_.number == 0 && units > 1 && points == top_.points.value_or(points);
        const bool costs_apart = top_.points && (points > *top_.points || owner_.number > 1) && points > 0;
        if (units == 0 || !(commands_ || only_names || costs_apart)) {
            return;
        }
        top_.heading = only_names;
        for (TextLine* line : std::span(under_).subspan(only_names ? 0 : first)) {
            line->depth = top_.depth;
            line->bulleted = top_.bulleted;
            line->commander = line->commander == 0 && owner_.number <= 1 ? top_.number : line->commander;
        }
    }

private:
    /// Builders write "5x Guard", with any price in brackets and within that of the entry.
    [[nodiscard]] bool is_builders(const TextLine& line) const {
        static const QRegularExpression times(R"(^\d+[x×] )");
        static const QRegularExpression price = cost_pattern(R"(POINTS[\]),])");
        if (!line.text.contains(times) || line.copies > 1) {
            return false;
        }
        return !line.points || (line.text.contains(price) && (!top_.points || line.points <= top_.points));
    }

    [[nodiscard]] bool is_unit(const TextLine& line, const TextItem& item) const {
        if (line.text.contains(':') && !line.points) {
            return false;
        }
        if (item.is_option()) {
            // "20 Spears" are troops under a captain, and weapons under 20 men.
            return commands_ && item.number >= least_plain_unit;
        }
        const bool dearer = top_.points && line.points > top_.points;
        if (item.number <= 1) {
            return commands_ && (dearer || (line.points && emblem_in(item.english) == Emblem::Gun));
        }
        const bool own_models = names_alike(item.name, owner_.name) || is_term(item.name, Term::Models);
        return !own_models && (item.number >= least_plain_unit || item.is_troops() || dearer);
    }

    TextLine& top_;
    std::vector<TextLine*> under_;
    const Language& language_;
    TextItem owner_;
    bool commands_ = false;
};

} // namespace

void lift_units(std::vector<TextLine>& lines, const Language& language) {
    constexpr qsizetype deepest_commander = 12;
    // From the end, so that a unit stays with the nearest of several commanders.
    for (std::size_t top = lines.size(); top-- > 0;) {
        if (lines[top].heading || lines[top].depth > deepest_commander) {
            continue;
        }
        std::vector<TextLine*> under;
        for (std::size_t at = top + 1; at < lines.size() && is_under(lines[at], lines[top]); ++at) {
            if (!lines[at].heading && (under.empty() || !is_under(lines[at], *under.back()))) {
                under.push_back(&lines[at]);
            }
        }
        if (!under.empty()) {
            IndentedBlock(lines[top], std::move(under), language).lift();
        }
    }
}

} // namespace sandtable::io::roster
