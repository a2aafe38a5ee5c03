#include "sandtable/model/battle.hpp"

#include <unordered_set>

#include <unordered_map>

namespace sandtable {
namespace {

Size assumed_base(const Ruleset& ruleset, const Piece& piece, Size usual) {
    const Race* race = ruleset.races.find(piece.race);
    const Size least = race ? race->least_base.value_or(usual) : usual;
    return {std::max(usual.width, least.width), std::max(usual.depth, least.depth)};
}

} // namespace
namespace {

template <class T>
std::optional<std::size_t> index_by_id(const std::vector<Shared<T>>& pieces, std::string_view id) {
    // The piece that is wanted is most often the last that was, or one soon after it. No two have one id.
    thread_local std::size_t last = 0;
    for (std::size_t step = 0, i = last; step < pieces.size(); ++step, ++i) {
        i = i < pieces.size() ? i : 0;
        if (pieces[i]->id == id) {
            return last = i;
        }
    }
    return std::nullopt;
}

std::optional<double> stated_facing(const Setting& setting, const Side& side) {
    if (side.facing || !side.zone) {
        return side.facing;
    }
    const Vec inward = setting.table_bounds().centre() - side.zone->centre();
    if (norm(inward) < noise) {
        return std::nullopt;
    }
    if (std::abs(inward.x) / setting.table.width > std::abs(inward.y) / setting.table.depth) {
        return inward.x > 0 ? 90 : 270;
    }
    return inward.y > 0 ? 180 : 0;
}

} // namespace

double facing_of_side(const Setting& setting, const Side& side) {
    if (const auto stated = stated_facing(setting, side)) {
        return *stated;
    }
    const auto place = static_cast<std::size_t>(setting.side(side.id) - setting.sides.data());
    const std::size_t enemy = place ^ 1U;
    if (const auto theirs =
            enemy < setting.sides.size() ? stated_facing(setting, setting.sides[enemy]) : std::nullopt) {
        return normal_angle(*theirs + 180);
    }
    return place % 2 == 0 ? 0 : 180;
}

Size base_of(const Ruleset& ruleset, const Unit& unit) {
    const TroopType* type = ruleset.types.find(unit.type);
    return unit.base ? *unit.base : assumed_base(ruleset, unit, type ? type->base : ruleset.characters.base);
}

Size base_of(const Ruleset& ruleset, const Character& character) {
    return character.base ? *character.base : assumed_base(ruleset, character, ruleset.characters.base);
}

BattleRole role_of(const Ruleset& ruleset, const Unit& unit) {
    const TroopType* type = ruleset.types.find(unit.type);
    if (type && type->role != BattleRole::Line) {
        return type->role;
    }
    for (const std::string& id : unit.weapons) {
        if (const Weapon* weapon = ruleset.weapons.find(id); weapon && weapon->role) {
            return *weapon->role;
        }
    }
    return BattleRole::Line;
}

double height_at(const Ruleset& ruleset, const std::vector<Terrain>& terrain, Vec point) {
    double highest = 0;
    for (const Terrain& each : terrain) {
        const TerrainType* type = ruleset.terrain.find(each.type);
        if (const double height = type ? each.height.value_or(type->height) : 0;
            height > highest && each.region.contains(point)) {
            highest = height;
        }
    }
    return highest;
}

void count_joiners(const Ruleset& ruleset, const Setting& setting, Forces& forces) {
    std::unordered_map<std::string_view, int> joiners;
    for (const auto& character : forces.characters) {
        if (setting.characters_take_room && character->joined()) {
            ++joiners[character->leads];
        }
    }
    for (auto& unit : forces.units) {
        const auto found = joiners.empty() ? joiners.end() : joiners.find(unit->id);
        const TroopType* type = found == joiners.end() ? nullptr : ruleset.types.find(unit->type);
        // With a battery he stands among the crew.
        if (const int now = type && !type->guns ? found->second : 0; now != unit->joiners) {
            unit.edit().joiners = now;
        }
    }
}

long long bases_of(const Ruleset& ruleset, const Unit& unit) {
    if (unit.loose()) {
        return std::ssize(unit.stands);
    }
    const TroopType* type = ruleset.types.find(unit.type);
    const long long crew = type && type->guns ? unit.crew.value_or(type->guns->crew) : 0;
    return unit.count + std::max(0LL, unit.count * crew - unit.crew_lost);
}

int loose_count(const Ruleset& ruleset, const Unit& unit) {
    const auto stands = static_cast<int>(unit.stands.size());
    const TroopType* type = ruleset.types.find(unit.type);
    if (!type || !type->guns) {
        return stands * unit.per_base;
    }
    const auto guns = static_cast<int>(std::ranges::count(unit.stands, Role::Gun, &LooseStand::role));
    return guns > 0 ? guns : std::max(1, stands / (1 + unit.crew.value_or(type->guns->crew)));
}

Forces Forces::of_side(std::string_view side) const {
    Forces own;
    const auto is_own = [&](const auto& piece) { return piece->side == side; };
    std::ranges::copy_if(units, std::back_inserter(own.units), is_own);
    std::ranges::copy_if(characters, std::back_inserter(own.characters), is_own);
    return own;
}

std::optional<std::size_t> Forces::unit_index(std::string_view id) const {
    return index_by_id(units, id);
}

std::optional<std::size_t> Forces::character_index(std::string_view id) const {
    return index_by_id(characters, id);
}

const Unit* Forces::unit(std::string_view id) const {
    const auto index = unit_index(id);
    return index ? &*units[*index] : nullptr;
}

const Character* Forces::character(std::string_view id) const {
    const auto index = character_index(id);
    return index ? &*characters[*index] : nullptr;
}

const Piece* Forces::piece(std::string_view id) const {
    const Piece* found = unit(id);
    return found ? found : character(id);
}

Ids Forces::piece_ids() const {
    Ids ids;
    ids.reserve(units.size() + characters.size());
    for (const auto& each : units) {
        ids.push_back(each->id);
    }
    for (const auto& each : characters) {
        ids.push_back(each->id);
    }
    return ids;
}

std::string Forces::id_meant(std::string_view text) const {
    if (piece(text)) {
        return std::string(text);
    }
    return only_match(text, piece_ids());
}

std::string Forces::label_of(std::string_view id) const {
    const Piece* found = piece(id);
    return found ? found->label() : std::string(id);
}

const Side* Setting::side(std::string_view id) const {
    const auto found = std::ranges::find(sides, id, &Side::id);
    return found == sides.end() ? nullptr : &*found;
}

std::string cause_text(const Ruleset& ruleset, const Since& since) {
    if (const Event* event = ruleset.events.find(since.cause); event && event->causes.contains(since.with)) {
        return event->causes.at(since.with);
    }
    const std::string name = ruleset.events.name_of(since.cause);
    return since.with.empty() ? name : name + ", " + ruleset.circumstance_name(since.with);
}

Since disordered_since(const Ruleset& ruleset, const Unit& unit) {
    const Attribute* state = ruleset.state_meaning(StateMeaning::Disorder, unit.record);
    return state && unit.record.since.contains(state->id) ? unit.record.since.at(state->id) : Since();
}

std::optional<Subject> Battle::subject(std::string_view id, Holder first) const {
    const Side* named = side(id);
    if (id == spelling(Holder::Battle) && (first == Holder::Battle || (!named && !piece(id)))) {
        return whole_battle;
    }
    if (named && (first == Holder::Side || !piece(id))) {
        return Subject{Holder::Side, static_cast<std::size_t>(named - sides.data())};
    }
    if (const auto index = unit_index(id)) {
        return Subject{Holder::Unit, *index};
    }
    const auto index = character_index(id);
    return index ? std::optional(Subject{Holder::Character, *index}) : std::nullopt;
}

std::vector<Subject> Battle::subjects(Holder holder) const {
    const std::array counts{units.size(), characters.size(), sides.size(), std::size_t{1}};
    std::vector<Subject> all(counts.at(static_cast<std::size_t>(holder)));
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = {holder, i};
    }
    return all;
}

