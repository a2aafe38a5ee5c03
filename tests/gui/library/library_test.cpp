#include "gui/driver.hpp"
#include "gui/library/army_model.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "support/armies.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QTableView>
#include <QTest>
#include <QTimer>

using namespace sandtable;
using namespace sandtable::support;

namespace {

/// The window, with no army, profile or correction kept before or after.
struct LibraryDriver : Driver {
    LibraryDriver() { forget_all(); }
    LibraryDriver(const LibraryDriver&) = delete;
    LibraryDriver& operator=(const LibraryDriver&) = delete;
    ~LibraryDriver() { forget_all(); }

    /// Does something in the grid of a new army, which Add Army must then list.
    void make_army(const DialogUse& use) {
        dialog([&] { press(window, "start-new-army"); }, use);
        command("add-army",
                {[](QDialog& armies) { CHECK(part<QListWidget>(armies, "armies").item(0)->text() == "Fen Watch"); }});
    }

    static void forget_all() {
        QDir(io::army_folder()).removeRecursively();
        QSettings().remove("corrections");
        QSettings().remove("profiles");
    }
};

QModelIndex grid_cell(const QDialog& dialog, int row, const QString& heading) {
    const auto& model = part<gui::ArmyModel>(dialog);
    int column = 0;
    while (column < model.columnCount({}) && model.headerData(column, Qt::Horizontal, Qt::DisplayRole) != heading) {
        ++column;
    }
    INFO(heading.toStdString());
    REQUIRE(model.index(row, column).isValid());
    return model.index(row, column);
}

void type_in_cell(const QDialog& dialog, int row, const QString& heading, const QString& text) {
    auto& view = part<QTableView>(dialog, "pieces");
    view.setCurrentIndex(grid_cell(dialog, row, heading));
    QTest::keyClick(&view, Qt::Key_Return);
    auto* edit = qobject_cast<QLineEdit*>(view.indexWidget(view.currentIndex()));
    REQUIRE(edit);
    edit->selectAll();
    QTest::keyClicks(edit, text);
    QTest::keyClick(edit, Qt::Key_Return);
    QApplication::processEvents();
}

} // namespace

TEST_CASE_METHOD(LibraryDriver,
                 "A saved army is on the table, brigaded and legal, by a click, Enter, Deploy and Enter") {
    const Game amberford = io::load_battle(":/examples/2-amberford.battle.json");
    io::Army army = io::army_of(amberford, amberford.battle.sides[0].id);
    for (auto& unit : army.units) {
        unit.edit().brigade.clear();
    }
    const QString path = io::new_army_path("League");
    io::save_army(army, *amberford.ruleset, path);
    window.hide();
    window.show();
    activate();

    const auto enter = [](QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); };
    dialogs([&] { press(window, path); }, {enter});
    // With no terrain and no enemy, it waits to be asked.
    CHECK(std::ranges::none_of(editor.battle().units, [](const auto& unit) { return unit->at.has_value(); }));
    command("deploy", {enter});
    REQUIRE(editor.battle().units.size() == army.units.size());
    CHECK(editor.battle().sides[0].name == army.name);
    CHECK(editor.battle().characters_take_room);
    CHECK(editor.report().legal());
    CHECK(std::ranges::all_of(editor.report().units, [](const UnitReport& unit) { return unit.at.has_value(); }));
    CHECK(std::ranges::count(editor.report().units, Control::None, &UnitReport::control) <= 1);
}

TEST_CASE_METHOD(LibraryDriver, "An army is typed into a grid, priced, and kept with its profiles") {
    make_army([](QDialog& dialog) {
        type_into(dialog, "name", "Fen Watch");
        type_into(dialog, "limit", "600");
        for (const auto& [heading, text] :
             {std::pair("Name", "Levy"), {"Type", "inf"}, {"Race", "dw"}, {"Count", "ten"}, {"Class", "B"}}) {
            type_in_cell(dialog, 0, heading, text);
        }
        press(dialog, "Save");
        CHECK(reads(dialog, "complaint", "Mend"));
        type_in_cell(dialog, 0, "Count", "10");
        CHECK(reads(dialog, "sum", "250 pts. 350 left of 600"));

        auto& profiles = part<QMenu>(dialog, "profiles");
        part<QTableView>(dialog, "pieces").selectRow(0);
        emit profiles.aboutToShow();
        profiles.actions().front()->trigger();
        type_in_cell(dialog, 1, "Name", "levy");
        type_in_cell(dialog, 1, "Weapons", "spear, bow");
        type_in_cell(dialog, 1, "Count", "12");
        CHECK(
            reads(dialog, "sum", "At least 34 over the limit of 600. Pieces with no full price: 1. Not priced: bow."));
        press(dialog, "Save");
    });
    const std::vector<io::ArmyListing> kept = io::library_armies();
    REQUIRE(kept.size() == 1);
    const io::Army army =
        io::parse_army(io::read_text(kept[0].path), kept[0].path, *empty_game("fantasy-warlord").ruleset);
    CHECK(std::tuple(army.name, army.limit, army.units.size(), army.units.back()->race) ==
          std::tuple("Fen Watch", 600, 2, "dwarf"));

    editor.document().start(empty_game("fantasy-warlord"));
    command("add-pieces", {[](QDialog& dialog) {
                part<QMenu>(dialog, "profiles").actions().front()->trigger();
                confirm(dialog);
            }});
    const Unit& added = *editor.battle().units.at(0);
    CHECK(std::tuple(added.name, added.race, added.count, added.side) ==
          std::tuple("Levy", "dwarf", 10, editor.battle().sides.front().id));
}

