#include "support/random_battle.hpp"

#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "support/lots.hpp"

#include <fmt/format.h>

#include <mutex>

// No expression here draws two lots, since compilers differ in the order in which they would.
namespace sandtable::support {
namespace {

constexpr Size random_table{1800, 1200};
constexpr double widest_unit = 260;
constexpr double deepest_unit = 260;

/// Draws one battle. It is usually legal.
class BattleMaker {
public:
    BattleMaker(const Ruleset& ruleset, Lots& lots) : ruleset_(ruleset), lots_(lots) {}

    Battle make() {
        battle_.table = random_table;
        battle_.characters_take_room = lots_.one_in(2);
        const double half_gap = lots_.between(70, 190);
        add_side("red", 0, random_table.depth / 2 + half_gap);
        add_side("blue", 180, random_table.depth / 2 - half_gap);
        count_joiners(ruleset_, battle_, battle_);
        add_ground();
        return battle_;
    }

private:
    /// The side stands in one line, drawn up from the left in its own frame and then put on the table.
    void add_side(const std::string& id, double facing, double front) {
        const Size half{random_table.width, random_table.depth / 2};
        battle_.sides.push_back(
            {.id = id, .facing = facing, .zone = Bounds::of({0, facing == 0 ? half.depth : 0}, half)});
        line_end_ = 0;
        for (int left = lots_.between(3, 7); left > 0;) {
            const int units = lots_.between(1, std::min(3, left));
            add_group(id, units);
            left -= units;
        }
        if (lots_.one_in(2)) {
            const double along = lots_.between(0, static_cast<int>(line_end_));
            add_character(id, any_race()).at = Pose{{along, deepest_unit + 60}, 0};
        }
        const double slant = lots_.one_in(3) ? lots_.between(-8, 8) : 0;
        const Frame frame({{random_table.width / 2 + lots_.between(-80, 80), front}, normal_angle(facing + slant)});
        const auto put_on_table = [&](Piece& piece) {
            if (piece.side == id && piece.at) {
                piece.at = frame.to_table(Pose{piece.at->position - Vec{line_end_ / 2, 0}, piece.at->facing});
            }
        };
        for (auto& unit : battle_.units) {
            put_on_table(unit.edit());
        }
        for (auto& character : battle_.characters) {
            put_on_table(character.edit());
        }
    }

    /// Neighbours of one type and race, most often with a character who commands or has joined them.
    void add_group(const std::string& side, int units) {
        const TroopType& type = lots_.one_in(3) ? ruleset_.types.front() : lots_.one_of(ruleset_.types);
        const std::string race = any_race();
        const std::size_t first = battle_.units.size();
        for (int i = 0; i < units; ++i) {
            Unit unit = any_unit(type, race);
            unit.id = fmt::format("u{}", battle_.units.size() + 1);
            unit.name = fmt::format("Unit {}", battle_.units.size() + 1);
            unit.side = side;
            const Bounds ground = ground_of(unit);
            unit.at = Pose{{line_end_ - ground.low.x, 0}, 0};
            line_end_ += ground.high.x - ground.low.x + lots_.between(28, 48);
            battle_.units.emplace_back(std::move(unit));
        }
        line_end_ += lots_.between(0, 40);
        if (!lots_.one_in(4)) {
            add_commander(first, type, race);
        } else if (lots_.one_in(3)) {
            battle_.units.back().edit().hidden = true;
        } else if (lots_.one_in(3)) {
            battle_.units.back().edit().at.reset();
        }
    }

    void add_commander(std::size_t first, const TroopType& type, const std::string& race) {
        const Unit lead = *battle_.units[first];
        const Race* troops = ruleset_.races.find(race);
        Character& commander = add_character(lead.side, troops ? lots_.one_of(troops->follows) : race);
        if (!type.handling.brigade_item.empty()) {
            commander.items = {type.handling.brigade_item};
            commander.skills = {type.handling.direct_skill};
        }
        if (lots_.one_in(2)) {
            commander.leads = lead.id;
        } else {
            commander.at = Pose{{lead.at->position.x, ground_of(lead).high.y + lots_.between(5, 30)}, 0};
        }
        if (battle_.units.size() - first < 2 || !may_form_brigade(type)) {
            return;
        }
        for (std::size_t i = first; i < battle_.units.size(); ++i) {
            battle_.units[i].edit().brigade = commander.id;
        }
    }

    [[nodiscard]] bool may_form_brigade(const TroopType& type) const {
        if (!ruleset_.brigade || ruleset_.brigade->mixes.empty()) {
            return true;
        }
        return std::ranges::any_of(ruleset_.brigade->mixes, [&](const BrigadeMix& mix) {
            return has(mix.types, type.id) && (mix.needs.empty() || has(mix.needs, type.id));
        });
    }

    Character& add_character(const std::string& side, const std::string& race) {
        Character& character = battle_.characters.emplace_back().edit();
        character.id = fmt::format("c{}", battle_.characters.size());
        character.name = fmt::format("Leader {}", battle_.characters.size());
        character.side = side;
        character.race = race;
        character.move = 10.0 * lots_.between(15, 30);
        give_stat(character, ruleset_.capacity, lots_.between(3, 5));
        give_stat(character, ruleset_.precedence, lots_.between(1, 3));
        return character;
    }

    void give_stat(Piece& piece, const std::string& id, double value) const {
        if (const Attribute* stat = ruleset_.attributes.find(id)) {
            piece.record.set(*stat, value);
        }
    }

    std::string any_race() {
        if (ruleset_.races.empty()) {
            return {};
        }
        return lots_.one_in(3) ? ruleset_.races.front().id : lots_.one_of(ruleset_.races).id;
    }

