#include "gui/solo/players_dialogs.hpp"

#include "gui/commands/file_commands.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/solo/opponent.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"

#include <QFileInfo>

namespace sandtable::gui {
namespace {

/// The shortest of the examples, which needs no rulebook.
constexpr const char* first_solo_battle = ":/examples/4-millers-cross.battle.json";

QComboBox* player_box(bool with_person, const std::string& player) {
    auto* box = new QComboBox;
    if (with_person) {
        box->addItem(Opponent::tr("A person"), QString());
    }
    box->addItem(Opponent::tr("The novice, who answers at once"), "novice");
    box->addItem(Opponent::tr("The veteran, who looks ahead"), "veteran");
    if (box->findData(qs(player)) < 0) { // A file may name any that scripts may.
        box->addItem(qs(player), qs(player));
    }
    choose(*box, player);
    return box;
}

/// `player_of` is given each side's id.
void give_sides(Editor& editor, const std::function<std::string(const std::string&)>& player_of) {
    Setting setting = editor.document().game().battle;
    for (Side& side : setting.sides) {
        side.player = player_of(side.id);
    }
    editor.perform(Opponent::tr("Choose the Players"), {{act::SetUp{setting}}});
}

class SoloDialog final : public FormDialog {
public:
    explicit SoloDialog(QWidget& parent)
        : FormDialog(parent, "solo_dialog", Opponent::tr("Play the Computer"), Opponent::tr("&Play")) {
        for (const io::Example& example : io::examples()) {
            battle_->addItem(example.name, example.path);
        }
        for (const QString& path : FileCommands::recent_files()) {
            battle_->addItem(QFileInfo(path).fileName(), path);
        }
        choose(*battle_, first_solo_battle);
        connect(battle_, &QComboBox::currentIndexChanged, this, &SoloDialog::list_sides);
        list_sides();
    }

    [[nodiscard]] QString path() const { return battle_->currentData().toString(); }
    [[nodiscard]] std::string player_of(const std::string& side) const {
        return side == chosen(*side_) ? "" : chosen(*player_);
    }

private:
    void list_sides() {
        side_->clear();
        try {
            const Game game = io::load_battle(path());
            for (const Side& side : game.battle.sides) {
                side_->addItem(qs(side.label()), qs(side.id));
            }
            say(game.ruleset->phases.empty()
                    ? Opponent::tr("These rules have no sequence of play, so the computer will give no orders.")
                    : QString());
        } catch (const io::FileError&) {
            say(Opponent::tr("That battle cannot be read. Open it to see why."), Look::Bad);
        }
        confirm_button().setEnabled(side_->count() > 1);
    }

    QComboBox* battle_ = add("battle", Opponent::tr("&Battle:"), new QComboBox);
    QComboBox* side_ = add("side", Opponent::tr("&Your side:"), new QComboBox);
    QComboBox* player_ = add("player", Opponent::tr("&Against:"), player_box(false, "novice"));
};

} // namespace

void ask_players(MainWindow& window) {
    Editor& editor = window.editor();
    FormDialog dialog(window, "players_dialog", Opponent::tr("Who Plays"), Opponent::tr("OK"));
    std::map<std::string, QComboBox*> boxes;
    for (const Side& side : editor.battle().sides) {
        boxes[side.id] = dialog.add("player-" + qs(side.id),
                                    Opponent::tr("%1:").arg(plain_caption(isolated_name(side.label()).left(40))),
                                    player_box(true, side.player));
    }
    dialog.say(Opponent::tr("The computer deploys its reserves, rolls its own dice and keeps its secrets from you. It "
                            "gives orders while the battle follows its phases."),
               Look::Quiet);
    if (dialog.exec() == QDialog::Accepted) {
        give_sides(editor,
                   [&](const std::string& side) { return boxes.contains(side) ? chosen(*boxes.at(side)) : ""; });
    }
}

void play_the_computer(MainWindow& window) {
    SoloDialog dialog(window);
    if (dialog.exec() != QDialog::Accepted || !window.files().open(dialog.path())) {
        return;
    }
    Editor& editor = window.editor();
    give_sides(editor, [&](const std::string& side) { return dialog.player_of(side); });
    const Battle& battle = editor.battle();
    const bool is_deployed = std::ranges::all_of(
        battle.units, [&](const auto& unit) { return unit->on_table() || battle.scenario.arrival_of(unit->id); });
    if (battle.turn == 0 && is_deployed && editor.report().legal()) {
        window.commands().start_battle.trigger();
    }
}

} // namespace sandtable::gui
