// Making a ruleset's pieces of a list's entries.
#include "entry_notes.hpp"
#include "io/roster/row_reader.hpp"
#include "list_words.hpp"
#include "sandtable/io/basing.hpp"
#include "sandtable/model/limits.hpp"
#include "structure.hpp"
#include "troops.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

namespace sandtable::io::roster {
namespace {

int number_called(const Selection& entry, Term term) {
    long long number = 0;
    entry.each([&](const Selection& part) {
        // A "Lieutenant General" is a kind of character, but a "Guard Musician" is a musician.
        const bool called = term == Term::General ? is_term(part.words(), term) : names_term(part.words(), term);
        number += &part != &entry && called ? part.number : 0;
    });
    return static_cast<int>(std::min<long long>(number, limits::bases_in_unit));
}

/// As a longbow is a bow.
bool is_kind_of(const std::string& weapon, const std::string& other) {
    return ends_in_words(plain_words(QString::fromStdString(weapon)), plain_words(QString::fromStdString(other)));
}

class RosterBuilder {
public:
    RosterBuilder(const std::string& file, const Ruleset& ruleset, const RosterChoices& choices)
        : file_(file), ruleset_(ruleset), choices_(choices), known_(ruleset) {}

    Roster build(const ListTree& list) {
        roster_.title = list.name.toStdString();
        roster_.notes = list.notes;
        roster_.header = list.header;
        basing_ = choices_.basing ? basings().find(*choices_.basing) : game_named_in(list.header).basing;
        roster_.basing = basing_ ? basing_->id : "";
        is_priced_ = std::ranges::any_of(list.entries, [](const Selection& each) { return each.total_points() > 0; });
        roster_.limit = list.limit > 0 && list.limit <= limits::whole_number ? list.limit : std::nullopt;
        for (const Selection& nest : list.entries) {
            for (const Selection& entry : pieces_in(nest)) {
                for (int copy = 0; copy < nest.copies && has_room(copy); ++copy) {
                    repeating_ = copy > 0;
                    add(entry);
                }
            }
        }
        if (entries_without_base_ > 0) {
            note(fmt::format("no base size is given for {}, so {} assumed", counted(entries_without_base_, "entry"),
                             basing_ ? "the usual sizes for \"" + basing_->name + "\" are" : "the ruleset's is"));
        }
        if (untyped_ > 0) {
            note(fmt::format("no troop type is given for {}, taken to be {}", counted(untyped_, "entry"),
                             first_type_with({Emblem::Foot}).name));
        }
        account_for(list.total.value_or(0) > 0 ? *list.total : points_ + skipped_points_);
        return std::move(roster_);
    }

private:
    /// A list that is past a limit will be refused, and need not grow.
    [[nodiscard]] bool has_room(int copy) const {
        return roster_.pieces.characters.size() <= limits::characters &&
               (copy == 0 || roster_.pieces.units.size() <= limits::units);
    }

    [[nodiscard]] Problem about(const Selection& entry, const std::string& message) const {
        return {file_, entry.line, 1, entry.name.toStdString(), message};
    }
    void note(const std::string& message) { roster_.notes.push_back({.file = file_, .message = message}); }
    void doubt(const Selection& entry, const Piece& piece, Column column, const std::string& why) {
        if (why.empty()) {
            return;
        }
        roster_.doubts.push_back({piece.id, column, about(entry, why)});
        if (!repeating_) {
            roster_.notes.push_back(roster_.doubts.back().remark);
        }
    }

