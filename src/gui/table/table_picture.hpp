#pragma once

#include "gui/shell/editor.hpp"
#include "sandtable/render/table_image.hpp"

#include <QPainter>
#include <QPixmap>
#include <chrono>

namespace sandtable::gui {

/// The table with its names, kept so that it can follow a drag, a pan or a zoom at once.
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
    [[nodiscard]] bool covers(const render::Map& map) const;
    void paint_shifted(QPainter& painter, const render::Map& map, const Ids& chosen);

    std::chrono::milliseconds slow_from_;
    render::TableImage table_;
    QPixmap named_;                              ///< With the names too. It is painted only to be shifted.
    std::shared_ptr<render::KeptLabels> labels_; ///< As the preview under way began.
    bool pieces_stale_ = true;
    bool slow_ = false;
};

} // namespace sandtable::gui
