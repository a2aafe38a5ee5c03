// The tab on which the open battle is played by the edited rules and by those that they replace.
#include "gui/playtest/playtest_page.hpp"
#include "gui/ruleset_editor/ruleset_editor.hpp"
#include "sandtable/rules/apply.hpp"

namespace sandtable::gui {

PlaytestPage* RulesetEditor::build_playtest() {
    const auto choose = [this](const play::Playtest& open_battle) -> play::Playtests {
        finish_typing();
        review_text();
        const auto under = [&](const std::shared_ptr<const Ruleset>& ruleset, const QString& name) {
            play::Playtest playtest = open_battle;
            playtest.game = rules::under_ruleset(playtest.game, ruleset);
            playtest.label = name.toStdString();
            return playtest;
        };
        const std::array earlier{
            std::pair(io::review_ruleset(on_disk_.toStdString(), path_).ruleset, tr("Saved rules")),
            std::pair(open_battle.game.ruleset, tr("The battle's rules")),
            std::pair(inherited_rules_, tr("Inherited rules"))};
        if (!last_good_) {
            return {};
        }
        const play::Playtest edited = under(last_good_, tr("Edited rules"));
        for (const auto& [ruleset, name] : earlier) {
            if (ruleset && !io::same_rules(*ruleset, *last_good_)) {
                return {under(ruleset, name), edited};
            }
        }
        return {edited};
    };
    return new PlaytestPage(
        battle_,
        tr("The computer plays the open battle by these rules and by the saved ones, with the same "
           "dice, and says whether the change makes a difference. With nothing unsaved, it compares "
           "them with the battle's own rules, or else with those that they extend."),
        choose);
}

} // namespace sandtable::gui
