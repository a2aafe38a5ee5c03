#pragma once

#include "sandtable/play/free_phases.hpp"

#include <unordered_map>

// What the computer players know of troops. All of it is found by trying the rules on an empty table.
namespace sandtable::play {

enum class Attack { Blows, Shots };

enum class Footing { Good, Bad, Barred };

/// Troops at full strength and in good order, in one formation.
struct Abilities {
    Unit sample;
    BattleRole role = BattleRole::Line;
    double price = 0; ///< Nothing if it has none.
    long long bases = 1;
    int front = 1;
    Size size;
    double move = 0;
    double charge = 0;
    double range = 0; ///< Nothing unless they shoot.
    bool can_move = true;
    bool has_flanks = true;
    std::vector<Footing> footing; ///< By terrain type.
    // What has been found so far of the harm that they do to others, and of the totals of tests that finish them.
    mutable std::map<std::pair<const Abilities*, Attack>, double> harm;
    mutable std::unordered_map<const Test*, double> finished_by;

    [[nodiscard]] bool is_shooter() const { return role == BattleRole::Shooters || role == BattleRole::Artillery; }
};

/// Those of the troops that one thread has met under one ruleset. An answer rests on the question alone, so keeping
/// them changes no game.
class KnownAbilities {
public:
    /// It must not be used once the ruleset is gone.
    [[nodiscard]] static std::shared_ptr<KnownAbilities> under(const Ruleset& ruleset);
    explicit KnownAbilities(const Ruleset& ruleset) : ruleset_(ruleset) {}

    [[nodiscard]] const Abilities& of(const Unit& unit);
    /// The same troops after a change of formation or of the state of their guns.
    [[nodiscard]] const Abilities& changed(const Abilities& abilities, const std::string& formation,
                                           const std::string& gun);
    /// The share of an enemy's full strength that a turn's attack can be expected to cost him.
    [[nodiscard]] double harm(Attack attack, const Abilities& striker, const Abilities& struck) const;

private:
    const Ruleset& ruleset_;
    std::unordered_multimap<std::size_t, Abilities> known_;
};

} // namespace sandtable::play
