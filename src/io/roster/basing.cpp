#include "sandtable/io/basing.hpp"

#include "cells.hpp"
#include "io/json/fields.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"

namespace sandtable::io {
namespace {

struct BasingBook {
    std::string rules;
    std::map<std::string, QStringList> kinds;
    Catalogue<Basing> conventions;

    BasingBook() {
        Reading reading{.files = {"basing.json"}};
        const Json root = parse_json(read_text(":/basing.json"), reading.files.front());
        Field(reading, root).object([&](Fields& keys) {
            rules = keys.need("rules").id();
            for (const auto& [id, words] : keys["kinds"].members()) {
                kinds[id] = words_in(words);
            }
            for (const auto& [id, field] : keys["conventions"].members()) {
                conventions.emplace_back().id = id;
                field.object([&](Fields& own) { read_convention(own, conventions.back()); });
            }
        });
    }

    static QStringList words_in(const Field& field) { return QString::fromStdString(field.text()).split(", "); }

    void read_convention(Fields& keys, Basing& basing) const {
        basing.name = keys.need("name").text();
        for (const auto& [name, words] : keys["games"].members()) {
            basing.games.push_back({name, words_in(words)});
        }
        for (const Field& field : keys.need("rules").items()) {
            field.object([&](Fields& own) {
                Basing::Rule& rule = basing.rules.emplace_back();
                own.set("for", rule.emblem, &Field::choice<Emblem>);
                rule.words = own["named"] ? kinds.at(own["named"].id()) : QStringList();
                if (const Field base = own["base"]) {
                    rule.base = Size{base.point().x, base.point().y};
                }
                rule.formation = own["formation"].text();
            });
        }
    }
};

const BasingBook& basing_book() {
    static const BasingBook book;
    return book;
}

/// Whether plain words hold the phrase, or its plural.
bool holds_phrase(const QString& plain, const QString& phrase) {
    const QString spaced = ' ' + plain + ' ';
    return spaced.contains(' ' + phrase + ' ') || spaced.contains(' ' + phrase + "s ");
}

template <class Gives>
Basing::Rule first_rule(const Basing& basing, Emblem emblem, const QString& described, const Gives& gives) {
    const QString plain = roster::plain_words(described);
    const auto found = std::ranges::find_if(basing.rules, [&](const Basing::Rule& rule) {
        return gives(rule) && rule.emblem.value_or(emblem) == emblem &&
               (rule.words.isEmpty() ||
                std::ranges::any_of(rule.words, [&](const QString& word) { return holds_phrase(plain, word); }));
    });
    return found == basing.rules.end() ? Basing::Rule() : *found;
}

/// What the rules could not make of a list, the worst first.
std::array<std::ptrdiff_t, 4> misfit_of(const Roster& roster) {
    return {std::ssize(roster.problems), std::ranges::count(roster.headings, ColumnMeaning(), &Roster::Heading::column),
            std::ranges::count(roster.questions, "", &Roster::Question::answer),
            roster.headings.empty() ? 0 : std::ssize(roster.notes)};
}

} // namespace

std::optional<Size> Basing::base_for(Emblem emblem, const QString& described) const {
    return first_rule(*this, emblem, described, [](const Rule& rule) { return rule.base.has_value(); }).base;
}

std::string Basing::formation_for(Emblem emblem, const QString& described) const {
    return first_rule(*this, emblem, described, [](const Rule& rule) { return !rule.formation.empty(); }).formation;
}

const Catalogue<Basing>& basings() {
    return basing_book().conventions;
}

/// The longest words win, as one game's builder may be named after another.
NamedGame game_named_in(const QString& text) {
    const QString plain = roster::plain_words(text);
    NamedGame named;
    qsizetype longest = 0;
    for (const Basing& basing : basings()) {
        for (const Basing::KnownGame& game : basing.games) {
            for (const QString& words : game.words) {
                if (words.size() > longest && holds_phrase(plain, words)) {
                    longest = words.size();
                    named = {game.name, &basing};
                }
            }
        }
    }
    return named;
}

const std::string& rules_for_any_game() {
    return basing_book().rules;
}

std::string rules_for_list(const QByteArray& bytes, const QString& path) {
    constexpr qsizetype most_read_again = 2'000'000;
    std::string best = rules_for_any_game();
    const Roster plain = read_roster(bytes, path, *load_ruleset(QString::fromStdString(best)));
    const QString header = roster::plain_words(plain.header);
    auto least = misfit_of(plain);
    if (game_named_in(plain.header).basing || bytes.size() > most_read_again) {
        return best;
    }
    for (const std::string& id : ruleset_ids()) {
        try {
            const auto ruleset = load_ruleset(QString::fromStdString(id));
            if (holds_phrase(header, roster::plain_words(QString::fromStdString(ruleset->name)))) {
                return id;
            }
            if (const auto misfit = misfit_of(read_roster(bytes, path, *ruleset)); misfit < least) {
                least = misfit;
                best = id;
            }
        } catch (const FileError&) {
            continue; // These rules have errors, or cannot read it at all.
        }
    }
    return best;
}

} // namespace sandtable::io
