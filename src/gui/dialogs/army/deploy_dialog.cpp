#include "gui/dialogs/army/deploy_dialog.hpp"

#include "gui/dialogs/army/proposals.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/planning/deploy.hpp"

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
        form->addRow(summary_);
        form->addRow(left_over_);
        form->addRow(buttons);
        setMinimumWidth(400);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(side_, &QComboBox::currentIndexChanged, this, &DeployDialog::plan);
        plan();
    }

    [[nodiscard]] const Actions& proposal() const { return result_.actions; }

private:
    void plan() {
        result_ = planning::deploy(editor_.document().game(), chosen(*side_));
        editor_.preview(result_.actions);
        list_left_over(*left_over_, editor_, result_.left_over);
        if (!result_.left_over.empty()) {
            summary_->setText(tr("Pieces placed: %1. These stay in reserve:").arg(result_.placed));
        } else if (result_.placed > 0) {
            summary_->setText(tr("Pieces placed, as the table now shows: %1.").arg(result_.placed));
        } else {
            summary_->setText(tr("Nothing is in reserve."));
        }
        apply_->setEnabled(result_.placed > 0);
    }

    Editor& editor_;
    planning::Deployment result_;
    QComboBox* side_;
    QLabel* summary_ = plain_label({}, this);
    QListWidget* left_over_ = new QListWidget(this);
    QPushButton* apply_ = nullptr;
};

} // namespace

void deploy_reserves(MainWindow& window) {
    propose<DeployDialog>(window);
}

} // namespace sandtable::gui
