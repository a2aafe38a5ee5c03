#include "gui/table/players_view.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/table/measure_overlays.hpp"
#include "sandtable/play/headings.hpp"
#include "sandtable/rules/views.hpp"

#include "gui/widgets/text.hpp"
#include <QKeyEvent>
#include <QPainter>
#include <QShowEvent>

namespace sandtable::gui {
namespace {

/// The whole table in a window of its own, with nothing on it that the players may not know.
class PlayersView final : public QWidget {
public:
    explicit PlayersView(MainWindow& window) : QWidget(&window, Qt::Window), editor_(window.editor()) {
        setObjectName("players_view");
        setWindowTitle(MainWindow::tr("Players' View (double-click for the full screen)"));
        setAttribute(Qt::WA_QuitOnClose, false);
        resize(900, 620);
        // It follows what is done, not what the umpire is only trying out.
        connect(&editor_, &Editor::settled, this, [this] { refresh(); });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {
        setWindowState(windowState() ^ Qt::WindowFullScreen);
    }
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape) {
            isFullScreen() ? showNormal() : hide();
        }
    }
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (!seen_.ruleset) {
            return;
        }
        const render::Map map{*seen_.ruleset,
                              seen_.battle,
                              report_,
                              render::Viewport::fitting(seen_.battle.table_bounds(), size(), render::ruler_width + 8),
                              {.unit = editor_.unit(), .surround = QColor(0x2a, 0x2c, 0x2e)}};
        render::paint_map(painter, map);
        painter.setRenderHint(QPainter::Antialiasing);
        paint_pinned_measures(painter, map);
        render::paint_tag(painter, map.view, {width() / 2.0, height() - 14.0}, editor_.text(play::heading(seen_)));
    }

private:
    void refresh() {
        if (!isVisible()) {
            return;
        }
        seen_ = {editor_.game().ruleset,
                 editor_.is_open() ? rules::view_for(editor_.ruleset(), editor_.battle()) : Battle()};
        report_ = seen_.ruleset ? rules::check_view(*seen_.ruleset, seen_.battle, {}) : Report();
        update();
    }

    Editor& editor_;
    Game seen_;
    Report report_;
};

} // namespace

QWidget* make_players_view(MainWindow& window) {
    return new PlayersView(window);
}

} // namespace sandtable::gui
