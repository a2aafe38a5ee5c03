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
    [[nodiscard]] QString name(const std::string& id) const { return isolated_name(game_.battle.label_of(id)); }

    /// The heading of a section goes in before its first row.
    QListWidgetItem& add_row(QString& heading, const QString& icon_name, const QString& words, const Ids& pieces = {}) {
        if (!heading.isEmpty()) {
            auto* item = new QListWidgetItem(std::exchange(heading, {}), list_);
            QFont bold = font();
            bold.setBold(true);
            item->setFont(bold);
            item->setBackground(palette().window());
        }
        auto* item = new QListWidgetItem(icon_name.isEmpty() ? QIcon() : icon(icon_name), words, list_);
        QStringList ids;
        std::ranges::transform(pieces, std::back_inserter(ids), qs);
        item->setData(Qt::UserRole, ids);
        return *item;
    }

    /// The new findings, and the errors that remain.
    void add_findings() {
        std::set<std::string> known;
        for (const Finding& finding : report_.findings) {
            known.insert(finding.key());
        }
        QString heading = tr("Findings that follow");
        for (const Finding& finding : review_.report.findings) {
            if (finding.severity == Severity::Error || finding.code == code::close_call ||
                !known.contains(finding.key())) {
                add_row(heading, qs(spelling(finding.severity)), text(finding.message), finding.subjects);
            }
        }
    }

    void add_moves(QString heading, const std::function<bool(const planning::ObservedMove&)>& belongs) {
        for (const planning::ObservedMove& move : whole_.moves) {
            if (!belongs(move)) {
                continue;
            }
            QString words = name(move.piece.id) + ": " + text(move.summary);
            for (const Message& breach : move.breaches) {
                words += '\n' + text(breach);
            }
            const QString sign = move.in_doubt ? "warning" : "";
            QListWidgetItem& row = add_row(heading, move.breaches.empty() ? sign : "error", words, {move.piece.id});
            row.setCheckState(left_out_.contains(move.piece.id) ? Qt::Unchecked : Qt::Checked);
            row.setToolTip(tr("Give or take %1").arg(qs(format_length(move.piece.error, unit_))));
        }
    }

    void fill_list() {
        const QSignalBlocker quiet(list_);
        const int scrolled = list_->verticalScrollBar()->value();
        list_->clear();
        QString heading = tr("Look at the table");
        for (const Anomaly& anomaly : observation_.anomalies) {
            const auto marker = std::ranges::find(*game_.battle.markers, anomaly.tag, &Marker::tag);
            add_row(heading, "warning", text(anomaly.message),
                    marker == game_.battle.markers->end() ? Ids() : Ids{marker->on});
        }
        add_findings();
        const auto is_queried = [](const planning::ObservedMove& move) {
            return move.in_doubt || !move.breaches.empty();
        };
        add_moves(tr("Moves to check"), is_queried);
        heading = tr("Not seen, and left where they were");
        for (const UnseenPiece& piece : observation_.unseen) {
            add_row(heading, "photograph", name(piece.id) + ": " + text(piece.advice), {piece.id});
        }
        add_moves(tr("Moved"), [&](const planning::ObservedMove& move) { return move.moved && !is_queried(move); });
        add_moves(tr("Not moved"),
                  [&](const planning::ObservedMove& move) { return !move.moved && !is_queried(move); });
        list_->doItemsLayout();
        list_->verticalScrollBar()->setValue(scrolled);
        const auto least_sure = std::ranges::max_element(observation_.seen, {}, &SeenPiece::error);
        const QString error = qs(format_length(least_sure == observation_.seen.end() ? 0 : least_sure->error, unit_));
        summary_->setText(tr("Seen: %1 of %2. Moved: %3. Largest error: %4.")
                              .arg(observation_.seen.size())
                              .arg(observation_.seen.size() + observation_.unseen.size())
                              .arg(std::ranges::count(review_.moves, true, &planning::ObservedMove::moved))
                              .arg(error) +
                          (review_.report.legal() ? "\n✓ " : "\n✗ ") + qs(review_.report.verdict()));
    }

    void leave_out_unticked() {
        std::set<std::string> unticked;
        for (int row = 0; row < list_->count(); ++row) {
            if (const QListWidgetItem* item = list_->item(row);
                item->data(Qt::CheckStateRole).isValid() && item->checkState() == Qt::Unchecked) {
                unticked.insert(item->data(Qt::UserRole).toStringList().front().toStdString());
            }
        }
        if (std::exchange(left_out_, unticked) == unticked) {
            return;
        }
        Observation believed = observation_;
        std::erase_if(believed.seen, [&](const SeenPiece& piece) { return left_out_.contains(piece.id); });
        review_ = planning::review_of(game_, believed);
        fill_list();
        photo_->update();
    }

    void show_pieces_of(const QListWidgetItem* item) {
        Bounds area;
        for (const QString& id : item ? item->data(Qt::UserRole).toStringList() : QStringList()) {
            for (const Footprint* ground :
                 {rules::footprint_of(game_.battle, report_, id.toStdString()),
                  rules::footprint_of(whole_.after.battle, whole_.report, id.toStdString())}) {
                area.add(ground ? ground->bounds() : Bounds());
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
