#include "sandtable/rules/contacts.hpp"

#include "contact.hpp"
#include "rules/expressions/world.hpp"

namespace sandtable::rules {
namespace {

/// Where figures share a loose base, each has its part of it.
std::vector<Stand> figures_of(const Ruleset& ruleset, const Unit& unit, const Arrangement& laid) {
    const int each = unit.loose() && !gun_state_of(ruleset, unit) ? unit.per_base : 1;
    if (each == 1) {
        return laid.stands;
    }
    std::vector<Stand> figures;
    for (Stand stand : laid.stands) {
        const Frame frame(stand.pose);
        stand.size.width /= each;
        for (int i = 0; i < each; ++i) {
            stand.pose.position = frame.to_table(Vec{(i - (each - 1) / 2.0) * stand.size.width, 0});
            figures.push_back(stand);
        }
    }
    return figures;
}

/// Marks the nearest `ranks` figures behind one.
void add_those_behind(const std::vector<Stand>& figures, const Stand& front, double facing, int ranks,
                      std::vector<bool>& fights) {
    if (ranks <= 0 || front.skirmisher) {
        return;
    }
    const Frame frame({front.box().centre, facing});
    std::vector<std::pair<double, std::size_t>> file;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Vec place = frame.to_local(figures[i].box().centre);
        const double half = front.size.width / 2;
        if (place.y > front.size.depth / 2 && place.x > noise - half && within(place.x, half)) {
            file.emplace_back(place.y, i);
        }
    }
    std::ranges::sort(file);
    for (std::size_t i = 0; i < file.size() && std::cmp_less(i, ranks); ++i) {
        fights[file[i].second] = true;
    }
}

/// What the ruleset says of how a unit fights.
struct WayOfFighting {
    int ranks = 1;
    bool has_flanks = true;
};

WayOfFighting way_of_fighting(const PieceScope& unit) {
    const Catalogue<Fact>& facts = unit.ruleset().facts;
    const Fact* flanks = facts.find(has_flanks_fact);
    return {ranks_that_fight(unit), !flanks || unit.fact(flanks - facts.data()).is_true()};
}

Contact contact_between(const PieceScope& unit, const Arrangement& own, std::size_t enemy, WayOfFighting way) {
    const World& world = *unit.world();
    const Footprint& theirs = world.layout().units[enemy].footprint;
    const Tolerance tolerance = tolerance_of(world.ruleset, world.battle);
    const std::vector<Stand> figures = figures_of(world.ruleset, *world.battle.units[unit.subject()->index], own);
    constexpr std::array turn_to_side{0, -90, 90, 180}; // In the order of Arc.
    const bool faces_all_ways = own.formation && own.formation->shape == Shape::OutwardBlock && !way.has_flanks;
    Contact contact{enemy};
    std::array<int, 4> along_side{};
    std::vector<bool> fights(figures.size());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (separation(figures[i].box(), theirs.hull()) > 2 * tolerance.length + noise) {
            continue;
        }
        const Footprint base(std::array{Box::at({}, figures[i].size)}, figures[i].pose);
        const std::array sides = sides_in_contact(base, own.at->facing, theirs, tolerance);
        std::ranges::transform(along_side, sides, along_side.begin(), std::plus());
        if (std::ranges::count(sides, true) > 0) {
            ++contact.bases;
            fights[i] = true;
            if (sides.front()) {
                add_those_behind(figures, figures[i], faces_all_ways ? own.at->facing : figures[i].pose.facing,
                                 way.ranks - 1, fights);
            } else if (faces_all_ways) {
                const auto side = static_cast<std::size_t>(std::ranges::find(sides, true) - sides.begin());
                add_those_behind(figures, figures[i], own.at->facing + turn_to_side.at(side), way.ranks - 1, fights);
            }
        }
    }
    if (way.has_flanks) {
        contact.arc = static_cast<Arc>(std::ranges::max_element(along_side) - along_side.begin());
    }
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (fights[i]) {
            contact.fighters.push_back(figures[i].box());
        }
    }
    return contact;
}

/// With no `given` way of fighting, the ruleset is asked for it once the unit is found to touch an enemy.
Contacts find_contacts(const PieceScope& unit, const Arrangement& own, std::optional<WayOfFighting> given) {
    const World& world = *unit.world();
    Contacts contacts;
    for (const Subject enemy : world.enemies_touching(world.battle.side_of(*unit.subject()), own.footprint)) {
        const WayOfFighting way = given ? *given : way_of_fighting(unit);
        if (Contact contact = contact_between(unit, own, enemy.index, way); contact.bases > 0) {
            contacts.push_back(std::move(contact));
        }
    }
    return contacts;
}

Contacts contacts_as_laid(const World& world, std::size_t unit) {
    const PieceScope& scope = world.scope({Holder::Unit, unit});
    try {
        return contacts_in(scope, world.layout().units[unit]);
    } catch (const expr::Error&) {
        // Who touches whom is still so. The report has a finding on the rule, and a fight that needs it is refused.
        return find_contacts(scope, world.layout().units[unit], WayOfFighting());
    }
}

} // namespace

int ranks_that_fight(const PieceScope& unit) {
    const Formation* formation = unit.formation();
    if (!formation || (formation->shape != Shape::Grid && formation->shape != Shape::Rows &&
                       formation->shape != Shape::OutwardBlock)) {
        return 1;
    }
    return static_cast<int>(std::clamp<double>(unit.ruleset().contact.ranks(unit), 1, limits::bases_in_unit));
}

Contacts contacts_in(const PieceScope& unit, const Arrangement& own) {
    return find_contacts(unit, own, std::nullopt);
}

int bases_touching(const PieceScope& unit, const Arrangement& own, const Footprint& other) {
    const Tolerance tolerance = tolerance_of(unit.ruleset(), unit.world()->battle);
    const auto touches = [&](const Stand& figure) {
        return std::ranges::any_of(
            other.parts(), [&](const Box& part) { return shared_edge(figure.box(), part, tolerance).has_value(); });
    };
    return static_cast<int>(std::ranges::count_if(figures_of(unit.ruleset(), *unit.unit(), own), touches));
}

Contacts contacts_of(const Ruleset& ruleset, const Battle& battle, const Report& report, std::size_t unit) {
    return contacts_as_laid(World(ruleset, battle, report), unit);
}

std::vector<Contacts> all_contacts(const Ruleset& ruleset, const Battle& battle, const Report& report) {
    const World world(ruleset, battle, report);
    std::vector<Contacts> all(battle.units.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = contacts_as_laid(world, i);
    }
    return all;
}

} // namespace sandtable::rules
