#include "gui/photographs/review_dialog.hpp"

#include "gui/photographs/photo_view.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/render/review.hpp"
#include "sandtable/rules/check.hpp"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>
#include <QScrollBar>

#include <set>

namespace sandtable::gui {
namespace {

class ReviewDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ReviewDialog)

public:
    ReviewDialog(QWidget& parent, const Game& game, const Observation& observation, LengthUnit unit)
        : QDialog(&parent), game_(game), observation_(observation), unit_(unit),
          report_(rules::check(*game.ruleset, game.battle)), whole_(planning::review_of(game, observation)),
          review_(whole_), photo_(new PhotoView(render::pixels_of(*observation.picture, whole_.after.battle),
                                                game.battle.table_bounds())) {
        setObjectName("review_dialog");
        setWindowTitle(tr("What the Photographs Show"));
        resize(parent.size() * 0.96);
        photo_->overlay = [this](QPainter& painter, const render::Viewport& view) {
            render::paint_review(painter, {*game_.ruleset, game_.battle, report_, view, {}}, review_,
                                 observation_.unseen);
        };
        summary_->setObjectName("summary");
        list_->setObjectName("review");
        list_->setFixedWidth(380);
        wrap_rows(*list_);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        QPushButton* more = buttons->addButton(tr("Add &Photographs…"), QDialogButtonBox::ActionRole);
        QPushButton* apply = buttons->addButton(tr("&Apply"), QDialogButtonBox::AcceptRole);
        apply->setObjectName("confirm");
        auto* grid = new QGridLayout(this);
        grid->addWidget(photo_, 0, 0, 2, 1);
        grid->addWidget(summary_, 0, 1);
        grid->addWidget(list_, 1, 1);
        grid->addWidget(
            plain_label(
                tr("Dashed is where a piece was. Click a line to look closer, or untick a piece to leave it alone.")),
            2, 0);
        grid->addWidget(buttons, 2, 1);
        grid->setColumnStretch(0, 1);
        grid->setRowStretch(1, 1);
        apply->setDefault(true);
        apply->setFocus();
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(more, &QPushButton::clicked, this, [this] { done(more_wanted); });
        connect(list_, &QListWidget::currentItemChanged, this, &ReviewDialog::show_pieces_of);
        // The list is made afresh, which must wait until its item has finished changing.
        connect(list_, &QListWidget::itemChanged, this, &ReviewDialog::leave_out_unticked, Qt::QueuedConnection);
        fill_list();
    }

    ReviewAnswer ask() {
        const int answer = exec();
        leave_out_unticked();
        return {answer == Accepted ? std::optional(review_.actions) : std::nullopt, answer == more_wanted};
    }

private:
    static constexpr int more_wanted = 2;

    [[nodiscard]] QString text(const Message& message) const { return qs(message.display(unit_)); }

    void add_line(const planning::ReviewLine& line) {
        auto* item =
            new QListWidgetItem(line.severity ? icon(qs(spelling(*line.severity))) : QIcon(), text(line.text), list_);
        QStringList ids;
        std::ranges::transform(line.pieces, std::back_inserter(ids), qs);
        item->setData(Qt::UserRole, ids);
        if (line.is_move) {
            item->setCheckState(left_out_.contains(line.pieces.front()) ? Qt::Unchecked : Qt::Checked);
        }
    }

    void fill_list() {
        const QSignalBlocker quiet(list_);
        const int scrolled = list_->verticalScrollBar()->value();
        list_->clear();
        QFont bold = font();
        bold.setBold(true);
        // A piece that is left out keeps its line, so that it can be ticked again.
        planning::Review listed = review_;
        listed.moves = whole_.moves;
        for (const planning::ReviewSection& section : planning::review_sections(report_, observation_, listed)) {
            auto* heading = new QListWidgetItem(text(section.heading), list_);
            heading->setFont(bold);
            heading->setBackground(palette().window());
            std::ranges::for_each(section.lines, [this](const planning::ReviewLine& line) { add_line(line); });
        }
        list_->doItemsLayout();
        list_->verticalScrollBar()->setValue(scrolled);
        summary_->setText(text(planning::review_summary(observation_, review_)) + "\n" +
                          tr("The table afterwards: %1.").arg(qs(review_.report.verdict())));
    }

    void leave_out_unticked() {
        std::set<std::string> unticked;
        for (int row = 0; row < list_->count(); ++row) {
            if (const QListWidgetItem* item = list_->item(row);
                item->data(Qt::CheckStateRole).isValid() && item->checkState() == Qt::Unchecked) {
                unticked.insert(item->data(Qt::UserRole).toStringList().front().toStdString());
            }
        }
        if (left_out_ == unticked) {
            return;
        }
        left_out_ = unticked;
        Observation believed = observation_;
        std::erase_if(believed.seen, [&](const SeenPiece& piece) { return left_out_.contains(piece.id); });
        review_ = planning::review_of(game_, believed);
        fill_list();
        photo_->update();
    }

    void show_pieces_of(const QListWidgetItem* item) {
        Bounds area;
        if (item) {
            for (const QString& id : item->data(Qt::UserRole).toStringList()) {
                for (const Footprint* ground :
                     {rules::footprint_of(game_.battle, report_, id.toStdString()),
                      rules::footprint_of(whole_.after.battle, whole_.report, id.toStdString())}) {
                    area.add(ground ? ground->bounds() : Bounds());
                }
            }
        }
        photo_->show_area(area.empty() ? game_.battle.table_bounds() : area.grown(150));
    }

    const Game& game_;
    const Observation& observation_;
    LengthUnit unit_;
    Report report_;
    planning::Review whole_; ///< With every piece believed.
    planning::Review review_;
    std::set<std::string> left_out_;
    PhotoView* photo_;
    QLabel* summary_ = plain_label({}, this);
    QListWidget* list_ = new QListWidget(this);
};

} // namespace

ReviewAnswer review_observation(QWidget& parent, const Game& game, const Observation& observation, LengthUnit unit) {
    return ReviewDialog(parent, game, observation, unit).ask();
}

} // namespace sandtable::gui
