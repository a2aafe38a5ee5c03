// SANDTABLE_SEED=N picks other seeds, from N on. SANDTABLE_TRACE=1 prints each step.

#include "random_user.hpp"

#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include "gui/raid/raid.hpp"
#include "support/designer.hpp"
#include "support/first_difference.hpp"
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QImage>
#include <QSettings>

namespace sandtable::support {
namespace {

constexpr int rounds = 4;
constexpr int steps_in_round = 125;

/// What the file dialogs and the clipboard have to offer.
void lay_out_files(const QDir& folder, const Game& game) {
    const QByteArray list = io::side_as_csv(game, game.battle.sides.front().id);
    io::write_bytes(folder.filePath("army.csv"), list);
    QApplication::clipboard()->setText(QString::fromUtf8(list));
    io::write_bytes(folder.filePath("small.battle.json"), QByteArray::fromStdString(small_battle().json));
    io::write_bytes(folder.filePath("cut off.json"), "{\"format\": ");
    QImage picture(120, 80, QImage::Format_RGB32);
    picture.fill(Qt::darkGreen);
    REQUIRE(picture.save(folder.filePath("map.png")));
}

/// Forgets the settings, rulesets, drafts and armies of the last run, so that each seed can be run alone.
void reset_user_files() {
    QSettings().clear();
    QDir(QDir::cleanPath(io::user_ruleset_folder() + "/..")).removeRecursively();
}

/// A shipped example or, after those, the raid and the medley. In battle it has a past turn to replay.
Game example_game(std::size_t index, bool in_battle) {
    const std::size_t shipped = io::examples().size();
    const Game game = index < shipped    ? io::load_battle(io::examples().at(index).path)
                      : index == shipped ? raid()
                                         : medley().game();
    return in_battle ? after(game, forced({{act::Start{!game.ruleset->phases.empty()}}, {act::EndTurn{}}})) : game;
}

void check_saves_and_reopens(const Game& game, const QDir& folder) {
    const std::string text = io::battle_text(game);
    const Game opened = io::parse_battle(text, folder.filePath("check.battle.json"));
    CHECK(first_difference(text, io::battle_text(opened)) == "none");
    CHECK(keys_of_findings(opened) == keys_of_findings(game));
}

void check_undo_and_redo(gui::Editor& editor, const Battle& first) {
    workspace::Document& document = editor.document();
    document.end_trial(); // Moves that are tried ahead have a history of their own.
    editor.show_present();
    const Battle last = document.game().battle;
    int steps = 0;
    for (; document.history().can_undo(); ++steps) {
        editor.undo();
    }
    CHECK(document.game().battle == first);
    for (; steps > 0; --steps) {
        editor.redo();
    }
    CHECK(document.game().battle == last);
}

void use_at_random(const Game& game, unsigned seed) {
    Driver driver(game);
    const QDir folder(driver.folder.path());
    lay_out_files(folder, game);
    gui::Editor& editor = driver.editor;

    const QObject connections;
    Battle first = game.battle;
    int changes = 0;
    QObject::connect(&editor.document(), &workspace::Document::opened, &connections,
                     [&] { first = editor.document().game().battle; });
    QObject::connect(&editor.document(), &workspace::Document::performed, &connections, [&] { ++changes; });
    QObject::connect(&editor, &gui::Editor::changed, &connections, [&] {
        CHECK(
            std::ranges::all_of(editor.selection(), [&](const std::string& id) { return editor.battle().piece(id); }));
    });

    RandomUser user(driver, seed);
    for (int round = 0; round < rounds; ++round) {
        user.work(steps_in_round);
        if (editor.is_open()) {
            check_saves_and_reopens(editor.document().game(), folder);
            check_undo_and_redo(editor, first);
        }
        // Chance soon leads to another battle, or to none.
        if (!editor.is_open() || editor.battle().name != game.battle.name) {
            editor.document().start(game);
        }
    }
    CHECK(changes > 0);
    CHECK(user.steps_in_dialogs() > 0);
    CHECK((user.steps_on_sheet() > 0 || game.battle.turn == 0));
}

} // namespace

TEST_CASE("the window survives random use") {
    const std::size_t example = GENERATE(range(std::size_t{0}, io::examples().size() + 2));
    const bool in_battle = GENERATE(false, true);
    const auto seed =
        static_cast<unsigned>(qEnvironmentVariableIntValue("SANDTABLE_SEED") + 2 * example + (in_battle ? 1 : 0));
    CAPTURE(example, in_battle, seed);

    reset_user_files();
    use_at_random(example_game(example, in_battle), seed);
}

TEST_CASE("the window survives random use against a computer that hides its first pieces") {
    const auto seed = static_cast<unsigned>(qEnvironmentVariableIntValue("SANDTABLE_SEED"));
    CAPTURE(seed);

    reset_user_files();
    Game game = io::load_battle(":/examples/4-millers-cross.battle.json");
    game.battle.sides.front().player = "novice";
    game.battle.units.front().edit().hidden = true;
    game.battle.characters.front().edit().hidden = true;
    use_at_random(after(game, forced({{act::Start{true}}})), seed);
}

} // namespace sandtable::support
