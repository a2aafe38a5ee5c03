#include "gui/library/import_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/library/army_grid.hpp"
#include "gui/library/corrections.hpp"
#include "gui/library/import_questions.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/io/army_file.hpp"
#include "sandtable/io/basing.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/model/origins.hpp"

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

/// A file is read afresh each time, as the user may have mended it.
QByteArray bytes_of(const ImportSource& source) {
    return source.pasted.isEmpty() ? io::read_bytes(source.path) : source.pasted;
}

/// The rules to offer first. The target keeps its own, unless they cannot read an army or are plainly another game's.
std::string first_rules_for(const ImportSource& source, const ImportTarget& target) {
    if (!target.may_change_rules) {
        return target.reference;
    }
    const QByteArray bytes = bytes_of(source);
    if (!target.ruleset) {
        return io::rules_for_list(bytes, source.path);
    }
    try {
        const io::Roster roster = io::read_roster(bytes, source.path, *target.ruleset);
        const bool is_foreign = io::game_named_in(roster.header).basing && follows_a_book(*target.ruleset);
        return is_foreign ? io::rules_for_any_game() : target.reference;
    } catch (const io::FileError&) {
        std::string own = source.pasted.isEmpty() ? io::army_listing(source.path).ruleset.toStdString() : "";
        if (!has(io::ruleset_ids(), own)) {
            throw;
        }
        return own;
    }
}

class ImportDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ImportDialog)

public:
    ImportDialog(QWidget& parent, ImportSource source, ImportTarget target)
        : FormDialog(parent, "import_dialog", tr("Import %1").arg(QFileInfo(source.path).fileName()), tr("&Import")),
          source_(std::move(source)), target_(std::move(target)) {
        offer_rules_and_bases();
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
            corrections_->forget();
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
        if (confirm_button().isEnabled()) {
            confirm_button().setFocus();
        }
    }

    [[nodiscard]] Imported imported() const {
        Imported result{listed_, ruleset_, reference_, chosen(*side_), library_->isChecked()};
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
            corrections_->save();
        }
        return confirm_button().isEnabled();
    }

    [[nodiscard]] io::Roster read_source(const io::RosterChoices& choices) const {
        return io::read_roster(bytes_of(source_), source_.path, *ruleset_, choices);
    }

    [[nodiscard]] std::shared_ptr<const Ruleset> rules_named(const std::string& reference) const {
        return target_.ruleset && reference == target_.reference ? target_.ruleset : io::load_ruleset(qs(reference));
    }

    void offer_rules_and_bases() {
        if (rules_->findData(qs(target_.reference)) < 0 && target_.ruleset) {
            rules_->insertItem(0, qs(target_.ruleset->name), qs(target_.reference));
        }
        choose(*rules_, reference_);
        show_row(rules_, target_.may_change_rules);
        bases_->addItem(tr("As the rules have them"), QString());
        for (const io::Basing& basing : io::basings()) {
            QStringList games;
            std::ranges::transform(basing.games, std::back_inserter(games),
                                   [](const auto& game) { return qs(game.name); });
            bases_->addItem(qs(basing.name), qs(basing.id));
            bases_->setItemData(bases_->count() - 1, plain_tip(games.join(", ")), Qt::ToolTipRole);
        }
        choose(*bases_, listed_.basing);
        show_row(bases_, !listed_.is_own);
        for (QComboBox* box : {rules_, bases_}) {
            box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        }
        const QString game = qs(io::game_named_in(listed_.header).name);
        game_->setText(tr("The list is for %1, so that game's usual bases are assumed.").arg(game));
        show_row(game_, !game.isEmpty());
        connect(rules_, &QComboBox::currentIndexChanged, this, &ImportDialog::change_rules);
        connect(bases_, &QComboBox::currentIndexChanged, this, [this] {
            basing_ = chosen(*bases_);
            show_row(game_, false);
            read();
        });
    }

    /// The corrections so far stay with the rules that they were made for.
    void change_rules() {
        if (!attempt(*this, tr("Those rules cannot be used"), [&] { ruleset_ = rules_named(chosen(*rules_)); })) {
            const QSignalBlocker quiet(rules_);
            choose(*rules_, reference_);
            return;
        }
        learn();
        corrections_->save();
        reference_ = chosen(*rules_);
        corrections_.emplace(*ruleset_, source_.path);
        questions_->use(*ruleset_, corrections_->choices());
        read_.clear();
        read();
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
            corrections_->learn(read_, grid_->model().rows());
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
        io::RosterChoices& choices = corrections_->choices();
        const auto removed = choices.part == chosen(*from_) ? removed_rows() : RowKeys();
        choices.part = chosen(*from_);
        choices.basing = basing_;
        choices.strength = strength_->currentIndex() == 0 ? io::Strength::Mustered : io::Strength::Survivors;
        choices.keep_places = keep_->isChecked() ? std::optional(into_->table) : std::nullopt;
        try {
            listed_ = read_source(choices);
        } catch (const io::FileError& error) {
            listed_ = {.problems = error.problems()};
        }
        io::number_namesakes(listed_.pieces);
        io::ArmyRows rows = read_ = io::rows_of(listed_, *ruleset_);
        std::erase_if(rows, [&](const io::ArmyRow& row) {
            return !keep_->isChecked() && removed.contains({row.piece, row.cell(io::Column::Name)});
        });
        std::vector<io::Problem> notes = apart_from_cells(listed_.notes, listed_);
        if (const int corrected = listed_.is_own ? 0 : corrections_->apply(rows); corrected > 0) {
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

    ImportSource source_;
    ImportTarget target_;
    const Battle* into_ = target_.battle;
    std::string reference_ = first_rules_for(source_, target_);
    std::shared_ptr<const Ruleset> ruleset_ = rules_named(reference_);
    std::optional<Corrections> corrections_{std::in_place, *ruleset_, source_.path};
    std::optional<std::string> basing_; ///< Unset until the user chooses one.
    io::Roster listed_ = read_source({});
    io::ArmyRows read_; ///< The rows of `listed_`, before any correction.

    QComboBox* rules_ = add("ruleset", tr("R&ules:"), ruleset_box());
    QComboBox* bases_ = add("basing", tr("&Bases:"), new QComboBox);
    QLabel* game_ = add("game", {}, label({}, Look::Quiet));
    QComboBox* from_ = add("from", tr("&Take:"), new QComboBox);
    QComboBox* strength_ = add("strength", tr("Stren&gth:"), new QComboBox);
    QComboBox* side_ = add("side", tr("To the &side:"), side_box(into_ ? *into_ : Battle()));
    QCheckBox* keep_ = add("keep-places", {}, new QCheckBox(tr("&Keep their places on the table")));
    QCheckBox* library_ = add("for-library", {}, new QCheckBox(tr("Also keep it among &my armies")));
    ImportQuestions* questions_ = add("questions", {}, new ImportQuestions(*ruleset_, corrections_->choices()));
    ArmyGrid* grid_ = new ArmyGrid;
};

} // namespace

std::optional<Imported> preview_import(QWidget& parent, const ImportSource& source, const ImportTarget& target) {
    ImportDialog dialog(parent, source, target);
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
        return ImportSource{ImportDialog::tr("Pasted list"), text.toUtf8()};
    }
    show_problem(&parent, ImportDialog::tr("Nothing to paste"),
                 ImportDialog::tr("Copy a list's text first, or cells of a spreadsheet with their row of headings."));
    return std::nullopt;
}

} // namespace sandtable::gui
