#pragma once

#include "sandtable/io/roster.hpp"

#include <QHash>
#include <QStringList>

// The words that builders use, in English and in their other languages. They are in resources/list-words.json.
namespace sandtable::io::roster {

/// A kind of word or phrase.
enum class Term {
    Points,
    Each,
    PerModel,
    Models,
    Units,
    Of,
    And,
    But,
    Without,
    Number,   ///< In order, from one.
    Numbered, ///< A number after it is no count, as in "level 2".
    Troops,
    Total,
    Signature,
    Game,
    ColumnHeading,
    CharacterSection,
    LedSection,   ///< Its first entry is a character.
    MixedSection, ///< It may hold characters and units.
    UnitSection,
    SettingSection, ///< Nothing in it is a piece.
    Setting,
    OptionGroup,
    Remark,
    Equipment,
    Mount,
    LargeMount,
    Character,
    CharacterOption,
    General,
    Champion,
    Standard,
    Musician,
    NoCompound ///< What only seems to end in another word, as "sparrow" does in "arrow".
};
constexpr auto spellings(Term /*unused*/) {
    return words("points", "each", "per-model", "models", "units", "of", "and", "but", "without", "number", "numbered",
                 "troops", "total", "signature", "game", "column-heading", "character-section", "led-section",
                 "mixed-section", "unit-section", "setting-section", "setting", "option-group", "remark", "equipment",
                 "mount", "large-mount", "character", "character-option", "general", "champion", "standard", "musician",
                 "no-compound");
}

/// Whether the whole text is such a term.
[[nodiscard]] bool is_term(const QString& text, Term term);
[[nodiscard]] bool starts_with_term(const QString& text, Term term);
/// Whether it has one among its words. Equipment, mounts and characters may end a compound, as in "longbow".
[[nodiscard]] bool has_term(const QString& text, Term term);
/// Whether the thing that a name names is one: a "Sea Dragon" is a mount, but no "Dragon Cloak" or "Mark of the Wolf".
[[nodiscard]] bool names_term(const QString& name, Term term);
/// Whether plain words end in the given ones, whole or as the end of a compound.
[[nodiscard]] bool ends_in_words(const QString& plain, const QString& ending);

/// The plain words of a name up to any bracket, "of", "with" or "on".
[[nodiscard]] QString main_words(const QString& name);
/// The emblem of the troops that a word such as "horse" or "war machine" means.
[[nodiscard]] std::optional<Emblem> emblem_in(const QString& text);
/// A regular expression for a term in any language.
[[nodiscard]] QString pattern_for(Term term);
/// 2 for "2" or "two"; 0 for what is no number.
[[nodiscard]] int number_named(const QString& word);

class Language {
public:
    /// The one to which most of these names belong; English if none does.
    [[nodiscard]] static const Language& of(const QStringList& names);

    /// The name with its known words in English, and its noun last; unchanged if none is known.
    [[nodiscard]] QString in_english(const QString& name) const;

    QHash<QString, QString> english; ///< By a word or phrase, plain and without accents.
    QStringList negations;           ///< Its own and those of English.
    bool noun_first = false;
    bool compounds = false; ///< With neither of these, the last word that is known is taken as the noun.
};

} // namespace sandtable::io::roster
