#include "list_words.hpp"

#include "io/json/json.hpp"
#include "io/roster/cells.hpp"
#include "sandtable/io/files.hpp"

#include <QRegularExpression>
#include <QSet>

namespace sandtable::io::roster {
namespace {

constexpr qsizetype longest_phrase = 5; ///< In words.
constexpr qsizetype longest_word = 40;

QString unaccented(const QString& text) {
    QString plain = plain_words(text).normalized(QString::NormalizationForm_D);
    plain.removeIf([](QChar c) { return c.isMark(); });
    return plain.replace(u'ß', "ss");
}

QStringList phrases_at(const Json& owner, std::string_view key) {
    const Json* value = owner.find(key);
    return value ? QString::fromStdString(*value->as<std::string>()).split(", ") : QStringList();
}

QString plural_of(const QString& word) {
    static const QRegularExpression vowel_y("[aeiou]y$");
    if (word.endsWith('f') && !word.endsWith("ff")) {
        return word.chopped(1) + "ves";
    }
    if (word.endsWith('y') && !word.contains(vowel_y)) {
        return word.chopped(1) + "ies";
    }
    return word + (word.endsWith('s') || word.endsWith("ch") ? "es" : "s");
}

struct ListVocabulary {
    std::array<QSet<QString>, spellings(Term{}).size()> terms;
    std::vector<Language> languages{Language()};
    std::array<QStringList, spellings(Term{}).size()> written; ///< In English and then in the other languages.

    ListVocabulary() {
        const Json root = parse_json(read_text(":/list-words.json"), "list-words.json");
        const Json& english = *root.find("terms");
        for (std::size_t i = 0; i < terms.size(); ++i) {
            written[i] = phrases_at(english, spellings(Term{})[i]);
            for (const QString& phrase : written[i]) {
                terms[i].insert(phrase);
                // Armies have such names as "Tomb Kings".
                terms[i].insert(static_cast<Term>(i) == Term::Character ? phrase : plural_of(phrase));
            }
        }
        languages.front().negations = phrases_at(english, "without");
        for (const Member& each : *root.find("languages")->as<Json::Object>()) {
            add_language(each.value);
        }
    }

