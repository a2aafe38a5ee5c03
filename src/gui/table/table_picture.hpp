#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/render/map.hpp"
#include "sandtable/render/shading.hpp"

#include <QPainter>
#include <QPixmap>
#include <chrono>

namespace sandtable::gui {

/// The table as it was last painted, so that only what has changed is painted again.
class TablePicture {
public:
    static constexpr std::chrono::milliseconds half_a_frame{8};

    /// A picture counts as slow if it takes `slow_from` or longer to paint.
    explicit TablePicture(std::chrono::milliseconds slow_from = half_a_frame) : slow_from_(slow_from) {}

    /// Call this when the battle or the selection changes.
    void forget_pieces() { pieces_stale_ = true; }

    /// While `moving`, a picture that is slow to paint is only shifted and scaled, if it holds all that is in view.
    /// `paint_arrows` is called once, for what lies over the pieces and under their names.
    void paint(
        QPainter& painter, const render::Map& map, const Editor& editor, bool moving,
        const render::Shading& shading = {}, const QList<QLineF>& keep_off = {},
        const std::function<void()>& paint_arrows = [] {});

private:
    /// All that the ground's picture depends on, besides the view.
    struct Ground {
        render::MapOptions options;
        double pixel_ratio = 0;
        std::shared_ptr<const Ruleset> ruleset;
        Setting setting;
        Shared<std::vector<Terrain>> terrain;
        std::vector<Picture> pictures;
        bool deploying = false;
        bool operator==(const Ground&) const = default;
    };

    /// A piece as it was painted.
    template <class Piece>
    struct Painted {
        Shared<Piece> piece;
        Bounds place;
    };

    /// Notes the pieces as they now are, and answers the ground of those that differ; all of it if any came or went.
    Bounds note_pieces(const render::Map& map);
    void repaint_ground(const render::Map& map);
    void repaint_pieces(const render::Map& map, const Ids& chosen, const Bounds& area);
    [[nodiscard]] bool covers(const render::Map& map) const;
    void paint_shifted(QPainter& painter, const render::Map& map, const Ids& chosen);

    std::chrono::milliseconds slow_from_;
    render::Viewport view_;
    Ground ground_;
    QImage bare_;
    render::Shading shading_;
    QImage shaded_;  ///< The bare ground with that on it.
    QImage table_;   ///< With the pieces too.
    QPixmap named_;  ///< With their names too. It is painted only to be shifted.
    Bounds command_; ///< The ground of the marks of command.
    std::vector<Painted<Unit>> units_;
    std::vector<Painted<Character>> characters_;
    std::vector<std::optional<std::size_t>> generals_;
    std::shared_ptr<render::KeptLabels> labels_; ///< As the preview under way began.
    bool pieces_stale_ = true;
    bool slow_ = false;
};

} // namespace sandtable::gui
