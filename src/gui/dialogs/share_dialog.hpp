#pragma once

#include "sandtable/server/table_server.hpp"

#include <QCoreApplication>
#include <QDialog>

class QCheckBox;
class QLabel;
class QListWidget;
class QPushButton;

namespace sandtable::gui {

class MainWindow;

/// Asks which network to share the table on, and says what that means. Unset if the answer is none.
[[nodiscard]] std::optional<QHostAddress> ask_network(QWidget& parent);

/// The codes of a table that is shared, one at a time, and who is connected. Closing it does not stop the sharing.
class ShareDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ShareDialog)

public:
    ShareDialog(MainWindow& window, server::TableServer& table, const std::function<void()>& stop);

    /// The sides that have a phone and are still giving their orders.
    [[nodiscard]] QStringList sides_awaited() const;
    void done(int result) override;

private:
    /// True if there is no warning, or the umpire accepts it.
    [[nodiscard]] bool agreed(const QString& title, const QString& warning);
    void refresh();
    void reveal();

    MainWindow& window_;
    server::TableServer& table_;
    QListWidget* seats_;
    QLabel* title_;
    QLabel* code_;
    QLabel* link_;
    QPushButton* reveal_;
    QCheckBox* by_itself_;
    QPushButton* revoke_ = nullptr;
};

} // namespace sandtable::gui
