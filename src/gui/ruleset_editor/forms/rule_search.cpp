#include "gui/ruleset_editor/forms/rule_search.hpp"

#include <QCoreApplication>
#include <QRegularExpression>

namespace sandtable::gui {

QString searchable(const QString& text) {
    static const QRegularExpression between(R"([^\p{L}\p{N}]+)");
    return text.toLower().prepend(' ').replace(between, " ");
}

RuleSearch::RuleSearch(const QString& typed) {
    static const QRegularExpression ending("(?<=...)(?:ements?|ing|ies|es|ed|s|e|y)$");
    const QStringList idle =
        QCoreApplication::translate("RuleSearch", "a an and are at can do does for how in is of on the to when with")
            .split(' ');
    for (QString word : searchable(typed).split(' ', Qt::SkipEmptyParts)) {
        if (!idle.contains(word)) {
            stems_ << ' ' + word.remove(ending);
        }
    }
}

int RuleSearch::found_in(const QString& words) const {
    return static_cast<int>(std::ranges::count_if(stems_, [&](const QString& stem) { return words.contains(stem); }));
}

bool RuleSearch::finds(const IndexedRule& rule, const RuleValue& value) const {
    return found_in(rule.found_by + value.found_by) == stems_.size();
}

int RuleSearch::score(const IndexedRule& rule) const {
    const QString name = searchable(rule.name);
    const bool is_all_of_name = found_in(name) == name.count(' ');
    const int of_name = 6 * found_in(name) + 2 * found_in(searchable(rule.section)) + (is_all_of_name ? 3 : 0);
    int best = found_in(rule.found_by) == stems_.size() ? 1 + of_name : 0;
    int to_change = 0;
    for (const RuleValue& value : rule.values) {
        if (finds(rule, value)) {
            to_change += value.kind != RuleValue::Kind::Formula && !value.spare ? 1 : 0;
            const bool is_plain = value.kind != RuleValue::Kind::Formula && !value.text.isEmpty();
            const int of_label = found_in(searchable(value.part + ' ' + value.label));
            best = std::max(best, 1 + of_name + (is_plain ? 2 + 4 * of_label : 2 * of_label));
        }
    }
    // A word counts for less in a long name, which is probably about something else.
    const int wordiness = std::clamp(static_cast<int>(name.count(' ')) - 2, 0, 4);
    return best == 0 ? 0 : std::max(1, best + std::min(to_change / 3, 4) - wordiness);
}

std::vector<std::size_t> RuleSearch::values_in(const IndexedRule& rule) const {
    const bool asks_for_rule = found_in(rule.found_by) == stems_.size();
    QStringList parts;
    for (const RuleValue& value : rule.values) {
        if (!value.part.isEmpty() && !value.path.contains("rows") && value.path.front() == rule.path.front() &&
            finds(rule, value)) {
            parts << value.part;
        }
    }
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < rule.values.size(); ++i) {
        const RuleValue& value = rule.values[i];
        if (asks_for_rule ? !value.spare : finds(rule, value) || (!value.spare && parts.contains(value.part))) {
            places.push_back(i);
        }
    }
    return places;
}

QString search_example(const Ruleset& ruleset, const std::vector<IndexedRule>& index) {
    for (const TroopType& type : ruleset.types) {
        const QString words =
            QCoreApplication::translate("RuleSearch", "%1 move").arg(QString::fromStdString(type.name).toLower());
        const RuleSearch search(words);
        if (std::ranges::any_of(index, [&](const IndexedRule& rule) { return search.score(rule) > 0; })) {
            return words;
        }
    }
    return index.empty() ? QString() : index.back().name.toLower();
}

} // namespace sandtable::gui
