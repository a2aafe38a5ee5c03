#include "sandtable/gui/main_window.hpp"
#include "support/armies.hpp"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QTest>
#include <QTimer>

using namespace sandtable;
using namespace sandtable::support;

namespace {

struct ArmyWindow {
    gui::MainWindow window;
    gui::Editor& editor = window.editor();

    /// Runs a command, and `use` on the dialog that it opens; closes that if `use` has not.
    void in_dialog(const QString& command, const std::function<void(QDialog&)>& use) {
        bool opened = false;
        QTimer::singleShot(0, &window, [&] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                opened = true;
                use(*dialog);
                if (dialog->isVisible()) {
                    dialog->reject();
                }
            }
        });
        window.command(command).trigger();
        REQUIRE(opened);
    }

    static QPushButton& ok(QDialog& dialog) {
        return *dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
    }
    static void confirm(QDialog& dialog) {
        CHECK(QTest::qWaitFor([&] { return ok(dialog).isEnabled(); }, 60'000));
        ok(dialog).click();
    }
};

} // namespace

TEST_CASE_METHOD(ArmyWindow, "Pasted cells are mapped, organised and deployed, each as one step") {
    editor.document().start(empty_game("fantasy-warlord"));
    QApplication::clipboard()->setText("Name\tType\tRace\tCount\nAnn\thero\tsaxon\nA\tfyrd\t\t10\nB\tfyrd\thuman\t8");
    in_dialog("paste-cells", [](QDialog& dialog) {
        CHECK_FALSE(ok(dialog).isEnabled());
        QTest::keyClick(dialog.findChild<QComboBox*>("type-fyrd"), Qt::Key_Down);
        CHECK_FALSE(ok(dialog).isEnabled());
        QTest::keyClick(dialog.findChild<QComboBox*>("race-saxon"), Qt::Key_Down);
        QTest::keyClick(dialog.findChild<QComboBox*>("race-"), Qt::Key_Down);
        confirm(dialog);
    });
    REQUIRE(editor.battle().units.size() == 2);
    CHECK(editor.battle().characters[0]->race == "human");
    CHECK(editor.battle().units[0]->race == "human");
    in_dialog("organise", confirm);
    CHECK(editor.battle().units[0]->brigade == "c1");

    in_dialog("deploy", [&](QDialog&) { CHECK(editor.battle().units[0]->on_table()); });
    CHECK_FALSE(editor.battle().units[0]->on_table());
    in_dialog("deploy", confirm);
    CHECK(editor.report().units[1].control == Control::Brigade);
    for (int step = 0; step < 3; ++step) {
        editor.document().undo();
    }
    CHECK(editor.battle().units.empty());
}

TEST_CASE_METHOD(ArmyWindow, "Fix previews first, then repairs in one step") {
    editor.document().start(Scene::fantasy_warlord().unit("a", "at: [20, 600]").game());
    auto& fix = *window.findChild<QPushButton*>("fix_button");
    fix.click();
    CHECK(editor.report().legal());
    CHECK(editor.document().game().battle.units[0]->at->position.x == 20);
    window.findChild<QPushButton*>("fix_cancel")->click();
    CHECK_FALSE(editor.report().legal());
    fix.click();
    fix.click();
    CHECK(editor.document().game().battle.units[0]->at->position.x == 50);
    editor.document().undo();
    CHECK_FALSE(editor.report().legal());
}

TEST_CASE_METHOD(ArmyWindow, "The print preview follows what is chosen") {
    editor.document().start(Scene::fantasy_warlord().unit("a").game());
    in_dialog("print", [](QDialog& dialog) {
        CHECK(dialog.findChild<QLabel*>("pages")->text().startsWith("Pages: 2"));
        dialog.findChild<QComboBox*>("what")->setCurrentIndex(1);
        CHECK(dialog.findChild<QLabel*>("pages")->text().startsWith("Pages: 1"));
    });
}
