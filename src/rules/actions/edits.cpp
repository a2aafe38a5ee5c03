#include "edits.hpp"
#include "change_ruleset.hpp"
#include "markers.hpp"
#include "old_photographs.hpp"
#include "perform.hpp"
#include "rules/layout/survivors.hpp"
#include "rules/orders/orders.hpp"
#include "rules/scenario/upkeep.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/messages/actions.hpp"

#include <fmt/format.h>

#include <set>

// Changes to what a battle is made of.
namespace sandtable::rules {
namespace {

/// Whether two versions of a piece differ in more than their labels, being revealed, or a unit's stats.
template <class T>
bool differ_in_play(const Ruleset& ruleset, T a, const T& b) {
    a.name = b.name;
    a.notes = b.notes;
    a.portrait = b.portrait;
    a.points = b.points;
    a.hidden = b.hidden;
    a.orphaned = b.orphaned;
    a.trail.error = b.trail.error;
    if constexpr (std::is_same_v<T, Unit>) {
        a.opponents = b.opponents;
        a.joiners = b.joiners;
        a.loses_from = b.loses_from;
        for (const Attribute& stat : ruleset.attributes) {
            if (stat.is_state) {
                continue;
            }
            a.record.values.erase(stat.id);
            if (const Datum* theirs = b.record.find(stat.id)) {
                a.record.values.emplace(stat.id, *theirs);
            }
        }
    }
    return a != b;
}

/// A piece as it is put into the battle, with the side and pieces that it names spelt as the battle spells them.
template <class T>
T with_links_meant(T piece, const Battle& battle) {
    Ids sides(battle.sides.size());
    std::ranges::transform(battle.sides, sides.begin(), &Side::id);
    piece.side = battle.side(piece.side) ? piece.side : only_match(piece.side, sides);
    if constexpr (std::is_same_v<T, Unit>) {
        piece.brigade =
            piece.brigade.empty() || battle.character(piece.brigade) ? piece.brigade : battle.id_meant(piece.brigade);
    } else {
        piece.leads = piece.leads.empty() ? piece.leads : battle.id_meant(piece.leads);
    }
    return piece;
}

template <class T>
void put_pieces(Step& step, std::vector<Shared<T>>& pieces, const std::vector<T>& given) {
    if (given.empty()) {
        return;
    }
    std::unordered_map<std::string, std::size_t> places;
    std::unordered_map<std::string, std::string> spellings; ///< Each id by its normal form.

    for (std::size_t i = 0; i < pieces.size(); ++i) {
        places.emplace(pieces[i]->id, i);
        spellings.emplace(normal_id(pieces[i]->id), pieces[i]->id);
    }
    for (const T& written : given) {
        T piece = with_links_meant(written, step.battle);
        hold_to_rules(piece, step.ruleset);
        if (const auto meant = spellings.find(normal_id(piece.id));
            !places.contains(piece.id) && meant != spellings.end()) {
            piece.id = meant->second;
        }
        const auto [place, added] = places.try_emplace(piece.id, pieces.size());
        if (step.in_battle() && (added || differ_in_play(step.ruleset, *pieces[place->second], piece))) {
            step.forbid(added ? messages::added_in_battle(piece) : messages::altered_in_battle(piece));
        }
        if (added) {
            pieces.emplace_back(piece);
        } else if (*pieces[place->second] != piece) {
            pieces[place->second] = piece;
        }
    }
}

template <class T>
void put_by_id(std::vector<T>& all, T item) {
    auto found = std::ranges::find(all, item.id, &T::id);
    if (found == all.end()) {
        found = std::ranges::find(all, normal_id(item.id), [](const T& each) { return normal_id(each.id); });
    }
    if (found == all.end()) {
        all.push_back(std::move(item));
    } else {
        item.id = found->id;
        *found = std::move(item);
    }
}

template <class T>
void remove_by_id(std::vector<T>& all, std::string_view what, const Ids& ids) {
    Ids known(all.size());
    std::ranges::transform(all, known.begin(), &T::id);
    for (const std::string& written : ids) {
        const std::string id = only_match(written, known);
        if (!has(known, id)) {
            Step::reject(Message::plain(unknown_name(what, id, known)));
        }
        std::erase_if(all, [&](const T& each) { return each.id == id; });
    }
}

void require_size(const std::optional<Size>& size, const Wording<0>& problem) {
    if (size && (std::min(size->width, size->depth) < limits::least_size ||
                 std::max(size->width, size->depth) > limits::length)) {
        Step::reject(problem());
    }
}

void require_area(const Bounds& area, const Wording<0>& problem) {
    require_size(area.size(), problem);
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
            Step::reject(messages::bad_side_id(side.id));
        }
        if (!side.general.empty() && !has_own_general(battle, side)) {
            Step::reject(messages::bad_general(side));
        }
        if (side.zone) {
            require_area(*side.zone, messages::bad_zone_size);
        }
    }
}

