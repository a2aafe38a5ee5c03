#include "gui/dialogs/army/deploy_dialog.hpp"

#include "gui/dialogs/progress_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "gui/widgets/sentence_list.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/planning/handling.hpp"

#include <QCheckBox>

namespace sandtable::gui {
namespace {

class DeployDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(DeployDialog)

public:
    explicit DeployDialog(MainWindow& window)
        : FormDialog(window, "deploy_dialog", tr("Deploy"), tr("&Deploy")), editor_(window.editor()) {
        const Battle& battle = editor_.battle();
        schemes_->addItems({tr("Balanced"), tr("Refused left"), tr("Refused right"), tr("Deep"), tr("March column"),
                            tr("Place nothing")});
        schemes_->setCurrentRow(0);
        schemes_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        schemes_->setFixedHeight(schemes_->count() * schemes_->sizeHintForRow(0) + 6);
        schemes_->setFocus();
        outcome_->setMinimumHeight(320);

        // Brigades that the user has made are left alone, unless he asks.
        const auto on_table = [](const auto& unit) { return unit->on_table(); };
        const auto is_free = [](const auto& unit) { return unit->brigade.empty(); };
        const bool all_placed = std::ranges::all_of(battle.units, on_table);
        const bool has_brigades = editor_.ruleset().brigade.has_value();
        show_row(organise_, has_brigades);
        const bool any_unformed = std::ranges::any_of(battle.sides, [&](const Side& side) {
            const auto units = battle.of_side(side.id).units;
            return !std::ranges::all_of(units, on_table) && std::ranges::all_of(units, is_free);
        });
        organise_->setChecked(has_brigades && battle.turn == 0 && any_unformed);
        for (const auto& unit : battle.units) {
            if (organise_->isChecked() && !is_free(unit) && !has(pinned_, unit->brigade)) {
                pinned_.push_back(unit->brigade);
            }
        }
        afresh_->setEnabled(battle.turn == 0);
        afresh_->setChecked(battle.turn == 0 && all_placed &&
                            std::ranges::all_of(editor_.report().characters,
                                                [](const CharacterReport& each) { return each.stand.has_value(); }));

        connect(side_, &QComboBox::currentIndexChanged, this, &DeployDialog::organise);
        connect(organise_, &QCheckBox::toggled, this, &DeployDialog::organise);
        connect(schemes_, &QListWidget::currentRowChanged, this, &DeployDialog::plan);
        connect(afresh_, &QCheckBox::toggled, this, &DeployDialog::plan);
        connect(outcome_, &QListWidget::itemChanged, this, &DeployDialog::pin);
        organise();
        keep_clear_of_table();
    }

    [[nodiscard]] const Actions& proposal() const { return proposal_; }

private:
    void pin(const QListWidgetItem* item) {
        const std::string id = item->data(Qt::UserRole).toString().toStdString();
        std::erase(pinned_, id);
        if (item->checkState() == Qt::Checked) {
            pinned_.push_back(id);
        }
        // The list is made afresh, which must wait until its item has finished changing.
        QMetaObject::invokeMethod(this, &DeployDialog::organise, Qt::QueuedConnection);
    }

    /// Cancel stops the search, and leaves the best that it has found.
    void organise() {
        brigades_ = {};
        const auto search = [this, game = editor_.present(), side = chosen(*side_)](const Progress& progress) {
            const auto go_on = [&](int best, int bound) {
                try {
                    progress(static_cast<double>(best) / std::max(1, bound));
                } catch (const Cancelled&) {
                    return false;
                }
                return true;
            };
            brigades_ = planning::organise(game, {side, pinned_, go_on});
        };
        if (organise_->isChecked()) {
            run_with_progress(*this, tr("Forming Brigades (Cancel takes the best so far)"), search, a_moment);
        }
        plan();
    }

    /// Adds the actions to the proposal unless the rules refuse them, and answers the game as it would then be.
    Game propose(const Actions& actions) {
        Actions longer = proposal_;
        longer.insert(longer.end(), actions.begin(), actions.end());
        const Outcome outcome = editor_.document().try_out(longer);
        if (std::holds_alternative<Applied>(outcome)) {
            proposal_ = std::move(longer);
        }
        editor_.preview(proposal_);
        return editor_.game();
    }

