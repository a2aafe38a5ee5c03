#pragma once

#include "gui/shell/editor.hpp"
#include "gui/tools/gesture.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"

#include <QPainter>

namespace sandtable::gui {

/// A gesture on the selected pieces, which remembers how they stood and shows that as a ghost.
class PieceGesture : public Gesture {
public:
    explicit PieceGesture(Editor& in)
        : editor(in), game(as_handled(in)), report(in.report()), ids(in.selected_on_table()) {
        shows_cost = !in.matching();
        for (const std::string& id : ids) {
            ghosts_.push_back(rules::footprint_of(game.battle, report, id));
        }
    }

    void paint(QPainter& painter, const render::Map& map) const override {
        painter.setPen(QPen(QColor(37, 34, 28, 170), 1, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 22));
        for (const Footprint* ghost : ghosts_) {
            for (const Box& part : ghost->parts()) {
                painter.drawPolygon(map.view.to_screen(part));
            }
        }
    }

protected:
    /// How far the furthest-moving corner goes.
    [[nodiscard]] QString travel_text(const Motion& motion) const {
        double furthest = 0;
        for (const Footprint* ghost : ghosts_) {
            furthest = std::max(furthest, rules::furthest_travel(*ghost, motion));
        }
        return editor.length_text(furthest);
    }

    [[nodiscard]] bool is_allowed(const Actions& tried) const {
        return std::holds_alternative<Applied>(editor.try_out(tried));
    }

    Editor& editor;
    const Game game;
    const Report report;
    const Ids ids;

private:
    /// To match the table, pieces are handled as in deployment, where nothing limits them.
    static Game as_handled(const Editor& editor) {
        Game game = editor.game();
        if (editor.matching()) {
            game.battle.turn = 0;
            game.battle.stage.reset();
            game.battle.victory.reset();
        }
        return game;
    }

    std::vector<const Footprint*> ghosts_;
};

} // namespace sandtable::gui
