#pragma once

#include "sandtable/play/playtest.hpp"

#include <unordered_map>

namespace sandtable::play {

/// A tally of no games, and the place in its lists of each unit and rule. It must not outlast the ruleset.
struct ScoreSheet {
    ScoreSheet(const Playtest& playtest, const Position& start);

    Tally blank;
    std::unordered_map<std::string, std::size_t> unit_places;
    std::unordered_map<const Entry*, std::size_t> rule_places;
    std::vector<std::size_t> side_of_unit;
};

/// Follows one game, and then adds it to a tally. It reads only the battle, and never asks for a report.
class Scorer {
public:
    explicit Scorer(const ScoreSheet& sheet);

    void watch(const PlayedStep& step);
    /// Adds all but the game's number and its place in a comparison.
    void add_to(Tally& tally, Count number, const PlayedOut& played) const;

private:
    struct Blame {
        std::size_t unit = 0;
        Count weight = 0;
    };
    struct Account {
        std::vector<Blame> attackers;
        int attacked_in = -1; ///< The phase, as `phase_` counts them.
        Count bases_dealt = 0;
        Count points_dealt = 0;
    };
    struct Loss {
        std::size_t side = 0;
        std::size_t cell = 0;
        Count bases = 0;
    };

    void note_attack(const std::string& by, std::size_t victim, Count weight);
    void note_loss(const Battle& before, const Unit& was, const Unit* now, Count bases);
    void add_units(Tally& tally, const Game& game) const;

    const ScoreSheet& sheet_;
    std::vector<Account> accounts_;
    std::vector<Count> uses_;
    std::vector<Loss> losses_;
    int phase_ = 0;
};

} // namespace sandtable::play