TEST_CASE_METHOD(LibraryDriver, "What is typed or pasted into the grid is kept, or else said to be left out") {
    make_army([](QDialog& dialog) {
        type_into(dialog, "name", "Fen Watch");
        QApplication::clipboard()->setText("Name\tType\tWeapons\tFiles\tSide\tPainted\nEdda\thero\tSword\t4\tred\tyes");
        for (QAction* action : part<QTableView>(dialog, "pieces").actions()) {
            if (action->text() == "Paste") {
                part<QTableView>(dialog, "pieces").setCurrentIndex(grid_cell(dialog, 0, "Name"));
                action->trigger();
            }
        }
        CHECK(part<QListWidget>(dialog, "remarks").item(0)->text().contains("\"Painted\""));
        for (const char* heading : {"Files", "Side"}) {
            CHECK(grid_cell(dialog, 0, heading).data(Qt::ToolTipRole).toString().contains("is left out"));
            CHECK(grid_cell(dialog, 0, heading).data(Qt::DecorationRole).isValid());
        }
        press(dialog, "Save");
        CHECK(reads(dialog, "complaint", "cannot be kept"));
        press(dialog, "Save");
    });
    const QString path = io::library_armies().at(0).path;
    CHECK(io::parse_army(io::read_text(path), path, *empty_game("fantasy-warlord").ruleset).characters.at(0)->items ==
          Ids{"sword"});
}

TEST_CASE_METHOD(LibraryDriver, "A correction in the preview is remembered for the same piece with the same value") {
    editor.document().start(empty_game("fantasy-warlord"));
    const auto paste = [&](const QString& count, const DialogUse& use) {
        QApplication::clipboard()->setText("Name\tType\tRace\tCount\nAnn\thero\thuman\t\nFyrd\tinfantry\thuman\t" +
                                           count);
        command("paste-cells", {use});
    };
    paste("a dozen", [](QDialog& dialog) {
        CHECK_FALSE(shown_button(dialog, "Import")->isEnabled());
        type_in_cell(dialog, 1, "Count", "12");
        type_in_cell(dialog, 0, "CF", "5");
        dialog.accept();
    });
    paste("a dozen", &QDialog::accept);
    paste("9", &QDialog::accept);
    const Battle& battle = editor.battle();
    REQUIRE(battle.units.size() == 3);
    CHECK(std::tuple(battle.units[0]->count, battle.units[1]->count, battle.units[2]->count) == std::tuple(12, 12, 9));
    CHECK(battle.characters.at(2)->record.number("cf") == 5);
}

TEST_CASE_METHOD(LibraryDriver, "Add Army takes one of my armies, a side of a battle or pasted text") {
    editor.document().start(Scene::fantasy_warlord().unit("a", "name: Levy").game());
    const QString path = folder.filePath("other.battle.json");
    editor.document().save(path);
    command("keep-side", {confirm});
    REQUIRE(io::library_armies().size() == 1);
    editor.document().start(empty_game("fantasy-warlord"));
    SECTION("one of mine") {
        command("add-army", {confirm, confirm});
    }
    SECTION("a file") {
        const auto browse = [&](QDialog& armies) {
            QTimer::singleShot(0, &armies, [&] {
                QDialog& files = part<QFileDialog>(armies);
                part<QLineEdit>(files, "fileNameEdit").setText(path);
                files.accept();
            });
            part<QPushButton>(armies, "from-file").click();
        };
        command("add-army", {browse, confirm});
    }
    SECTION("text") {
        QApplication::clipboard()->setText("Name\tType\tRace\tCount\nLevy\tinfantry\thuman\t10");
        command("add-army", {[](QDialog& armies) { press(armies, "paste"); }, confirm});
    }
    REQUIRE(editor.battle().units.size() == 1);
    CHECK(editor.battle().units[0]->name == "Levy");
}

TEST_CASE_METHOD(LibraryDriver, "A row that was removed from the preview stays out when the list is read again") {
    editor.document().start(empty_game("fantasy-warlord"));
    QApplication::clipboard()->setText("Name\tType\tRace\tCount\nLevy\tinfantry\thuman\t8\nFyrd\tinfantry\thuman\t9");
    command("paste-cells", {[](QDialog& dialog) {
                part<QTableView>(dialog, "pieces").selectRow(0);
                press(dialog, "Remove Rows");
                press(dialog, "read-again");
                press(dialog, "read-again");
                dialog.accept();
            }});
    REQUIRE(editor.battle().units.size() == 1);
    CHECK(editor.battle().units[0]->name == "Fyrd");
}
