#include "row_reader.hpp"
#include "sandtable/model/limits.hpp"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <fmt/format.h>

#include <set>

namespace sandtable::io::roster {
namespace {

struct Selection {
    QString name;
    QString custom_name;
    QString type;
    QString number;
    int line = 0;
    QString primary;
    QStringList categories;
    QStringList troop_types; ///< From characteristics that name one.
    QString base;
    std::map<std::string, QString> stats; ///< From characteristics, by the id of the stat that each names.
    double points = 0;
    std::vector<Selection> parts;

    [[nodiscard]] bool is_crew() const {
        static const QRegularExpression crew("\\bcrew(s|man|men)?\\b");
        return plain_words(name).contains(crew);
    }
    [[nodiscard]] bool is_troops() const { return type == "model" || type == "unit"; }
    /// Calls `visit` for it and for all within it.
    template <class Visit>
    void each(const Visit& visit) const {
        visit(*this);
        for (const Selection& part : parts) {
            part.each(visit);
        }
    }
};

/// XML allows nothing before its declaration, but a pasted roster often starts with a blank line.
QByteArray without_leading_space(const QByteArray& xml) {
    const auto* start = std::ranges::find_if_not(xml, [](char c) { return QByteArrayView(" \t\r\n").contains(c); });
    return xml.mid(start - xml.begin());
}

/// Reads the tree of selections, of every force, and nothing else.
class SelectionParser {
public:
    SelectionParser(const QByteArray& xml, const std::string& file, const Ruleset& ruleset)
        : xml_(without_leading_space(xml)), file_(file), known_(ruleset) {}

    Selection parse() {
        Selection root;
        while (!xml_.atEnd() && !xml_.isStartElement()) {
            if (xml_.readNext() == QXmlStreamReader::DTD) {
                xml_.raiseError("a roster may not have a DOCTYPE or define XML entities");
            }
        }
        if (xml_.error() == QXmlStreamReader::NotWellFormedError) {
            xml_.raiseError(xml_.errorString() + " A roster is XML, saved in the encoding that its first line "
                                                 "declares, or in UTF-8 if it declares none.");
        }
        if (xml_.isStartElement() && xml_.name() != u"roster") {
            xml_.raiseError("this is XML, but not a BattleScribe roster");
        }
        root.name = attribute("name");
        read_within(root, 1);
        while (!xml_.atEnd()) {
            xml_.readNext();
        }
        if (xml_.hasError()) {
            throw FileError({{file_,
                              static_cast<int>(xml_.lineNumber()),
                              static_cast<int>(xml_.columnNumber()) + 1,
                              {},
                              xml_.errorString().toStdString()}});
        }
        return root;
    }

private:
    [[nodiscard]] QString attribute(const char* name) const {
        return xml_.attributes().value(QLatin1String(name)).toString().simplified();
    }

    void read_characteristic(Selection& owner) {
        const QString name = plain_words(attribute("name"));
        const QString old_style = attribute("value");
        const QString value = old_style + xml_.readElementText(QXmlStreamReader::SkipChildElements).simplified();
        if ((name == "base" || name == "base size") && owner.base.isEmpty() && !is_blank(value)) {
            owner.base = value;
        } else if (name == "troop type" || name == "unit type") {
            owner.troop_types.append(value);
        } else if (const auto meaning = known_.find(name); meaning && !meaning->attribute.empty() && !is_blank(value)) {
            owner.stats.emplace(meaning->attribute, value);
        }
    }

    void read_within(Selection& owner, std::size_t depth) {
        if (depth > limits::nesting) {
            xml_.raiseError("elements are nested more than 64 deep");
        }
        while (xml_.readNextStartElement()) {
            if (++elements_ > limits::list_values) {
                xml_.raiseError("there are more elements than the limit of 1,000,000");
            }
            if (xml_.name() == u"characteristic") {
                read_characteristic(owner);
                continue;
            }
            Selection* inner = &owner;
            if (xml_.name() == u"selection") {
                if (++selections_ > limits::bases) {
                    xml_.raiseError("there are more selections than the limit of 200,000");
                }
                inner =
                    &owner.parts.emplace_back(attribute("name"), attribute("customName"), attribute("type").toLower(),
                                              attribute("number"), static_cast<int>(xml_.lineNumber()));
            } else if (xml_.name() == u"category") {
                owner.categories.append(attribute("name"));
                if (attribute("primary") == "true") {
                    owner.primary = attribute("name");
                }
            } else if (xml_.name() == u"cost" && known_.find(attribute("name")) == ColumnMeaning(Column::Points)) {
                owner.points += attribute("value").toDouble();
            }
            read_within(*inner, depth + 1);
        }
    }

    QXmlStreamReader xml_;
    std::size_t elements_ = 0;
    long long selections_ = 0;
    const std::string& file_;
    HeadingIndex known_;
};

class RosterBuilder {
public:
    RosterBuilder(const std::string& file, const Ruleset& ruleset, const RosterChoices& choices)
        : file_(file), ruleset_(ruleset), choices_(choices) {}