    /// The ground that the unit would cover at the origin.
    [[nodiscard]] Bounds ground_of(Unit unit) const {
        unit.at = Pose{};
        return rules::arrange(ruleset_, unit, ruleset_.tolerance).footprint.bounds();
    }

    Unit any_unit(const TroopType& type, const std::string& race) {
        while (true) {
            Unit unit;
            unit.type = type.id;
            unit.race = type.identity == Identity::Race ? race : "";
            unit.kind = type.identity == Identity::Kind ? "griffin" : "";
            unit.count = lots_.between((type.usual_count + 1) / 2, type.usual_count + 2);
            equip(unit, type);
            draw_up(unit, type);
            const Bounds ground = ground_of(unit);
            if (ground.high.x - ground.low.x <= widest_unit && ground.high.y <= deepest_unit &&
                !rules::arrange(ruleset_, unit, ruleset_.tolerance).fault()) {
                return unit;
            }
        }
    }

    void equip(Unit& unit, const TroopType& type) {
        if (!ruleset_.weapons.empty() && type.usual_count > 1 && type.identity != Identity::Kind && !lots_.one_in(5)) {
            unit.weapons = {lots_.one_of(ruleset_.weapons).id};
        }
        if (type.role == BattleRole::Fast && lots_.one_in(2)) {
            unit.move = 10.0 * lots_.between(18, 26);
        }
        // A game that grades its totals up to 20 adds a far larger stat to the dice than one that passes on 7.
        const Test* test = ruleset_.tests.find(ruleset_.usual_test);
        if (test && !test->level.empty()) {
            const bool graded = test->results.size() > 4;
            give_stat(unit, test->level, graded ? lots_.between(9, 18) : lots_.between(0, 2));
        }
    }

    void draw_up(Unit& unit, const TroopType& type) {
        const Formation& formation = lots_.one_in(3) ? ruleset_.formations.front() : lots_.one_of(ruleset_.formations);
        unit.formation = formation.id;
        unit.open = formation.has_open_order && lots_.one_in(4);
        if (type.guns && !ruleset_.gun_states.empty()) {
            unit.gun = lots_.one_of(ruleset_.gun_states).id;
        }
        if (ruleset_.skirmishers && unit.count > 5 && lots_.one_in(8)) {
            unit.skirmishers = 2;
        }
        const std::vector<int> widths = rules::legal_files(ruleset_, unit, formation);
        if (!widths.empty() && lots_.one_in(2)) {
            unit.files = lots_.one_of(widths);
        }
    }

    void add_terrain(const std::string& type, Region region) {
        std::vector<Terrain>& terrain = battle_.terrain.edit();
        terrain.push_back({.id = fmt::format("t{}", terrain.size() + 1), .type = type, .region = std::move(region)});
    }

    void add_strip(const std::string& type, std::vector<Vec> line) {
        add_terrain(type, {std::move(line), ruleset_.terrain.find(type)->width.value_or(70)});
    }

    void add_ground() {
        const double middle = random_table.depth / 2;
        const double road = lots_.between(600, 1200);
        if (lots_.one_in(3)) {
            const double bend = lots_.between(-40, 40);
            add_strip("river", {{0, middle + bend}, {road, middle}, {random_table.width, middle - bend}});
            if (lots_.one_in(2)) {
                add_strip("bridge", {{road, middle - 55}, {road, middle + 55}});
            } else {
                add_terrain("ford", {{{road - 110, middle - 55},
                                      {road + 110, middle - 55},
                                      {road + 110, middle + 55},
                                      {road - 110, middle + 55}}});
            }
        }
        if (!lots_.one_in(3)) {
            add_strip("road", {{road, 0}, {road, random_table.depth}});
        }
        for (int patches = lots_.between(1, 5); patches > 0; --patches) {
            const TerrainType& type = lots_.one_of(ruleset_.terrain);
            if (type.needs_crossing || type.is_crossing) {
                continue;
            }
            Pose centre;
            centre.position.x = lots_.between(300, 1500);
            centre.position.y = lots_.between(350, 850);
            centre.facing = lots_.between(0, 179);
            Size size;
            size.width = lots_.between(80, 260);
            size.depth = lots_.between(60, 160);
            if (type.width) {
                const Vec half = right_of(centre.facing) * (size.width / 2);
                add_strip(type.id, {centre.position - half, centre.position + half});
            } else {
                add_terrain(type.id, natural_patch(centre, size, static_cast<unsigned>(lots_.between(0, 999))));
            }
        }
    }

    const Ruleset& ruleset_;
    Lots& lots_;
    Battle battle_;
    double line_end_ = 0; ///< How far to the right the side's line has got.
};

} // namespace

std::shared_ptr<const Ruleset> with_stand_ins(const std::string& ruleset_id) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Ruleset>> loaded;
    const std::scoped_lock lock(mutex);
    auto& ruleset = loaded[ruleset_id];
    if (!ruleset) {
        const std::string filled = ruleset_id + "-stand-ins";
        ruleset = io::load_ruleset(QString::fromStdString(has(io::ruleset_ids(), filled) ? filled : ruleset_id));
    }
    return ruleset;
}

Game random_battle(const std::string& ruleset_id, unsigned seed) {
    const auto ruleset = with_stand_ins(ruleset_id);
    Lots lots(seed);
    for (int attempt = 0; attempt < 1000; ++attempt) {
        Battle battle = BattleMaker(*ruleset, lots).make();
        if (rules::check(*ruleset, battle).legal()) {
            battle.name = fmt::format("Random battle {}", seed);
            battle.ruleset = ruleset_id;
            return {ruleset, std::move(battle)};
        }
    }
    throw std::runtime_error(fmt::format("no legal battle of {} came from the seed {}", ruleset_id, seed));
}

} // namespace sandtable::support
