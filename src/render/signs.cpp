#include "signs.hpp"

namespace sandtable::render {
namespace {

/// A line in a square from -1 to 1 with the front at the top.
using Stroke = std::array<double, 4>;

std::span<const Stroke> strokes_of(Emblem emblem) {
    static constexpr auto foot = std::to_array<Stroke>({{-0.8, -0.8, 0.8, 0.8}, {-0.8, 0.8, 0.8, -0.8}});
    static constexpr auto horse = std::to_array<Stroke>({{-0.9, 1.2, 0.9, -1.2}});
    static constexpr auto gun =
        std::to_array<Stroke>({{0, -1.3, 0, 1}, {-0.7, 0.3, 0.7, 0.3}, {-0.7, -0.3, -0.7, 0.9}, {0.7, -0.3, 0.7, 0.9}});
    static constexpr auto claw =
        std::to_array<Stroke>({{-0.8, -0.7, -0.5, 0.9}, {0, -1, 0, 0.9}, {0.8, -0.7, 0.5, 0.9}});
    static constexpr auto paw = std::to_array<Stroke>(
        {{-0.9, -0.5, -0.7, 0.1}, {0, -1, 0, -0.3}, {0.9, -0.5, 0.7, 0.1}, {-0.45, 0.7, 0.45, 0.7}});
    static constexpr auto wheel = std::to_array<Stroke>(
        {{0, -1, 1, 0}, {1, 0, 0, 1}, {0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 0, 1}, {-1, 0, 1, 0}});
    return std::array<std::span<const Stroke>, 6>{foot, horse, gun, claw, paw, wheel}.at(
        static_cast<std::size_t>(emblem));
}

/// A spear's head and a bow's arrow are left off where they would make the two look alike.
std::span<const Stroke> strokes_of(WeaponSign weapon, bool fine) {
    static constexpr auto spear =
        std::to_array<Stroke>({{0, -1.1, 0, 1.1}, {0, -1.1, -0.4, -0.4}, {0, -1.1, 0.4, -0.4}});
    static constexpr auto bow = std::to_array<Stroke>({{-1.1, 0.6, -0.6, -0.3},
                                                       {-0.6, -0.3, 0, -0.55},
                                                       {0, -0.55, 0.6, -0.3},
                                                       {0.6, -0.3, 1.1, 0.6},
                                                       {0, -1.1, 0, 1.1}});
    return weapon == WeaponSign::Long ? std::span<const Stroke>(spear).first(fine ? 3 : 1)
                                      : std::span<const Stroke>(bow).first(fine ? 5 : 4);
}

int ranks_reached(const Weapon& weapon) {
    const auto reach = weapon.traits.find("reach");
    return reach == weapon.traits.end() ? 1 : static_cast<int>(std::clamp(reach->second.number, 1.0, 9.0));
}

void add_sign(QList<QLineF>& lines, const SignFrame& frame, std::span<const Stroke> strokes) {
    for (const Stroke& stroke : strokes) {
        lines.append({frame.at(stroke[0], stroke[1]), frame.at(stroke[2], stroke[3])});
    }
}

} // namespace

WeaponSign sign_of(const Weapon& weapon) {
    if (weapon.role == BattleRole::Shooters) {
        return WeaponSign::Missile;
    }
    return ranks_reached(weapon) > 1 ? WeaponSign::Long : WeaponSign::None;
}

SignFrame::SignFrame(const Viewport& view, const Box& box) {
    // A sign takes more of a base that is drawn small.
    const double room = std::min(box.half_width, box.half_depth) * view.scale;
    const double half = std::min(0.62 * room, 0.42 * room + 1);
    const Vec way = view.turn(box.right);
    right = QPointF(way.x, way.y) * half;
    back = QPointF(-right.y(), right.x());
    centre = view.to_screen(box.centre) + back * 0.2;
}

UnitSigns::UnitSigns(const Ruleset& ruleset, const Unit& unit) {
    if (const TroopType* type = ruleset.types.find(unit.type)) {
        emblem_ = type->emblem;
    }
    for (const std::string& id : unit.weapons) {
        if (const Weapon* weapon = ruleset.weapons.find(id)) {
            weapon_ = std::max(weapon_, sign_of(*weapon));
            ranks_ = emblem_ == Emblem::Foot ? std::max(ranks_, ranks_reached(*weapon)) : 1;
        }
    }
}

void UnitSigns::add_strokes(QList<QLineF>& lines, const Viewport& view, const Box& base) const {
    constexpr double least_for_detail = 3.6;
    SignFrame frame(view, base);
    const bool on_foot = emblem_ == Emblem::Foot;
    if (weapon_ == WeaponSign::None || (!on_foot && base.half_depth < 1.7 * base.half_width)) {
        add_sign(lines, frame, strokes_of(emblem_));
        return;
    }
    if (!on_foot) {
        frame.centre += frame.back * 1.3;
        add_sign(lines, frame, strokes_of(emblem_));
        frame.centre -= frame.back * 2.8;
    }
    add_sign(lines, frame, strokes_of(weapon_, frame.radius() >= least_for_detail));
}

} // namespace sandtable::render