    Roster build(const Selection& root) {
        roster_.title = root.name.toStdString();
        for (const Selection& entry : root.parts) {
            if (roster_.pieces.characters.size() <= limits::characters) {
                add(entry);
            }
        }
        if (entries_without_base_ > 0) {
            roster_.notes.push_back({.file = file_,
                                     .message = fmt::format("no base size is given for {}, so the ruleset's is assumed",
                                                            counted(entries_without_base_, "entry"))});
        }
        return std::move(roster_);
    }

private:
    [[nodiscard]] Problem about(const Selection& entry, const std::string& message) const {
        return {file_, entry.line, 1, entry.name.toStdString(), message};
    }

    int number_of(const Selection& entry) {
        const auto number = entry.number.isEmpty() ? 1 : whole_in(entry.number);
        if (!number || *number < 0 || *number > limits::bases_in_unit) {
            roster_.problems.push_back(about(entry, fmt::format("its number, \"{:.40}\", must be from 0 to {}",
                                                                entry.number.toStdString(), limits::bases_in_unit)));
            return 1;
        }
        return *number;
    }

    /// The models within it, crews apart. Numbers are totals already, and what is within a model is part of it.
    long long models_in(const Selection& entry) {
        long long models = 0;
        for (const Selection& part : entry.parts) {
            if (!part.is_crew()) {
                const long long inner = part.type == "model" ? 0 : models_in(part);
                models += inner == 0 && part.is_troops() ? number_of(part) : inner;
            }
        }
        return models;
    }

    static bool is_character(const Selection& entry) {
        static const QRegularExpression words("\\b(characters?|hero(es)?|lords?|hq|leaders?)\\b(?! of war)");
        return entry.primary.isEmpty() ? std::ranges::any_of(entry.categories, means_character)
                                       : means_character(entry.primary) || plain_words(entry.primary).contains(words);
    }

    /// The type with the first of these emblems that the ruleset uses, or else the ruleset's first type.
    [[nodiscard]] const TroopType& first_type_with(std::initializer_list<Emblem> emblems) const {
        for (const Emblem emblem : emblems) {
            const auto type = std::ranges::find(ruleset_.types, emblem, &TroopType::emblem);
            if (type != ruleset_.types.end()) {
                return *type;
            }
        }
        return ruleset_.types.front();
    }

    /// The type that the entry states. If it states none, the likeliest one, with a note in `assumed`.
    std::string guess_type(const Selection& entry, long long count, std::string& assumed) const {
        QStringList stated = entry.categories;
        QStringList names;
        bool crewed = false;
        entry.each([&](const Selection& part) {
            stated += part.troop_types;
            crewed = crewed || part.is_crew();
            if (part.is_troops()) {
                names.append(part.name);
            }
        });
        for (const QString& word : stated) {
            if (const TroopType* type = RowReader::entry_named(word, ruleset_.types)) {
                return type->id;
            }
        }
        std::optional<Emblem> emblem = emblem_in(stated.join(' '));
        if (!emblem) {
            emblem = emblem_in(names.join(' '));
        }
        const Emblem usual = crewed ? Emblem::Gun : count == 1 ? Emblem::Claw : Emblem::Foot;
        const Emblem second_best = emblem == Emblem::Wheel ? Emblem::Horse : usual;
        const TroopType& taken = first_type_with({emblem.value_or(usual), second_best, Emblem::Foot});
        assumed = "taken to be " + taken.name;
        return taken.id;
    }

    void describe(const Selection& entry, Piece& piece, std::string& assumed) {
        piece.name = (entry.custom_name.isEmpty() ? entry.name : entry.custom_name).toStdString();
        QString base;
        double points = 0;
        entry.each([&](const Selection& part) {
            if (base.isEmpty() && !part.is_crew()) {
                base = part.base;
            }
            points += part.points;
        });
        piece.points = points > 0 && points <= limits::whole_number ? std::optional(points) : std::nullopt;
        if (const auto size = size_in(base, LengthUnit::Millimetre);
            size && std::min(size->width, size->depth) >= 1 && std::max(size->width, size->depth) <= limits::length) {
            piece.base = size;
            return;
        }
        if (base.isEmpty()) {
            ++entries_without_base_;
            return;
        }
        assumed += assumed.empty() ? "" : "; ";
        assumed += "the base size \"" + base.toStdString() + "\" is unclear, so the ruleset's is used";
    }

