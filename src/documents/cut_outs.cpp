#include "marker_cards.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/markers.hpp"

// Trays and stands at true size. Sizes here are in dots unless they belong to the model.
namespace sandtable::documents {
namespace {

constexpr double tray_rim = 3;

/// A piece's name along the rear of its paper stand or tray, so that it is known once it has been cut out.
void write_name_on(QPainter& painter, const QRectF& area, const std::string& name) {
    const QRectF strip(area.left() + 1.5, area.bottom() - 10.5, area.width() - 3, 9);
    if (area.height() > 3 * strip.height() && !name.empty()) {
        painter.fillRect(strip, Qt::white);
        painter.setPen(render::colours::ink);
        painter.setFont(page_font(7));
        write_in(painter, strip, render::one_line(name), Qt::AlignHCenter);
    }
}

/// The unit and its bases, formed at the origin and not disordered.
std::pair<Unit, Arrangement> unit_at_origin(const Game& game, const Unit& original) {
    const Tolerance tolerance = tolerance_of(*game.ruleset, game.battle);
    Unit unit = original.loose() ? rules::formed(*game.ruleset, original, {}, tolerance) : original;
    unit.at.reset();
    while (const Attribute* disorder = game.ruleset->state_meaning(StateMeaning::Disorder, unit.record)) {
        unit.record.values.erase(disorder->id);
    }
    return {unit, rules::arrange(*game.ruleset, unit, tolerance)};
}

render::Viewport true_size(const Bounds& area) {
    return {area.low, dots_per_millimetre, QSizeF(area.size().width, area.size().depth) * dots_per_millimetre};
}

QString tray_caption(const Unit& unit, Size size) {
    return Documents::tr("%1, %2 × %3 mm")
        .arg(name_in_text(unit.label()), QString::fromStdString(format_number(size.width, 1)),
             QString::fromStdString(format_number(size.depth, 1)));
}

/// Unset unless the piece has a marker, and markers are wanted.
std::optional<CutOut> card_for(const Game& game, const Piece& piece, const PrintOptions& options) {
    const Marker* marker = options.markers ? rules::marker_on(*game.battle.markers, piece.id) : nullptr;
    return marker ? std::optional(piece_card(game.battle, *marker)) : std::nullopt;
}

CutOut tray_for(const Game& game, const Unit& original, const PrintOptions& options) {
    auto [unit, arrangement] = unit_at_origin(game, original);
    std::erase_if(arrangement.stands, [](const Stand& stand) { return stand.skirmisher; });
    std::ranges::copy(arrangement.character_places, std::back_inserter(arrangement.stands));
    Bounds inside;
    for (const Stand& stand : arrangement.stands) {
        inside.add(stand.box().bounds());
    }
    const render::Viewport view = true_size(inside.grown(tray_rim));
    const QColor colour = render::side_colour(game.battle, unit.side);
    const auto card = card_for(game, unit, options);
    CutOut tray{tray_caption(unit, inside.size()), view.size,
                [view, colour, name = card ? "" : tray_caption(unit, inside.size()).toStdString(),
                 stands = std::make_shared<std::vector<Stand>>(arrangement.stands)](QPainter& painter) {
                    painter.setPen(QPen(Qt::black, 0.8));
                    painter.setBrush(QColor::fromHslF(colour.hslHueF(), colour.hslSaturationF(), 0.88F));
                    painter.drawRect(QRectF({}, view.size));
                    painter.setPen(QPen(Qt::darkGray, 0.5));
                    painter.setBrush(Qt::white);
                    for (const Stand& stand : *stands) {
                        painter.drawPolygon(view.to_screen(stand.box()));
                    }
                    const QPointF tip(view.size.width() / 2, 2);
                    painter.setPen(Qt::NoPen);
                    painter.setBrush(colour);
                    painter.drawPolygon(QPolygonF({tip, tip + QPointF(7, 8), tip + QPointF(-7, 8)}));
                    write_name_on(painter, QRectF({}, view.size).adjusted(10, 0, -10, 0), name);
                }};
    tray.names_itself = true;
    for (const Stand& stand : arrangement.stands) {
        const QRectF base = view.to_screen(stand.box().bounds());
        tray.seams_across.push_back(base.left());
        tray.seams_down.push_back(base.top());
    }
    return card ? with_card(tray, view.to_screen(Vec{0, arrangement.measurements.size.depth}), *card) : tray;
}

/// A unit's stands in rows, in blocks that fit a page, so that no stand is cut in two.
void add_stands(PagePacker& pages, const Game& game, const Unit& original) {
    const auto [unit, arrangement] = unit_at_origin(game, original);
    const QSizeF room = pages.largest() / dots_per_millimetre;
    const QColor colour = render::side_colour(game.battle, unit.side);
    Arrangement block;
    Bounds extent;
    const auto flush = [&, &troops = unit] {
        const render::Viewport view = true_size(extent);
        pages.add({render::one_line(troops.label()), view.size,
                   [ruleset = game.ruleset, troops, block, view, colour](QPainter& painter) {
                       render::paint_unit(painter, view, *ruleset, troops, block, colour);
                       for (const Stand& stand : block.stands) {
                           write_name_on(painter, view.to_screen(stand.box().bounds()), troops.label());
                       }
                   }});
        block = {};
        extent = {};
    };
    Vec next;
    for (Stand stand : arrangement.stands) {
        if (!extent.empty() && next.x + stand.size.width > room.width()) {
            next = {0, extent.high.y};
        }
        if (!extent.empty() && next.y + stand.size.depth > room.height()) {
            flush();
            next = {};
        }
        stand.pose = {next + Vec{stand.size.width / 2, 0}, 0};
        extent.add(block.stands.emplace_back(stand).box().bounds());
        next.x += stand.size.width;
    }
    flush();
}

CutOut character_stand(const Game& game, const Character& original) {
    Battle alone;
    alone.sides = game.battle.sides;
    Character& character = alone.characters.emplace_back(original).edit();
    character.at = Pose{};
    character.leads.clear();
    for (Side& side : alone.sides) {
        side.general.clear();
    }
    const Size base = base_of(*game.ruleset, character);
    const render::Viewport view = true_size(Box::at({}, base).bounds());
    return {render::one_line(character.label()), view.size, [ruleset = game.ruleset, alone, view](QPainter& painter) {
                Report report = rules::check(*ruleset, alone);
                std::ranges::fill(report.generals, std::nullopt);
                render::paint_pieces(painter, {*ruleset, alone, report, view, {}});
                write_name_on(painter, QRectF({}, view.size), alone.characters.front()->label());
            }};
}

} // namespace

Booklet movement_trays(const rules::Handout& handout, const PrintOptions& options) {
    PagePacker pages(blank_booklet(handout, options, Documents::tr("Movement trays")));
    const Game shown = only_side(handout);
    std::vector<CutOut> trays(shown.battle.units.size());
    std::ranges::transform(shown.battle.units, trays.begin(),
                           [&](const auto& unit) { return tray_for(shown, *unit, options); });
    for (const auto& character : shown.battle.characters) {
        if (const auto card = card_for(shown, *character, options)) {
            trays.push_back(*card);
        }
    }
    // The small ones go last, into the gaps that the large ones leave.
    std::ranges::stable_sort(trays, std::greater(),
                             [](const CutOut& tray) { return tray.size.width() * tray.size.height(); });
    for (const CutOut& tray : trays) {
        pages.add(tray);
    }
    return pages.finish();
}

Booklet paper_stands(const rules::Handout& handout, const PrintOptions& options) {
    PagePacker pages(blank_booklet(handout, options, Documents::tr("Paper stands")));
    const Game shown = only_side(handout);
    for (const auto& unit : shown.battle.units) {
        add_stands(pages, shown, *unit);
        if (const auto card = card_for(shown, *unit, options)) {
            pages.add(*card);
        }
    }
    for (const auto& character : shown.battle.characters) {
        const CutOut stand = character_stand(shown, *character);
        const auto card = card_for(shown, *character, options);
        pages.add(card ? with_card(stand, {stand.size.width() / 2, stand.size.height()}, *card) : stand);
    }
    return pages.finish();
}

} // namespace sandtable::documents
