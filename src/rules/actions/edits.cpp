#include "sandtable/model/limits.hpp"
#include "step.hpp"

#include <fmt/format.h>

#include <set>

// Changes to what a battle is made of.
namespace sandtable::rules {
namespace {

/// Whether two versions of a piece differ in more than what no rule reads, or than being revealed.
template <class T>
bool differ_in_play(T a, const T& b) {
    a.name = b.name;
    a.notes = b.notes;
    a.points = b.points;
    a.hidden = b.hidden;
    if constexpr (std::is_same_v<T, Unit>) {
        a.troop_class = b.troop_class;
        a.resolve = b.resolve;
    }
    return a != b;
}

template <class T>
void put_pieces(Step& step, std::vector<Shared<T>>& pieces, const std::vector<T>& given) {
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t i = 0; !given.empty() && i < pieces.size(); ++i) {
        places.emplace(pieces[i]->id, i);
    }
    for (const T& piece : given) {
        const auto [place, added] = places.try_emplace(piece.id, pieces.size());
        if (step.in_battle() && (added || differ_in_play(*pieces[place->second], piece))) {
            step.forbid(Message::of("The battle has begun, so ", piece.label(), " can be ", added ? "added" : "altered",
                                    " only by the umpire."));
        }
        if (added) {
            pieces.emplace_back(piece);
        } else if (*pieces[place->second] != piece) {
            pieces[place->second] = piece;
        }
    }
}

template <class T>
void put_by_id(std::vector<T>& all, const T& item) {
    if (const auto found = std::ranges::find(all, item.id, &T::id); found != all.end()) {
        *found = item;
    } else {
        all.push_back(item);
    }
}

void require_size(const std::optional<Size>& size, std::string_view what) {
    if (size && (std::min(size->width, size->depth) < limits::least_size ||
                 std::max(size->width, size->depth) > limits::length)) {
        Step::reject(fmt::format("{} must be between 0.1 mm and 1 km across", what));
    }
}

void require_area(const Bounds& area, std::string_view what) {
    require_size(area.size(), what);
    require_storable(area.low);
    require_storable(area.high);
}

bool has_own_general(const Battle& battle, const Side& side) {
    const Character* general = battle.character(side.general);
    return general && general->side == side.id;
}

void require_sound_sides(const Battle& battle) {
    for (const Side& side : battle.sides) {
        if (side.id.empty() || battle.side(side.id) != &side) {
            Step::reject(fmt::format("the side's id \"{}\" is empty or used twice", side.id));
        }
        if (!side.general.empty() && !has_own_general(battle, side)) {
            Step::reject("the general of " + side.label() + " must be one of its own characters");
        }
        if (side.zone) {
            require_area(*side.zone, "a deployment zone");
        }
    }
}

/// Rejects a battle that its file could not hold, or whose pieces refer to what is not there.
void require_whole(const Step& step) {
    const Battle& battle = step.battle;
    if (battle.units.size() > limits::units || battle.characters.size() > limits::characters) {
        Step::reject(
            fmt::format("a battle may have at most {} units and {} characters", limits::units, limits::characters));
    }
    if (battle.pictures.size() > limits::pictures) {
        Step::reject(fmt::format("a battle may have at most {} pictures", limits::pictures));
    }
    std::unordered_map<std::string_view, bool> is_unit;
    const auto admit = [&](const Piece& piece, bool unit) {
        if (piece.id.empty() || !is_unit.emplace(piece.id, unit).second) {
            Step::reject(fmt::format("the id \"{}\" is empty or used twice", piece.id));
        }
        if (!battle.side(piece.side)) {
            Step::reject(piece.label() + " would be left without a side");
        }
        require_storable(piece.at.value_or(Pose{}).position);
        require_size(piece.base, "a base");
    };
    const auto require_ids = [](const Piece& piece, const Ids& ids) {
        if (std::ranges::count(ids, std::string(), normal_id) > 0) {
            Step::reject("a weapon, skill or item of " + piece.label() + " has no name");
        }
    };
    for (const auto& character : battle.characters) {
        require_ids(*character, character->skills);
        require_ids(*character, character->items);
    }
    long long bases = 0;
    for (const auto& unit : battle.units) {
        admit(*unit, true);
        require_ids(*unit, unit->weapons);
        const long long own = bases_of(step.ruleset, *unit);
        bases += own;
        if (unit->count < 1 || own > limits::bases_in_unit || bases > limits::bases) {
            Step::reject(
                fmt::format("a unit has 1 to {} bases, and a battle at most {}", limits::bases_in_unit, limits::bases));
        }
        require_size(unit->open_base, "a base");
        require_size(unit->gun_base, "a base");
        for (const LooseStand& stand : unit->stands) {
            require_storable(stand.pose.position);
        }
    }
    const auto require_named = [&](const std::string& id, bool unit) {
        if (const auto found = is_unit.find(id); !id.empty() && (found == is_unit.end() || found->second != unit)) {
            Step::reject(fmt::format("there is no {} \"{}\"", unit ? "unit" : "character", id));
        }
    };
    for (const auto& character : battle.characters) {
        admit(*character, false);
        require_named(character->leads, true);
    }
    for (const auto& unit : battle.units) {
        require_named(unit->brigade, false);
    }
}

} // namespace

