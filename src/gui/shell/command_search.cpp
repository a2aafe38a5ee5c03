#include "gui/shell/command_search.hpp"

#include "gui/widgets/card.hpp"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPointer>
#include <QTimer>
#include <QTreeWidget>

namespace sandtable::gui {
namespace {

class CommandSearch final : public Card {
    Q_DECLARE_TR_FUNCTIONS(CommandSearch)

public:
    explicit CommandSearch(QWidget& window) : window_(window) {
        setParent(&window, Qt::Popup);
        setAttribute(Qt::WA_DeleteOnClose);
        setObjectName("command-search");
        words_->setPlaceholderText(tr("Type a command's name"));
        words_->setAccessibleName(tr("Command"));
        list_->setAccessibleName(tr("Commands"));
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFrameShape(QFrame::NoFrame);
        list_->setFocusProxy(words_);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        add(words_);
        add(list_);
        connect(words_, &QLineEdit::textChanged, this, [this] { list_commands(); });
        connect(list_, &QTreeWidget::itemClicked, this, [this] { run_chosen(); });
        list_commands();
        setGeometry({window.mapToGlobal(QPoint(window.width() / 2 - 230, 70)), QSize(460, 380)});
        show();
        words_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            run_chosen();
        } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
            const int row = list_->indexOfTopLevelItem(list_->currentItem()) + (event->key() == Qt::Key_Up ? -1 : 1);
            list_->setCurrentItem(list_->topLevelItem(std::max(0, std::min(row, list_->topLevelItemCount() - 1))));
        } else if (event->key() == Qt::Key_Escape) {
            close();
        }
    }

private:
    /// Those that can be run now come first.
    void list_commands() {
        const QStringList words = words_->text().split(' ', Qt::SkipEmptyParts);
        list_->clear();
        found_.clear();
        for (const bool enabled : {true, false}) {
            for (QAction* command : window_.actions()) {
                const QString name = command->iconText();
                if (command->isVisible() && command->isEnabled() == enabled &&
                    std::ranges::all_of(
                        words, [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); })) {
                    auto* item = new QTreeWidgetItem(list_, {(command->isChecked() ? "✓ " : "") + name,
                                                             command->shortcut().toString(QKeySequence::NativeText)});
                    item->setDisabled(!enabled);
                    found_ << command;
                }
            }
        }
        if (found_.isEmpty()) {
            (new QTreeWidgetItem(list_, {tr("No command has those words.")}))->setDisabled(true);
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    void run_chosen() {
        if (QAction* command = found_.value(list_->indexOfTopLevelItem(list_->currentItem()))) {
            close();
            QTimer::singleShot(0, command, &QAction::trigger);
        }
    }

    QWidget& window_;
    QLineEdit* words_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
    QList<QPointer<QAction>> found_;
};

} // namespace

void find_command(QWidget& window) {
    new CommandSearch(window);
}

} // namespace sandtable::gui
