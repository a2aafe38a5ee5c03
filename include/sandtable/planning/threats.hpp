#pragma once

#include "sandtable/planning/outlook.hpp"
#include "sandtable/rules/position.hpp"

// Who could charge and shoot whom on the first turn, as the armies are deployed. Hidden enemies play no part.
// Nor do characters, except under rules that have nothing to say of command: there one who stands alone is a unit of
// one.
namespace sandtable::planning {

/// What a unit can do on the first turn on open ground.
struct FirstTurn {
    double charge = 0;       ///< Nothing if it may not charge.
    double wheel = 0;        ///< The degrees that it may turn in a charge.
    bool only_ahead = false; ///< It may not charge an enemy on its flank.
    std::optional<rules::Shooting> shooting;
    double advance = 0;  ///< How far it may go and still shoot.
    bool unsure = false; ///< The rules lack its move or its range.
};

/// What one piece could do to another.
struct Threat {
    enum class Kind { Charge, Shot, ShotAfterAdvance };

    Subject from;
    Subject to;
    Kind kind = Kind::Charge;
    /// It is in range and ahead, but cannot be seen or has no way to it that is clear and short enough.
    bool thwarted = false;

    auto operator<=>(const Threat&) const = default;
};

/// Where one side's troops would be in danger, if none of their own were in the way.
struct DangerousGround {
    std::string side;
    std::array<std::vector<Area>, 3> areas; ///< By Threat::Kind. They overlap.
};

/// Answers for one battle after another, and keeps what a change leaves as it was. Each report is that of its game.
class Threats {
public:
    /// Those to the piece and those that it makes, with any that are thwarted.
    [[nodiscard]] std::vector<Threat> around(const Game& game, const Report& report, Subject piece);
    /// Those to any of the side's units, and those that they make.
    [[nodiscard]] std::vector<Threat> of_side(const Game& game, const Report& report, const std::string& side);
    /// It is the same object for as long as the table and the side's enemies stay the same.
    [[nodiscard]] std::shared_ptr<const DangerousGround> ground_for(const Game& game, const std::string& side);

    [[nodiscard]] const FirstTurn& first_turn_of(const Game& game, const Unit& unit);

private:
    void follow_rules(const Game& game);
    [[nodiscard]] std::vector<Threat> involving(const Game& real, const Report& report, const std::string& side,
                                                std::optional<Subject> only);

    std::shared_ptr<const Ruleset> ruleset_;
    std::map<std::string, std::pair<Unit, FirstTurn>> known_; ///< By id, each with the unit that it was found for.
    std::optional<rules::Position> advanced_;                 ///< For trying one unit further forward.
    std::optional<rules::Position> with_characters_;          ///< The game with lone characters as units.
    Game enemies_;                                            ///< What `ground_` was found for.
    std::shared_ptr<const DangerousGround> ground_;
};

} // namespace sandtable::planning
