#include "gui/library/import_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/library/army_grid.hpp"
#include "gui/library/corrections.hpp"
#include "gui/library/import_questions.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/io/files.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>

#include <set>

namespace sandtable::gui {
namespace {

/// The remarks that the grid does not show in a cell.
std::vector<io::Problem> apart_from_cells(std::vector<io::Problem> remarks, const io::Roster& roster) {
    std::set<std::string> in_cells;
    for (const io::Roster::Doubt& doubt : roster.doubts) {
        in_cells.insert(doubt.remark.text());
    }
    std::erase_if(remarks, [&](const io::Problem& remark) { return in_cells.contains(remark.text()); });
    return remarks;
}

class ImportDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ImportDialog)

public:
    ImportDialog(QWidget& parent, std::shared_ptr<const Ruleset> ruleset, ImportSource source, const Battle* into)
        : FormDialog(parent, "import_dialog", tr("Import %1").arg(QFileInfo(source.path).fileName()), tr("&Import")),
          ruleset_(std::move(ruleset)), source_(std::move(source)), into_(into) {
        for (const auto& [id, name] : listed_.parts) {
            from_->addItem(qs(name), qs(id));
        }
        strength_->addItems({tr("As mustered"), tr("The survivors")});
        show_row(from_, from_->count() > 1);
        show_row(side_, into_ != nullptr);
        show_row(library_, into_ != nullptr);
        set_view(grid_);
        grid_->setFocus();
        add_button("read-again", tr("&Read Again"), [this] {
            read();
        })->setToolTip(tr("After you have mended the list. Your answers are kept."));
        add_button("forget", tr("&Forget Corrections"), [this] {
            corrections_.forget();
            read_.clear();
            read();
        })->setToolTip(tr("Drop all that is remembered for this game, and read the list as it is."));
        connect(from_, &QComboBox::currentIndexChanged, this, &ImportDialog::read);
        connect(strength_, &QComboBox::currentIndexChanged, this, &ImportDialog::read);
        connect(keep_, &QCheckBox::toggled, this, &ImportDialog::read);
        connect(questions_, &ImportQuestions::answered, this, &ImportDialog::read);
        connect(&grid_->model(), &ArmyModel::army_changed, this, [this] {
            const Forces& pieces = grid_->model().roster().pieces;
            confirm_button().setEnabled(grid_->problem_count() == 0 && !pieces.piece_ids().empty());
        });
        read();
        choose_side();
    }

    [[nodiscard]] Imported imported() const {
        Imported result{listed_, chosen(*side_), library_->isChecked()};
        // Rows would lose what is not in any column, so an army that was not corrected comes as it was read.
        if (grid_->model().rows() != read_ || !listed_.problems.empty()) {
            result.roster.pieces = grid_->model().roster().pieces;
            result.roster.generals = grid_->model().roster().generals;
            result.roster.markers = grid_->model().carried_over(listed_.markers);
        }
        return result;
    }

private:
    bool apply() override {
        grid_->finish_typing();
        if (confirm_button().isEnabled()) {
            learn();
            corrections_.save();
        }
        return confirm_button().isEnabled();
    }

    /// A file is read afresh each time, as the user may have mended it.
    [[nodiscard]] io::Roster read_source(const io::RosterChoices& choices) const {
        return io::read_roster(source_.pasted.isEmpty() ? io::read_bytes(source_.path) : source_.pasted, source_.path,
                               *ruleset_, choices);
    }

    void choose_side() {
        if (!into_) {
            return;
        }
        if (std::ranges::any_of(listed_.pieces.units, [](const auto& unit) { return !unit->side.empty(); })) {
            side_->insertItem(0, tr("As the list says"), QString());
            side_->setCurrentIndex(0);
        } else if (const auto empty = std::ranges::find_if(
                       into_->sides, [&](const Side& side) { return into_->of_side(side.id).units.empty(); });
                   empty != into_->sides.end()) {
            choose(*side_, empty->id);
        }
        keep_->setChecked(listed_.table == into_->table);
    }

    /// What is done to a battle's or an army's pieces is no correction of a list.
    void learn() {
        if (!listed_.is_own) {
            corrections_.learn(read_, grid_->model().rows());
        }
    }

    /// Each row's piece and name, as it was read.
    using RowKeys = std::set<std::pair<std::string, QString>>;

