#pragma once

#include "rules/expressions/scope.hpp"
#include "sandtable/geometry/spatial_index.hpp"
#include "sandtable/rules/sight.hpp"

#include <set>
#include <unordered_map>

namespace sandtable::rules {

struct Survey;
class Position;

/// The battle around a piece, for expressions to look at. Whatever is slow to find is found when first asked for.
/// The battles and the report must outlive it.
class World {
public:
    World(const Ruleset& rules, const Battle& state, const Report& report);
    explicit World(const Position& position);
    /// For the jobs of a survey.
    explicit World(Survey& survey);
    /// For a battle that an action is changing. Stats and states are read as they are now, but places and command as
    /// they were `before`, which must have the same pieces. If they are asked for, `survey` lays them out.
    World(Survey& survey, const Battle& state, const Battle& before);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() = default;

    const Ruleset& ruleset;
    const Battle& battle;
    std::set<Subject> gone; ///< Destroyed by the action, and so in no group.
    mutable Blanks blanks;  ///< Those that expressions have run into, each once.
    /// Grows over the ground that expressions look at. What they answer cannot change unless a piece there does.
    mutable Bounds looked;
    mutable bool counts_cards = false; ///< What a deck holds is being worked out.

    void note(const Blank& blank) const;
    /// How many pieces the groups of expressions have held in all.
    [[nodiscard]] std::size_t looked_at() const { return looked_at_; }

    /// A report in which at least every piece is laid out.
    [[nodiscard]] const Report& layout() const;
    /// The same report, once it also says who controls whom.
    [[nodiscard]] const Report& command() const;
    [[nodiscard]] Control control(std::size_t unit) const;
    [[nodiscard]] std::optional<Ground> ground(Subject subject) const;
    /// It lasts until `forget_scopes`, which must follow any change to the battle.
    [[nodiscard]] const PieceScope& scope(Subject subject) const;
    void forget_scopes() { scopes_.clear(); }

    [[nodiscard]] std::optional<Subject> related(Subject subject, Relation relation) const;
    /// Throws expr::Error once too many have been asked for in all.
    [[nodiscard]] std::vector<Subject> members(const PieceScope& of, Group group, std::optional<double> within) const;
    /// The unit and the friends that face its way in edge and corner contact with it, or with those in turn. With
    /// `among`, only those count.
    [[nodiscard]] std::vector<Subject> in_contact_with(Subject unit, const std::vector<Subject>* among = nullptr) const;
    /// The unit, its opponents, theirs, and so on.
    [[nodiscard]] std::vector<Subject> fight_of(Subject unit) const;
    /// How far off the nearest enemy unit is that is not hidden.
    [[nodiscard]] double nearest_enemy(const PieceScope& of) const;
    [[nodiscard]] bool is_on(const std::string& terrain_type, Vec point) const;
    /// The least angle between the facing and terrain of the type that lies there, or a right angle with none.
    [[nodiscard]] double angle_to(const std::string& terrain_type, Pose pose) const;
    /// The first `limits::contacts` units of other sides that share an edge with the ground, or lie on it.
    [[nodiscard]] std::vector<Subject> enemies_touching(const std::string& side, const Footprint& ground) const;
    [[nodiscard]] const Sight& sight() const;
    /// The units or characters whose bounds meet an area.
    [[nodiscard]] std::vector<Subject> near(const Bounds& area, Holder holder) const;

    [[nodiscard]] bool belongs(Subject member, Group group, Subject of) const;

private:
    [[nodiscard]] const std::vector<const Region*>& regions_of(const std::string& terrain_type) const;
    [[nodiscard]] std::optional<Subject> commander_of(Subject subject) const;

    [[nodiscard]] const Footprint& footprint(Subject piece) const;
    void look_at(Subject subject) const;

    const Battle& before_;
    mutable const Report* report_ = nullptr;
    Survey* survey_ = nullptr; ///< Null where the report or a position is given.
    const Position* position_ = nullptr;

    mutable std::map<Subject, PieceScope> scopes_;
    mutable std::unordered_map<std::string_view, std::size_t> character_numbers_;
    mutable std::map<std::string, SpatialIndex> enemies_of_;
    mutable std::map<std::string, std::vector<const Region*>> regions_of_;
    mutable std::optional<Sight> sight_;
    mutable std::set<Ids> noted_;
    mutable std::size_t own_count_ = 0;
    std::size_t& looked_at_ = own_count_;
};

/// Whether the piece's side may act at this stage of the turn. In free play every side may.
[[nodiscard]] inline bool is_acting(const Battle& battle, Subject subject) {
    return !battle.stage || battle.stage->acting.empty() || subject == whole_battle ||
           battle.stage->acting == battle.side_of(subject);
}

} // namespace sandtable::rules
