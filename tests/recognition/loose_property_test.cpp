#include "sandtable/rules/loose_stands.hpp"
#include "support/troops.hpp"

#include <random>

namespace sandtable::fixtures {
namespace {

constexpr int largest_count = 60;

double between(std::mt19937& random, double least, double most) {
    return least + (most - least) * static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
}

/// The unit's stands shuffled, turned as a group, and each off by up to a fifth of the tolerance.
Unit set_by_hand(const Ruleset& ruleset, const Unit& laid, std::mt19937& random) {
    Unit unit = loosened(ruleset, laid);
    const std::vector<Stand> stands = judged(ruleset, laid).stands;
    const Motion turn{{}, laid.at->position, between(random, 0, 360)};
    const double length = ruleset.tolerance.length / 5;
    const double angle = ruleset.tolerance.angle / 5;
    for (std::size_t i = 0; i < stands.size(); ++i) {
        const Motion warning{{between(random, -length, length), between(random, -length, length)},
                             stands[i].box().centre,
                             between(random, -angle, angle)};
        unit.stands[i].pose = turn(warning(stands[i].pose));
    }
    for (std::size_t i = unit.stands.size(); i > 1; --i) {
        std::swap(unit.stands[i - 1], unit.stands[random() % i]);
    }
    unit.formation.clear();
    return unit;
}

void require_recognised(const Ruleset& ruleset, const Unit& laid, const Unit& loose) {
    const Arrangement expected = judged(ruleset, laid);
    const Arrangement read = judged(ruleset, loose);
    CHECK((read.fault() ? read.fault()->message.text(LengthUnit::Millimetre) : "").empty());
    CHECK(std::ranges::count(read.matches, expected.formation) == 1);
    CHECK(read.measurements.count == laid.count);
    CHECK(read.measurements.files == expected.measurements.files);
    CHECK(read.measurements.open == laid.open);
    CHECK(read.measurements.skirmishers == laid.skirmishers);
}

/// Takes one stand well clear of the whole unit, where it can be no part of any formation.
void require_stray_blamed(const Ruleset& ruleset, const Unit& laid, Unit loose, std::mt19937& random) {
    loose.formation = laid.formation;
    const Arrangement read = judged(ruleset, loose);
    std::size_t stray = random() % loose.stands.size();
    while (read.stands[stray].skirmisher) {
        stray = random() % loose.stands.size();
    }
    const Box body = read.body();
    const double side = random() % 2 == 0 ? -1 : 1;
    loose.stands[stray].pose.position = body.centre +
                                        body.right * (side * (body.half_width + between(random, 300, 400))) +
                                        body.back() * (body.half_depth + between(random, 200, 230));
    const Arrangement astray = judged(ruleset, loose);
    REQUIRE(astray.fault());
    INFO("stand " << stray << ": " << astray.fault()->message.text(LengthUnit::Millimetre));
    CHECK(astray.fault()->code == code::formation_shape);
    CHECK((astray.fault()->places.size() == 1 &&
           norm(astray.fault()->places.front().centre - astray.stands[stray].box().centre) < noise));
    if (loose.stands.size() <= 12) {
        const std::optional<Unit> mended = rules::dressed(ruleset, loose, ruleset.tolerance);
        CHECK((mended && fault_of(ruleset, *mended).empty()));
    }
}

/// Pushes one stand of a grid out of its rank by four times the tolerance.
void require_slip_blamed(const Ruleset& ruleset, const Unit& laid, Unit loose, std::mt19937& random) {
    loose.formation = laid.formation;
    const std::size_t stray = random() % loose.stands.size();
    const Arrangement read = judged(ruleset, loose);
    if (read.measurements.files == 0 || read.stands[stray].role != Role::Troop || laid.skirmishers > 0) {
        return;
    }
    const Vec ahead = ahead_of(read.at->facing);
    const Vec way = read.measurements.files == 1 ? right_of(read.at->facing) : ahead;
    loose = nudged(loose, stray, way * (random() % 2 == 0 ? 8 : -8));
    const Arrangement astray = judged(ruleset, loose);
    REQUIRE(astray.fault());
    INFO("stand " << stray << ": " << astray.fault()->message.text(LengthUnit::Millimetre));
    CHECK((astray.fault()->places.size() == 1 &&
           norm(astray.fault()->places.front().centre - astray.stands[stray].box().centre) < noise));
}

/// Tries the unit at every count at which it is legal, and answers how many those are.
int try_every_count(const Ruleset& ruleset, Unit unit, std::mt19937& random) {
    const Formation& formation = *ruleset.formations.find(unit.formation);
    int tried = 0;
    for (unit.count = 1 + unit.skirmishers; unit.count <= largest_count; ++unit.count) {
        const std::vector<int> widths = rules::legal_files(ruleset, unit, formation);
        unit.files = widths.empty() ? std::nullopt : std::optional(widths[random() % widths.size()]);
        if (judged(ruleset, unit).fault() || bases_of(ruleset, unit) > largest_count) {
            continue;
        }
        ++tried;
        CAPTURE(unit.type, unit.formation, unit.count, unit.files.value_or(0), unit.open, unit.skirmishers, unit.gun);
        const Unit loose = set_by_hand(ruleset, unit, random);
        require_recognised(ruleset, unit, loose);
        if (!unit.gun.empty()) {
            Unit untold = loose;
            std::ranges::for_each(untold.stands, [](LooseStand& stand) { stand.role.reset(); });
            INFO("without roles");
            require_recognised(ruleset, unit, untold);
        }
        if (bases_of(ruleset, unit) - unit.skirmishers >= 4) {
            require_stray_blamed(ruleset, unit, loose, random);
            require_slip_blamed(ruleset, unit, loose, random);
        }
    }
    return tried;
}

} // namespace

TEST_CASE("Every legal layout is recognised when set by hand, and a stray is the one blamed", "[loose]") {
    std::mt19937 random(1857 + Catch::rngSeed());
    for (const Ruleset* ruleset : {&company(), &warlord()}) {
        for (const Formation& formation : ruleset->formations) {
            Unit unit = troops(formation.types ? formation.types->front() : "infantry", formation.id, 1);
            unit.weapons = {"bow"};
            CHECK(try_every_count(*ruleset, unit, random) > 40);
            unit.open = true;
            CHECK((try_every_count(*ruleset, unit, random) > 40) == formation.has_open_order);
        }
    }
}

TEST_CASE("So is one with skirmishers ahead", "[loose]") {
    std::mt19937 random(1858 + Catch::rngSeed());
    for (const char* formation : {"line", "field-column", "square"}) {
        Unit unit = troops("regular-infantry", formation, 1);
        unit.skirmishers = 3;
        CHECK(try_every_count(company(), unit, random) > 40);
    }
}

TEST_CASE("So is a battery in every state, with or without roles", "[loose]") {
    std::mt19937 random(1859 + Catch::rngSeed());
    for (const GunState& state : company().gun_states) {
        for (const char* formation : {"line", "field-column"}) {
            Unit unit = troops("artillery", formation, 1);
            unit.gun = state.id;
            CHECK(try_every_count(company(), unit, random) > 10);
        }
    }
}

} // namespace sandtable::fixtures
