#include "gui/dialogs/army/export_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/documents/battle_report.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/render/export.hpp"

#include <QDir>
#include <QRegularExpression>

namespace sandtable::gui {
namespace {

class ExportDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ExportDialog)

public:
    ExportDialog(MainWindow& window, Export first)
        : FormDialog(window, "export_dialog", tr("Export"), tr("&Export")), window_(window), editor_(window.editor()) {
        what_->addItems({tr("A picture of the table (PNG, SVG or PDF)"), tr("A battle report (HTML)"),
                         tr("One side as a spreadsheet (CSV)"), tr("One side as one of my armies")});
        what_->setCurrentIndex(static_cast<int>(first));
        audience_->addItem(tr("The umpire"), QString());
        left_out_->setAlignment(Qt::AlignTop);
        left_out_->setMinimumSize(380, 3 * fontMetrics().lineSpacing());
        follow_fields(*this, [this] { refresh(); });
        refresh();
    }

    void write() const {
        const std::string side = chosen(*side_);
        if (kind() == Export::Army) {
            keep_army(window_, window_.editor().document().real().game(), side);
        } else if (kind() == Export::Spreadsheet) {
            save_file(window_, windowTitle(), side_->currentText(), "csv",
                      [real = game(), side](const Progress&) { return io::side_as_csv(real, side); });
        } else if (kind() == Export::Report) {
            save_file(window_, windowTitle(), battle_name(), "html",
                      std::bind_front(documents::battle_report, handout(), editor_.unit()));
        } else {
            write_picture();
        }
    }

private:
    [[nodiscard]] Export kind() const { return static_cast<Export>(what_->currentIndex()); }

    /// A picture or a spreadsheet is of the turn that is shown, and an army is as it was mustered.
    [[nodiscard]] Game game() const {
        if (kind() == Export::Army) {
            return io::at_strength(editor_.document().real().game(), io::Strength::Mustered);
        }
        return kind() == Export::Report ? editor_.document().game() : editor_.game();
    }

    [[nodiscard]] rules::Handout handout() const {
        return {game(), {chosen(*audience_), audience_->currentIndex() == audience_->count() - 1}};
    }

    [[nodiscard]] QString battle_name() const {
        static const QRegularExpression ending(R"((\.battle)?\.json$)", QRegularExpression::CaseInsensitiveOption);
        const QString file = QFileInfo(editor_.document().path()).fileName().remove(ending);
        return file.isEmpty() ? file_name_from(qs(editor_.battle().name), tr("Battle")) : file;
    }

    void refresh() {
        const bool of_side = kind() == Export::Spreadsheet || kind() == Export::Army;
        const bool empty = of_side && game().battle.of_side(chosen(*side_)).piece_ids().empty();
        show_row(side_, of_side);
        show_row(audience_, !of_side);
        confirm_button().setEnabled(!empty);
        const QString whole = empty ? tr("That side has no pieces.") : tr("Hidden pieces are included.");
        left_out_->setText(of_side ? whole : left_out_text(handout(), game()));
    }

    void write_picture() const {
        const QString path =
            ask_where_to_save(window_, windowTitle(), QDir(folder_of(window_)).filePath(battle_name() + ".png"),
                              {tr("PNG, SVG or PDF"), {"png", "svg", "pdf"}});
        if (!path.isEmpty()) {
            attempt(window_, tr("The picture was not written"),
                    [&] { render::export_map(handout(), path, render::usual_export_width, editor_.unit()); });
        }
    }

    MainWindow& window_;
    Editor& editor_;
    QComboBox* what_ = add("what", tr("&What:"), new QComboBox);
    QComboBox* audience_ = add("audience", tr("&For:"), side_box(editor_.battle(), tr("Everyone")));
    QComboBox* side_ = add("side", tr("&Side:"), side_box(editor_.battle()));
    QLabel* left_out_ = add("left-out", {}, label({}, Look::Quiet));
};

} // namespace

void export_battle(MainWindow& window, Export first) {
    if (ExportDialog dialog(window, first); dialog.exec() == QDialog::Accepted) {
        dialog.write();
    }
}

void keep_army(MainWindow& window, const Game& game, const std::string& side, const std::string& name) {
    io::Army army = io::army_of(game, side, window.editor().document().path());
    army.name = name.empty() ? army.name : name;
    QString path = io::new_army_path(qs(army.name));
    const std::vector<io::ArmyListing> kept = io::library_armies();
    if (const auto same = std::ranges::find(kept, qs(army.name), &io::ArmyListing::name); same != kept.end()) {
        const int answer =
            ask_which(window, MainWindow::tr("Keep Army"),
                      MainWindow::tr("You have an army called “%1” already.\n\nIf that army has losses, its full "
                                     "muster stays and the losses add up. If it has none, this side takes its place.")
                          .arg(isolated_name(army.name)),
                      {MainWindow::tr("Keep &Both"), MainWindow::tr("&Replace It")});
        if (answer == 1) {
            path = same->path;
            army.limit = army.limit ? army.limit : same->limit;
        } else if (answer == 0) {
            const auto alike = [&](const io::ArmyListing& each) { return each.name.startsWith(same->name); };
            army.name += " " + std::to_string(std::ranges::count_if(kept, alike) + 1);
        } else {
            return;
        }
    }
    const auto save = [&] { io::update_army(army, *game.ruleset, path); };
    if (attempt(window, MainWindow::tr("The army was not saved"), save)) {
        window.show_status(MainWindow::tr("%1 is among your armies.").arg(isolated_name(army.name)));
    }
}

QString left_out_text(const rules::Handout& handout, const Game& real) {
    if (!rules::keeps_secrets(handout, real)) {
        return ExportDialog::tr("Nothing is kept secret.");
    }
    const std::size_t hidden = real.battle.piece_ids().size() - handout.game.battle.piece_ids().size();
    const QString rest =
        handout.audience.side.empty()
            ? ExportDialog::tr("Any secret orders, notes, findings and photographs of the table are kept back.")
            : ExportDialog::tr(
                  "Any photographs of the table, and the secret orders, notes and findings of others, are kept back.");
    return hidden == 0 ? rest : ExportDialog::tr("Hidden pieces left out: %1.").arg(hidden) + '\n' + rest;
}

} // namespace sandtable::gui