    /// Takes each stat that the rules use from the first profile that has it. Those of crews and upgrades do not count.
    void read_stats(const Selection& entry, Piece& piece, Holder holder) {
        std::map<std::string, QString> stats = entry.stats;
        entry.each([&](const Selection& part) {
            if (part.is_troops() && !part.is_crew()) {
                stats.insert(part.stats.begin(), part.stats.end());
            }
        });
        for (const auto& [id, text] : stats) {
            const Attribute& stat = *ruleset_.attributes.find(id);
            if (stat.is_state || !ruleset_.offers(stat, holder, {})) {
                continue;
            }
            const auto value = datum_in(text, stat, ruleset_.unit);
            piece.record.set(stat, value);
            if (!value) {
                roster_.notes.push_back(about(entry, fmt::format("its {} is left out, as \"{}\" is not {}", stat.name,
                                                                 text.left(60).toStdString(), wanted_for(stat))));
            }
        }
    }

    /// Rosters do not state one, but an entry's name may hold it.
    std::string chosen_race(const Selection& entry, std::string& assumed) {
        const QStringList words = plain_words(entry.name).split(' ');
        const Race* named = nullptr;
        for (qsizetype length = 2; length > 0; --length) {
            for (qsizetype i = 0; !named && i + length <= words.size(); ++i) {
                named = RowReader::entry_named(words.mid(i, length).join(' '), ruleset_.races);
            }
        }
        if (!named) {
            return ruleset_.races.empty() ? "" : ask_about(roster_, choices_, Column::Race, {});
        }
        std::string race = ask_about(roster_, choices_, Column::Race, entry.name, named->id);
        if (race == named->id) {
            assumed += (assumed.empty() ? "" : "; ") + ("of the race " + named->name + ", going by the name");
        }
        return race;
    }

    void add_characters(const Selection& entry, int number, std::string& assumed) {
        Character character;
        describe(entry, character, assumed);
        read_stats(entry, character, Holder::Character);
        character.race = chosen_race(entry, assumed);
        if (character.points) {
            *character.points /= number;
        }
        bool general = false;
        entry.each([&](const Selection& part) {
            general = general || QStringList{"general", "army general", "warlord"}.contains(plain_words(part.name));
        });
        for (int i = 0; i < number; ++i) {
            character.id = fmt::format("c{}", roster_.pieces.characters.size() + 1);
            roster_.pieces.characters.emplace_back(character);
        }
        if (general) {
            roster_.generals.push_back(character.id);
        }
    }

    void add_unit(const Selection& entry, const std::string& type, long long count, std::string& assumed) {
        Unit unit;
        unit.id = fmt::format("u{}", roster_.pieces.units.size() + 1);
        unit.type = type;
        unit.count = static_cast<int>(std::min<long long>(count, limits::bases_in_unit + 1));
        if (bases_of(ruleset_, unit) > limits::bases_in_unit) {
            roster_.problems.push_back(about(entry, fmt::format("it has more than {} bases", limits::bases_in_unit)));
        }
        describe(entry, unit, assumed);
        read_stats(entry, unit, Holder::Unit);
        const Identity identity = ruleset_.types.find(type)->identity;
        unit.kind = identity == Identity::Kind ? entry.name.toStdString() : "";
        unit.race = identity == Identity::Race ? chosen_race(entry, assumed) : "";
        entry.each([&](const Selection& part) {
            const Weapon* weapon = part.is_troops() ? nullptr : RowReader::entry_named(part.name, ruleset_.weapons);
            if (weapon && !has(unit.weapons, weapon->id)) {
                unit.weapons.push_back(weapon->id);
            }
        });
        roster_.pieces.units.emplace_back(std::move(unit));
    }

    void add(const Selection& entry) {
        const int number = number_of(entry);
        const long long models = entry.type == "model" ? 0 : models_in(entry);
        std::string type = chosen_type(choices_, entry.name);
        if (number == 0 || (type.empty() && !entry.is_troops() && models == 0 && !is_character(entry))) {
            roster_.notes.push_back(about(entry, "skipped: it has no models"));
            return;
        }
        const long long count = models > 0 ? models : number;
        std::string assumed;
        if (type.empty()) {
            type = is_character(entry) ? std::string(character_type) : guess_type(entry, count, assumed);
        }
        if (words_.insert(entry.name).second) {
            roster_.type_words.push_back({entry.name.toStdString(), type});
        }
        if (ruleset_.types.find(type)) {
            add_unit(entry, type, count, assumed);
        } else {
            assumed = models > number ? fmt::format("its {} models are taken as one character", models) : "";
            add_characters(entry, number, assumed);
        }
        if (!assumed.empty()) {
            roster_.notes.push_back(about(entry, assumed));
        }
    }

    const std::string& file_;
    const Ruleset& ruleset_;
    const RosterChoices& choices_;
    Roster roster_;
    std::set<QString> words_;
    int entries_without_base_ = 0;
};

} // namespace

Roster read_battlescribe(const QByteArray& xml, const std::string& file, const Ruleset& ruleset,
                         const RosterChoices& choices) {
    return RosterBuilder(file, ruleset, choices).build(SelectionParser(xml, file, ruleset).parse());
}

} // namespace sandtable::io::roster
