#include "gui/dialogs/share_dialog.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/list_rows.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/wrapping.hpp"
#include "sandtable/server/invitation.hpp"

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
        "Players can see the table and give orders from their phones. Which network are the phones on?")));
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
      code_(new QLabel(this)), link_(plain_label({}, this)), reveal_(new QPushButton(tr("&Reveal and Go On"), this)) {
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
    QPushButton* revoke = buttons->addButton(tr("&New Code"), QDialogButtonBox::ActionRole);
    revoke->setToolTip(tr("Turn away every phone that has this code, and make another."));
    QPushButton* end = buttons->addButton(tr("S&top Sharing"), QDialogButtonBox::ActionRole);
    auto* grid = new QGridLayout(this);
    grid->addWidget(seats_, 0, 0, 3, 1);
    grid->addWidget(title_, 0, 1);
    grid->addWidget(code_, 1, 1);
    grid->addWidget(link_, 2, 1);
    grid->addWidget(reveal_, 3, 0);
    grid->addWidget(buttons, 3, 1);
    buttons->button(QDialogButtonBox::Close)->setDefault(true);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(revoke, &QPushButton::clicked, this,
            [this] { table_.revoke(table_.seats().at(seats_->currentRow()).side); });
    connect(end, &QPushButton::clicked, this, stop, Qt::QueuedConnection);
    connect(reveal_, &QPushButton::clicked, this, &ShareDialog::reveal);
    connect(seats_, &QListWidget::currentRowChanged, this, &ShareDialog::refresh);
    connect(&table, &server::TableServer::seats_changed, this, &ShareDialog::refresh);
    refresh();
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
    seats_->setCurrentRow(std::max(0, seats_->currentRow()));
    const server::SeatState& seat = seats.at(seats_->currentRow());
    title_->setText(seat.side.empty() ? tr("Scan this yourself. It shows every secret.")
                                      : tr("Let only %1 scan this.").arg(seat.name.left(60)));
    if (link_->text() != seat.link) {
        const QImage code = server::qr_code(seat.link);
        code_->setPixmap(QPixmap::fromImage(code.scaled(code.size() * pixels_to_a_square)));
        link_->setText(seat.link);
    }
    const Game& game = window_.editor().document().game();
    reveal_->setEnabled(game.battle.stage && server::takes_orders(game) && !window_.editor().document().in_trial());
}

void ShareDialog::reveal() {
    const server::NextStep next = table_.next();
    QMessageBox box(QMessageBox::Question, next.label, next.warning, QMessageBox::Ok | QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    if (next.warning.isEmpty() || box.exec() == QMessageBox::Ok) {
        // Orders may have come while the question was open.
        if (const server::NextStep now = table_.next(); now.label == next.label) {
            window_.editor().perform(now.label, now.actions);
        }
    }
}

} // namespace sandtable::gui
