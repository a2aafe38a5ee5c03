#include "gui/dialogs/setting/table_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/next_step.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "gui/widgets/sentence_list.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/terrain_lists.hpp"
#include "sandtable/model/limits.hpp"

#include <QDir>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRandomGenerator>
#include <QSettings>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

class TableDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(TableDialog)

public:
    /// Throws io::FileError if the user's list is there but cannot be read.
    explicit TableDialog(MainWindow& window)
        : FormDialog(window, "table_dialog", tr("Make a Table"), tr("&Use It")), editor_(window.editor()) {
        for (const planning::TableTheme& theme : io::table_themes()) {
            themes_->addItem(qs(theme.name));
        }
        themes_->addItem(tr("My own pieces"));
        themes_->setCurrentRow(std::clamp(QSettings().value("table-theme").toInt(), 0, themes_->count() - 1));
        themes_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        themes_->setFixedHeight(themes_->count() * themes_->sizeHintForRow(0) + 6);
        seed_->setObjectName("seed");
        seed_->setRange(0, limits::whole_number);
        seed_->setValue(QRandomGenerator::global()->bounded(10'000));
        add({}, tr("&Seed:"), row_of({seed_, button("another", tr("Another"), [this] {
                                          seed_->setValue((seed_->value() + 1) % limits::whole_number);
                                      })}));
        pieces_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        add("pieces", {}, pieces_)->setAccessibleName(tr("My own pieces"));
        pieces_->setTabChangesFocus(true);
        pieces_->setPlaceholderText(tr("One kind to a line, such as\n2 woods, 12 x 8 in\nHill 45 x 30 cm\nOld mill 4 x "
                                       "3 in\nRiver 54 x 3 in\nBridge 6 x 2 in"));
        pieces_->setPlainText(QFileInfo::exists(path_) ? qs(io::read_text(path_)) : QString());
        pieces_->setFixedHeight(170);
        add("outcome", {}, outcome_)->setMinimumHeight(90);
        connect(themes_, &QListWidget::currentRowChanged, this, &TableDialog::propose);
        connect(seed_, &QSpinBox::valueChanged, this, &TableDialog::propose);
        connect(pieces_, &QPlainTextEdit::textChanged, this, &TableDialog::propose);
        keep_clear_of_table();
        propose();
    }

    [[nodiscard]] const Actions& proposal() const { return proposal_; }

    /// The list is kept whether or not a table is taken.
    void done(int result) override {
        const auto keep_list = [this] {
            QFileInfo(path_).dir().mkpath(".");
            io::write_bytes(path_, pieces_->toPlainText().toUtf8());
        };
        QSettings().setValue("table-theme", themes_->currentRow());
        const bool is_new = pieces_->document()->isModified();
        pieces_->document()->setModified(false); // After one failure it may be closed all the same.
        if (!is_new || attempt(*this, tr("Your list was not kept"), keep_list)) {
            QDialog::done(result);
        }
    }

private:
    /// Unset, with the reasons listed, if it cannot be used.
    std::optional<planning::TerrainPieces> own_pieces() {
        const io::TerrainList list = io::read_terrain_list(pieces_->toPlainText(), {}, editor_.ruleset());
        const auto list_all = [&](const QString& sign, const std::vector<io::Problem>& remarks) {
            for (const io::Problem& each : remarks) {
                outcome_->add(sign, each.line > 0 ? tr("Line %1: %2").arg(each.line).arg(qs(each.message))
                                                  : title_of(each.message));
            }
        };
        if (pieces_->toPlainText().trimmed().isEmpty()) {
            outcome_->add({}, tr("List your pieces above, with their sizes. The list is kept for next time."));
            return std::nullopt;
        }
        list_all("error", list.problems);
        list_all("warning", list.notes);
        return list.problems.empty() ? std::optional(list.pieces) : std::nullopt;
    }

    void propose() {
        const Game game = editor_.present();
        const auto seed = static_cast<unsigned>(seed_->value());
        const auto theme = static_cast<std::size_t>(std::max(0, themes_->currentRow()));
        const bool is_own = theme == io::table_themes().size();
        show_row(pieces_, is_own);
        outcome_->restart();
        const auto pieces = is_own ? own_pieces() : planning::pieces_of_theme(game, io::table_themes()[theme], seed);
        const planning::MadeTable table = pieces ? planning::make_table(game, *pieces, seed) : planning::MadeTable();
        proposal_ = table.actions;
        editor_.preview(proposal_);
        confirm_button().setEnabled(table.placed > 0);
        if (!pieces) {
            return;
        }
        outcome_->add_heading(pieces->empty() ? tr("These rules have no terrain of that kind.")
                                              : tr("Pieces of terrain: %1.").arg(table.placed));
        for (const Message& note : is_own ? table.notes : std::vector<Message>()) {
            outcome_->add("warning", editor_.text(note));
        }
        if (!std::ranges::all_of(*game.battle.terrain, &Terrain::locked)) {
            outcome_->add({}, tr("They replace the terrain that is not locked."));
        }
        for (const TerrainType& type : game.ruleset->terrain) {
            if (const auto count = std::ranges::count(*editor_.battle().terrain, type.id, &Terrain::type); count > 0) {
                outcome_->add({}, tr("%1 × %2").arg(title_of(type.name), QString::number(count)));
            }
        }
    }

    Editor& editor_;
    QString path_ = io::own_terrain_path();
    Actions proposal_;
    QListWidget* themes_ = add("theme", tr("&Country:"), new QListWidget);
    QSpinBox* seed_ = new QSpinBox;
    QPlainTextEdit* pieces_ = new QPlainTextEdit;
    SentenceList* outcome_ = new SentenceList(tr("What the table has"));
};

} // namespace

void make_a_table(MainWindow& window) {
    Editor& editor = window.editor();
    attempt(window, TableDialog::tr("Your list of terrain cannot be read"), [&] {
        editor.select({});
        TableDialog dialog(window);
        const bool accepted = dialog.exec() == QDialog::Accepted;
        editor.end_preview();
        if (accepted && editor.perform(dialog.windowTitle(), dialog.proposal())) {
            offer_next_step(window);
        }
    });
}

} // namespace sandtable::gui
