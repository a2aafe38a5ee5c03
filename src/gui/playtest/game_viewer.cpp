#include "gui/playtest/game_viewer.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/save_dialog.hpp"
#include "gui/panels/review_panel.hpp"
#include "gui/table/table_view.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/io/battle_file.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QPushButton>
#include <QScreen>

namespace sandtable::gui {
namespace {

class GameViewer final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(GameViewer)
public:
    GameViewer(QWidget& parent, const Game& game, const QString& title) : QWidget(&parent, Qt::Window) {
        constexpr int panel_width = 340;
        setObjectName("game-viewer");
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
        auto* review = new ReviewPanel(editor_);
        review->setFixedWidth(panel_width);
        auto* side = new QVBoxLayout;
        side->setContentsMargins(6, 10, 12, 12);
        side->addWidget(review, 1);
        side->addWidget(button("save-game", tr("Save as a Battle…"), [this] { save(); }));
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->addWidget(new TableView(editor_), 1);
        row->addLayout(side);
        addAction(tr("Close"), QKeySequence::Close, this, &QWidget::close);
        editor_.document().start(game);
        resize(QSize(1240, 760).boundedTo(screen()->availableSize() - QSize(80, 80)));
        review->setFocus();
    }
    // The table and the panel use the editor, so they must go before it does.
    ~GameViewer() override { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

private:
    void save() {
        const QString path =
            ask_where_to_save(*this, tr("Save the game"), file_name_from(windowTitle(), "game") + ".battle.json",
                              {tr("Battles"), {"battle.json", "json"}});
        if (!path.isEmpty()) {
            attempt(*this, tr("The game was not saved"), [&] { io::save_battle(editor_.document().game(), path); });
        }
    }

    Editor editor_{this};
};

} // namespace

void show_in_viewer(QWidget& parent, const Game& game, const QString& title) {
    (new GameViewer(parent, game, title))->show();
}

} // namespace sandtable::gui
