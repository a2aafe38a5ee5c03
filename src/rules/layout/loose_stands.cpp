#include "loose_stands.hpp"

#include "formation_legality.hpp"
#include "layout.hpp"
#include "loose_reader.hpp"
#include "sandtable/model/messages/layout.hpp"
#include "sandtable/rules/loose_stands.hpp"

#include <set>

// The verdict on a unit's loose stands, and what dressing or losses make of them.
namespace sandtable::rules {
namespace {

constexpr std::size_t most_flaws_told = 3;

struct Verdict {
    Reading reading;
    const Formation* formation = nullptr;
    std::vector<const Formation*> matches;
    std::vector<Finding> findings;
    bool made = false;
};

/// The reading that is plainly meant or else blames fewest stands, among those that could be legal if there are any.
const Reading* nearest_of(const Readings& readings, const Formation* only) {
    const Reading* best = nullptr;
    std::tuple<bool, bool, bool, std::size_t, double> least;
    for (const Reading& reading : readings) {
        if (only && reading.formation != only) {
            continue;
        }
        const Fit& fit = reading.fit;
        const std::size_t blamed = fit.plain && fit.flaws.size() == 1 ? 0 : blamed_count(fit.flaws);
        const std::tuple score{!reading.allowed, !only && !reading.numbers_hold, !fit.plain && blamed > 1, blamed,
                               reading.effort()};
        if (!best || score < least) {
            best = &reading;
            least = score;
        }
    }
    return best;
}

Readings near_readings(const Reader& reader, const Ruleset& ruleset, const Unit& unit) {
    Readings all;
    for (const Formation& formation : ruleset.formations) {
        if (formation.open_to(unit.type)) {
            std::ranges::move(reader.near(formation), std::back_inserter(all));
        }
    }
    return all;
}

Message name_of(const Reading& reading) {
    return reading.measurements.open ? messages::in_open_order(reading.formation->name)
                                     : Message::plain(reading.formation->name);
}

/// `wording` takes the unit, the formation and the flaws.
Finding flaw_finding(const Unit& unit, const Reading& reading, const Wording<3>& wording) {
    const Flaws& flaws = reading.fit.flaws;
    MessageList told{Join::Semicolons};
    std::set<std::size_t> blamed;
    for (const Flaw& flaw : flaws) {
        if (told.items.size() < most_flaws_told) {
            told.items.push_back(flaw.text);
        }
        blamed.insert(flaw.spots.begin(), flaw.spots.end());
    }
    if (flaws.size() > most_flaws_told) {
        told.items.push_back(messages::more_flaws(flaws.size() - most_flaws_told));
    }
    const Message message =
        flaws.empty() ? messages::not_in_formation(unit, name_of(reading)) : wording(unit, name_of(reading), told);
    Finding finding = finding_on(unit, code::formation_shape, message, reading.formation->citation);
    if (!flaws.empty()) {
        finding.measured = flaws.front().measured;
        finding.limit = flaws.front().limit;
    }
    for (const std::size_t stand : blamed) {
        finding.places.push_back(reading.stands[stand].box());
    }
    return finding;
}

/// Says so if the crews stand as another state of the guns would have them.
void hint_at_gun_state(Finding& finding, const Ruleset& ruleset, const Unit& unit, const Reader& reader,
                       Tolerance tolerance) {
    if (!reader.battery() || reader.battery()->crews_in_place()) {
        return;
    }
    for (const GunState& state : ruleset.gun_states) {
        if (Battery(ruleset, unit, state, tolerance).crews_in_place()) {
            finding.message =
                finding.message.then(messages::crews_in_other_state(gun_state_of(ruleset, unit)->name, state.name));
            return;
        }
    }
}

/// Says so if the stands make a formation that is for other troops.
void hint_at_forbidden(Finding& finding, const Ruleset& ruleset, const Unit& unit, const Reader& reader) {
    for (const Formation& formation : ruleset.formations) {
        if (!formation.open_to(unit.type) && std::ranges::any_of(reader.exact(formation), &Reading::numbers_hold)) {
            finding.message = messages::stands_in_forbidden(unit, formation.name, ruleset.types.name_of(unit.type));
            finding.citation = formation.citation;
            finding.measured = finding.limit = std::nullopt;
            finding.places.clear();
            return;
        }
    }
}

/// Why the stands do not make the formation that the unit names, or any if it names none.
Finding explain(Verdict& verdict, const Ruleset& ruleset, const Unit& unit, const Readings& exact,
                const Readings& near) {
    const Formation* named = verdict.formation;
    const auto is_named = [&](const Reading& reading) { return !named || reading.formation == named; };
    const auto shaped = std::ranges::find_if(
        exact, [&](const Reading& reading) { return is_named(reading) && (named || reading.numbers_hold); });
    if (shaped != exact.end()) {
        verdict.reading = *shaped;
        verdict.formation = shaped->formation;
        auto forbidden = prohibition(ruleset, unit, *shaped->formation, shaped->measurements);
        return forbidden ? *forbidden : *numbers_fault(ruleset, unit, *shaped->formation, shaped->measurements);
    }
    if (const auto made = std::ranges::find_if(exact, &Reading::made); made != exact.end()) {
        verdict.reading = *made;
        return finding_on(unit, code::formation_shape, messages::stands_in_other(unit, name_of(*made), named->name),
                          named->citation);
    }
    const Reading* nearest = nearest_of(near, nullptr);
    const Reading* own = named ? nearest_of(near, named) : nearest;
    if (!own || (!named && !(own->allowed && own->numbers_hold))) {
        return finding_on(unit, code::formation_shape, messages::no_usable_formation(unit));
    }
    verdict.reading = *own;
    if (!own->numbers_hold) {
        return *numbers_fault(ruleset, unit, *own->formation, own->measurements);
    }
    Finding finding = flaw_finding(unit, *own, named ? messages::flawed_formation : messages::nearest_formation);
    if (!own->fit.plain && nearest->allowed && nearest->numbers_hold &&
        blamed_count(nearest->fit.flaws) < blamed_count(own->fit.flaws)) {
        finding.message = finding.message.then(messages::nearer_to(name_of(*nearest)));
    }
    return finding;
}

/// Takes the first reading that makes the formation named, or any if none is.
bool settle_on(Verdict& verdict, const Readings& readings, bool named) {
    verdict.matches.clear();
    const Reading* chosen = nullptr;
    for (const Reading& reading : readings) {
        if (reading.made()) {
            if (std::ranges::count(verdict.matches, reading.formation) == 0) {
                verdict.matches.push_back(reading.formation);
            }
            chosen = !chosen && (!named || reading.formation == verdict.formation) ? &reading : chosen;
        }
    }
    if (chosen) {
        verdict.reading = *chosen;
        verdict.formation = chosen->formation;
    }
    return chosen != nullptr;
}

Verdict judge_stands(const Ruleset& ruleset, const Unit& unit, const Reader& reader, Tolerance tolerance) {
    Verdict verdict{reader.plain(), ruleset.formations.find(unit.formation)};
    const bool named = !unit.formation.empty();
    if (!ruleset.types.find(unit.type)) {
        return verdict;
    }
    Readings exact;
    for (const Formation& formation : ruleset.formations) {
        if (formation.open_to(unit.type)) {
            std::ranges::move(reader.exact(formation), std::back_inserter(exact));
        }
    }
    bool made = settle_on(verdict, exact, named);
    if (named && !verdict.formation) {
        return verdict;
    }
    if (auto forbidden = named && !made ? prohibition(ruleset, unit, *verdict.formation, verdict.reading.measurements)
                                        : std::nullopt) {
        verdict.findings = {std::move(*forbidden)};
        return verdict;
    }
    Readings near;
    if (!made) {
        near = near_readings(reader, ruleset, unit);
        // The longer search may find ranks that the quick one missed.
        std::ranges::copy_if(near, std::back_inserter(exact),
                             [](const Reading& each) { return each.fit.flaws.empty(); });
        made = settle_on(verdict, exact, named);
    }
    if (made) {
        verdict.made = true;
        return verdict;
    }
    for (Readings* readings : {&exact, &near}) {
        std::erase_if(*readings, [&](const Reading& each) { return is_chance_cloud(unit, *each.formation); });
    }
    Finding fault = explain(verdict, ruleset, unit, exact, near);
    if (!named && !reader.battery() && fault.code == code::formation_shape) {
        hint_at_forbidden(fault, ruleset, unit, reader);
    }
    hint_at_gun_state(fault, ruleset, unit, reader, tolerance);
    const bool excusable = named && fault.code == code::formation_shape;
    verdict.findings = {excusable ? excused_by_losses(unit, *verdict.formation, std::move(fault)) : std::move(fault)};
    return verdict;
}

std::optional<Finding> own_overlap(const Unit& unit, const std::vector<Stand>& stands, Tolerance tolerance) {
    std::vector<Box> boxes(stands.size());
    std::ranges::transform(stands, boxes.begin(), &Stand::box);
    std::vector<Bounds> bounds(stands.size());
    std::ranges::transform(boxes, bounds.begin(), &Box::bounds);
    std::set<std::size_t> involved;
    double deepest = 0;
    for (std::size_t a = 0; a < boxes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (!bounds[a].meets(bounds[b]) || within(-separation(boxes[a], boxes[b]), tolerance.length)) {
                continue;
            }
            // The corners of long bases cross at angles that the tolerance allows, which is no overlap.
            const double skew = std::remainder(stands[b].pose.facing - stands[a].pose.facing, 90);
            Box first = boxes[a];
            Box second = boxes[b];
            first.right = right_of(stands[a].pose.facing + skew / 2);
            second.right = right_of(stands[b].pose.facing - skew / 2);
            if (!within(std::abs(skew), 2 * tolerance.angle) || !within(-separation(first, second), tolerance.length)) {
                deepest = std::max(deepest, -separation(boxes[a], boxes[b]));
                involved.insert({a, b});
            }
        }
    }
    if (involved.empty()) {
        return std::nullopt;
    }
    Finding finding =
        finding_on(unit, code::overlap,
                   messages::own_stands_overlap(unit, Measured{deepest, tolerance.length}, Stated{tolerance.length}),
                   Citation{Origin::Ruling});
    finding.measured = deepest;
    finding.limit = tolerance.length;
    for (const std::size_t stand : involved) {
        finding.places.push_back(boxes[stand]);
    }
    return finding;
}

} // namespace

