#include "gui/shell/top_bar.hpp"

#include "gui/panels/inspector.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/cards/headings.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/rules/scenario.hpp"
#include "sandtable/rules/score.hpp"

#include <QPainter>

namespace sandtable::gui {
namespace {

/// The present phase on a pill, among as many of its neighbours as there is room for.
class PhaseRow final : public QWidget {
public:
    explicit PhaseRow(const Editor& editor) : editor_(editor) {
        setObjectName("phase");
        setAccessibleName(TopBar::tr("Phase"));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (accessibleDescription().isEmpty()) {
            return;
        }
        const Catalogue<Phase>& phases = editor_.ruleset().phases;
        const Phase* present = editor_.battle().stage ? phases.find(editor_.battle().stage->phase) : nullptr;
        QStringList texts{accessibleDescription()};
        qsizetype own = 0;
        int room = width() - width_for(texts.front()) - margin;
        // One that is past is shown for every two that are to come.
        for (std::ptrdiff_t here = present ? present - phases.data() : 0, to = 1;
             present && to <= 3 * std::ssize(phases); ++to) {
            const bool past = to % 3 == 0;
            const std::ptrdiff_t next = past ? here - own - 1 : here + texts.size() - own;
            const bool exists = next >= 0 && next < std::ssize(phases);
            room -= exists ? width_for(title_of(phases[next].name)) : 0;
            if (exists && room >= 0) {
                texts.insert(past ? 0 : texts.size(), title_of(phases[next].name));
                own += past ? 1 : 0;
            }
        }
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QRectF cell(0, (height() - 24) / 2.0, 0, 24);
        for (qsizetype i = 0; i < texts.size(); ++i) {
            cell.setWidth(std::min(width(), width_for(texts[i])));
            painter.setPen(Qt::NoPen);
            painter.setBrush(i == own ? palette().text() : QBrush());
            painter.drawRoundedRect(cell, 12, 12);
            painter.setPen(palette().color(i == own ? QPalette::Window : QPalette::PlaceholderText));
            painter.drawText(
                cell, Qt::AlignCenter,
                fontMetrics().elidedText(texts[i], Qt::ElideRight, static_cast<int>(cell.width()) - margin));
            cell.moveLeft(cell.right());
        }
    }

private:
    static constexpr int margin = 9;

    [[nodiscard]] int width_for(const QString& text) const {
        return std::min(260, fontMetrics().horizontalAdvance(text)) + 2 * margin;
    }

    const Editor& editor_;
};

QHBoxLayout& row_of(QWidget& holder, const QList<QWidget*>& widgets, int margin, int spacing) {
    auto* row = new QHBoxLayout(&holder);
    row->setContentsMargins(margin, margin, margin, margin);
    row->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        row->addWidget(widget);
        widget->setFocusPolicy(widget->focusPolicy() == Qt::NoFocus ? Qt::NoFocus : Qt::TabFocus);
    }
    return *row;
}

QPushButton* icon_button(QAction& command) {
    QPushButton* made = command_button(command, {}, Look::Flat);
    made->setAccessibleName(made->text());
    made->setText({});
    made->setIcon(command.icon());
    return made;
}

} // namespace

TopBar::TopBar(MainWindow& window)
    : window_(window), phases_(new PhaseRow(window.editor())),
      match_(command_button(window.commands().match_table, tr("Match the table"))),
      verdict_(button("verdict", {}, [&window] {
          window.editor().select({});
          window.show_panel(*window.panels().inspector);
      })) {
    MenuActions& c = window.commands();
    setObjectName("top_bar");
    turn_->setObjectName("turn");
    score_->setObjectName("score");
    verdict_->setToolTip(tr("Show all the findings"));
    auto* modes = new QFrame;
    modes->setObjectName("modes");
    row_of(*modes,
           {command_button(c.prepare, {}, Look::Segment), command_button(c.play, {}, Look::Segment),
            command_button(c.review, {}, Look::Segment)},
           2, 0);
    QPushButton* terrain = button("terrain", tr("Terrain ▾"), [] {});
    terrain->setMenu(&c.terrain_menu);
    row_of(*preparing_,
           {command_button(c.add_army, tr("Add army")), command_button(c.add_pieces, tr("Add pieces")), terrain,
            command_button(c.scenario, tr("Scenario")), command_button(c.deploy, tr("Deploy")),
            command_button(c.threats, tr("Threats")), command_button(c.plans, tr("Plans")),
            command_button(c.choose_players, tr("Who plays")), command_button(c.print, tr("Print"))},
           0, 8);
    row_of(*score_, {}, 0, 5);
    QHBoxLayout& row = row_of(
        *this, {modes, icon_button(c.undo), icon_button(c.redo), preparing_, turn_, phases_, score_, match_, verdict_},
        0, 8);
    row.setContentsMargins(12, 3, 12, 8);
    row.setStretchFactor(phases_, 1);
    row.setSizeConstraint(QLayout::SetNoConstraint);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&window.editor(), &Editor::changed, this, &TopBar::show_verdict);
    connect(&window.editor(), &Editor::settled, this, &TopBar::refresh);
    connect(&window, &MainWindow::mode_changed, this, &TopBar::refresh);
}

