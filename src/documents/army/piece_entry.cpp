#include "piece_entry.hpp"

#include "sandtable/model/origins.hpp"
#include "sandtable/rules/blanks.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/remarks.hpp"
#include "sandtable/vision/picture.hpp"

#include <QPainter>
#include <QPainterPath>

namespace sandtable::documents {
namespace {

using render::one_line;

constexpr double box_side = 12;
constexpr double box_step = 14;
constexpr double five_boxes = 5 * box_step + 5;
constexpr int most_boxes = 60;

QString dotted(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString lines_of(const std::string& text) {
    QStringList lines = QString::fromStdString(text).split('\n');
    std::ranges::transform(lines, lines.begin(), [](const QString& line) { return one_line(line.toStdString()); });
    lines.removeAll(QString());
    return lines.join('\n');
}

/// A type is named for several, as "monsters" is, and its id is often the word for one.
std::string type_name(const Ruleset& ruleset, const Unit& unit) {
    std::string name = ruleset.types.name_of(unit.type);
    if (unit.count == 1 && normal_id(name) == normal_id(unit.type) + 's') {
        name.pop_back();
    }
    return name;
}

struct EntryWriter {
    const Game& game;
    const Report& report;
    LengthUnit unit;
    const Ruleset& ruleset = *game.ruleset;

    [[nodiscard]] QString named_length(const QString& name, std::optional<double> millimetres) const {
        return millimetres ? name.arg(one_line(format_length(*millimetres, unit))) : QString();
    }

    /// Whether the rules take this range from one of the unit's own stats, which are all listed.
    [[nodiscard]] bool has_as_stat(const Unit& troops, double range) const {
        return std::ranges::any_of(ruleset.shooting.range.symbols(), [&](expr::Symbol name) {
            const auto* stat = std::get_if<AttributeIndex>(&ruleset.meanings[name]);
            return stat && troops.record.number(ruleset.attributes[stat->index].id) == range;
        });
    }

    [[nodiscard]] QString range_of(std::size_t index) const {
        try {
            const auto shooting = rules::shooting_of(ruleset, game.battle, report, index);
            if (!shooting || has_as_stat(*game.battle.units[index], shooting->range)) {
                return {};
            }
            const bool assumed = ruleset.shooting.citation.origin == Origin::Assumed && !follows_a_book(ruleset);
            return named_length(assumed ? Documents::tr("Range %1 (assumed)") : Documents::tr("Range %1"),
                                shooting->range);
        } catch (const expr::Error&) {
            return {}; // The findings say which rule fails.
        }
    }

    [[nodiscard]] PieceEntry start(Subject subject, const std::string& what, const Ids& kit,
                                   QStringList numbers) const {
        const Piece& piece = *game.battle.piece_at(subject);
        QString troops =
            one_line(capitalised(piece.race.empty() ? what : ruleset.races.name_of(piece.race) + ' ' + what));
        troops = piece.mount.empty() ? troops : Documents::tr("%1, on %2").arg(troops, name_in_text(piece.mount));
        for (const std::string& stat : rules::describe_stats(ruleset, piece.record, unit)) {
            numbers << one_line(capitalised(stat));
        }
        QStringList facts;
        for (const rules::Remark& remark : rules::remarks_on(ruleset, game.battle, report, subject)) {
            const QString text = remark.reminder ? QString() : one_line(remark.message.display(unit));
            facts << (remark.citation.origin == Origin::Assumed && !text.isEmpty()
                          ? Documents::tr("%1 (assumed)").arg(text)
                          : text);
        }
        return {.name = one_line(piece.label()),
                .troops = kit.empty() ? troops : Documents::tr("%1, with %2").arg(troops, one_line(listed(kit))),
                .numbers = dotted(numbers),
                .facts = dotted(facts),
                .notes = lines_of(piece.notes),
                .colour = render::side_colour(game.battle, piece.side),
                .portrait = piece.portrait,
                .ruleset = game.ruleset};
    }

    [[nodiscard]] static QString base_text(Size base) {
        return Documents::tr("%1\u00a0×\u00a0%2\u00a0mm")
            .arg(one_line(format_number(base.width, 1)), one_line(format_number(base.depth, 1)));
    }

    [[nodiscard]] PieceEntry of_character(std::size_t index) const {
        const Character& character = *game.battle.characters[index];
        const bool is_general = std::ranges::count(report.generals, std::optional(index)) > 0;
        Ids kit = ruleset.skills.names_of(character.skills);
        std::ranges::copy(ruleset.items.names_of(character.items), std::back_inserter(kit));
        PieceEntry entry = start({Holder::Character, index},
                                 (is_general ? Documents::tr("general") : Documents::tr("character")).toStdString(),
                                 kit, {named_length(Documents::tr("Move %1"), character.move)});
        entry.formation =
            dotted({character.leads.empty()
                        ? ""
                        : Documents::tr("With %1").arg(name_in_text(game.battle.label_of(character.leads))),
                    base_text(base_of(ruleset, character))});
        entry.points = points_of(rules::price_of(ruleset, character));
        return entry;
    }

    [[nodiscard]] PieceEntry of_unit(std::size_t index) const {
        const Unit& troops = *game.battle.units[index];
        Ids kit = ruleset.weapons.names_of(troops.weapons);
        kit.insert(kit.end(), troops.standards > 0 ? 1 : 0, Documents::tr("standard").toStdString());
        kit.insert(kit.end(), troops.musicians > 0 ? 1 : 0, Documents::tr("musician").toStdString());
        const std::string type = type_name(ruleset, troops);
        const auto move = troops.move ? troops.move : rules::move_allowance(ruleset, game.battle, report, index);
        PieceEntry entry = start({Holder::Unit, index}, troops.kind.empty() ? type : troops.kind + " (" + type + ')',
                                 kit, {named_length(Documents::tr("Move %1"), move), range_of(index)});
        entry.left = report.units[index].measurements.count;
        entry.lost = troops.losses;
        entry.formation = dotted({formation_with_leaders(game, report, index), base_text(base_of(ruleset, troops))});
        entry.points = points_of(rules::price_of(ruleset, troops));
        entry.unit = game.battle.units[index];
        return entry;
    }

    void add(PieceGroup& group, Subject piece) const {
        const bool is_unit = piece.holder == Holder::Unit;
        group.pieces.push_back(is_unit ? of_unit(piece.index) : of_character(piece.index));
        group.price += is_unit ? rules::price_of(ruleset, *game.battle.units[piece.index])
                               : rules::price_of(ruleset, *game.battle.characters[piece.index]);
    }
};

void paint_star(QPainter& painter, QPointF centre, double radius, const QColor& colour) {
    QPolygonF star;
    for (int point = 0; point < 10; ++point) {
        const Vec way = ahead_of(36.0 * point) * (radius * (point % 2 == 0 ? 0.72 : 0.3));
        star << centre + QPointF(way.x, way.y);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
    painter.setBrush(Qt::white);
    painter.drawPolygon(star);
}

int boxes_in_row(double width) {
    return 5 * std::max(1, static_cast<int>((width + 7) / five_boxes));
}

} // namespace

void PieceEntry::paint_picture(QPainter& painter, const QRectF& area) const {
    constexpr double largest_scale = 1.3;
    painter.save();
    QPainterPath frame;
    frame.addRoundedRect(area, 4, 4);
    painter.fillPath(frame, QColor(0xf1, 0xf0, 0xe8));
    painter.setClipPath(frame);
    if (const QImage photo = portrait ? vision::decode_picture(QByteArray::fromStdString(**portrait)) : QImage();
        !photo.isNull()) {
        QRectF place({}, QSizeF(photo.size()).scaled(area.size(), Qt::KeepAspectRatio));
        place.moveCenter(area.center());
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(place, photo);
    } else if (unit) {
        Unit alone = **unit;
        alone.stands.clear();
        alone.joiners = 0;
        alone.at = Pose{};
        const Arrangement laid = rules::arrange(*ruleset, alone, ruleset->tolerance);
        Bounds shown = laid.footprint.bounds();
        shown.add(Bounds{shown.centre(), shown.centre()}.grown(area.height() / largest_scale / 2));
        painter.translate(area.topLeft());
        render::paint_unit(painter, render::Viewport::fitting(shown, area.size(), 6), *ruleset, alone, laid, colour);
    } else {
        paint_star(painter, area.center(), std::min(26.0, 0.32 * area.height()), colour);
    }
    painter.restore();
}

double PieceEntry::boxes_height(double width) const {
    return left + lost > most_boxes ? box_step : box_step * std::ceil(1.0 * (left + lost) / boxes_in_row(width));
}

void PieceEntry::paint_boxes(QPainter& painter, const QRectF& area) const {
    if (left + lost > most_boxes) {
        Paragraph{Documents::tr("%1 left of %2").arg(left).arg(left + lost)}.paint(painter, area);
        return;
    }
    const int in_row = boxes_in_row(area.width());
    painter.setPen(QPen(quiet_ink, 0.7));
    painter.setBrush(Qt::NoBrush);
    for (int i = 0; i < left + lost; ++i) {
        const auto [row, place] = std::div(i, in_row);
        const auto [fives, rest] = std::div(place, 5);
        const QRectF box(area.left() + fives * five_boxes + rest * box_step, area.top() + row * box_step, box_side,
                         box_side);
        painter.drawRect(box);
        if (i < lost) {
            painter.drawLines({QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())});
        }
    }
}

std::vector<PieceGroup> groups_of(const Game& game, const Report& report, const std::string& side, LengthUnit unit) {
    const Battle& battle = game.battle;
    const EntryWriter writer{game, report, unit};
    std::vector<PieceGroup> groups;
    PieceGroup characters{Documents::tr("Characters")};
    for (std::size_t i = 0; i < battle.characters.size(); ++i) {
        if (battle.characters[i]->side != side) {
            continue;
        }
        const std::vector<std::size_t>& members = report.characters[i].members;
        PieceGroup& group =
            members.empty() ? characters
                            : groups.emplace_back(
                                  Documents::tr("The brigade of %1").arg(name_in_text(battle.characters[i]->label())));
        writer.add(group, {Holder::Character, i});
        for (const std::size_t member : members) {
            if (battle.units[member]->side == side) {
                writer.add(group, {Holder::Unit, member});
            }
        }
    }
    PieceGroup units{groups.empty() ? Documents::tr("Units") : Documents::tr("Units in no brigade")};
    for (std::size_t i = 0; i < battle.units.size(); ++i) {
        const Character* commander =
            battle.units[i]->brigade.empty() ? nullptr : battle.character(battle.units[i]->brigade);
        if (battle.units[i]->side == side && !(commander && commander->side == side)) {
            writer.add(units, {Holder::Unit, i});
        }
    }
    groups.insert(groups.end(), {characters, units});
    std::erase_if(groups, [](const PieceGroup& group) { return group.pieces.empty(); });
    return groups;
}

QString formation_with_leaders(const Game& game, const Report& report, std::size_t index) {
    const Unit& unit = *game.battle.units[index];
    QStringList leaders;
    for (const auto& character : game.battle.characters) {
        if (character->joined() && character->leads == unit.id) {
            leaders << name_in_text(character->label());
        }
    }
    const QString formation = one_line(rules::describe_formation(*game.ruleset, unit, report.units[index]));
    return leaders.isEmpty() ? formation : Documents::tr("%1, with %2").arg(formation, leaders.join(", "));
}

QString points_of(const rules::Price& price) {
    return price.points ? (price.unpriced.empty() ? Documents::tr("%1 pts") : Documents::tr("%1+ pts"))
                              .arg(one_line(format_number(*price.points)))
                        : QString();
}

} // namespace sandtable::documents
