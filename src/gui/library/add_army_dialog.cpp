#include "gui/library/add_army_dialog.hpp"

#include "gui/library/army_dialog.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "gui/widgets/icons.hpp"
#include "sandtable/io/ruleset_file.hpp"

#include <QDir>
#include <QListWidget>

namespace sandtable::gui {
namespace {

class AddArmyDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(AddArmyDialog)

public:
    AddArmyDialog(QWidget& parent, const Battle* battle, const QString& folder)
        : FormDialog(parent, "add_army_dialog", tr("Add Army"), battle ? tr("&Add…") : tr("&To Battle…")),
          ruleset_(battle && has(io::ruleset_ids(), battle->ruleset) ? qs(battle->ruleset) : QString()) {
        add({}, {}, label(tr("From a list"), Look::Section));
        add({}, {},
            label(tr("A spreadsheet, a list builder's file or text, for any game; or a side of another battle."),
                  Look::Quiet));
        QPushButton* paste = button("paste", tr("Paste Text or Cells"), [this] { take(pasted_source(*this)); });
        paste->setShortcut(QKeySequence::Paste);
        const auto browse = [this, folder] { take(choose_import_source(*this, folder)); };
        QPushButton* from_file = button("from-file", tr("Choose a File…"), browse);
        for (QPushButton* pressed_by_enter : {from_file, paste}) {
            pressed_by_enter->setAutoDefault(true);
        }
        add({}, {}, row_of({from_file, paste}));
        add({}, {}, label(tr("My armies"), Look::Section));
        add("armies", {}, list_)->setAccessibleName(tr("My armies"));
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        add({}, {}, row_of({button("new-army", tr("New Army…"), [this] { edit({}); }), edit_, delete_}));
        connect(list_, &QListWidget::itemActivated, &confirm_button(), &QPushButton::click);
        resize(500, 440);
        refresh();
        if (confirm_button().isEnabled()) {
            list_->setFocus();
        }
    }

    [[nodiscard]] ImportSource source() const { return elsewhere_.value_or(ImportSource{current()}); }

private:
    [[nodiscard]] QString current() const {
        return list_->currentItem() ? list_->currentItem()->data(Qt::UserRole).toString() : QString();
    }

    void take(std::optional<ImportSource> source) {
        elsewhere_ = std::move(source);
        if (elsewhere_) {
            accept();
        }
    }

    void refresh() {
        const QString before = current();
        const std::vector<io::ArmyListing> armies = io::library_armies();
        list_->clear();
        for (const io::ArmyListing& army : armies) {
            auto* item = new QListWidgetItem(army.ruleset.isEmpty() ? icon("error") : QIcon(), army.name, list_);
            item->setData(Qt::UserRole, army.path);
            item->setToolTip(plain_tip(army.ruleset + '\n' + QDir::toNativeSeparators(army.path)));
            if (army.path == before || list_->count() == 1) {
                list_->setCurrentItem(item);
            }
        }
        if (armies.empty()) {
            (new QListWidgetItem(tr("Armies that you keep will be listed here."), list_))->setFlags(Qt::NoItemFlags);
        }
        for (QPushButton* for_one_army : {&confirm_button(), edit_, delete_}) {
            for_one_army->setEnabled(!armies.empty());
        }
    }

    void edit(const QString& path) {
        if (edit_army(*this, path, ruleset_)) {
            refresh();
        }
    }

    void remove() {
        const QString question = tr("Move “%1” to the wastebasket?").arg(list_->currentItem()->text());
        if (ask_which(*this, tr("Delete Army"), question, {tr("&Delete")}) == 0 && !QFile::moveToTrash(current())) {
            say(tr("%1 cannot be moved to the wastebasket.").arg(QDir::toNativeSeparators(current())), Look::Bad);
        }
        refresh();
    }

    QString ruleset_; ///< For a new army.
    std::optional<ImportSource> elsewhere_;
    QListWidget* list_ = new QListWidget;
    QPushButton* edit_ = button("edit-army", tr("Edit…"), [this] { edit(current()); });
    QPushButton* delete_ = button("delete-army", tr("Delete…"), [this] { remove(); });
};

} // namespace

std::optional<ImportSource> choose_army(QWidget& parent, const Battle* battle, const QString& folder) {
    AddArmyDialog dialog(parent, battle, folder);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.source()) : std::nullopt;
}

} // namespace sandtable::gui
