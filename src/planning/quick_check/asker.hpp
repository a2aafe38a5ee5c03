#pragma once

#include "sandtable/model/messages/quick_check.hpp"
#include "sandtable/planning/quick_check.hpp"

namespace sandtable::planning::quick {

namespace says = messages::quick;

/// Where the pieces of a scene are set out from, far from any edge of its table.
inline constexpr Vec scene_origin{10'000, 10'000};

/// Fills a sheet. Each function that asks for something adds its field, and returns what is entered there or else the
/// usual value.
class Asker {
public:
    /// A stat that is asked for only if it proves to matter, and the values with which to find that out.
    struct Stat {
        Field field;
        std::vector<std::string> trials;
    };

    Asker(const Game& game, const Entries& entries, LengthUnit unit);

    /// The next field starts a row.
    void next_row() { starts_row_ = true; }
    /// The value is the first option if neither the entry nor `usual` is among them, and empty if there are none.
    std::string choice(const std::string& id, const Message& label, std::vector<Option> options,
                       const std::string& usual = {}, Field::Kind kind = Field::Kind::Choice);
    int number(const std::string& id, const Message& label, int usual, int least, int most, const Message& blank = {});
    bool flag(const std::string& id, const Message& label);
    std::string text(const std::string& id, const Message& label, const std::string& usual, const Message& blank = {});
    /// A taped distance in millimetres.
    double gap(const std::string& id, const Message& label);
    /// One of the options, or none.
    Ids one_or_none(const std::string& id, const Message& label, std::vector<Option> options);

    /// Troops of a type, with the race or kind that it calls for; by default, those of `like`. `suffix` tells the
    /// fields of one unit from another's.
    Unit troops(const std::string& type, const std::string& suffix = {}, const Unit& like = {});
    /// A character of some race.
    Character leader();
    /// Gives a piece the stats that are entered for it.
    void give_stats(Piece& piece, Holder holder);

    /// Makes the verdict say that an entry will not do, whatever else is found.
    void complain(const Message& problem) { problems.push_back({problem}); }
    /// Judges the scene, and keeps the findings that have these codes.
    void judge(std::initializer_list<std::string_view> codes);

    const Ruleset& ruleset;
    const Battle& open_battle;
    Sheet sheet;
    std::vector<Reason> problems;
    std::vector<Stat> stats;

private:
    Field& add(const std::string& id, const Message& label, Field::Kind kind, const std::string& usual);

    const Entries& entries_;
    LengthUnit unit_;
    bool starts_row_ = false;
};

template <class T>
[[nodiscard]] std::vector<Option> options_of(const Catalogue<T>& catalogue) {
    std::vector<Option> options;
    options.reserve(catalogue.size());
    for (const Entry& entry : catalogue) {
        options.push_back({entry.id, capitalised(entry.name)});
    }
    return options;
}

/// The ground that a unit covers where it stands.
[[nodiscard]] Footprint ground_of(const Ruleset& ruleset, const Unit& unit);

void ask_formation(Asker& asker);
void ask_leader(Asker& asker);
void ask_brigade(Asker& asker);
void ask_radius(Asker& asker);

} // namespace sandtable::planning::quick
