#include "strength.hpp"

#include "sandtable/model/limits.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

const QRegularExpression& strength_word() {
    static const QRegularExpression word(
        R"(\s*(men|man|guns?|figures?|figs?|models?|stands?|bases?|x)\.?$|^[x×]\s*(?=\d))");
    return word;
}

bool strength_is_vague(const RowReader& cells, const RosterChoices& choices) {
    const QString heading = plain_words(cells.heading(Column::Count));
    return (heading == "strength" || heading == "size") && std::ranges::none_of(choices.columns, [&](const auto& each) {
               const QString key = plain_words(QString::fromStdString(each.first));
               return each.second == Column::Count && (key == heading || whole_in(key));
           });
}

} // namespace

QString strength_digits(const RowReader& cells, Column column) {
    return cells.summed(column).toLower().remove(strength_word());
}

std::optional<int> strength_of(const RowReader& cells, const TroopType& type, const Ruleset& ruleset,
                               const RosterChoices& choices) {
    constexpr int most = limits::bases_in_unit;
    const auto digits = [&](Column column) { return strength_digits(cells, column); };
    const auto given = [&](Column column) { return !digits(column).isEmpty() && whole_in(digits(column)) != 0; };
    if (type.emblem == Emblem::Gun && given(Column::Guns)) {
        for (const Column other : {Column::Count, Column::Men}) {
            if (given(other) && digits(other) != digits(Column::Guns)) {
                cells.note(other, "this is left out, as artillery is counted by its guns");
            }
        }
        return cells.whole(Column::Guns, digits(Column::Guns), 1, most);
    }
    if (given(Column::Guns)) {
        cells.note(Column::Guns, "the guns are left out, as these are " + type.name);
    }
    const Column from =
        !given(Column::Count) && (given(Column::Men) || (cells.has(Column::Men) && !cells.has(Column::Count)))
            ? Column::Men
            : Column::Count;
    if (from == Column::Count && given(Column::Men)) {
        cells.note(Column::Men, "the men are left out, as the count is given");
    }
    if (type.emblem == Emblem::Gun && !given(from) && cells.has(Column::Guns) && !cells.has(Column::Count)) {
        cells.fail(Column::Guns, "no strength is given");
        return std::nullopt;
    }
    const QString word = strength_word().match(cells.value(from).toLower()).captured(1);
    const bool in_men = word.isEmpty() ? from == Column::Men : word == "men" || word == "man";
    if (digits(from).isEmpty()) {
        cells.fail(from, "no strength is given");
    } else if (in_men && type.guns) {
        cells.fail(from, "artillery is counted in guns, not men; give them in a column \"Guns\"");
    } else if (in_men && ruleset.men_per_base) {
        const auto men =
            cells.whole(from, digits(from), 1, std::min(*ruleset.men_per_base, limits::whole_number) * most);
        return men ? std::optional(std::max(1, (*men + *ruleset.men_per_base / 2) / *ruleset.men_per_base)) : men;
    } else if (word.isEmpty() && ruleset.men_per_base && !type.guns && strength_is_vague(cells, choices)) {
        cells.fail(from,
                   fmt::format("this could be men or {}s; head the column \"Men\" or \"Count\"", ruleset.base_word));
    } else {
        if (in_men) {
            cells.note(from, "the ruleset has no figure scale, so each man is one " + ruleset.base_word);
        }
        return cells.whole(from, digits(from), 1, most);
    }
    return std::nullopt;
}

} // namespace sandtable::io::roster
