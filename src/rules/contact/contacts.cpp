#include "sandtable/rules/contacts.hpp"

#include "contact.hpp"
#include "rules/expressions/world.hpp"

namespace sandtable::rules {
namespace {

/// Where figures share a loose base, each has its part of it.
std::vector<Stand> figures_of(const Ruleset& ruleset, const Unit& unit, const Arrangement& laid) {
    const int each = unit.loose() && !gun_state_of(ruleset, unit) ? unit.per_base : 1;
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
void add_those_behind(const std::vector<Stand>& figures, const Stand& front, int ranks, std::vector<bool>& fights) {
    const Frame frame(front.pose);
    std::vector<std::pair<double, std::size_t>> file;
    for (std::size_t i = 0; ranks > 0 && !front.skirmisher && i < figures.size(); ++i) {
        const Vec place = frame.to_local(figures[i].pose.position);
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

int ranks_fighting(const PieceScope& unit) {
    const Formation* formation = unit.formation();
    if (!formation || (formation->shape != Shape::Grid && formation->shape != Shape::Rows)) {
        return 1;
    }
    try {
        return static_cast<int>(std::clamp<double>(unit.ruleset().contact.ranks(unit), 1, limits::bases_in_unit));
    } catch (const expr::Error&) {
        return 1;
    }
}

bool has_flanks_now(const PieceScope& unit) {
    const Catalogue<Fact>& facts = unit.ruleset().facts;
    const Fact* flanks = facts.find(has_flanks_fact);
    try {
        return !flanks || unit.fact(flanks - facts.data()).is_true();
    } catch (const expr::Error&) {
        return true;
    }
}

Contact contact_between(const PieceScope& unit, const Arrangement& own, std::size_t enemy) {
    const World& world = *unit.world();
    const Footprint& theirs = world.layout().units[enemy].footprint;
    const Tolerance tolerance = tolerance_of(world.ruleset, world.battle);
    const std::vector<Stand> figures = figures_of(world.ruleset, *world.battle.units[unit.subject()->index], own);
    const int ranks = ranks_fighting(unit);
    Contact contact{enemy};
    std::array<int, 4> along_side{};
    std::vector<bool> fights(figures.size());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Footprint base(std::array{Box::at({}, figures[i].size)}, figures[i].pose);
        const std::array sides = sides_in_contact(base, own.at->facing, theirs, tolerance);
        std::ranges::transform(along_side, sides, along_side.begin(), std::plus());
        if (std::ranges::count(sides, true) > 0) {
            ++contact.bases;
            fights[i] = true;
            add_those_behind(figures, figures[i], sides.front() ? ranks - 1 : 0, fights);
        }
    }
    if (has_flanks_now(unit)) {
        contact.arc = static_cast<Arc>(std::ranges::max_element(along_side) - along_side.begin());
    }
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (fights[i]) {
            contact.fighters.push_back(figures[i].box());
        }
    }
    return contact;
}

Contacts contacts_as_laid(const World& world, std::size_t unit) {
    return contacts_in(world.scope({Holder::Unit, unit}), world.layout().units[unit]);
}

} // namespace

Contacts contacts_in(const PieceScope& unit, const Arrangement& own) {
    const World& world = *unit.world();
    Contacts contacts;
    for (const Subject enemy : world.enemies_touching(world.battle.side_of(*unit.subject()), own.footprint)) {
        if (Contact contact = contact_between(unit, own, enemy.index); contact.bases > 0) {
            contacts.push_back(std::move(contact));
        }
    }
    return contacts;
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