    void plan() {
        const std::string side = chosen(*side_);
        const bool placing = schemes_->currentRow() < schemes_->count() - 1;
        proposal_ = brigades_.actions;
        Game game = propose({});
        if (placing && afresh_->isChecked()) {
            const Forces lifted = side.empty() ? Forces(game.battle) : game.battle.of_side(side);
            game = propose(planning::take_off(game.battle, lifted.piece_ids()));
        }
        planning::Deployment deployment;
        const auto scheme = static_cast<planning::Scheme>(std::max(0, schemes_->currentRow()));
        const auto work = [&](const Progress& progress) {
            deployment = planning::deploy(game, side, scheme, progress);
        };
        const bool done = !placing || run_with_progress(*this, tr("Deploying"), work, a_moment);
        say(done ? QString() : tr("Cancelled. Choose a plan to try again."));
        proposal_.insert(proposal_.end(), deployment.actions.begin(), deployment.actions.end());
        editor_.preview(done ? proposal_ : Actions());
        confirm_button().setEnabled(done && (deployment.placed > 0 || !brigades_.actions.empty()));

        const QSignalBlocker quiet(outcome_);
        const int row = outcome_->currentRow();
        outcome_->restart();
        if (placing && done) {
            const bool none = deployment.placed == 0 && deployment.left_over.empty();
            outcome_->add_heading(none ? tr("Nothing is in reserve.")
                                       : tr("Pieces placed: %1.").arg(deployment.placed));
            list_left_over(tr("%1 (%2) stays in reserve: %3"), deployment.left_over);
            for (const Message& change : deployment.changes) {
                outcome_->add("warning", editor_.text(change));
            }
        }
        if (organise_->isChecked() && done) {
            list_brigades();
        }
        outcome_->setCurrentRow(row);
    }

    void list_left_over(const QString& sentence, const std::vector<planning::LeftOver>& pieces) {
        const Battle& battle = editor_.battle();
        for (const planning::LeftOver& left : pieces) {
            const Side& side = *battle.side(battle.piece(left.unit)->side);
            outcome_->add("warning", sentence.arg(editor_.name_of({left.unit}), isolated_name(side.label()),
                                                  editor_.text(left.why)));
        }
    }

    void list_brigades() {
        const Battle& battle = editor_.battle();
        const Battle& before = editor_.document().game().battle;
        outcome_->add_heading(
            (brigades_.proved ? tr("Units in brigades: %1, the most there can be.")
                              : tr("Units in brigades: %1. The search was stopped before that was proved the most."))
                .arg(brigades_.brigaded));
        list_left_over(tr("%1 (%2): %3"), brigades_.left_over);
        if (std::ranges::any_of(editor_.report().findings, [](const Finding& finding) {
                return finding.code == code::brigade_gap || finding.code == code::brigade_leader_gap;
            })) {
            outcome_->add("warning", tr("Some on the table will have to be moved together."));
        }
        outcome_->add({}, tr("Tick a commander to keep his brigade as it was."));
        for (std::size_t i = 0; i < battle.characters.size(); ++i) {
            const Character& character = *battle.characters[i];
            if (!chosen(*side_).empty() && character.side != chosen(*side_)) {
                continue;
            }
            QStringList names;
            for (const std::size_t member : editor_.report().characters[i].members) {
                const Unit& unit = *battle.units[member];
                const bool joins = before.unit(unit.id)->brigade != unit.brigade;
                names.append(joins ? tr("%1 (new)").arg(isolated_name(unit.label())) : isolated_name(unit.label()));
            }
            if (std::ranges::count(brigades_.directed, character.id, &act::Join::id) > 0) {
                names.append(tr("direct control of %1 (new)").arg(editor_.name_of({character.leads})));
            }
            QListWidgetItem* item =
                outcome_->add({}, tr("%1: %2").arg(isolated_name(character.label()),
                                                   names.isEmpty() ? tr("none") : names.join(", ")));
            item->setData(Qt::UserRole, qs(character.id));
            item->setCheckState(has(pinned_, character.id) ? Qt::Checked : Qt::Unchecked);
        }
    }

    Editor& editor_;
    Ids pinned_;
    planning::Organisation brigades_;
    Actions proposal_;
    QComboBox* side_ = add("side", tr("&Side:"), side_box(editor_.battle(), tr("All sides")));
    QListWidget* schemes_ = add("scheme", tr("&Plan:"), new QListWidget);
    QCheckBox* afresh_ = add("afresh", {}, new QCheckBox(tr("&Also those already on the table")));
    QCheckBox* organise_ = add("organise", {}, new QCheckBox(tr("Form the &brigades first")));
    SentenceList* outcome_ = add("outcome", {}, new SentenceList(tr("What the plan does")));
};

} // namespace

void deploy_armies(MainWindow& window) {
    Editor& editor = window.editor();
    if (editor.read_only()) {
        window.show_status(MainWindow::tr("This is a past turn. Go back to the present to change anything."));
        return;
    }
    DeployDialog dialog(window);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    editor.end_preview();
    if (accepted) {
        editor.perform(dialog.windowTitle(), dialog.proposal());
        window.show_status({});
    }
}

} // namespace sandtable::gui
