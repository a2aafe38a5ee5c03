// The commands Playtest and Duel, and their window.
#include "gui/playtest/playtest_page.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/fields.hpp"
#include "gui/widgets/text.hpp"

#include <QBoxLayout>
#include <QScreen>

namespace sandtable::gui {
namespace {

class PlaytestWindow final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PlaytestWindow)
public:
    explicit PlaytestWindow(MainWindow& window) : QWidget(&window, Qt::Window), editor_(window.editor()) {
        setObjectName("playtest-window");
        setWindowTitle(tr("Playtest"));
        subject_->setObjectName("playtest-subject");
        duellists_[0]->setObjectName("duel-first");
        duellists_[1]->setObjectName("duel-second");
        for (QComboBox* box : {subject_, duellists_[0], duellists_[1]}) {
            box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            box->setMinimumContentsLength(11);
        }
        auto* pair = new QHBoxLayout(duel_);
        pair->setContentsMargins({});
        pair->addWidget(named_field(tr("Unit"), duellists_[0]));
        pair->addWidget(named_field(tr("against"), duellists_[1]));
        auto* row = new QHBoxLayout;
        row->addWidget(named_field(tr("Play"), subject_));
        row->addWidget(duel_);
        row->addStretch();
        auto* page = new PlaytestPage(
            editor_,
            tr("The computer plays the battle many times, from where it stands. You see who wins, what each unit is "
               "worth, and which rules matter. Your battle is not changed."),
            std::bind_front(&PlaytestWindow::playtests, this));
        page->layout()->setContentsMargins({});
        auto* column = new QVBoxLayout(this);
        column->addLayout(row);
        column->addWidget(page, 1);
        addAction(tr("Close"), QKeySequence::Close, this, &QWidget::close);
        resize(QSize(900, 900).boundedTo(screen()->availableSize() - QSize(40, 70)));
        connect(subject_, &QComboBox::currentIndexChanged, this, [this] { duel_->setVisible(is_duel()); });
        connect(&editor_, &Editor::settled, this, [this] {
            if (isVisible()) {
                list_choices();
            }
        });
    }

    void open(bool duel) {
        list_choices();
        if (duel || is_duel()) {
            subject_->setCurrentIndex(duel ? std::max(0, subject_->findData(duel_subject)) : 0);
        }
        const Ids& selection = editor_.selection();
        for (std::size_t i = 0; duel && i < std::min(selection.size(), duellists_.size()); ++i) {
            if (editor_.present().battle.unit(selection[i])) {
                choose(*duellists_.at(i), selection[i]);
            }
        }
        setWindowState(windowState() & ~Qt::WindowMinimized);
        show();
        raise();
        activateWindow();
    }

private:
    /// The data of any other subject is the side whose plans are compared, or nothing for the battle alone.
    static constexpr int duel_subject = 1;

    [[nodiscard]] bool is_duel() const { return subject_->currentData() == QVariant(duel_subject); }

    void list_choices() {
        const Battle battle = editor_.present().battle;
        const QVariant subject = subject_->currentData();
        subject_->clear();
        subject_->addItem(tr("The whole battle"), QString());
        for (const Side& side : battle.sides) {
            if (battle.turn == 0 && std::ranges::count(*battle.plans, side.id, &Plan::side) > 0) {
                subject_->addItem(tr("Each plan of %1").arg(isolated_name(side.label())), qs(side.id));
            }
        }
        if (!battle.units.empty()) {
            subject_->addItem(tr("A duel of two units"), duel_subject);
        }
        subject_->setCurrentIndex(std::max(0, subject_->findData(subject)));
        for (QComboBox* box : duellists_) {
            const QVariant was = box->currentData();
            box->clear();
            for (const auto& unit : battle.units) {
                box->addItem(isolated_name(unit->label()), qs(unit->id));
            }
            const int usual = box == duellists_[0] ? 0 : box->count() - 1;
            box->setCurrentIndex(box->findData(was) < 0 ? usual : box->findData(was));
        }
    }

    [[nodiscard]] play::Playtests playtests(const play::Playtest& whole) const {
        if (is_duel()) {
            return {play::duel(whole, duellists_[0]->currentIndex(), duellists_[1]->currentIndex())};
        }
        return chosen(*subject_).empty() ? play::Playtests{whole} : play::with_each_plan(whole, chosen(*subject_));
    }

    Editor& editor_;
    QComboBox* subject_ = new QComboBox;
    QWidget* duel_ = new QWidget;
    std::array<QComboBox*, 2> duellists_{new QComboBox, new QComboBox};
};

} // namespace

void connect_playtest_commands(MainWindow& window) {
    const auto open = [&window, made = std::make_shared<PlaytestWindow*>()](bool duel) {
        if (!*made) {
            *made = new PlaytestWindow(window);
        }
        (*made)->open(duel);
    };
    window.commands().playtest.on_run([open] { open(false); });
    window.commands().duel.on_run([open] { open(true); });
}

} // namespace sandtable::gui
