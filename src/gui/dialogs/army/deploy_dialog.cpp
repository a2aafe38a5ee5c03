#include "gui/dialogs/army/deploy_dialog.hpp"

#include "gui/dialogs/army/proposals.hpp"
#include "gui/dialogs/progress_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/deploy.hpp"
#include "sandtable/planning/handling.hpp"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace sandtable::gui {
namespace {

class DeployDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(DeployDialog)

public:
    explicit DeployDialog(MainWindow& window)
        : QDialog(&window), editor_(window.editor()), side_(side_box(editor_.battle(), tr("All sides"))) {
        setObjectName("deploy_dialog");
        setWindowTitle(tr("Deploy Reserves"));
        left_over_->setAccessibleName(tr("Pieces that stay in reserve"));
        left_over_->setMaximumHeight(130);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        apply_ = buttons->button(QDialogButtonBox::Ok);
        apply_->setText(tr("&Deploy"));
        auto* form = new QFormLayout(this);
        form->addRow(tr("&Side:"), side_);
        schemes_->setObjectName("scheme");
        schemes_->addItems({tr("Balanced"), tr("Refused left"), tr("Refused right"), tr("Deep"), tr("March column")});
        schemes_->setCurrentRow(0);
        schemes_->setFixedHeight(schemes_->count() * schemes_->sizeHintForRow(0) + 6);
        afresh_->setObjectName("afresh");
        afresh_->setEnabled(editor_.battle().turn == 0);
        afresh_->setChecked(
            afresh_->isEnabled() &&
            std::ranges::all_of(editor_.battle().units, [](const auto& unit) { return unit->on_table(); }) &&
            std::ranges::all_of(editor_.report().characters,
                                [](const CharacterReport& each) { return each.stand.has_value(); }));
        form->addRow(tr("&Plan:"), schemes_);
        form->addRow(afresh_);
        form->addRow(summary_);
        form->addRow(left_over_);
        form->addRow(buttons);
        setMinimumWidth(260);
        schemes_->setFocus();
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(side_, &QComboBox::currentIndexChanged, this, &DeployDialog::plan);
        connect(schemes_, &QListWidget::currentRowChanged, this, &DeployDialog::plan);
        connect(afresh_, &QCheckBox::toggled, this, &DeployDialog::plan);
        plan();
        // It keeps to one side, so that the preview can be seen.
        adjustSize();
        move(window.mapToGlobal(QPoint(window.width() - width() - 4, 110)));
    }

    [[nodiscard]] const Actions& proposal() const { return result_.actions; }

private:
    void plan() {
        const workspace::Document& document = editor_.document();
        const std::string side = chosen(*side_);
        const Battle& battle = document.game().battle;
        const Actions lifted =
            afresh_->isChecked()
                ? planning::take_off(battle, (side.empty() ? Forces(battle) : battle.of_side(side)).piece_ids())
                : Actions();
        const Outcome cleared = document.try_out(lifted);
        const auto* applied = std::get_if<Applied>(&cleared);
        const Game game = applied ? document.game_after(*applied) : document.game();
        const auto scheme = static_cast<planning::Scheme>(std::max(0, schemes_->currentRow()));
        const auto work = [&](const Progress& progress) { result_ = planning::deploy(game, side, scheme, progress); };
        if (!run_with_progress(*this, tr("Deploying"), work, a_moment)) {
            editor_.end_preview();
            summary_->setText(tr("Cancelled. Choose a plan to try again."));
            apply_->setEnabled(false);
            return;
        }
        if (applied) {
            result_.actions.insert(result_.actions.begin(), lifted.begin(), lifted.end());
        }
        editor_.preview(result_.actions);
        list_left_over(*left_over_, editor_, result_.left_over);
        if (!result_.left_over.empty()) {
            summary_->setText(tr("Pieces placed: %1. These stay in reserve:").arg(result_.placed));
        } else if (result_.placed > 0) {
            summary_->setText(tr("The table shows this plan. Pieces placed: %1.").arg(result_.placed));
        } else {
            summary_->setText(tr("Nothing is in reserve."));
        }
        apply_->setEnabled(result_.placed > 0);
    }

    Editor& editor_;
    planning::Deployment result_;
    QComboBox* side_;
    QListWidget* schemes_ = new QListWidget(this);
    QCheckBox* afresh_ = new QCheckBox(tr("&Also those already on the table"), this);
    QLabel* summary_ = plain_label({}, this);
    QListWidget* left_over_ = new QListWidget(this);
    QPushButton* apply_ = nullptr;
};

} // namespace

void deploy_reserves(MainWindow& window) {
    propose<DeployDialog>(window);
}

} // namespace sandtable::gui
