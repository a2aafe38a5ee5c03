#include "gui/dialogs/share_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/list_rows.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/server/invitation.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMessageBox>
#include <QPushButton>

namespace sandtable::gui {

std::optional<QHostAddress> ask_network(QWidget& parent) {
    QDialog dialog(&parent);
    dialog.setObjectName("network_dialog");
    dialog.setWindowTitle(ShareDialog::tr("Share Table"));
    dialog.setMinimumWidth(460);
    auto* networks = new QComboBox;
    networks->setObjectName("network");
    networks->setAccessibleName(ShareDialog::tr("Network"));
    for (const server::LocalNetwork& each : server::local_networks()) {
        const QString address = each.address.toString();
        networks->addItem(QString("%1 (%2)").arg(
                              each.address.isLoopback() ? ShareDialog::tr("This computer only") : each.name, address),
                          address);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(ShareDialog::tr("&Share"), QDialogButtonBox::AcceptRole)->setObjectName("confirm");
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(plain_label(ShareDialog::tr(
        "Players and the umpire can play the whole game from their phones. Which network are the phones on?")));
    column->addWidget(networks);
    column->addWidget(plain_label(ShareDialog::tr("Anyone on that network who has a code can join. The link is not "
                                                  "encrypted, so use a network that you trust.")));
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    const bool chosen = dialog.exec() == QDialog::Accepted && networks->count() > 0;
    return chosen ? std::optional(QHostAddress(networks->currentData().toString())) : std::nullopt;
}

ShareDialog::ShareDialog(MainWindow& window, server::TableServer& table, const std::function<void()>& stop)
    : QDialog(&window), window_(window), table_(table), seats_(new QListWidget(this)), title_(plain_label({}, this)),
      code_(new QLabel(this)), link_(plain_label({}, this)), reveal_(new QPushButton(tr("&Reveal and Go On"), this)),
      by_itself_(new QCheckBox(tr("&Go on as soon as the sides are ready, with no umpire"), this)) {
    setObjectName("share_dialog");
    setWindowTitle(tr("Share Table"));
    seats_->setObjectName("seats");
    seats_->setFixedWidth(240);
    seats_->setSpacing(3);
    wrap_rows(*seats_);
    link_->setObjectName("link");
    link_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    link_->setWordWrap(false);
    reveal_->setObjectName("reveal");
    for (QLabel* label : {title_, code_, link_}) {
        label->setAlignment(Qt::AlignCenter);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    revoke_ = buttons->addButton(tr("&New Code"), QDialogButtonBox::ActionRole);
    revoke_->setToolTip(tr("Turn away every phone that has this code, and make another."));
    QPushButton* end = buttons->addButton(tr("S&top Sharing"), QDialogButtonBox::ActionRole);
    auto* grid = new QGridLayout(this);
    grid->addWidget(seats_, 0, 0, 3, 1);
    grid->addWidget(title_, 0, 1);
    grid->addWidget(code_, 1, 1);
    grid->addWidget(link_, 2, 1);
    grid->addWidget(by_itself_, 3, 0, 1, 2);
    grid->addWidget(reveal_, 4, 0);
    grid->addWidget(buttons, 4, 1);
    by_itself_->setObjectName("by-itself");
    connect(by_itself_, &QCheckBox::clicked, this, [this](bool on) { table_.set_has_umpire(!on); });
    buttons->button(QDialogButtonBox::Close)->setDefault(true);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(revoke_, &QPushButton::clicked, this,
            [this] { table_.revoke(table_.seats().at(seats_->currentRow()).side); });
    connect(
        end, &QPushButton::clicked, this,
        [this, stop] {
            const bool in_use = std::ranges::any_of(table_.seats(), [](const auto& seat) { return seat.phones > 0; });
            if (agreed(tr("Stop Sharing"),
                       in_use ? tr("Every phone will be cut off, and would need a new code.") : QString())) {
                table_.forget_codes();
                stop();
            }
        },
        Qt::QueuedConnection);
    connect(reveal_, &QPushButton::clicked, this, &ShareDialog::reveal);
    connect(seats_, &QListWidget::itemSelectionChanged, this, &ShareDialog::refresh);
    connect(&table, &server::TableServer::seats_changed, this, &ShareDialog::refresh);
    refresh();
    seats_->setCurrentRow(0);
    code_->setMinimumSize(code_->sizeHint());
}

bool ShareDialog::agreed(const QString& title, const QString& warning) {
    QMessageBox box(QMessageBox::Question, title, warning, QMessageBox::Ok | QMessageBox::Cancel,
                    isVisible() ? this : parentWidget());
    box.setTextFormat(Qt::PlainText);
    return warning.isEmpty() || box.exec() == QMessageBox::Ok;
}

QStringList ShareDialog::sides_awaited() const {
    QStringList names;
    for (const server::SeatState& seat : table_.seats()) {
        if (seat.awaited && seat.phones > 0) {
            names << isolated_name(seat.name.toStdString());
        }
    }
    return window_.editor().document().in_trial() ? QStringList() : names;
}

// Whoever is watching when it is next opened must not see the last code.
void ShareDialog::done(int result) {
    seats_->clearSelection();
    QDialog::done(result);
}

void ShareDialog::refresh() {
    constexpr int pixels_to_a_square = 7;
    const std::vector<server::SeatState> seats = table_.seats();
    std::vector<ListRow> rows;
    for (const server::SeatState& seat : seats) {
        const QString phones = seat.phones == 1 ? tr("1 phone") : tr("%1 phones").arg(seat.phones);
        rows.push_back({seat.ready ? "legal" : "", seat.name.left(60) + '\n' +
                                                       (seat.phones == 0 ? tr("Not connected") : phones) +
                                                       (seat.ready ? tr(", ready") : "")});
    }
    const QSignalBlocker quiet(seats_);
    show_rows(*seats_, rows);
    const bool chosen = !seats_->selectedItems().isEmpty();
    const server::SeatState seat =
        chosen ? seats.at(seats_->row(seats_->selectedItems().front())) : server::SeatState();
    title_->setText(!chosen             ? tr("Click a name to show its code.")
                    : seat.side.empty() ? tr("Scan this yourself. It shows every secret.")
                                        : tr("Let only %1 scan this.").arg(seat.name.left(60)));
    if (link_->text() != seat.link) {
        const QImage code = chosen ? server::qr_code(seat.link) : QImage();
        code_->setPixmap(chosen ? QPixmap::fromImage(code.scaled(code.size() * pixels_to_a_square)) : QPixmap());
        link_->setText(seat.link);
        link_->setMinimumSize(link_->sizeHint().expandedTo(link_->minimumSize()));
    }
    revoke_->setEnabled(chosen);
    by_itself_->setChecked(!table_.has_umpire());
    const Game& game = window_.editor().document().game();
    reveal_->setEnabled(!play::sides_ordering(game).empty() && !window_.editor().document().in_trial());
}

void ShareDialog::reveal() {
    const server::NextStep next = table_.next();
    if (agreed(next.label, next.warning)) {
        // Orders may have come while the question was open.
        if (const server::NextStep now = table_.next(); now.label == next.label) {
            window_.editor().perform(now.label, now.actions);
        }
    }
}

} // namespace sandtable::gui
