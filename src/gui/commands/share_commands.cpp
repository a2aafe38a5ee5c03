#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/share_dialog.hpp"
#include "gui/sheet/turn_sheet.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/solo/opponent.hpp"
#include "sandtable/io/problem.hpp"

#include <QApplication>
#include <QPointer>
#include <QStatusBar>
#include <QToolButton>

namespace sandtable::gui {
namespace {

/// A table that is being shared, with its dialog and its sign in the status bar. It ends with the battle.
class Sharing final : public QObject {
public:
    Sharing(MainWindow& window, std::unique_ptr<server::TableServer> table)
        : QObject(&window.editor()), sheet_(*window.panels().sheet), table_(std::move(table)),
          dialog_(new ShareDialog(window, *table_, [this] { stop(); })), sign_(new QToolButton) {
        sign_->setObjectName("sharing");
        sign_->setAutoRaise(true);
        window.statusBar()->addPermanentWidget(sign_);
        connect(sign_, &QToolButton::clicked, this, &Sharing::show);
        connect(table_.get(), &server::TableServer::seats_changed, this, &Sharing::count_phones);
        connect(&window.editor().document(), &workspace::Document::opened, this, &Sharing::stop);
        connect(&window, &MainWindow::closing, this, &Sharing::stop);
        sheet_.awaited = [this] { return dialog_->sides_awaited(); };
        count_phones();
    }

    [[nodiscard]] bool is_running() const { return table_ != nullptr; }
    void show() {
        dialog_->show();
        dialog_->raise();
        dialog_->activateWindow();
    }

private:
    void stop() {
        if (table_) {
            table_ = nullptr;
            sheet_.awaited = nullptr;
            for (QWidget* part : std::initializer_list<QWidget*>{dialog_, sign_}) {
                part->hide();
                part->deleteLater();
            }
            deleteLater();
        }
    }

    void count_phones() {
        int phones = 0;
        int ready = 0;
        const std::vector<server::SeatState> seats = table_->seats();
        for (const server::SeatState& seat : seats) {
            phones += seat.phones;
            ready += seat.ready ? 1 : 0;
        }
        sign_->setText(MainWindow::tr("Phones: %1").arg(phones) +
                       (ready > 0 ? MainWindow::tr(" · Ready: %1 of %2").arg(ready).arg(seats.size() - 1) : ""));
    }

    TurnSheet& sheet_;
    std::unique_ptr<server::TableServer> table_;
    ShareDialog* dialog_;
    QToolButton* sign_;
};

/// On the usual port, which a firewall may have been told of, or failing that on any.
std::unique_ptr<server::TableServer> serve_from(MainWindow& window, const QHostAddress& address) {
    workspace::Document& document = window.editor().document();
    // A change would end the umpire's drag, so it waits for the button to come up.
    const server::Host host{
        [&window] { return !(window.editor().previewing() && QApplication::mouseButtons().testFlag(Qt::LeftButton)); },
        [&document] { document.autosave_now(); }, &window.panels().sheet->opponent(), true};
    try {
        return std::make_unique<server::TableServer>(document, address, server::usual_port, host);
    } catch (const io::FileError&) {
        return std::make_unique<server::TableServer>(document, address, 0, host);
    }
}

} // namespace

void connect_share_commands(MainWindow& window) {
    window.commands().share.on_run([&window, sharing = QPointer<Sharing>()]() mutable {
        const auto is_running = [&] { return sharing && sharing->is_running(); };
        if (const auto address = is_running() ? std::nullopt : ask_network(window)) {
            attempt(window, MainWindow::tr("The table cannot be shared"),
                    [&] { sharing = new Sharing(window, serve_from(window, *address)); });
        }
        if (is_running()) {
            sharing->show();
        }
    });
}

} // namespace sandtable::gui
