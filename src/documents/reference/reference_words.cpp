#include "reference_words.hpp"

#include "documents/page.hpp"
#include "sandtable/io/plain_words.hpp"

#include <QRegularExpression>

namespace sandtable::documents {
namespace {

/// The parts of a condition that must all hold. One that has a choice in it stays whole, in brackets.
QStringList clauses_of(const QString& condition) {
    QStringList clauses;
    qsizetype start = 0;
    int depth = 0;
    for (qsizetype i = 0; i < condition.size(); ++i) {
        depth += static_cast<int>(condition[i] == '(') - static_cast<int>(condition[i] == ')');
        if (depth == 0 && (condition[i] == '|' || condition[i] == '?')) {
            return {'(' + condition + ')'};
        }
        if (depth == 0 && condition.mid(i, 2) == "&&") {
            clauses << condition.mid(start, i - start).trimmed();
            start = i + 2;
        }
    }
    return clauses << condition.mid(start).trimmed();
}

/// The condition and the two outcomes of `a ? b : c`; empty for any other expression.
QStringList cases_of(const QString& text) {
    qsizetype question = -1;
    int depth = 0;
    int unanswered = 0;
    for (qsizetype i = 0; i < text.size(); ++i) {
        depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
        if (depth == 0 && text[i] == '?' && unanswered++ == 0) {
            question = i;
        } else if (depth == 0 && text[i] == ':' && --unanswered == 0) {
            return {text.left(question).trimmed(), text.sliced(question + 1, i - question - 1).trimmed(),
                    text.mid(i + 1).trimmed()};
        }
    }
    return {};
}

/// An expression without what it says of free play, since the sheet is for play by the sequence.
QString in_sequence(QString text) {
    static const QRegularExpression idle(
        R"((?:^|(?<=\())(?:sequence\s*&&|!sequence\s*\|\|)\s*|\s*(?:\|\|\s*!|&&\s*)sequence(?=\s*(?:[)?]|$)))");
    const QStringList cases = cases_of(text.remove(idle));
    if (cases.value(0) == "sequence" || cases.value(0) == "!sequence") {
        return cases[cases[0] == "sequence" ? 1 : 2];
    }
    return text;
}

} // namespace

QString marked_title(const Entry& entry) {
    const QString name = render::one_line(capitalised(entry.name)).replace('_', ' ');
    return entry.citation.origin == Origin::Assumed ? name + '*' : name;
}

Ids joined(Ids keys, const Ids& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

QString with_condition(const QString& text, const QString& condition) {
    if (condition.isEmpty()) {
        return text;
    }
    // After a value that has cases of its own, it would seem to belong to the last.
    const bool has_cases = text.contains(Documents::tr("otherwise"));
    return (has_cases ? Documents::tr("if %2: %1") : Documents::tr("%1, if %2")).arg(text, condition);
}

bool is_working(const Attribute& state) {
    return (state.working || state.quiet) && state.counter.empty();
}

QString ReferenceWords::at(const Ids& keys, bool signs) {
    return expression(texts_.at(keys), signs);
}

QString ReferenceWords::if_given(const Ids& keys) {
    return texts_.at(keys).isEmpty() ? QString() : at(keys);
}

QString ReferenceWords::where_known(const Ids& keys) {
    const QStringList cases = cases_of(texts_.at(keys));
    const QString text = cases.value(2) == "unknown" ? cases[1] : texts_.at(keys);
    return text.isEmpty() ? text : expression(text);
}

std::string ReferenceWords::written(const expr::Expression& rule, const Ids& keys) const {
    return rule.constant().value_or(0) != 0 ? std::string() : texts_.at(keys).toStdString();
}

/// Players remember for themselves what has not happened yet.
bool ReferenceWords::is_bookkeeping(const QString& clause) const {
    return clause == "sequence" || std::ranges::any_of(ruleset_.attributes, [&](const Attribute& state) {
               return is_working(state) && clause.toStdString() == '!' + io::RuleTexts::name_for(state.id);
           });
}

QString ReferenceWords::all_of(const Ids& conditions) {
    QStringList clauses;
    for (const std::string& each : conditions) {
        if (each == "?") {
            clauses << "unknown";
        } else {
            clauses << clauses_of(in_sequence(QString::fromStdString(each)));
        }
    }
    clauses.removeIf([&](const QString& clause) { return clause.isEmpty() || is_bookkeeping(clause); });
    clauses.removeDuplicates();
    return clauses.isEmpty() ? QString() : expression(clauses.join(" && "));
}

bool ReferenceWords::never(const expr::Expression& rule, const Ids& keys) const {
    return rule.constant() == 0 || clauses_of(QString::fromStdString(written(rule, keys))).contains("!sequence");
}

bool ReferenceWords::uses_state(const Ids& keys, const std::function<bool(const Attribute&)>& wanted) const {
    return std::ranges::any_of(texts_.all(), [&](const io::RuleTexts::Text& each) {
        return (each.keys == keys || each.is_under(keys)) &&
               std::ranges::any_of(ruleset_.attributes, [&](const Attribute& state) {
                   return wanted(state) && (each.text.toStdString() == state.id ||
                                            each.reads.contains(io::RuleTexts::name_for(state.id)));
               });
    });
}

bool ReferenceWords::has_rules_under(const Ids& keys) const {
    return std::ranges::any_of(texts_.all(), [&](const io::RuleTexts::Text& each) { return each.is_under(keys); });
}

QString ReferenceWords::dice(const Ids& keys) {
    const auto filled = [&](const QString& written) {
        QStringList parts = QString(written).replace('}', '{').split('{');
        for (qsizetype gap = 1; gap < parts.size(); gap += 2) {
            parts[gap] = '(' + expression(parts[gap]) + ')';
        }
        return render::one_line(parts.join(QString()).toStdString());
    };
    QStringList cases;
    for (const io::RuleTexts::Text& each : texts_.all()) {
        if (each.keys == keys) {
            return filled(each.text);
        }
        if (each.is_under(keys)) {
            const QString thrown = filled(QString::fromStdString(each.keys.back()));
            cases << (each.text == "true" ? Documents::tr("otherwise %1").arg(thrown)
                                          : Documents::tr("%1 if %2").arg(thrown, expression(each.text)));
        }
    }
    return cases.isEmpty() ? "?" : cases.join("; ");
}

QString ReferenceWords::expression(const QString& text, bool signs) {
    const auto note = [&](const std::string& id) {
        // A value that is just a number is better given than named.
        if (const NamedValue* value = ruleset_.values.find(id);
            value && (value->is.constant() || texts_.at({"values", id, "is"}) == "?")) {
            return at({"values", id, "is"});
        }
        if (!has(named_, id)) {
            named_.push_back(id);
        }
        return QString();
    };
    if (text == "true" || text == "false") {
        return text == "true" ? Documents::tr("yes") : Documents::tr("no");
    }
    const QString words = io::in_words(ruleset_, in_sequence(text), {.unit = unit_, .signs = signs, .instead = note});
    return words.isEmpty() ? "?" : render::one_line(words.toStdString());
}

QString ReferenceWords::fact_words(const Fact& fact) {
    QStringList lines{at({"facts", fact.id, "is"})};
    const auto add_cases = [&](const auto& entries, const char* section) {
        for (const auto& entry : entries) {
            if (entry.facts.contains(static_cast<std::size_t>(&fact - ruleset_.facts.data()))) {
                lines << Documents::tr("%1: %2").arg(render::one_line(capitalised(entry.name)),
                                                     at({section, entry.id, "facts", fact.id, "is"}));
            }
        }
    };
    add_cases(ruleset_.formations, "formations");
    add_cases(ruleset_.gun_states, "gun_states");
    return lines.join('\n');
}

/// "Blows" and "infantry 1; cavalry 2".
QStringList ReferenceWords::trait_row(const std::string& name) {
    QString title;
    QStringList holders;
    const auto add_holders = [&](const auto& entries, const char* section) {
        for (const auto& entry : entries) {
            for (const auto& [id, value] : entry.traits) {
                if (io::RuleTexts::trait_name(id) == name && value.is_true()) {
                    title = render::one_line(capitalised(id)).replace('-', ' ').replace('_', ' ');
                    holders << Documents::tr("%1: %2").arg(render::one_line(entry.name),
                                                           at({section, entry.id, "traits", id}));
                }
            }
        }
    };
    add_holders(ruleset_.types, "types");
    add_holders(ruleset_.races, "races");
    add_holders(ruleset_.formations, "formations");
    add_holders(ruleset_.weapons, "weapons");
    return holders.isEmpty() ? QStringList() : QStringList{title, holders.join("; ")};
}

std::vector<QStringList> ReferenceWords::terms() {
    std::vector<QStringList> rows;
    // Explaining one may name more.
    for (std::size_t done = 0; done < named_.size();) {
        const std::string id = named_[done++];
        if (const NamedValue* value = ruleset_.values.find(id)) {
            rows.push_back({marked_title(*value), at({"values", id, "is"})});
        } else if (const Fact* fact = ruleset_.facts.find(id)) {
            rows.push_back({marked_title(*fact), fact_words(*fact)});
        } else if (const QStringList row = trait_row(id); !row.isEmpty()) {
            rows.push_back(row);
        }
    }
    std::ranges::sort(rows, {}, [](const QStringList& row) { return row.front(); });
    return rows;
}

} // namespace sandtable::documents
