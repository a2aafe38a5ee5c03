#include "page.hpp"
#include "sandtable/io/problem.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"

// Trays and stands at true size. Sizes here are in dots unless they belong to the model.
namespace sandtable::documents {
namespace {

constexpr double tray_rim = 3;
constexpr double caption_height = 18;
constexpr double ruler_room = 64;
constexpr double cut_gap = 16;

struct CutOut {
    QString caption;
    QSizeF size;
    std::function<void(QPainter&)> paint; ///< From its own top left corner.
    std::vector<double> seams_across;     ///< The places where it is best divided, from its left.
    std::vector<double> seams_down;
};

/// Divides `size` into the fewest parts of at most `most`, cutting at `seams` where it can. Returns the positions of
/// the cuts, from 0 to `size`.
std::vector<double> cuts_through(double size, double most, const std::vector<double>& seams) {
    std::vector<double> cuts{0};
    while (size - cuts.back() > most + noise) {
        const double from = cuts.back();
        const double parts = std::ceil((size - from) / most);
        const double even = from + (size - from) / parts;
        const auto cost = [&](double seam) {
            const bool adds_a_part = size - seam > (parts - 1) * most + noise;
            return seam < from + most / 3 || seam > from + most + noise
                       ? unbounded
                       : std::abs(seam - even) + (adds_a_part ? most : 0);
        };
        const auto seam = std::ranges::min_element(seams, {}, cost);
        cuts.push_back(seam != seams.end() && cost(*seam) < unbounded ? *seam : even);
    }
    cuts.push_back(size);
    return cuts;
}

void paint_check_ruler(QPainter& painter, const QRectF& body) {
    constexpr int millimetres = 100;
    const QPointF start(body.left(), body.bottom() - 20);
    painter.setPen(QPen(Qt::black, 0.5, Qt::SolidLine, Qt::FlatCap));
    painter.setFont(page_font(9));
    painter.fillRect(QRectF(start, QSizeF(millimetres * dots_per_millimetre, 4)), Qt::black);
    for (int i = 0; i <= millimetres; ++i) {
        const QPointF foot = start + QPointF(i * dots_per_millimetre, 0);
        painter.drawLine(foot, foot - QPointF(0, i % 10 == 0 ? 14 : i % 5 == 0 ? 10 : 6));
        if (i % 10 == 0) {
            painter.drawText(QRectF(foot + QPointF(-15, 6), QSizeF(30, 14)), Qt::AlignCenter, QString::number(i));
        }
    }
    painter.setFont(page_font(11));
    painter.drawText(
        QRectF(start + QPointF(millimetres * dots_per_millimetre + 20, -18), body.bottomRight()),
        Qt::AlignVCenter | Qt::TextWordWrap,
        Documents::tr(
            "This ruler must measure 100 mm. If it does not, print at actual size, without fitting to the page."));
}

/// Sets cut-outs in rows on pages, and spreads one that is larger than a page over several.
class PagePacker {
public:
    explicit PagePacker(Booklet booklet)
        : booklet_(std::move(booklet)), body_(body_of(booklet_.layout)), room_(body_.adjusted(0, 0, 0, -ruler_room)) {}

    [[nodiscard]] QSizeF largest() const { return room_.size() - QSizeF(0, caption_height); }

    void add(const CutOut& whole) {
        const std::vector<double> xs = cuts_through(whole.size.width(), largest().width(), whole.seams_across);
        const std::vector<double> ys = cuts_through(whole.size.height(), largest().height(), whole.seams_down);
        const std::size_t across = xs.size() - 1;
        const std::size_t down = ys.size() - 1;
        for (std::size_t row = 0; row < down; ++row) {
            for (std::size_t column = 0; column < across; ++column) {
                const QRectF part(QPointF(xs[column], ys[row]), QPointF(xs[column + 1], ys[row + 1]));
                const QString caption =
                    down > 1 ? Documents::tr("[Row %1, part %2 of %3] %4")
                                   .arg(QString::number(row + 1), QString::number(column + 1), QString::number(across),
                                        whole.caption)
                             : Documents::tr("[Part %1 of %2] %3")
                                   .arg(QString::number(column + 1), QString::number(across), whole.caption);
                place(across * down == 1 ? whole : tile_of(whole, part, caption));
            }
        }
    }

