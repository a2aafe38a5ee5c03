#pragma once

#include "sandtable/model/battle.hpp"
#include "sandtable/model/report.hpp"

#include <QImage>
#include <QString>

namespace sandtable::render {

/// What a battle's or an army's file holds, at a glance.
struct Preview {
    QString name;   ///< Empty if it has none, or cannot be read.
    QString detail; ///< Its game and how far it has got; or else why there is no picture.
    QImage picture; ///< May be null.
};

/// Never throws, and does not read a very large file. It may be called from any thread. `size` is in pixels before
/// `pixel_ratio`.
[[nodiscard]] Preview preview_of(const QString& path, QSize size, double pixel_ratio);

/// A few pieces on bare cloth, as large as fits, with their names, findings and pinned measures.
[[nodiscard]] QImage scene_picture(const Game& game, const Report& report, LengthUnit unit, QSize size,
                                   double pixel_ratio);

} // namespace sandtable::render