void TopBar::refresh() {
    const Editor& editor = window_.editor();
    const Mode mode = window_.mode();
    preparing_->setVisible(mode == Mode::Prepare);
    turn_->setVisible(mode != Mode::Prepare);
    score_->setVisible(mode != Mode::Prepare);
    match_->setVisible(mode == Mode::Play);
    const bool has_phase = editor.is_open() && mode != Mode::Prepare && !editor.read_only();
    phases_->setAccessibleDescription(has_phase ? editor.text(play::phase_heading(editor.game())) : QString());
    phases_->update();
    if (editor.is_open()) {
        show_score();
    }
}

void TopBar::show_score() {
    constexpr int most_sides = 4;
    constexpr int name_width = 240;
    const Editor& editor = window_.editor();
    const Battle& battle = editor.battle();
    const rules::Score score = battle.turn > 0 ? rules::score_of(editor.position()) : rules::Score();
    const QString turn = editor.text(play::turn_heading(battle.turn));
    turn_->setText(score.last_turn && !battle.victory ? tr("%1 of %2").arg(turn).arg(*score.last_turn) : turn);
    std::ranges::for_each(score_->findChildren<QWidget*>(), discard);
    const int sides = std::min(most_sides, static_cast<int>(score.sides.size()));
    for (const rules::SideScore& each : std::span(score.sides).first(sides)) {
        const Side& side = battle.sides[each.side];
        QString text = tr("%1 %2 of %3")
                           .arg(fontMetrics().elidedText(isolated_name(side.label()), Qt::ElideRight,
                                                         name_width / std::max(2, sides)),
                                QString::number(each.standing), QString::number(each.units));
        if (const QString points = cards::points_text(score, each); !points.isEmpty()) {
            text = tr("%1, score %2").arg(text, points);
        }
        QLabel* count = short_label(text + ' ', Look::Plain);
        QString tip = tr("%1: its units that are neither lost nor routing").arg(isolated_name(side.label()));
        if (score.by_scenario) {
            tip = tr("%1\n\nThe scenario's own score. %2").arg(tip, editor.text(rules::describe(battle, each)));
        }
        count->setToolTip(plain_tip(tip));
        score_->layout()->addWidget(colour_dot(render::side_colour(battle, side.id)));
        score_->layout()->addWidget(count);
    }
}

void TopBar::show_verdict() {
    const Editor& editor = window_.editor();
    const Report& report = editor.report();
    const auto outside = std::ranges::count_if(
        report.findings, [](const Finding& each) { return each.code == code::outside_zone && !each.accepted; });
    const bool bad = editor.preview_refused() || !report.legal();
    QString text = editor.preview_refused() ? tr("Not allowed") : qs(report.verdict());
    if (!bad && outside > 0) {
        text = tr("%1: %2 outside the zone").arg(text).arg(outside);
    }
    const bool doubtful = std::ranges::any_of(report.findings, [](const Finding& each) { return !each.accepted; });
    verdict_->setText((bad        ? "✗ "
                       : doubtful ? "! "
                                  : "✓ ") +
                      (editor.previewing() ? tr("%1 (preview)").arg(text) : text));
    set_look(*verdict_, bad ? Look::Bad : doubtful ? Look::Doubtful : Look::Good);
}

} // namespace sandtable::gui
