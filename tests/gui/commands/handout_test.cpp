#include "gui/driver.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/roster.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QPrintDialog>
#include <QPrinter>
#include <QProcess>

namespace sandtable::support {
namespace {

Game ambushed() {
    return Scene::fantasy_warlord()
        .unit("a", "name: Spears")
        .unit("b", "name: Ambush, side: blue, hidden: true, at: [900, 200, 180]")
        .game();
}

std::string poppler_says(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    REQUIRE(process.waitForFinished());
    return process.readAllStandardOutput().toStdString();
}

/// Prints to a PDF file through the system's dialog, in which other paper may be chosen.
void print_to(Driver& driver, QDialog& dialog, const QString& path, std::optional<QPageSize::PageSizeId> paper = {}) {
    driver.dialog([&] { press(dialog, "to-printer"); },
                  [&](QDialog& system) {
                      QPrinter& printer = *dynamic_cast<QPrintDialog&>(system).printer();
                      printer.setOutputFileName(path);
                      if (paper) {
                          printer.setPageSize(QPageSize(*paper));
                      }
                      system.QDialog::done(QDialog::Accepted);
                  });
}

} // namespace

TEST_CASE("An export is for everyone unless the user says otherwise", "[window]") {
    Driver driver(ambushed());
    const auto [kind, name] = GENERATE(std::pair(0, "a.svg"), std::pair(1, "a.html"));
    const QString path = driver.folder.filePath(name);
    const auto [row, shown] =
        GENERATE(std::pair(0, false), std::pair(1, false), std::pair(2, true), std::pair(3, true));
    driver.command("export", {[what = kind, audience = row](QDialog& dialog) {
                                  part<QComboBox>(dialog, "what").setCurrentIndex(what);
                                  CHECK(reads(dialog, "left-out", "Hidden pieces left out: 1"));
                                  part<QComboBox>(dialog, "audience").setCurrentIndex(audience);
                                  dialog.accept();
                              },
                              [&](QDialog& dialog) {
                                  part<QAbstractItemView>(dialog, "listView").clearSelection();
                                  part<QLineEdit>(dialog, "fileNameEdit").setText(path);
                                  press(dialog, "Save");
                              }});
    CHECK(io::read_bytes(path).contains("Spears"));
    CHECK(io::read_bytes(path).contains("Ambush") == shown);
}

TEST_CASE("A side is exported as a spreadsheet, unless it has no pieces", "[window]") {
    Driver driver(Scene::fantasy_warlord().unit("a", "name: Spears, side: blue").game());
    const QString path = driver.folder.filePath("blue.csv");
    driver.command("export", {[](QDialog& dialog) {
                                  part<QComboBox>(dialog, "what").setCurrentIndex(2);
                                  CHECK(reads(dialog, "left-out", "That side has no pieces"));
                                  CHECK_FALSE(shown_button(dialog, "Export")->isEnabled());
                                  part<QComboBox>(dialog, "side").setCurrentIndex(1);
                                  confirm(dialog);
                              },
                              [&](QDialog& dialog) {
                                  part<QLineEdit>(dialog, "fileNameEdit").setText(path);
                                  press(dialog, "Save");
                              }});
    CHECK(io::read_bytes(path) == io::side_as_csv(driver.editor.game(), "blue"));
}

TEST_CASE("Print uses the paper that was chosen, and keeps secrets unless it is for the umpire", "[window]") {
    Driver driver(ambushed());
    const QString path = driver.folder.filePath("a.pdf");
    driver.command("print", {[&](QDialog& dialog) {
                       part<QComboBox>(dialog, "what").setCurrentText("Movement trays");
                       for (const auto& [row, size] : {std::pair(0, "(A4)"), std::pair(1, "(letter)")}) {
                           part<QComboBox>(dialog, "paper").setCurrentIndex(row);
                           print_to(driver, dialog, path);
                           CHECK_THAT(poppler_says("pdfinfo", {path}), mentions(size));
                       }
                       CHECK_THAT(poppler_says("pdftotext", {path, "-"}), mentions("Spears") && !mentions("Ambush"));
                       press(dialog, "umpire");
                       print_to(driver, dialog, path, QPageSize::A5);
                       CHECK_THAT(poppler_says("pdfinfo", {path}), mentions("420 x 595"));
                       // The last figure of the check ruler is still on the page.
                       CHECK_THAT(poppler_says("pdftotext", {path, "-"}), mentions("Ambush") && mentions("90"));
                   }});
}

} // namespace sandtable::support