void remove_pieces(Step& step, const Ids& ids) {
    Battle& battle = step.battle;
    const std::set<std::string, std::less<>> gone(ids.begin(), ids.end());
    for (auto& character : battle.characters) {
        if (gone.contains(character->leads) && !gone.contains(character->id)) {
            const std::optional<Stand> stand = step.stand_of(*character);
            character.edit().at = stand ? std::optional(stand->pose) : std::nullopt;
            character.edit().leads.clear();
        }
    }
    for (auto& unit : battle.units) {
        if (gone.contains(unit->brigade) && !gone.contains(unit->id)) {
            step.say(Message::of(unit->label(), " are no longer in a brigade."), {unit->id});
            unit.edit().brigade.clear();
        }
    }
    for (Side& side : battle.sides) {
        if (gone.contains(side.general)) {
            side.general.clear();
        }
    }
    const auto is_gone = [&](const Anchor& anchor) {
        return std::holds_alternative<std::string>(anchor) && gone.contains(std::get<std::string>(anchor));
    };
    std::erase_if(battle.measures, [&](const PinnedMeasure& each) { return is_gone(each.from) || is_gone(each.to); });
    std::erase_if(battle.units, [&](const auto& unit) { return gone.contains(unit->id); });
    std::erase_if(battle.characters, [&](const auto& character) { return gone.contains(character->id); });
}

void perform(Step& step, const act::Put& action) {
    put_pieces(step, step.battle.units, action.units);
    put_pieces(step, step.battle.characters, action.characters);
    for (Side& side : step.battle.sides) {
        if (!has_own_general(step.battle, side)) {
            side.general.clear();
        }
    }
    for (const Terrain& terrain : action.terrain) {
        if (terrain.region.points.size() < (terrain.region.width ? 2U : 3U)) {
            Step::reject("an area needs three corners, and a centre line two points");
        }
        std::ranges::for_each(terrain.region.points, require_storable);
        put_by_id(step.battle.terrain.edit(), terrain);
    }
    for (const Picture& picture : action.pictures) {
        require_area(picture.area, "a picture");
        put_by_id(step.battle.pictures, picture);
    }
    require_whole(step);
}

void perform(Step& step, const act::Remove& action) {
    for (const std::string& id : step.in_battle() ? action.pieces : Ids{}) {
        step.forbid(
            Message::of("The battle has begun, so ", step.battle.label_of(id), " can be deleted only by the umpire."));
    }
    remove_pieces(step, action.pieces);
    if (!action.terrain.empty()) {
        std::erase_if(step.battle.terrain.edit(), [&](const Terrain& each) { return has(action.terrain, each.id); });
    }
    std::erase_if(step.battle.pictures, [&](const Picture& each) { return has(action.pictures, each.id); });
}

void perform(Step& step, const act::SetUp& action) {
    const Size table = action.setting.table;
    if (std::min(table.width, table.depth) < limits::least_size ||
        std::max(table.width, table.depth) > limits::table_side) {
        Step::reject("a table's side must be more than nothing and at most 100 m");
    }
    static_cast<Setting&>(step.battle) = action.setting;
    require_sound_sides(step.battle);
    require_whole(step);
}

void perform(Step& step, const act::Pin& action) {
    for (const PinnedMeasure& measure : action.measures) {
        for (const Anchor* end : {&measure.from, &measure.to}) {
            if (const auto* id = std::get_if<std::string>(end)) {
                step.require_piece(*id);
            } else {
                require_storable(std::get<Vec>(*end));
            }
        }
    }
    step.battle.measures = action.measures;
}

} // namespace sandtable::rules
