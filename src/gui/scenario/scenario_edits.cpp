#include "gui/scenario/scenario_edits.hpp"

#include "gui/scenario/part_dialogs.hpp"
#include "sandtable/planning/handling.hpp"

namespace sandtable::gui {
namespace {

/// The first number that makes an id which is not taken.
int free_number(const Scenario& scenario, const std::string& prefix) {
    for (int number = 1;; ++number) {
        const auto has_it = [&](const auto& place) { return normal_id(place.id) == prefix + std::to_string(number); };
        if (std::ranges::none_of(scenario.objectives, has_it) && std::ranges::none_of(scenario.zones, has_it)) {
            return number;
        }
    }
}

/// Shows the dialog for a part or for `fresh`, and answers the scenario with what was confirmed.
template <class Dialog, class Part>
std::optional<Scenario> ask_about(Editor& editor, QWidget& parent, std::vector<Part> Scenario::* list,
                                  std::optional<std::size_t> index, const Part& fresh) {
    const Part original = index ? (present_scenario(editor).*list).at(*index) : fresh;
    Dialog dialog(parent, editor, original, !index);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    Scenario scenario = present_scenario(editor); // A phone may have changed the battle meanwhile.
    std::vector<Part>& parts = scenario.*list;
    if (index && *index < parts.size()) {
        parts[*index] = dialog.part();
    } else {
        parts.push_back(dialog.part());
    }
    return scenario;
}

void set_if_confirmed(Editor& editor, const QString& step, const std::optional<Scenario>& scenario) {
    if (scenario) {
        editor.perform(step, setting_scenario(editor, *scenario));
    }
}

} // namespace

Scenario present_scenario(Editor& editor) {
    return editor.present().battle.scenario;
}

Actions setting_scenario(Editor& editor, Scenario scenario) {
    Setting setting = editor.document().game().battle;
    setting.scenario = std::move(scenario);
    return {{act::SetUp{std::move(setting)}}};
}

Objective new_objective(const Scenario& scenario, Vec at) {
    const int number = free_number(scenario, "objective-");
    return {"objective-" + std::to_string(number), PartDialog::tr("Objective %1").arg(number).toStdString(), at};
}

Zone new_zone(const Scenario& scenario, Bounds area) {
    const int number = free_number(scenario, "zone-");
    return {"zone-" + std::to_string(number), PartDialog::tr("Zone %1").arg(number).toStdString(), area};
}

void edit_goal(Editor& editor, QWidget& parent, std::optional<std::size_t> index) {
    const Goal fresh = editor.battle().scenario.objectives.empty() ? Goal{Feat::UnitsDestroyed}
                                                                   : Goal{.place = std::string(any_objective)};
    set_if_confirmed(editor, PartDialog::tr("Set a Victory Condition"),
                     ask_about<GoalDialog>(editor, parent, &Scenario::goals, index, fresh));
}

void edit_arrival(Editor& editor, QWidget& parent, std::optional<std::size_t> index) {
    const Arrival fresh{.turn = std::max(2, editor.battle().turn + 1), .by = "own-edge"};
    const auto scenario = ask_about<ArrivalDialog>(editor, parent, &Scenario::arrivals, index, fresh);
    if (!scenario) {
        return;
    }
    Actions actions = setting_scenario(editor, *scenario);
    if (editor.battle().turn == 0) {
        Ids deployed;
        for (const Arrival& arrival : scenario->arrivals) {
            std::ranges::copy_if(arrival.pieces, std::back_inserter(deployed),
                                 [&](const std::string& id) { return !editor.bounds_of({id}).empty(); });
        }
        std::ranges::move(planning::take_off(editor.battle(), deployed), std::back_inserter(actions));
    }
    editor.perform(PartDialog::tr("Set Reinforcements"), actions);
}

void edit_objective(Editor& editor, QWidget& parent, std::optional<std::size_t> index) {
    const Battle& battle = editor.battle();
    set_if_confirmed(editor, PartDialog::tr("Set an Objective"),
                     ask_about<ObjectiveDialog>(editor, parent, &Scenario::objectives, index,
                                                new_objective(battle.scenario, battle.table_bounds().centre())));
}

void edit_zone(Editor& editor, QWidget& parent, std::optional<std::size_t> index) {
    const Battle& battle = editor.battle();
    const Vec middle = battle.table_bounds().centre();
    const double half = std::min({150.0, middle.x, middle.y});
    set_if_confirmed(editor, PartDialog::tr("Set a Zone"),
                     ask_about<ZoneDialog>(editor, parent, &Scenario::zones, index,
                                           new_zone(battle.scenario, Bounds{middle, middle}.grown(half))));
}

} // namespace sandtable::gui
