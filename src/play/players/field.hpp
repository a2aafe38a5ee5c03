#pragma once

#include "abilities.hpp"
#include "sandtable/play/decisions.hpp"

// The table as a computer player weighs it.
namespace sandtable::play {

/// A unit that is on the table.
struct Troops {
    Subject subject;
    const Unit* unit = nullptr;
    const Abilities* abilities = nullptr;
    Box body;
    double gap = 0;      ///< That others must keep from it.
    double strength = 1; ///< The share of its bases that it has left.
    bool engaged = false;
    bool routing = false;
    bool disordered = false;

    [[nodiscard]] Vec ahead() const { return -body.back(); }
};

/// Units that move as one body: a brigade that must hold together, or a unit by itself.
struct Party {
    std::vector<const Troops*> members;
    Box body;
    double move = unbounded;
    double nearest_enemy = unbounded;

    [[nodiscard]] static Party of(std::vector<const Troops*> members);
    [[nodiscard]] const Troops& first() const { return *members.front(); }
    [[nodiscard]] bool has(const Troops& troops) const { return std::ranges::count(members, &troops) > 0; }
};

/// One side's view, which must outlive it.
class Field {
public:
    Field(const Position& seen, const std::string& own_side);
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;
    ~Field() = default;

    const Position& view;
    const Ruleset& ruleset;
    const Battle& battle;
    std::string side;
    std::shared_ptr<KnownAbilities> known;
    std::vector<Troops> friends;
    std::vector<Troops> enemies;

    /// The side's units that are among those asked about, with those nearest to the enemy first.
    [[nodiscard]] std::vector<Party> parties(const std::function<bool(const Troops&)>& is_asked) const;
    /// At most so many, the nearest first.
    [[nodiscard]] std::vector<const Troops*> enemies_near(Vec point, std::size_t most) const;
    /// The share of what is left of one unit that another would take from it in a turn.
    [[nodiscard]] double harm(Attack attack, const Troops& striker, const Troops& struck) const;
    /// How many times the harm that it would suffer a unit would do, in a fight from the front.
    [[nodiscard]] double odds(const Troops& own, const Troops& enemy) const;
    /// The same, allowing for either being on the other's flank or rear.
    [[nodiscard]] double odds_as_placed(const Troops& own, const Troops& enemy) const;
    /// The same if the unit charged from where it stands, allowing for an enemy who is busy or in flight.
    [[nodiscard]] double odds_of_charge(const Troops& own, const Troops& enemy) const;
    /// The move of the slowest troops of the line who are free to advance.
    [[nodiscard]] double pace_of_line() const;
    /// Whether the enemy is placed to charge a body that stood there.
    [[nodiscard]] static bool threatens(const Troops& enemy, const Box& body);
    /// Whether a unit has a clear way to an enemy within its charge.
    [[nodiscard]] bool can_charge(const Troops& own, const Troops& enemy) const;
    [[nodiscard]] bool can_shoot(const Troops& own, const Troops& enemy) const;
    /// The enemy that the unit would do best to shoot at from where it stands; null if there is none.
    [[nodiscard]] const Troops* best_shot(const Troops& own) const;

private:
    // What `can_charge` and `best_shot` have answered.
    mutable std::map<std::pair<const Troops*, const Troops*>, bool> charges_;
    mutable std::map<const Troops*, const Troops*> shots_;
};

[[nodiscard]] inline double gap_between(const Box& one, const Box& other) {
    return shortest_line(one, other).length();
}

} // namespace sandtable::play
