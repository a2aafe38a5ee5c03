#include "gui/dialogs/army/organise_dialog.hpp"

#include "gui/dialogs/army/proposals.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"

#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <atomic>
#include <future>

namespace sandtable::gui {
namespace {

/// Searches on another thread, so that a long search can be watched and stopped.
class OrganiseDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(OrganiseDialog)

public:
    explicit OrganiseDialog(MainWindow& window)
        : QDialog(&window), editor_(window.editor()), game_(editor_.document().game()),
          side_(side_box(game_.battle, tr("All sides"))) {
        setObjectName("organise_dialog");
        setWindowTitle(tr("Organise Brigades"));
        brigades_->setObjectName("brigades");
        brigades_->setHeaderLabels({tr("Commander"), tr("Brigade")});
        brigades_->setRootIsDecorated(false);
        brigades_->setColumnWidth(0, 200);
        left_over_->setAccessibleName(tr("Units without a brigade"));
        left_over_->hide();
        progress_->setTextVisible(false);
        summary_->setObjectName("summary");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        apply_ = buttons->button(QDialogButtonBox::Ok);
        apply_->setText(tr("&Organise"));
        stop_ = buttons->addButton(tr("S&top Searching"), QDialogButtonBox::ActionRole);
        auto* sides = new QFormLayout;
        sides->addRow(tr("&Side:"), side_);
        auto* column = new QVBoxLayout(this);
        column->addLayout(sides);
        column->addWidget(plain_label(tr("Tick a commander to pin the brigade as it now is in the battle.")));
        column->addWidget(brigades_, 3);
        column->addWidget(left_over_, 2);
        column->addWidget(summary_);
        column->addWidget(progress_);
        column->addWidget(buttons);
        resize(720, 560);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(stop_, &QPushButton::clicked, this, [this] { stopping_ = true; });
        connect(side_, &QComboBox::currentIndexChanged, this, &OrganiseDialog::search);
        connect(brigades_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
            const std::string id = item->data(0, Qt::UserRole).toString().toStdString();
            std::erase(pinned_, id);
            if (item->checkState(0) == Qt::Checked) {
                pinned_.push_back(id);
            }
            search();
        });
        connect(&poll_, &QTimer::timeout, this, &OrganiseDialog::poll_search);
        search();
    }

    ~OrganiseDialog() override { end_search(); }

    [[nodiscard]] const Actions& proposal() const { return result_.actions; }

private:
    void end_search() {
        stopping_ = true;
        if (search_.valid()) {
            search_.wait();
        }
    }

    void search() {
        end_search();
        stopping_ = false;
        best_ = bound_ = 0;
        apply_->setEnabled(false);
        const auto progress = [this](int best, int bound) {
            best_ = best;
            bound_ = bound;
            return !stopping_;
        };
        search_ = std::async(std::launch::async, planning::organise, game_,
                             planning::OrganiseOptions{chosen(*side_), pinned_, progress});
        poll_.start(30);
    }

    void poll_search() {
        const bool done = search_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        progress_->setVisible(!done);
        stop_->setVisible(!done);
        if (!done) {
            progress_->setRange(0, bound_);
            progress_->setValue(best_);
            summary_->setText(tr("Searching: %1 brigaded, of at most %2.").arg(best_.load()).arg(bound_.load()));
            return;
        }
        poll_.stop();
        result_ = search_.get();
        editor_.preview(result_.actions);
        show_result();
    }

    void show_result() {
        const Battle& battle = editor_.battle();
        const QSignalBlocker quiet(brigades_);
        const int current = brigades_->currentIndex().row();
        brigades_->clear();
        for (std::size_t i = 0; i < battle.characters.size(); ++i) {
            const Character& character = *battle.characters[i];
            if (!chosen(*side_).empty() && character.side != chosen(*side_)) {
                continue;
            }
            QStringList names;
            for (const std::size_t member : editor_.report().characters[i].members) {
                const Unit& unit = *battle.units[member];
                const bool joins = game_.battle.units[member]->brigade != unit.brigade;
                names.append(joins ? tr("%1 (new)").arg(isolated_name(unit.label())) : isolated_name(unit.label()));
            }
            if (std::ranges::count(result_.directed, character.id, &act::Join::id) > 0) {
                names.append(tr("direct control of %1 (new)").arg(isolated_name(battle.label_of(character.leads))));
            }
            auto* item = new QTreeWidgetItem(
                brigades_, {isolated_name(character.label()), names.isEmpty() ? tr("none") : names.join(", ")});
            item->setToolTip(1, plain_tip(names.join('\n')));
            item->setData(0, Qt::UserRole, qs(character.id));
            item->setCheckState(0, has(pinned_, character.id) ? Qt::Checked : Qt::Unchecked);
        }
        brigades_->setCurrentItem(brigades_->topLevelItem(current));
        list_left_over(*left_over_, editor_, result_.left_over);
        const QString found =
            result_.proved ? tr("Units in brigades: %1, the most there can be.")
                           : tr("Units in brigades: %1. The search was stopped before that was proved the most.");
        const bool apart = std::ranges::any_of(editor_.report().findings, [](const Finding& finding) {
            return finding.code == code::brigade_gap || finding.code == code::brigade_leader_gap;
        });
        QStringList sentences{found.arg(result_.brigaded)};
        if (result_.actions.empty()) {
            sentences << tr("Nothing needs to change.");
        } else if (apart) {
            sentences << tr("Some on the table will have to be moved together.");
        }
        summary_->setText(sentences.join(' '));
        apply_->setEnabled(!result_.actions.empty());
    }

    Editor& editor_;
    Game game_;
    Ids pinned_;
    planning::Organisation result_;
    std::atomic<bool> stopping_ = false;
    std::atomic<int> best_ = 0;
    std::atomic<int> bound_ = 0;
    std::future<planning::Organisation> search_;
    QTimer poll_{this};
    QComboBox* side_;
    QTreeWidget* brigades_ = new QTreeWidget(this);
    QListWidget* left_over_ = new QListWidget(this);
    QLabel* summary_ = plain_label({}, this);
    QProgressBar* progress_ = new QProgressBar(this);
    QPushButton* apply_ = nullptr;
    QPushButton* stop_ = nullptr;
};

} // namespace

void organise_brigades(MainWindow& window) {
    if (const Ruleset& ruleset = window.editor().ruleset(); !ruleset.brigade) {
        show_problem(&window, MainWindow::tr("Nothing to organise"),
                     MainWindow::tr("%1 has no brigade rules.").arg(qs(ruleset.name)));
        return;
    }
    propose<OrganiseDialog>(window);
}

} // namespace sandtable::gui
