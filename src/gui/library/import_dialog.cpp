#include "gui/library/import_dialog.hpp"

#include "gui/library/army_grid.hpp"
#include "gui/library/corrections.hpp"
#include "gui/library/import_questions.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/files.hpp"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QPushButton>
#include <QVBoxLayout>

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

class ImportDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ImportDialog)

public:
    ImportDialog(QWidget& parent, std::shared_ptr<const Ruleset> ruleset, ImportSource source, const Battle* into)
        : QDialog(&parent), ruleset_(std::move(ruleset)), source_(std::move(source)), into_(into),
          listed_(io::read_roster(source_.bytes(), source_.path, *ruleset_)), side_(side_box(into ? *into : Battle())) {
        setObjectName("import_dialog");
        setWindowTitle(tr("Import %1").arg(QFileInfo(source_.path).fileName()));
        auto* middle = new QHBoxLayout;
        middle->addWidget(questions_);
        middle->addWidget(grid_, 1);
        auto* column = new QVBoxLayout(this);
        column->addLayout(choices_row());
        column->addLayout(middle, 1);
        column->addWidget(button_row());
        resize(1320, 640);
        connect(questions_, &ImportQuestions::answered, this, &ImportDialog::read);
        connect(&grid_->model(), &ArmyModel::army_changed, this, [this] {
            const Forces& pieces = grid_->model().roster().pieces;
            import_->setEnabled(grid_->problem_count() == 0 && !(pieces.units.empty() && pieces.characters.empty()));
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

    void accept() override {
        grid_->finish_typing();
        if (import_->isEnabled()) {
            learn();
            corrections_.save();
            QDialog::accept();
        }
    }

private:
    QLayout* choices_row() {
        from_->setObjectName("from");
        for (const auto& [id, name] : listed_.parts) {
            from_->addItem(qs(name), qs(id));
        }
        strength_->setObjectName("strength");
        strength_->addItems({tr("As mustered"), tr("The survivors")});
        keep_->setObjectName("keep-places");
        library_->setObjectName("for-library");
        auto* row = new QHBoxLayout;
        const auto add = [&](const QString& text, QWidget* field, bool shown) {
            auto* label = new QLabel(text, this);
            label->setBuddy(field);
            row->addWidget(label);
            row->addWidget(field);
            field->setParent(this);
            label->setVisible(shown);
            field->setVisible(shown);
        };
        add(tr("&Take:"), from_, from_->count() > 1);
        row->addWidget(strength_);
        add(tr("Add to the &side:"), side_, into_ != nullptr);
        row->addWidget(keep_);
        row->addStretch();
        row->addWidget(library_);
        library_->setVisible(into_ != nullptr);
        connect(from_, &QComboBox::currentIndexChanged, this, &ImportDialog::read);
        connect(strength_, &QComboBox::currentIndexChanged, this, &ImportDialog::read);
        connect(keep_, &QCheckBox::toggled, this, &ImportDialog::read);
        return row;
    }

    QWidget* button_row() {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        import_ = buttons->button(QDialogButtonBox::Ok);
        import_->setText(tr("&Import"));
        QPushButton* again = buttons->addButton(tr("&Read Again"), QDialogButtonBox::ActionRole);
        again->setObjectName("read-again");
        again->setToolTip(tr("After you have mended the list. Your answers are kept."));
        QPushButton* forget = buttons->addButton(tr("&Forget Corrections"), QDialogButtonBox::ResetRole);
        forget->setToolTip(tr("Drop all that is remembered for this game, and read the list as it is."));
        connect(again, &QPushButton::clicked, this, &ImportDialog::read);
        connect(forget, &QPushButton::clicked, this, [this] {
            corrections_.forget();
            read_.clear();
            read();
        });
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        return buttons;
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
            listed_ = io::read_roster(source_.bytes(), source_.path, *ruleset_, choices);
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
        strength_->setVisible(listed_.has_fought);
        keep_->setVisible(into_ && (listed_.table || keep_->isChecked()));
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
    io::Roster listed_; ///< Reading it may throw, so it comes before the widgets that have no parent yet.
    io::ArmyRows read_; ///< The rows of `listed_`, before any correction.

    QComboBox* side_;
    QComboBox* from_ = new QComboBox(this);
    QComboBox* strength_ = new QComboBox(this);
    QCheckBox* keep_ = new QCheckBox(tr("&Keep their places on the table"), this);
    QCheckBox* library_ = new QCheckBox(tr("Also keep it among &my armies"), this);
    ImportQuestions* questions_ = new ImportQuestions(*ruleset_, corrections_.choices(), this);
    ArmyGrid* grid_ = new ArmyGrid;
    QPushButton* import_ = nullptr;
};

} // namespace

std::optional<Imported> preview_import(QWidget& parent, const std::shared_ptr<const Ruleset>& ruleset,
                                       const ImportSource& source, const Battle* into) {
    ImportDialog dialog(parent, ruleset, source, into);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.imported()) : std::nullopt;
}

ImportSource choose_import_source(QWidget& parent, const QString& title, const QString& folder) {
    const QString path = QFileDialog::getOpenFileName(
        &parent, title, folder,
        ImportDialog::tr(
            "Lists, armies and battles (*.csv *.tsv *.txt *.md *.xlsx *.xlsm *.xltx *.ods *.ots *.fods *.ros "
            "*.rosz *.json);;All files (*)"));
    return {[path] { return io::read_bytes(path); }, path};
}

} // namespace sandtable::gui