Arrangement read_loose(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance) {
    Verdict verdict = judge_stands(ruleset, unit, Reader(ruleset, unit, tolerance), tolerance);
    const Reading& reading = verdict.reading;
    const Frame along({{}, reading.fit.facing});
    Bounds body;
    for (const Stand& stand : reading.stands) {
        if (!stand.skirmisher) {
            body.add(Box::at(along.to_local(stand.pose), stand.size).bounds());
        }
    }
    const Pose at{along.to_table(Vec{body.centre().x, body.low.y}), reading.fit.facing};
    Arrangement result{.formation = verdict.formation,
                       .measurements = reading.measurements,
                       .matches = std::move(verdict.matches),
                       .stands = reading.stands,
                       .leader_stand = reading.fit.leader,
                       .made = verdict.made,
                       .findings = std::move(verdict.findings)};
    for (Stand& stand : result.stands) {
        stand.pose = Frame(at).to_local(stand.pose);
    }
    put_on_table(result, at);
    result.stands = reading.stands;
    if (auto overlapping = own_overlap(unit, result.stands, tolerance)) {
        result.findings.push_back(std::move(*overlapping));
    }
    return result;
}

std::optional<Unit> dressed(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance) {
    if (!unit.loose()) {
        return std::nullopt;
    }
    Unit whole = unit;
    whole.depleted = false;
    Readings readings = near_readings(Reader(ruleset, whole, tolerance), ruleset, whole);
    std::erase_if(readings, [&](const Reading& reading) {
        return !reading.allowed || !reading.numbers_hold || is_chance_cloud(unit, *reading.formation);
    });
    // Of formations that the same places make, it keeps the one that it names.
    const auto effort = [&](const Reading& reading) {
        return reading.effort() - (reading.formation->id == unit.formation ? noise : 0);
    };
    std::ranges::stable_sort(readings, {}, effort);
    readings.resize(std::min<std::size_t>(readings.size(), 6));
    for (Reading& reading : readings) {
        reading.fit.places = cheapest_places(reading.spots(), reading.fit.places);
    }
    std::ranges::stable_sort(readings, {}, effort);
    for (const Reading& reading : readings) {
        Unit result = whole;
        result.formation = reading.formation->id;
        result.open = reading.measurements.open;
        result.skirmishers = reading.measurements.skirmishers;
        for (std::size_t i = 0; i < result.stands.size(); ++i) {
            const Stand& stand = reading.stands[i];
            result.stands[i] = {reading.fit.places[i].pose(stand.size),
                                stand.role == Role::Troop ? std::nullopt : std::optional(stand.role)};
        }
        if (!read_loose(ruleset, result, tolerance).fault()) {
            return result;
        }
    }
    return std::nullopt;
}

