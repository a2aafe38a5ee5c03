#pragma once

#include "sandtable/render/map.hpp"

// The signs on bases that tell one sort of troops from another.
namespace sandtable::render {

/// What the ruleset says of a weapon, as far as the map shows it.
enum class WeaponSign { None, Long, Missile };

/// A missile for a weapon whose role is to shoot, and a long weapon for one whose trait `reach` is over one rank.
[[nodiscard]] WeaponSign sign_of(const Weapon& weapon);

/// Where a sign goes on a base: its middle, and its half-extent to the right and to the rear.
struct SignFrame {
    SignFrame(const Viewport& view, const Box& box);
    [[nodiscard]] QPointF at(double x, double y) const { return centre + right * x + back * y; }
    [[nodiscard]] double radius() const { return std::hypot(right.x(), right.y()); }
    QPointF centre;
    QPointF right;
    QPointF back;
};

/// The signs of one unit. Foot show their weapon instead of their emblem; others show both where the base is deep.
class UnitSigns {
public:
    UnitSigns(const Ruleset& ruleset, const Unit& unit);

    /// How many ranks of a block carry the sign: as many as its weapon reaches from.
    [[nodiscard]] int ranks() const { return ranks_; }
    void add_strokes(QList<QLineF>& lines, const Viewport& view, const Box& base) const;

private:
    Emblem emblem_ = Emblem::Foot;
    WeaponSign weapon_ = WeaponSign::None;
    int ranks_ = 1;
};

} // namespace sandtable::render
