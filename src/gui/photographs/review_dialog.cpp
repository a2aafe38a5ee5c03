#include "gui/photographs/review_dialog.hpp"

#include "gui/photographs/photo_view.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "gui/widgets/sentence_list.hpp"
#include "sandtable/render/review.hpp"
#include "sandtable/rules/check.hpp"

#include <QScrollBar>

#include <set>

namespace sandtable::gui {
namespace {

class ReviewDialog final : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ReviewDialog)

public:
    ReviewDialog(QWidget& parent, const Game& game, const Observation& observation, LengthUnit unit)
        : FormDialog(parent, "review_dialog", tr("What the Photographs Show"), tr("&Apply")), game_(game),
          observation_(observation), unit_(unit), report_(rules::check(*game.ruleset, game.battle)),
          whole_(planning::review_of(game, observation)), review_(whole_),
          photo_(
              new PhotoView(render::pixels_of(*observation.picture, whole_.after.battle), game.battle.table_bounds())) {
        set_view(photo_);
        photo_->overlay = [this](QPainter& painter, const render::Viewport& view) {
            render::paint_review(painter, {*game_.ruleset, game_.battle, report_, view, {}}, review_,
                                 observation_.unseen);
        };
        say(tr("Dashed is where a piece was. Click a line to look closer, or untick a piece to leave it alone."),
            Look::Quiet);
        add_button("more", tr("Add &Photographs…"), [this] { done(more_wanted); });
        confirm_button().setFocus();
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
        QListWidgetItem* item = list_->add(line.severity ? qs(spelling(*line.severity)) : QString(), text(line.text));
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
        list_->restart();
        // A piece that is left out keeps its line, so that it can be ticked again.
        planning::Review listed = review_;
        listed.moves = whole_.moves;
        for (const planning::ReviewSection& section : planning::review_sections(report_, observation_, listed)) {
            list_->add_heading(text(section.heading));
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
    QLabel* summary_ = add("summary", {}, label({}, Look::Strong));
    SentenceList* list_ = add("review", {}, new SentenceList(tr("What was found")));
};

} // namespace

ReviewAnswer review_observation(QWidget& parent, const Game& game, const Observation& observation, LengthUnit unit) {
    return ReviewDialog(parent, game, observation, unit).ask();
}

} // namespace sandtable::gui