    void add_language(const Json& json) {
        Language& language = languages.emplace_back();
        for (std::size_t i = 0; i < written.size(); ++i) {
            written[i] += phrases_at(json, spellings(Term{})[i]);
        }
        language.negations = languages.front().negations + phrases_at(json, "without");
        language.noun_first = json.find("noun_first") != nullptr;
        language.compounds = json.find("compounds") != nullptr;
        for (const QString& phrase : phrases_at(json, "signature")) {
            terms[static_cast<std::size_t>(Term::Signature)].insert(unaccented(phrase));
        }
        const Json& known = *json.find("words");
        for (const Member& word : *known.as<Json::Object>()) {
            for (const QString& phrase : phrases_at(known, word.key)) {
                language.english.insert(unaccented(phrase), QString::fromStdString(word.key));
            }
        }
    }
};

const ListVocabulary& list_vocabulary() {
    static const ListVocabulary read;
    return read;
}

const QSet<QString>& phrases_of(Term term) {
    return list_vocabulary().terms[static_cast<std::size_t>(term)];
}

/// Whether the letters of a word from `start` on may be a word of their own.
bool ends_compound(const QString& word, qsizetype start) {
    constexpr qsizetype shortest_front = 3;
    if (word.size() > longest_word || (start < shortest_front && word.front().script() != QChar::Script_Han)) {
        return false;
    }
    for (qsizetype from = 0; from <= start; ++from) {
        if (phrases_of(Term::NoCompound).contains(word.sliced(from))) {
            return false;
        }
    }
    return true;
}

/// Whether the words before `end` finish with a term.
bool term_before(const QStringList& words, qsizetype end, Term term) {
    const QSet<QString>& phrases = phrases_of(term);
    for (qsizetype length = 1; length <= std::min(end, longest_phrase); ++length) {
        if (phrases.contains(words.sliced(end - length, length).join(' '))) {
            return true;
        }
    }
    if (term != Term::Equipment && term != Term::Mount && term != Term::LargeMount && term != Term::Character) {
        return false;
    }
    const QString& word = words[end - 1];
    for (qsizetype start = 1; start < std::min(word.size(), longest_word); ++start) {
        if (phrases.contains(word.sliced(start)) && ends_compound(word, start)) {
            return true;
        }
    }
    return false;
}

/// A compound as its front and the English for the longest word that it ends in; empty if there is none.
QString english_ending(const Language& language, const QString& word) {
    if (!language.compounds) {
        return {};
    }
    for (qsizetype start = 1; start < std::min(word.size(), longest_word); ++start) {
        if (language.english.contains(word.sliced(start)) && ends_compound(word, start)) {
            // In Chinese a word of two signs may come in front too.
            const QString front = word.front().script() == QChar::Script_Han ? word.first(std::min<qsizetype>(start, 2))
                                                                             : word.first(start);
            return language.english.value(front, front) + ' ' + language.english.value(word.sliced(start));
        }
    }
    return {};
}

} // namespace

bool is_term(const QString& text, Term term) {
    return phrases_of(term).contains(unaccented(text));
}

bool starts_with_term(const QString& text, Term term) {
    const QStringList words = unaccented(text).split(' ');
    for (qsizetype length = 1; length <= std::min(words.size(), longest_phrase); ++length) {
        if (phrases_of(term).contains(words.first(length).join(' '))) {
            return true;
        }
    }
    return false;
}

bool has_term(const QString& text, Term term) {
    const QStringList words = unaccented(text).split(' ');
    for (qsizetype end = 1; end <= words.size(); ++end) {
        if (term_before(words, end, term)) {
            return true;
        }
    }
    return false;
}

bool names_term(const QString& name, Term term) {
    const QStringList words = unaccented(main_words(name)).split(' ');
    return term_before(words, words.size(), term);
}

bool ends_in_words(const QString& plain, const QString& ending) {
    if (ending.isEmpty() || !plain.endsWith(ending)) {
        return false;
    }
    const qsizetype start = plain.size() - ending.size();
    const qsizetype word = start == 0 ? 0 : plain.lastIndexOf(' ', start - 1) + 1;
    return word == start || ends_compound(plain.sliced(word), start - word);
}

QString main_words(const QString& name) {
    static const QRegularExpression aside(R"([(\[].*|\b(with|of|on)\b.*|\bw/.*)",
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::UseUnicodePropertiesOption);
    return plain_words(QString(name).remove(aside));
}

std::optional<Emblem> emblem_in(const QString& text) {
    const auto any = [](const char* words) { return QRegularExpression(QString("\\b(%1)s?\\b").arg(words)); };
    static const std::vector<std::pair<QRegularExpression, Emblem>> signs{
        {any("chariot|coach|wagon|cart|vehicle"), Emblem::Wheel},
        {any("artillery|arty|war ?machine|war "
             "engine|battery|gun|cannon|catapult|mortar|ballista|trebuchet|(bolt|stone) thrower"),
         Emblem::Gun},
        {any("foot|infantry|inf|dismounted"), Emblem::Foot},
        {any("cavalry|cav|horse|horsemen|mounted|\\w*rider|knight|lancer|hussar|dragoon|cuirassier"), Emblem::Horse},
        {any("monster|behemoth|monstrous creature"), Emblem::Claw},
        {any("animal|beast|swarm|hound"), Emblem::Paw}};
    QStringList words = plain_words(text).split(' ');
    words.removeIf([](const QString& word) {
        const qsizetype rider = word.lastIndexOf("rider");
        return rider > 0 && !ends_compound(word, rider);
    });
    const QString plain = words.join(' ');
    const auto found = std::ranges::find_if(signs, [&](const auto& sign) { return plain.contains(sign.first); });
    return found == signs.end() ? std::nullopt : std::optional(found->second);
}

QString pattern_for(Term term) {
    QStringList phrases = list_vocabulary().written[static_cast<std::size_t>(term)];
    for (QString& phrase : phrases) {
        phrase = QRegularExpression::escape(phrase.endsWith('.') ? phrase.chopped(1) : phrase);
    }
    return "(?:(?:" + phrases.join('|') + R"()(?!(?<=\pL)\pL)\.?))";
}

int number_named(const QString& word) {
    const QStringList& numbers = list_vocabulary().written[static_cast<std::size_t>(Term::Number)];
    return std::max(word.toInt(), static_cast<int>(numbers.indexOf(word.toLower())) + 1);
}

const Language& Language::of(const QStringList& names) {
    const ListVocabulary& vocabulary = list_vocabulary();
    QSet<QString> foreign;
    for (const QString& name : names) {
        const QString plain = unaccented(name);
        if (std::ranges::none_of(vocabulary.terms, [&](const QSet<QString>& each) { return each.contains(plain); })) {
            foreign.insert(plain);
        }
    }
    const auto known = [&](const Language& language) {
        return std::ranges::count_if(foreign, [&](const QString& name) {
            return language.english.contains(name) ||
                   (!name.contains(' ') && !english_ending(language, name).isEmpty());
        });
    };
    return *std::ranges::max_element(vocabulary.languages, {}, known);
}

QString Language::in_english(const QString& name) const {
    if (english.isEmpty()) {
        return name;
    }
    const QStringList words = unaccented(name).split(' ');
    QStringList result;
    bool translated = false;
    for (qsizetype at = 0; at < words.size();) {
        qsizetype length = std::min(words.size() - at, longest_phrase);
        while (length > 1 && !english.contains(words.sliced(at, length).join(' '))) {
            --length;
        }
        const QString phrase = words.sliced(at, length).join(' ');
        const QString found = english.contains(phrase) ? english.value(phrase) : english_ending(*this, phrase);
        // What is not yet translated stays in English, where such words as "dragon" are the same.
        translated = translated || (!found.isEmpty() && (at == 0 || found != phrase));
        const bool in_front = noun_first || (found.isEmpty() && !compounds);
        result.insert(in_front ? 0 : result.size(), found.isEmpty() ? phrase : found);
        at += length;
    }
    return translated ? result.join(' ') : name;
}

} // namespace sandtable::io::roster
