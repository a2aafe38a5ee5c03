#include "sandtable/render/export.hpp"
#include "scales.hpp"

#include <QPainter>

namespace sandtable::render {
namespace {

constexpr double key_row = 26;
constexpr double key_swatch = 18;
constexpr double key_margin = 10;

struct Key {
    QString text;
    QColor colour;
    const TroopType* type = nullptr;
    QPointF at;
};

std::vector<Key> keys_of(const Map& map) {
    constexpr std::size_t most_keys = 60;
    constexpr int widest_text = 260;
    std::vector<Key> keys;
    keys.reserve(map.battle.sides.size());
    for (const Side& side : map.battle.sides) {
        keys.push_back({one_line(side.label()), side_colour(map.battle, side.id)});
    }
    for (const TroopType& type : map.ruleset.types) {
        if (std::ranges::any_of(map.battle.units,
                                [&](const auto& unit) { return unit->type == type.id && unit->on_table(); })) {
            keys.push_back({one_line(capitalised(type.name)), QColor(0x66, 0x63, 0x5c), &type});
        }
    }
    for (const TerrainType& type : map.ruleset.terrain) {
        if (std::ranges::count(*map.battle.terrain, type.id, &Terrain::type) > 0) {
            keys.push_back({one_line(capitalised(type.name)),
                            QColor(QString::fromStdString(type.colour.empty() ? "#a9a99a" : type.colour))});
        }
    }
    keys.resize(std::min(keys.size(), most_keys));
    const QFontMetricsF metrics(map_font(12));
    QPointF next(ruler_width + key_margin, map.view.size.height() + key_margin);
    for (Key& key : keys) {
        key.text = metrics.elidedText(key.text, Qt::ElideRight, widest_text);
        const double width = key_swatch + 6 + metrics.horizontalAdvance(key.text);
        if (next.x() + width > map.view.size.width() - key_margin) {
            next = {ruler_width + key_margin, next.y() + key_row};
        }
        key.at = next;
        next.rx() += width + 20;
    }
    return keys;
}

void paint_troop_key(QPainter& painter, const Map& map, const Key& key) {
    Unit unit;
    unit.type = key.type->id;
    Arrangement one;
    one.stands.push_back({{{key_swatch / 2, 0}, 0}, {key_swatch, key_swatch}});
    paint_unit(painter, {{-key.at.x(), -key.at.y()}, 1, {map.view.size.width(), key.at.y() + key_row}}, map.ruleset,
               unit, one, key.colour);
}

} // namespace

QString one_line(const std::string& text) {
    QString line = QString::fromStdString(text).simplified();
    return line.removeIf([](QChar c) { return c.category() == QChar::Other_Control || c.isNonCharacter(); });
}

double legend_height(const Map& map) {
    const std::vector<Key> keys = keys_of(map);
    return keys.empty() ? 0 : keys.back().at.y() + key_swatch + key_margin - map.view.size.height();
}

void paint_legend(QPainter& painter, const Map& map) {
    painter.save();
    painter.fillRect(QRectF(0, map.view.size.height(), map.view.size.width(), legend_height(map)), colours::paper);
    painter.setFont(map_font(12));
    for (const Key& key : keys_of(map)) {
        if (key.type) {
            paint_troop_key(painter, map, key);
        } else {
            painter.setPen(QPen(key.colour.darker(150), 1));
            painter.setBrush(key.colour);
            painter.drawRect(QRectF(key.at, QSizeF(key_swatch, key_swatch)));
        }
        painter.setPen(colours::ink);
        painter.drawText(key.at + QPointF(key_swatch + 6, key_swatch - 5), key.text);
    }
    painter.restore();
}

} // namespace sandtable::render