/// Rejects a battle that its file could not hold, or whose pieces refer to what is not there.
void require_whole(const Step& step) {
    const Battle& battle = step.battle;
    if (battle.units.size() > limits::units || battle.characters.size() > limits::characters) {
        Step::reject(messages::too_many_pieces(limits::units, limits::characters));
    }
    if (battle.pictures.size() > limits::pictures) {
        Step::reject(messages::too_many_pictures(limits::pictures));
    }
    std::unordered_map<std::string_view, bool> is_unit;
    const auto admit = [&](const Piece& piece, bool unit) {
        if (piece.id.empty() || !is_unit.emplace(piece.id, unit).second) {
            Step::reject(messages::bad_piece_id(piece.id));
        }
        if (!battle.side(piece.side)) {
            Step::reject(messages::without_side(piece));
        }
        require_storable(piece.at.value_or(Pose{}).position);
        require_size(piece.base, messages::bad_base_size);
    };
    const auto require_ids = [](const Piece& piece, const Ids& ids) {
        if (std::ranges::count(ids, std::string(), normal_id) > 0) {
            Step::reject(messages::nameless_kit(piece));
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
            Step::reject(messages::too_many_bases(limits::bases_in_unit, limits::bases));
        }
        require_size(unit->open_base, messages::bad_base_size);
        require_size(unit->gun_base, messages::bad_base_size);
        for (const LooseStand& stand : unit->stands) {
            require_storable(stand.pose.position);
        }
    }
    const auto require_named = [&](const std::string& id, bool unit) {
        if (const auto found = is_unit.find(id); !id.empty() && (found == is_unit.end() || found->second != unit)) {
            Step::reject(unit ? messages::no_such_unit(id) : messages::no_such_character(id));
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

/// A test that is owed against a piece goes with it, unless it can be taken with no target. A choice stays.
void forget_targets(Step& step, const IdSet& gone) {
    const auto is_orphaned = [&](const OwedTest& owed) { return gone.contains(owed.target); };
    for (const Subject subject : step.battle.all_subjects()) {
        for (std::size_t i = 0; i < step.battle.record_of(subject).picks.size(); ++i) {
            if (gone.contains(step.battle.record_of(subject).picks[i].target)) {
                step.battle.edit_record(subject).picks[i].target.clear();
            }
        }
        if (std::ranges::none_of(step.battle.record_of(subject).owes, is_orphaned)) {
            continue;
        }
        std::vector<OwedTest>& owes = step.battle.edit_record(subject).owes;
        std::erase_if(owes, [&](const OwedTest& owed) {
            const Test* test = step.ruleset.tests.find(owed.test);
            return is_orphaned(owed) && test && test->target != TestTarget::None;
        });
        for (OwedTest& owed : owes) {
            if (is_orphaned(owed)) {
                owed.target.clear();
            }
        }
    }
}

} // namespace

void remove_pieces(Step& step, const Ids& ids) {
    Battle& battle = step.battle;
    const IdSet gone(ids.begin(), ids.end());
    step.narrow_audiences();
    release_characters(step, gone);
    for (auto& unit : battle.units) {
        if (gone.contains(unit->brigade) && !gone.contains(unit->id)) {
            step.log(messages::brigade_ended(*unit), {unit->id});
            unit.edit().brigade.clear();
        }
    }
    for (Side& side : battle.sides) {
        if (gone.contains(side.general)) {
            side.general.clear();
        }
    }
    forget_targets(step, gone);
    for (auto& unit : battle.units) {
        forget_aims(unit, gone);
    }
    const auto forget_ways_out = [&](auto& piece) {
        if (!piece->trail.ways_out.empty()) {
            std::erase_if(piece.edit().trail.ways_out, [&](const auto& way) { return gone.contains(way.first); });
        }
    };
    std::ranges::for_each(battle.units, forget_ways_out);
    std::ranges::for_each(battle.characters, forget_ways_out);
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
    for (Terrain terrain : action.terrain) {
        if (terrain.region.points.size() < (terrain.region.width ? 2U : 3U)) {
            Step::reject(messages::too_few_points());
        }
        std::ranges::for_each(terrain.region.points, require_storable);
        hold_to_rules(terrain, step.ruleset);
        put_by_id(step.battle.terrain.edit(), std::move(terrain));
    }
    for (const Picture& picture : action.pictures) {
        require_area(picture.area, messages::bad_picture_size);
        std::erase_if(step.battle.pictures, [&](const Picture& other) {
            return picture.photograph && other.photograph && other.id != picture.id;
        });
        put_by_id(step.battle.pictures, picture);
    }
    if (!action.pictures.empty()) {
        thin_photographs(step);
    }
    require_whole(step);
}

void perform(Step& step, const act::Remove& action) {
    for (const std::string& id : action.pieces) {
        step.require_piece(id);
        if (step.in_battle()) {
            step.forbid(messages::deleted_in_battle(step.battle.label_of(id)));
        }
    }
    remove_pieces(step, action.pieces);
    if (!action.pieces.empty()) {
        forget_absent_pieces(step.battle);
    }
    if (!action.terrain.empty()) {
        remove_by_id(step.battle.terrain.edit(), "terrain", action.terrain);
    }
    remove_by_id(step.battle.pictures, "picture", action.pictures);
}

void perform(Step& step, const act::SetUp& action) {
    const Size table = action.setting.table;
    if (std::min(table.width, table.depth) < limits::least_size ||
        std::max(table.width, table.depth) > limits::table_side) {
        Step::reject(messages::bad_table_size());
    }
    Ids known(step.battle.sides.size());
    std::ranges::transform(step.battle.sides, known.begin(), &Side::id);
    const Setting was = std::exchange(static_cast<Setting&>(step.battle), action.setting);
    for (Side& side : step.battle.sides) {
        if (const std::string meant = only_match(side.id, known); !step.battle.side(meant)) {
            side.id = meant;
        }
        if (const Side* same = was.side(side.id); same && side.record == Record()) {
            side.record = same->record;
        }
        hold_to_rules(side, step.ruleset);
        side.general = side.general.empty() ? "" : step.battle.id_meant(side.general);
    }
    carry_over_scenario(step.battle, was.scenario);
    if (table != was.table) {
        keep_cards_in_corners(step.battle, was.table);
    }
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
