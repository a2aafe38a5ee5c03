#include "labels/lettering.hpp"
#include "sandtable/model/messages/profiles.hpp"
#include "sandtable/render/export.hpp"
#include "sandtable/rules/open_values.hpp"
#include "sandtable/rules/remarks.hpp"
#include "scales.hpp"
#include "signs.hpp"

#include <QPainter>

namespace sandtable::render {
namespace {

constexpr double key_row = 26;
constexpr double key_swatch = 18;
constexpr double key_margin = 10;

struct Key {
    QString text;
    QColor colour;                 ///< Of its swatch, if it has one.
    std::optional<Profile> troops; ///< Whose sign it shows.
    QString counter;
    QPointF at;

    [[nodiscard]] double sign_width() const { return counter.isEmpty() ? key_swatch : counter_size(counter).width(); }
};

/// What each counter that is on the table stands for.
void add_counter_keys(std::vector<Key>& keys, const Map& map) {
    std::vector<Subject> placed;
    for (const Holder holder : {Holder::Unit, Holder::Character}) {
        std::ranges::copy_if(map.battle.subjects(holder), std::back_inserter(placed), [&](Subject each) {
            return holder == Holder::Unit ? map.report.units[each.index].at.has_value()
                                          : map.report.characters[each.index].stand.has_value();
        });
    }
    const auto add = [&](const auto& entry, const auto& is_on) {
        if (!entry.counter.empty() && std::ranges::any_of(placed, is_on)) {
            keys.push_back({.text = one_line(capitalised(entry.name)), .counter = one_line(entry.counter)});
        }
    };
    for (const Attribute& state : map.ruleset.attributes) {
        add(state, [&](Subject each) { return map.battle.record_of(each).is_set(state.id); });
        for (const Attribute::Choice& choice : state.choices) {
            add(choice, [&](Subject each) {
                const Datum* value = map.battle.record_of(each).find(state.id);
                return value && *value == Datum(choice.id);
            });
        }
    }
    for (std::size_t i = 0; i < map.ruleset.facts.size(); ++i) {
        add(map.ruleset.facts[i], [&](Subject each) {
            const FactValues& facts = rules::facts_of(map.report, each);
            return i < facts.size() && facts[i].value != 0;
        });
    }
    for (const Order& order : map.ruleset.orders) {
        add(order,
            [&](Subject each) { return each.holder == Holder::Unit && map.battle.units[each.index]->holds(order.id); });
    }
}

/// What each sign that is on the table stands for.
void add_sign_keys(std::vector<Key>& keys, const Map& map) {
    const QColor grey(0x66, 0x63, 0x5c);
    const auto is_used = [&](const auto& uses) {
        return std::ranges::any_of(map.battle.units, [&](const auto& unit) { return unit->on_table() && uses(*unit); });
    };
    for (const TroopType& type : map.ruleset.types) {
        if (is_used([&](const Unit& unit) { return unit.type == type.id; })) {
            keys.push_back({one_line(capitalised(type.name)), grey, Profile{.type = type.id}});
        }
    }
    for (const WeaponSign sign : {WeaponSign::Long, WeaponSign::Missile}) {
        Profile armed;
        std::vector<std::string> names;
        for (const Weapon& weapon : map.ruleset.weapons) {
            if (sign_of(weapon) == sign && is_used([&](const Unit& unit) { return has(unit.weapons, weapon.id); })) {
                armed.weapons = {weapon.id};
                names.push_back(weapon.name);
            }
        }
        if (!names.empty()) {
            keys.push_back({one_line(capitalised(listed(names, "or"))), grey, armed});
        }
    }
}

std::vector<Key> keys_of(const Map& map) {
    constexpr std::size_t most_keys = 60;
    constexpr int widest_text = 260;
    std::vector<Key> keys;
    keys.reserve(map.battle.sides.size());
    for (const Side& side : map.battle.sides) {
        keys.push_back({one_line(side.label()), fill_colour(side_colour(map.battle, side.id), map.options)});
    }
    add_sign_keys(keys, map);
    for (const TerrainType& type : map.ruleset.terrain) {
        if (std::ranges::count(*map.battle.terrain, type.id, &Terrain::type) > 0) {
            keys.push_back(
                {one_line(capitalised(type.name)),
                 fill_colour(QString::fromStdString(type.colour.empty() ? "#a9a99a" : type.colour), map.options)});
        }
    }
    add_counter_keys(keys, map);
    keys.resize(std::min(keys.size(), most_keys));
    const QFontMetricsF metrics(map_font(12));
    for (Key& key : keys) {
        key.text = metrics.elidedText(key.text, Qt::ElideRight, widest_text);
    }
    if (rules::uses_stand_ins(map.ruleset, map.battle)) {
        keys.push_back({one_line(messages::stand_ins_in_use().display())});
    }
    QPointF next(ruler_width + key_margin, map.view.size.height() + key_margin);
    for (Key& key : keys) {
        const double width = key.sign_width() + 6 + metrics.horizontalAdvance(key.text);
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
    static_cast<Profile&>(unit) = key.troops.value_or(Profile());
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
    painter.fillRect(QRectF(0, map.view.size.height(), map.view.size.width(), legend_height(map)),
                     map.options.save_ink ? Qt::white : colours::paper);
    for (const Key& key : keys_of(map)) {
        if (key.troops) {
            paint_troop_key(painter, map, key);
        } else if (!key.counter.isEmpty()) {
            paint_counter(painter, key.at + QPointF(0, key_swatch - counter_height) / 2, key.counter);
        } else if (key.colour.isValid()) {
            painter.setPen(QPen(key.colour.darker(150), 1));
            painter.setBrush(key.colour);
            painter.drawRect(QRectF(key.at, QSizeF(key_swatch, key_swatch)));
        }
        painter.setPen(colours::ink);
        painter.setFont(map_font(12));
        painter.drawText(key.at + QPointF(key.sign_width() + 6, key_swatch - 5), key.text);
    }
    painter.restore();
}

} // namespace sandtable::render
