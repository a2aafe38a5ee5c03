#include "gui/shell/phase_strip.hpp"

#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/headings.hpp"

#include <QPainter>
#include <QPushButton>

namespace sandtable::gui {
namespace {

QString phase_text(const Editor& editor) {
    return editor.read_only() ? QString() : editor.text(play::phase_heading(editor.game()));
}

class PhaseRow final : public QWidget {
public:
    explicit PhaseRow(const Editor& editor) : editor_(editor) {
        setObjectName("phase");
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!editor_.is_open()) {
            return;
        }
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (const QString text = phase_text(editor_);
            !text.isEmpty() && editor_.battle().state() != BattleState::Sequence) {
            QFont bold = font();
            bold.setBold(true);
            painter.setFont(bold);
            painter.drawText(rect().adjusted(8, 0, 0, 0), Qt::AlignVCenter, text);
            return;
        }
        const Catalogue<Phase>& phases = editor_.ruleset().phases;
        const std::optional<Stage>& stage = editor_.battle().stage;
        const Phase* present = stage ? phases.find(stage->phase) : nullptr;
        QStringList texts;
        double wanted = 0;
        for (const Phase& phase : phases) {
            texts << (&phase == present ? phase_text(editor_) : title_of(phase.name));
            wanted += width_for(texts.back());
        }
        const double scale = std::min(1.0, (width() - margin) / std::max(1.0, wanted));
        QRectF cell(margin, 2, 0, height() - 4);
        for (std::size_t i = 0; i < phases.size(); ++i) {
            const QString& text = texts.at(static_cast<qsizetype>(i));
            cell.setWidth(width_for(text) * scale);
            paint_phase(painter, cell, text, &phases[i] == present, present && &phases[i] > present);
            cell.moveLeft(cell.right());
        }
    }

private:
    static constexpr double margin = 6;

    [[nodiscard]] double width_for(const QString& text) const {
        return std::min(260, fontMetrics().horizontalAdvance(text)) + 3 * margin;
    }

    void paint_phase(QPainter& painter, const QRectF& cell, const QString& text, bool present, bool to_come) const {
        const double tip = margin - 1;
        const QPolygonF arrow{cell.topLeft(),
                              cell.topRight() - QPointF(tip, 0),
                              {cell.right(), cell.center().y()},
                              cell.bottomRight() - QPointF(tip, 0),
                              cell.bottomLeft(),
                              {cell.left() + tip, cell.center().y()}};
        painter.setPen(present || to_come ? palette().mid().color() : QColor(Qt::transparent));
        painter.setBrush(present ? palette().highlight() : to_come ? palette().base() : QBrush());
        painter.drawPolygon(arrow);
        painter.setPen(present ? palette().highlightedText().color()
                               : palette().color(to_come ? QPalette::Active : QPalette::Disabled, QPalette::Text));
        painter.drawText(cell, Qt::AlignCenter,
                         fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(cell.width() - 2 * margin)));
    }

    const Editor& editor_;
};

} // namespace

PhaseStrip::PhaseStrip(MainWindow& window)
    : QToolBar(tr("Phases")), window_(window), next_(new QPushButton), phases_(new PhaseRow(window.editor())) {
    setObjectName("phase_strip");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    next_->setObjectName("next");
    next_->setFocusPolicy(Qt::NoFocus);
    next_->setFixedWidth(244);
    phases_->setAccessibleName(tr("Phase"));
    addWidget(next_);
    addWidget(phases_);
    MenuAction& next = window.commands().next_step;
    connect(next_, &QPushButton::clicked, &next, &QAction::trigger);
    connect(&window.editor(), &Editor::settled, this, &PhaseStrip::refresh);
    connect(&window.editor().document(), &workspace::Document::opened, this, &PhaseStrip::refresh,
            Qt::QueuedConnection);
    refresh();
}

QString PhaseStrip::next_text() const {
    const Editor& editor = window_.editor();
    if (editor.read_only()) {
        return tr("A past turn");
    }
    const play::Decision& next = editor.decisions().front();
    if (next.kind == play::Decision::Kind::Over) {
        return tr("The battle is over");
    }
    const QString title = editor.text(next.title);
    return next.owed.empty() ? title : tr("%1 (%2)").arg(title, QString::number(next.owed.size()));
}

void PhaseStrip::refresh() {
    const Editor& editor = window_.editor();
    setVisible(editor.is_open() && (!editor.ruleset().phases.empty() || editor.battle().victory));
    if (!editor.is_open()) {
        return;
    }
    const QString key = window_.commands().next_step.shortcut().toString(QKeySequence::NativeText);
    const QString text = next_->fontMetrics().elidedText(next_text(), Qt::ElideMiddle, next_->width() - 50);
    next_->setEnabled(!editor.read_only() && !editor.battle().victory);
    next_->setText(plain_caption(next_->isEnabled() ? tr("%1: %2").arg(key, text) : text));
    phases_->setAccessibleDescription(phase_text(editor));
    phases_->setToolTip(plain_tip(phases_->accessibleDescription()));
    phases_->update();
}

} // namespace sandtable::gui
