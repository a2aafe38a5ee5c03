#include "gui/library/army_list.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/library/army_dialog.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/text.hpp"

#include <QDir>
#include <QFile>
#include <QHBoxLayout>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QVBoxLayout>

namespace sandtable::gui {

ArmyList::ArmyList(const QString& use, QString ruleset) : list_(new QListWidget), ruleset_(std::move(ruleset)) {
    list_->setObjectName("armies");
    list_->setAccessibleName(tr("My armies"));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QHBoxLayout;
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        buttons->addWidget(button);
        return button;
    };
    const auto edit = [this](const QString& path) {
        if (edit_army(*this, path, ruleset_)) {
            refresh();
        }
    };
    for_one_army_ << add("use-army", use, [this] { emit army_chosen(current()); });
    add("new-army", tr("New Army…"), [edit] { edit({}); });
    for_one_army_ << add("edit-army", tr("Edit…"), [this, edit] { edit(current()); })
                  << add("delete-army", tr("Delete…"), [this] { remove(); });
    connect(list_, &QListWidget::itemActivated, this, [this] { emit army_chosen(current()); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(list_);
    column->addLayout(buttons);
}

void ArmyList::refresh() {
    const QString before = current();
    const std::vector<io::ArmyListing> armies = io::library_armies();
    list_->clear();
    for (const io::ArmyListing& army : armies) {
        auto* item = new QListWidgetItem(icon(army.ruleset.isEmpty() ? "error" : "unit"), army.name, list_);
        item->setData(Qt::UserRole, army.path);
        item->setToolTip(plain_tip(army.ruleset + '\n' + QDir::toNativeSeparators(army.path)));
        if (army.path == before || list_->count() == 1) {
            list_->setCurrentItem(item);
        }
    }
    if (armies.empty()) {
        (new QListWidgetItem(tr("Armies that you keep will be listed here."), list_))->setFlags(Qt::NoItemFlags);
    }
    for (QWidget* button : for_one_army_) {
        button->setEnabled(!armies.empty());
    }
}

QString ArmyList::current() const {
    return list_->currentItem() ? list_->currentItem()->data(Qt::UserRole).toString() : QString();
}

void ArmyList::remove() {
    QMessageBox box(QMessageBox::Question, tr("Delete Army"),
                    tr("Move “%1” to the wastebasket?").arg(list_->currentItem()->text()),
                    QMessageBox::Yes | QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    if (box.exec() == QMessageBox::Yes && !QFile::moveToTrash(current())) {
        show_problem(this, tr("The army was not deleted"),
                     tr("%1 cannot be moved to the wastebasket.").arg(QDir::toNativeSeparators(current())));
    }
    refresh();
}

} // namespace sandtable::gui