std::vector<std::size_t> stands_lost(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance,
                                     const act::Lose& loss, int stands) {
    const Reader reader(ruleset, unit, tolerance);
    const Reading reading = judge_stands(ruleset, unit, reader, tolerance).reading;
    const Frame along({{}, reading.fit.facing});
    const auto place = [&](std::size_t i) { return along.to_local(reading.stands[i].box().centre); };
    const bool from_left = loss.from == act::LossFrom::Left;

    Indices order;
    for (auto rank = reading.fit.ranks.rbegin(); rank != reading.fit.ranks.rend(); ++rank) {
        Indices own = *rank;
        std::ranges::stable_sort(own, {}, [&](std::size_t i) {
            return reading.measurements.ranks() == 0 && loss.from == act::LossFrom::Rear ? -place(i).y
                   : from_left                                                           ? place(i).x
                                                                                         : -place(i).x;
        });
        order.insert(order.end(), own.begin(), own.end());
    }
    if (reading.formation && reading.formation->shape == Shape::Cloud) {
        order = thinning_order(reading.stands, order, cloud_reach(ruleset, unit, *reading.formation), tolerance);
    }
    const auto formed = static_cast<std::ptrdiff_t>(order.size());
    for (std::size_t i = 0; i < reading.stands.size(); ++i) {
        if (reading.stands[i].skirmisher) {
            order.push_back(i);
        }
    }
    std::ranges::sort(order.begin() + formed, order.end(), {},
                      [&](std::size_t i) { return from_left ? place(i).x : -place(i).x; });

    const auto crew_of = [&](std::size_t gun) {
        Indices crew;
        if (!reader.battery()) {
            return crew;
        }
        for (std::size_t i = 0; i < reading.stands.size(); ++i) {
            if (i != gun && reader.battery()->gun_of()[i] == gun) {
                crew.push_back(i);
            }
        }
        std::ranges::sort(crew, {}, [&](std::size_t i) { return norm(place(i) - place(gun)); });
        return crew;
    };
    Indices lost;
    if (loss.crew && !loss.stand) {
        // The best-served gun loses its outermost stand, which keeps every gun served for longest.
        std::vector<Indices> crews(order.size());
        std::ranges::transform(order, crews.begin(), crew_of);
        while (std::ssize(lost) < stands) {
            Indices& crew = *std::ranges::max_element(crews, {}, &Indices::size);
            lost.push_back(crew.back());
            crew.pop_back();
        }
        return lost;
    }
    order.resize(std::min<std::size_t>(order.size(), stands));
    if (loss.stand) {
        order = {*loss.stand};
    }
    for (const std::size_t stand : order) {
        lost.push_back(stand);
        std::ranges::copy(crew_of(stand), std::back_inserter(lost));
    }
    return lost;
}

} // namespace sandtable::rules