    Booklet finish() {
        pages_.resize(std::max<std::size_t>(pages_.size(), 1));
        for (auto& items : pages_) {
            booklet_.pages.emplace_back([items = std::move(items), body = body_](QPainter& painter) {
                for (const auto& [slot, item] : items) {
                    painter.save();
                    painter.setFont(page_font(10));
                    write_in(painter, QRectF(slot.topLeft(), QSizeF(slot.width(), caption_height - 2)), item.caption);
                    painter.translate(slot.topLeft() + QPointF(0, caption_height));
                    item.paint(painter);
                    painter.restore();
                }
                paint_check_ruler(painter, body);
            });
        }
        return std::move(booklet_);
    }

private:
    static CutOut tile_of(const CutOut& whole, const QRectF& part, const QString& caption) {
        return {caption, part.size(), [paint = whole.paint, part, size = whole.size](QPainter& painter) {
                    painter.translate(-part.topLeft());
                    painter.save();
                    painter.setClipRect(part.adjusted(-0.5, -0.5, 0.5, 0.5));
                    paint(painter);
                    painter.restore();
                    painter.setPen(QPen(render::colours::error, 0.8, Qt::DashLine));
                    for (const double x : {part.left(), part.right()}) {
                        if (x > noise && x < size.width() - noise) {
                            painter.drawLine(QLineF(x, part.top(), x, part.bottom()));
                        }
                    }
                    for (const double y : {part.top(), part.bottom()}) {
                        if (y > noise && y < size.height() - noise) {
                            painter.drawLine(QLineF(part.left(), y, part.right(), y));
                        }
                    }
                }};
    }

    void place(CutOut item) {
        constexpr std::size_t most_pages = 2000;
        const double caption = QFontMetricsF(page_font(10)).horizontalAdvance(item.caption) + 4;
        const QSizeF size(std::max(item.size.width(), std::min(caption, room_.width() / 2 - cut_gap)),
                          item.size.height() + caption_height);
        if (next_.x() + size.width() > room_.right() + noise) {
            next_ = {room_.left(), row_bottom_ + cut_gap};
        }
        if (pages_.empty() || next_.y() + size.height() > room_.bottom() + noise) {
            pages_.emplace_back();
            next_ = room_.topLeft();
            row_bottom_ = 0;
        }
        if (pages_.size() > most_pages) {
            throw io::FileError(
                {}, Documents::tr("At true size these would take more than the limit of 2,000 pages.").toStdString());
        }
        pages_.back().emplace_back(QRectF(next_, size), std::move(item));
        row_bottom_ = std::max(row_bottom_, next_.y() + size.height());
        next_.rx() += size.width() + cut_gap;
    }

    Booklet booklet_;
    QRectF body_;
    QRectF room_;
    QPointF next_;
    double row_bottom_ = 0;
    std::vector<std::vector<std::pair<QRectF, CutOut>>> pages_;
};

/// A piece's name along the rear of its paper stand or tray, so that it is known once it has been cut out.
void write_name_on(QPainter& painter, const QRectF& area, const std::string& name) {
    const QRectF strip(area.left() + 1.5, area.bottom() - 10.5, area.width() - 3, 9);
    if (area.height() > 3 * strip.height()) {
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

CutOut tray_for(const Game& game, const Unit& original) {
    auto [unit, arrangement] = unit_at_origin(game, original);
    std::erase_if(arrangement.stands, [](const Stand& stand) { return stand.skirmisher; });
    Bounds inside;
    for (const Stand& stand : arrangement.stands) {
        inside.add(stand.box().bounds());
    }
    const render::Viewport view = true_size(inside.grown(tray_rim));
    const QColor colour = render::side_colour(game.battle, unit.side);
    CutOut tray{tray_caption(unit, inside.size()), view.size,
                [view, colour, name = unit.label(),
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
    for (const Stand& stand : arrangement.stands) {
        const QRectF base = view.to_screen(stand.box().bounds());
        tray.seams_across.push_back(base.left());
        tray.seams_down.push_back(base.top());
    }
    return tray;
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
    const Size base = character.base.value_or(game.ruleset->characters.base);
    const render::Viewport view = true_size(Box::at({}, base).bounds());
    return {render::one_line(character.label()), view.size, [ruleset = game.ruleset, alone, view](QPainter& painter) {
                Report report = rules::check(*ruleset, alone);
                std::ranges::fill(report.generals, std::nullopt);
                render::paint_pieces(painter, {*ruleset, alone, report, view, {}});
                write_name_on(painter, QRectF({}, view.size), alone.characters.front()->label());
            }};
}

} // namespace

Booklet movement_trays(const Game& game, const PrintOptions& options) {
    PagePacker pages(blank_booklet(game, options, Documents::tr("Movement trays"), QPageLayout::Portrait));
    const Game shown = only_side(game, options.side);
    std::vector<CutOut> trays(shown.battle.units.size());
    std::ranges::transform(shown.battle.units, trays.begin(), [&](const auto& unit) { return tray_for(shown, *unit); });
    // Trays of like depth share their rows with the least waste.
    std::ranges::stable_sort(trays, std::greater(), [](const CutOut& tray) { return tray.size.height(); });
    for (const CutOut& tray : trays) {
        pages.add(tray);
    }
    return pages.finish();
}

Booklet paper_stands(const Game& game, const PrintOptions& options) {
    PagePacker pages(blank_booklet(game, options, Documents::tr("Paper stands"), QPageLayout::Portrait));
    const Game shown = only_side(game, options.side);
    for (const auto& unit : shown.battle.units) {
        add_stands(pages, shown, *unit);
    }
    for (const auto& character : shown.battle.characters) {
        pages.add(character_stand(shown, *character));
    }
    return pages.finish();
}

} // namespace sandtable::documents
