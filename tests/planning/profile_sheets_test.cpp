#include "sandtable/planning/profile_sheets.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <fmt/ranges.h>

namespace sandtable::support {
namespace {

/// A line for each row: "sheet / grid / row: cells", with ? for a blank, * after a stand-in and ! after a house value.
std::string profile_lines(Scene& scene, const Blanks& wanted = {}) {
    const auto cell_text = [](const std::optional<rules::OpenValue>& cell) -> std::string {
        if (!cell || cell->source == rules::ValueSource::Missing) {
            return cell ? "?" : "-";
        }
        const std::array marks{"", "*", "", "!"};
        return format_number((cell->given ? cell->given : cell->stand_in)->least.value_or(0)) +
               marks.at(static_cast<std::size_t>(cell->source));
    };
    std::string text;
    for (const auto& sheet : planning::profile_sheets(*scene.game().ruleset, scene.battle(), scene.report(), wanted)) {
        for (const planning::ProfileGrid& grid : sheet.grids) {
            for (const planning::ProfileGrid::Row& row : grid.rows) {
                Ids cells(row.cells.size());
                std::ranges::transform(row.cells, cells.begin(), cell_text);
                text += fmt::format("{} / {} [{}] / {}: {}\n", sheet.name, grid.heading, fmt::join(grid.columns, "|"),
                                    row.name, fmt::join(cells, " "));
            }
        }
    }
    return text;
}

} // namespace

TEST_CASE("Each race has a profile sheet, whose grids go by class and weapon", "[stand-ins]") {
    Scene scene = Scene::fantasy_warlord()
                      .house_rule("version: 2, tables: {order_numbers: {rows: {human: {b: 61}}, "
                                  "stand_ins: {'*': {a: 90, '*': 70}}}}")
                      .unit("a", "class: A, weapons: [longbow], at: [300, 600]")
                      .unit("b", "class: B, weapons: [crossbow], at: [600, 600]")
                      .unit("c", "side: blue, race: orc, class: C, weapons: [mail], at: [300, 400, 180]");
    const std::string lines = profile_lines(scene);
    CHECK_THAT(lines, mentions("Human / By class [class: A|class: B] / order test, passed at or under: 90* 61!"));
    CHECK_THAT(lines, mentions("Orc / By class [class: C] / order test, passed at or under: 70*"));
    CHECK_THAT(lines, mentions("Human / basic firing percentage [longbow|crossbow] / class: A: ? ?"));
    CHECK_THAT(
        lines,
        mentions(
            "Human / basic combat percentage [class: A, other weapon|class: B, other weapon] / against Orc, mail"));
    CHECK_THAT(lines, mentions("The whole game / basic morale value [0|10|20|30|40|50|60|70|80|90] / class: C"));
    CHECK_THAT(lines, !mentions("Dwarf") && !mentions("points for"));

    const Blank wanted{{"tables", "order_numbers", "rows", "dwarf", "a"}};
    CHECK_THAT(profile_lines(scene, {wanted}), mentions("Dwarf / By class") && mentions("at or under: 90*\n"));
}

TEST_CASE("A game without races has a sheet for each troop type", "[stand-ins]") {
    Scene scene = Scene::john_company().unit("a").unit("b", "type: regular-cavalry, count: 4, at: [300, 300]");
    const auto sheets = planning::profile_sheets(*scene.game().ruleset, scene.battle(), scene.report());
    REQUIRE(sheets.size() == 3);
    CHECK(sheets[1].name == scene.game().ruleset->types.name_of("regular-cavalry"));
    CHECK_THAT(profile_lines(scene), mentions("The whole game / General [] / command radius: ?"));
}

TEST_CASE("Keys that differ only in sign are different cells", "[stand-ins]") {
    Scene scene = Scene::rank_and_file()
                      .house_rule("version: 2, tables: {edge: {by: resolve, keys: {resolve: ['-1', '1']}, "
                                  "rows: {'1': '?'}, stand_ins: {'-1': 3, '1': 5}}}")
                      .unit("a");
    CHECK_THAT(profile_lines(scene), mentions("[-1|1] / edge: 3* 5*"));
}

} // namespace sandtable::support
