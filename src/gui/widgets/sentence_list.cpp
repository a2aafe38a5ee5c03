#include "gui/widgets/sentence_list.hpp"

#include "gui/widgets/icons.hpp"
#include "gui/widgets/wrapping.hpp"

namespace sandtable::gui {

SentenceList::SentenceList(const QString& title) {
    setAccessibleName(title);
    setIconSize({16, 16});
    setSpacing(2);
    wrap_rows(*this);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(this, signal, this, [this](const QListWidgetItem* item) {
            // A copy, because going there may refill the list.
            if (const auto go_there = std::function(places_.at(row(item)))) {
                go_there();
            }
        });
    }
}

void SentenceList::restart() {
    clear();
    places_.clear();
}

QListWidgetItem* SentenceList::add(const QString& sign, const QString& text, std::function<void()> go_there) {
    places_.push_back(std::move(go_there));
    return new QListWidgetItem(sign.isEmpty() ? QIcon() : icon(sign), text, this);
}

void SentenceList::add_heading(const QString& text) {
    QFont bold = font();
    bold.setBold(true);
    add({}, text)->setFont(bold);
}

} // namespace sandtable::gui