    void account_for(double total) {
        const double missing = total - points_;
        if (std::abs(missing) < 0.01) {
            return;
        }
        std::string message = totals_differ(total, points_);
        if (skipped_points_ != 0) {
            message += fmt::format("; {} are in what was skipped", format_number(skipped_points_));
        }
        if (const double rest = missing - skipped_points_; std::abs(rest) >= 0.01) {
            message += rest > 0 ? fmt::format("; {} are in no entry of this file", format_number(rest))
                                : fmt::format("; the entries have {} too many", format_number(-rest));
        }
        roster_.notes.insert(roster_.notes.begin(), {.file = file_, .message = message});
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

    /// The type that the entry states or shows. If it does neither, the likeliest one.
    const TroopType& type_of(const Troops& troops, const Headcount& count, std::string& why_doubted) {
        for (const QString& word : troops.stated()) {
            if (const TroopType* type = RowReader::entry_named(word, ruleset_.types)) {
                return *type;
            }
        }
        const auto shown = troops.emblem();
        const Emblem emblem = shown.value_or(count.models == 1 && count.doubt.empty() ? Emblem::Claw : Emblem::Foot);
        const bool fast = emblem == Emblem::Wheel || (emblem == Emblem::Paw && troops.runs());
        const TroopType& taken = first_type_with({emblem, fast ? Emblem::Horse : emblem, Emblem::Foot});
        const bool only_fit =
            taken.emblem == emblem && std::ranges::count(ruleset_.types, emblem, &TroopType::emblem) == 1;
        if (!shown && count.models > 1) {
            ++untyped_;
        } else if (!shown || !only_fit) {
            why_doubted = "taken to be " + taken.name;
        }
        return taken;
    }

    void describe(const Selection& entry, const Troops& troops, Piece& piece, std::optional<Emblem> emblem) {
        const QString name = counted_name(entry.name).second;
        piece.name = (entry.custom_name.isEmpty() ? name : entry.custom_name).toStdString();
        piece.notes = notes_on(entry).toStdString();
        const double points = entry.total_points();
        // In a list with prices, what costs nothing is paid for in another entry.
        const bool has_price = points > 0 || (points == 0 && is_priced_ && entry.points_doubt.empty());
        piece.points = has_price && points <= limits::whole_number ? std::optional(points) : std::nullopt;
        points_ += piece.points.value_or(0);
        const bool rides = !emblem || emblem == Emblem::Horse;
        piece.mount = rides ? troops.mount().toStdString() : "";
        piece.move = troops.move();
        Troops::Base base = troops.base(emblem);
        if (!emblem && !base.size && !piece.mount.empty()) {
            base = base_for_mount(troops);
        }
        entries_without_base_ += !base.size && base.doubt.empty() ? 1 : 0;
        piece.base = base.size || !basing_
                         ? base.size
                         : basing_->base_for(emblem.value_or(Emblem::Foot), entry.words() + ' ' + troops.mount_words());
        doubt(entry, piece, Column::Base, base.doubt);
        doubt(entry, piece, Column::Points, entry.points_doubt);
    }

    [[nodiscard]] Troops::Base base_for_mount(const Troops& troops) const {
        const QString& mount = troops.mount_words();
        const Emblem emblem = names_term(mount, Term::LargeMount) ? Emblem::Claw
                              : emblem_in(mount) == Emblem::Wheel ? Emblem::Wheel
                                                                  : Emblem::Horse;
        if (const auto usual = basing_ ? basing_->base_for(emblem, mount) : std::nullopt) {
            return {usual, emblem == Emblem::Horse
                               ? ""
                               : fmt::format("no base is given for the {}, so a usual one is assumed",
                                             troops.mount().toStdString())};
        }
        const TroopType& like = first_type_with({emblem, Emblem::Horse});
        return {like.base, fmt::format("no base is given for the {}, so that of {} is used",
                                       troops.mount().toStdString(), like.name)};
    }

    /// Takes each stat that the rules use from the first profile that has it. Those of crews and upgrades do not count.
    void read_stats(const Selection& entry, Piece& piece, Holder holder) {
        std::map<std::string, QString> stats;
        entry.each([&](const Selection& part) {
            for (const ListProfile& profile : part.profiles) {
                for (const auto& [name, text] : profile.characteristics) {
                    const auto meaning =
                        &part == &entry || (part.is_troops() && !part.is_crew()) ? known_.find(name) : std::nullopt;
                    if (meaning && !meaning->attribute.empty() && !is_blank(text)) {
                        stats.emplace(meaning->attribute, text);
                    }
                }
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

    /// Lists do not state one, but an entry's name may hold it.
    std::string race_of(const Selection& entry) {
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
            roster_.notes.push_back(about(entry, "of the race " + named->name + ", going by the name"));
        }
        return race;
    }

    /// The weapon with the longest name that the words end in: "Repeater crossbows" and "Crossbowmen" are crossbows.
    [[nodiscard]] const Weapon* weapon_in(const QString& words) const {
        static const QRegularExpression bearer("(s|s?m[ae]n|n?ers?)$");
        // All have "Bows of the Fen", but only a champion has the "Spear of Dawn".
        static const QRegularExpression body(" (troop|regiment|horde|legion|company|battalion|squad|unit)$");
        const QString whole =
            (is_plural(words) ? main_words(words) : plain_words(words.section('(', 0, 0).section('[', 0, 0)))
                .remove(body);
        const QString stem = QString(whole).remove(bearer);
        const Weapon* best = RowReader::entry_named(words, ruleset_.weapons);
        for (const Weapon& weapon : ruleset_.weapons) {
            const QString name = plain_words(QString::fromStdString(weapon.name));
            if ((ends_in_words(stem, name) || ends_in_words(whole, name)) &&
                (!best || weapon.name.size() > best->name.size())) {
                best = &weapon;
            }
        }
        return best;
    }

    void arm(Unit& unit, const Selection& part) const {
        for (const QString& words : items_in(part.words())) {
            if (const Weapon* weapon = weapon_in(words);
                weapon &&
                std::ranges::none_of(unit.weapons, [&](const std::string& id) { return is_kind_of(id, weapon->id); })) {
                // "Bowmen" with longbows have no other bow.
                std::erase_if(unit.weapons, [&](const std::string& id) { return is_kind_of(weapon->id, id); });
                unit.weapons.push_back(weapon->id);
            }
        }
        for (const Selection& inner : part.parts) {
            if (inner.number > 0 && inner.type != "mount") {
                arm(unit, inner);
            }
        }
    }

    void add_characters(const Selection& entry, long long models) {
        const std::size_t first = roster_.pieces.characters.size();
        Character character;
        character.id = fmt::format("c{}", first + 1);
        describe(entry, Troops(entry, 1), character, std::nullopt);
        read_stats(entry, character, Holder::Character);
        character.race = race_of(entry);
        doubt(entry, character, Column::Type, chosen_type(choices_, entry.name).empty() ? entry.type_doubt : "");
        doubt(entry, character, Column::Count, entry.count_doubt);
        characters_by_line_.emplace(entry.line, character.id);
        if (models > entry.number + (character.mount.empty() ? 0 : 1)) {
            doubt(entry, character, Column::Count, fmt::format("its {} models are taken as one character", models));
        }
        const int number = std::min(entry.number, limits::bases_in_unit);
        if (character.points) {
            *character.points /= number;
        }
        if (number_called(entry, Term::General) > 0) {
            roster_.generals.push_back(character.id);
        }
        for (int i = 0; i < number; ++i) {
            character.id = fmt::format("c{}", roster_.pieces.characters.size() + 1);
            roster_.pieces.characters.emplace_back(character);
        }
    }

    void add_unit(const Selection& entry, const TroopType* chosen, const Headcount& count) {
        const Troops troops(entry, count.models);
        std::string type_doubt = chosen ? "" : entry.type_doubt;
        const TroopType& type = chosen ? *chosen : type_of(troops, count, type_doubt);
        Unit unit;
        unit.id = fmt::format("u{}", roster_.pieces.units.size() + 1);
        unit.type = type.id;
        if (entry.commander_line > 0 && characters_by_line_.contains(entry.commander_line)) {
            unit.brigade = characters_by_line_.at(entry.commander_line);
        }
        unit.count = static_cast<int>(std::min<long long>(count.models, limits::bases_in_unit + 1));
        if (bases_of(ruleset_, unit) > limits::bases_in_unit) {
            roster_.problems.push_back(about(entry, fmt::format("it has more than {} bases", limits::bases_in_unit)));
        }
        doubt(entry, unit, Column::Type, type_doubt);
        doubt(entry, unit, Column::Count, count.doubt);
        describe(entry, troops, unit, type.emblem);
        read_stats(entry, unit, Holder::Unit);
        unit.kind = type.identity == Identity::Kind ? counted_name(entry.name).second.toStdString() : "";
        unit.race = type.identity == Identity::Race ? race_of(entry) : "";
        const Formation* usual = basing_ ? ruleset_.formations.find(basing_->formation_for(
                                               type.emblem, entry.words() + ' ' + entry.hints.join(' ')))
                                         : nullptr;
        if (usual && usual->open_to(type.id) && unit.count >= std::max(2, usual->least_bases)) {
            unit.formation = usual->id;
        }
        if (type.emblem != Emblem::Gun) {
            arm(unit, entry);
            unit.standards = std::min(1, number_called(entry, Term::Standard));
            unit.musicians = std::min(unit.count - unit.standards, number_called(entry, Term::Musician));
        }
        roster_.pieces.units.emplace_back(std::move(unit));
    }

    void add(const Selection& entry) {
        Headcount count = headcount_of(entry);
        const std::string chosen = chosen_type(choices_, entry.name);
        const bool character = chosen.empty() ? is_character(entry) : !ruleset_.types.find(chosen);
        if (entry.number == 0 || (chosen.empty() && count.models == 0 && !character)) {
            const double points = entry.total_points();
            skipped_points_ += points;
            roster_.notes.push_back(about(
                entry, points == 0
                           ? "skipped: it has no models"
                           : fmt::format("skipped, with its {} points: it has no models", format_number(points))));
        } else if (character) {
            add_characters(entry, count.doubt.empty() ? count.models : 1);
        } else {
            count.models = count.models > 0 ? count.models : entry.number;
            add_unit(entry, ruleset_.types.find(chosen), count);
        }
    }

    const std::string& file_;
    const Ruleset& ruleset_;
    const RosterChoices& choices_;
    HeadingIndex known_;
    Roster roster_;
    const Basing* basing_ = nullptr;
    bool is_priced_ = false;
    std::map<int, std::string> characters_by_line_;
    int entries_without_base_ = 0;
    int untyped_ = 0;
    bool repeating_ = false; ///< The entry's doubts have been noted for its first copy.
    double points_ = 0;
    double skipped_points_ = 0;
};

} // namespace

Roster read_selections(const ListTree& list, const std::string& file, const Ruleset& ruleset,
                       const RosterChoices& choices) {
    return RosterBuilder(file, ruleset, choices).build(list);
}

} // namespace sandtable::io::roster