std::vector<Subject> Battle::all_subjects() const {
    std::vector<Subject> all(1 + sides.size() + characters.size() + units.size(), whole_battle);
    auto next = all.begin() + 1;
    for (const auto& [holder, count] :
         {std::pair(Holder::Side, sides.size()), std::pair(Holder::Character, characters.size()),
          std::pair(Holder::Unit, units.size())}) {
        for (std::size_t i = 0; i < count; ++i) {
            *next++ = {holder, i};
        }
    }
    return all;
}

const Piece* Battle::piece_at(Subject subject) const {
    if (subject.holder == Holder::Unit) {
        return &*units[subject.index];
    }
    return subject.holder == Holder::Character ? &*characters[subject.index] : nullptr;
}

const std::string& Battle::id_of(Subject subject) const {
    static const std::string own(spelling(Holder::Battle));
    if (subject == whole_battle) {
        return own;
    }
    return piece_at(subject) ? piece_at(subject)->id : sides[subject.index].id;
}

const std::string& Battle::name_of(Subject subject) const {
    static const std::string own = "The battle";
    if (subject == whole_battle) {
        return own;
    }
    return piece_at(subject) ? piece_at(subject)->label() : sides[subject.index].label();
}

const std::string& Battle::side_of(Subject subject) const {
    static const std::string none;
    if (subject == whole_battle) {
        return none;
    }
    return piece_at(subject) ? piece_at(subject)->side : sides[subject.index].id;
}

const Record& Battle::record_of(Subject subject) const {
    if (subject == whole_battle) {
        return record;
    }
    return piece_at(subject) ? piece_at(subject)->record : sides[subject.index].record;
}

Record& Battle::edit_record(Subject subject) {
    switch (subject.holder) {
    case Holder::Unit:
        return units[subject.index].edit().record;
    case Holder::Character:
        return characters[subject.index].edit().record;
    case Holder::Side:
        return sides[subject.index].record;
    default:
        return record;
    }
}

std::string Battle::unused_id(std::string_view prefix) const {
    std::unordered_set<std::string> taken;
    const auto take = [&](const Ids& ids) {
        std::ranges::transform(ids, std::inserter(taken, taken.end()), normal_id);
    };
    take(piece_ids());
    for (const auto& past : past_turns) {
        take(past->piece_ids());
    }
    for (const Side& each : sides) {
        take({each.id});
    }
    for (const Terrain& each : *terrain) {
        take({each.id});
    }
    for (const Picture& each : pictures) {
        take({each.id});
    }
    for (const Marker& each : *markers) {
        take({each.on});
    }
    for (int number = 1;; ++number) {
        if (std::string id = std::string(prefix) + std::to_string(number); !taken.contains(id)) {
            return id;
        }
    }
}

} // namespace sandtable