    [[nodiscard]] RowKeys removed_rows() const {
        std::set<std::string> kept;
        std::ranges::transform(grid_->model().rows(), std::inserter(kept, kept.end()), &io::ArmyRow::piece);
        RowKeys removed;
        for (const io::ArmyRow& row : read_) {
            if (!kept.contains(row.piece)) {
                removed.emplace(row.piece, row.cell(io::Column::Name));
            }
        }
        return removed;
    }

    void read() {
        io::ArmyRows added;
        std::ranges::copy_if(grid_->model().rows(), std::back_inserter(added),
                             [](const io::ArmyRow& row) { return row.piece.empty(); });
        learn();
        io::RosterChoices& choices = corrections_.choices();
        const auto removed = choices.part == chosen(*from_) ? removed_rows() : RowKeys();
        choices.part = chosen(*from_);
        choices.strength = strength_->currentIndex() == 0 ? io::Strength::Mustered : io::Strength::Survivors;
        choices.keep_places = keep_->isChecked() ? std::optional(into_->table) : std::nullopt;
        try {
            listed_ = read_source(choices);
        } catch (const io::FileError& error) {
            listed_ = {.problems = error.problems()};
        }
        io::number_namesakes(listed_);
        io::ArmyRows rows = read_ = io::rows_of(listed_, *ruleset_);
        std::erase_if(rows, [&](const io::ArmyRow& row) {
            return !keep_->isChecked() && removed.contains({row.piece, row.cell(io::Column::Name)});
        });
        std::vector<io::Problem> notes = apart_from_cells(listed_.notes, listed_);
        if (const int corrected = listed_.is_own ? 0 : corrections_.apply(rows); corrected > 0) {
            notes.insert(
                notes.begin(),
                {.message = tr("Cells that are as you corrected them before: %1.").arg(corrected).toStdString()});
        }
        if (!keep_->isChecked()) {
            std::ranges::move(added, std::back_inserter(rows));
        }
        show_row(strength_, listed_.has_fought);
        show_row(keep_, into_ && (listed_.table || keep_->isChecked()));
        questions_->show_for(listed_);
        grid_->set_editable(!keep_->isChecked());
        grid_->set_remarks(apart_from_cells(listed_.problems, listed_), std::move(notes));
        grid_->model().reset(ruleset_, std::move(rows));
        grid_->set_limit(listed_.limit);
    }

    std::shared_ptr<const Ruleset> ruleset_;
    ImportSource source_;
    const Battle* into_;
    Corrections corrections_{*ruleset_, source_.path};
    io::Roster listed_ = read_source({});
    io::ArmyRows read_; ///< The rows of `listed_`, before any correction.

    QComboBox* from_ = add("from", tr("&Take:"), new QComboBox);
    QComboBox* strength_ = add("strength", tr("Stren&gth:"), new QComboBox);
    QComboBox* side_ = add("side", tr("To the &side:"), side_box(into_ ? *into_ : Battle()));
    QCheckBox* keep_ = add("keep-places", {}, new QCheckBox(tr("&Keep their places on the table")));
    QCheckBox* library_ = add("for-library", {}, new QCheckBox(tr("Also keep it among &my armies")));
    ImportQuestions* questions_ = add("questions", {}, new ImportQuestions(*ruleset_, corrections_.choices()));
    ArmyGrid* grid_ = new ArmyGrid;
};

} // namespace

std::optional<Imported> preview_import(QWidget& parent, const std::shared_ptr<const Ruleset>& ruleset,
                                       const ImportSource& source, const Battle* into) {
    ImportDialog dialog(parent, ruleset, source, into);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.imported()) : std::nullopt;
}

std::optional<ImportSource> choose_import_source(QWidget& parent, const QString& folder) {
    const QString path = QFileDialog::getOpenFileName(
        &parent, ImportDialog::tr("Choose a List, Army or Battle"), folder,
        ImportDialog::tr(
            "Lists, armies and battles (*.csv *.tsv *.txt *.md *.xlsx *.xlsm *.xltx *.ods *.ots *.fods *.ros "
            "*.rosz *.json);;All files (*)"));
    return path.isEmpty() ? std::nullopt : std::optional(ImportSource{path});
}

std::optional<ImportSource> pasted_source(QWidget& parent) {
    if (const QString text = QApplication::clipboard()->text(); !text.trimmed().isEmpty()) {
        return ImportSource{ImportDialog::tr("Pasted cells"), text.toUtf8()};
    }
    show_problem(&parent, ImportDialog::tr("Nothing to paste"),
                 ImportDialog::tr("Copy a list's text first, or cells of a spreadsheet with their row of headings."));
    return std::nullopt;
}

} // namespace sandtable::gui
