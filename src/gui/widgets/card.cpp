#include "gui/widgets/card.hpp"

#include "gui/widgets/text.hpp"

#include <QKeyEvent>
#include <QPainter>

namespace sandtable::gui {

Chips::Chips(const QList<QWidget*>& chips) {
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    set(chips);
}

void Chips::set(const QList<QWidget*>& chips) {
    std::ranges::for_each(std::exchange(chips_, chips), discard);
    for (QWidget* chip : chips) {
        chip->setParent(this);
        chip->show();
    }
    arrange(width(), true);
    updateGeometry();
}

int Chips::arrange(int width, bool place) const {
    constexpr int gap = 5;
    QPoint at;
    int bottom = 0;
    for (QWidget* chip : chips_) {
        const QSize size = chip->sizeHint().boundedTo({width, QWIDGETSIZE_MAX});
        if (at.x() + size.width() > width) {
            at = {0, bottom + gap};
        }
        if (place) {
            chip->setGeometry({at, size});
        }
        bottom = std::max(bottom, at.y() + size.height());
        at.rx() += size.width() + gap;
    }
    return bottom;
}

Card::Card(Look look) {
    set_look(*this, look);
    column_->setContentsMargins(10, 6, 10, 7);
    column_->setSpacing(5);
}

void Card::add_text(const QString& text, Look look) {
    if (!text.isEmpty()) {
        add(label(text, look));
    }
}

void Card::add_row(const QList<QWidget*>& widgets, int wide) {
    auto* row = new QHBoxLayout;
    column_->addLayout(row);
    row->setSpacing(7);
    for (QWidget* widget : widgets) {
        row->addWidget(widget, row->count() == wide ? 1 : 0);
    }
}

void Card::add_chips(const QList<QWidget*>& chips) {
    if (!chips.isEmpty()) {
        add(new Chips(chips));
    }
}

void Card::on_click(const QString& name, std::function<void()> run) {
    on_click_ = std::move(run);
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
}

void Card::mousePressEvent(QMouseEvent* event) {
    if (on_click_ && event->button() == Qt::LeftButton) {
        on_click_();
    }
}

void Card::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(on_click_ && event->key() == Qt::Key_Space);
    if (event->isAccepted()) {
        on_click_();
    }
}

QLabel* colour_dot(const QColor& colour) {
    constexpr int side = 10;
    constexpr int sharpness = 3;
    QPixmap dot(side * sharpness, side * sharpness);
    dot.setDevicePixelRatio(sharpness);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(0, 0, side, side, 3, 3);
    painter.end();
    auto* made = new QLabel;
    made->setPixmap(dot);
    made->setFixedWidth(side);
    return made;
}

QLabel* short_label(const QString& text, Look look) {
    QLabel* made = label(text, look);
    made->setWordWrap(false);
    return made;
}

QPushButton* toggle(const QString& name, const QString& text, bool down, std::function<void()> run, Look look) {
    constexpr int longest = 40;
    QPushButton* made = button(name, text.size() > longest ? text.left(longest - 1) + "…" : text, std::move(run), look);
    made->setToolTip(text.size() > longest ? plain_tip(text) : QString());
    made->setCheckable(true);
    made->setChecked(down);
    return made;
}

QPushButton* menu_button(const QString& name, const QString& text, std::function<void(QMenu&)> fill, Look look) {
    QPushButton* made = button(name, text + " ▾", [] {}, look);
    QObject::connect(made, &QPushButton::clicked, made, [made, fill = std::move(fill)] {
        QMenu menu(made->window());
        menu.setToolTipsVisible(true);
        fill(menu);
        menu.exec(made->mapToGlobal(made->rect().bottomLeft()));
    });
    return made;
}

QPushButton* command_button(QAction& command, const QString& text, Look look) {
    QPushButton* made = button(
        "do-" + command.objectName(), text.isEmpty() ? command.iconText() : text, [&command] { command.trigger(); },
        look);
    made->setToolTip(command.toolTip());
    const auto follow = [made, &command] {
        made->setEnabled(command.isEnabled());
        made->setCheckable(command.isCheckable());
        made->setChecked(command.isChecked());
    };
    QObject::connect(&command, &QAction::changed, made, follow);
    QObject::connect(&command, &QAction::triggered, made, follow);
    follow();
    return made;
}

void discard(QWidget* widget) {
    if (widget) {
        widget->setParent(nullptr);
        widget->hide(); // Or a layout that has only just taken it would still show it, as a window.
        widget->deleteLater();
    }
}

} // namespace sandtable::gui
