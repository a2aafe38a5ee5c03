#include "reference_words.hpp"

#include "page.hpp"
#include "sandtable/io/plain_words.hpp"

namespace sandtable::documents {

QString marked_title(const Entry& entry) {
    const QString name = render::one_line(capitalised(entry.name)).replace('_', ' ');
    return entry.citation.origin == Origin::Assumed ? name + '*' : name;
}

Ids joined(Ids keys, const Ids& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

QString ReferenceWords::at(const Ids& keys, bool signs) {
    return expression(texts_.at(keys), signs);
}

QString ReferenceWords::if_given(const Ids& keys) {
    return texts_.at(keys).isEmpty() ? QString() : at(keys);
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
    const QString words = io::in_words(ruleset_, text, {.unit = unit_, .signs = signs, .instead = note});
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
