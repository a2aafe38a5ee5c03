#include "page_packer.hpp"

#include "sandtable/io/problem.hpp"

namespace sandtable::documents {
namespace {

constexpr double caption_height = 18;
constexpr double ruler_room = 48;
constexpr double cut_gap = 6;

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
    constexpr double narrow = 250;
    const QRectF beside(start + QPointF(millimetres * dots_per_millimetre + 20, -20), body.bottomRight());
    painter.drawText(beside, Qt::AlignVCenter | Qt::TextWordWrap,
                     beside.width() < narrow ? Documents::tr("Must be 100 mm: print at actual size.")
                                             : Documents::tr("This ruler must measure 100 mm. If it does not, print at "
                                                             "actual size, without fitting to the page."));
}

CutOut tile_of(const CutOut& whole, const QRectF& part, const QString& caption) {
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

/// What is left of the free rectangles once `taken` is not free.
std::vector<QRectF> gaps_without(const std::vector<QRectF>& gaps, const QRectF& taken) {
    std::vector<QRectF> parts;
    for (const QRectF& gap : gaps) {
        if (!gap.intersects(taken)) {
            parts.push_back(gap);
            continue;
        }
        parts.insert(parts.end(), {QRectF(gap.topLeft(), QPointF(taken.left(), gap.bottom())),
                                   QRectF(gap.topLeft(), QPointF(gap.right(), taken.top())),
                                   QRectF(QPointF(taken.right(), gap.top()), gap.bottomRight()),
                                   QRectF(QPointF(gap.left(), taken.bottom()), gap.bottomRight())});
    }
    std::ranges::stable_sort(parts, std::greater(), [](const QRectF& part) { return part.width() * part.height(); });
    std::vector<QRectF> largest;
    for (const QRectF& part : parts) {
        if (part.isValid() &&
            std::ranges::none_of(largest, [&](const QRectF& other) { return other.contains(part); })) {
            largest.push_back(part);
        }
    }
    return largest;
}

} // namespace

PagePacker::PagePacker(Booklet booklet)
    : booklet_(std::move(booklet)), body_(body_of(booklet_.layout)), room_(body_.adjusted(0, 0, 0, -ruler_room)) {}

QSizeF PagePacker::largest() const {
    return room_.size() - QSizeF(0, caption_height);
}

void PagePacker::add(const CutOut& whole) {
    if (const QSizeF turned = whole.size.transposed();
        whole.names_itself && !whole.upright && turned.boundedTo(room_.size()) == turned) {
        place(whole);
        return;
    }
    const std::vector<double> xs = cuts_through(whole.size.width(), largest().width(), whole.seams_across);
    const std::vector<double> ys = cuts_through(whole.size.height(), largest().height(), whole.seams_down);
    const std::size_t across = xs.size() - 1;
    const std::size_t down = ys.size() - 1;
    for (std::size_t row = 0; row < down; ++row) {
        for (std::size_t column = 0; column < across; ++column) {
            const QRectF part(QPointF(xs[column], ys[row]), QPointF(xs[column + 1], ys[row + 1]));
            const QString caption = down > 1
                                        ? Documents::tr("[Row %1, part %2 of %3] %4")
                                              .arg(QString::number(row + 1), QString::number(column + 1),
                                                   QString::number(across), whole.caption)
                                        : Documents::tr("[Part %1 of %2] %3")
                                              .arg(QString::number(column + 1), QString::number(across), whole.caption);
            place(across * down == 1 ? whole : tile_of(whole, part, caption));
        }
    }
}

bool PagePacker::fit_onto(Page& page, const CutOut& item, QSizeF size) {
    std::optional<Placed> best;
    for (const bool turned : {false, true}) {
        const QSizeF own = turned ? size.transposed() : size;
        for (const QRectF& gap : page.gaps) {
            const QRectF slot(gap.topLeft(), own);
            const bool fits =
                own.width() + cut_gap <= gap.width() + noise && own.height() + cut_gap <= gap.height() + noise;
            const bool higher =
                !best || std::pair(slot.bottom(), slot.left()) < std::pair(best->slot.bottom(), best->slot.left());
            if (fits && higher && (!turned || (item.names_itself && !item.upright))) {
                best = {item, slot, turned};
            }
        }
    }
    if (best) {
        page.gaps = gaps_without(page.gaps, best->slot.adjusted(0, 0, cut_gap, cut_gap));
        page.items.push_back(std::move(*best));
    }
    return best.has_value();
}

void PagePacker::place(const CutOut& item) {
    constexpr std::size_t most_pages = 2000;
    constexpr std::size_t pages_tried = 10;
    const double caption = QFontMetricsF(page_font(10)).horizontalAdvance(item.caption) + 4;
    const QSizeF size = item.names_itself
                            ? item.size
                            : QSizeF(std::max(item.size.width(), std::min(caption, room_.width() / 2 - cut_gap)),
                                     item.size.height() + caption_height);
    // The parts of one cut-out stay in their order.
    for (Page& page : std::span(pages_).last(std::min(pages_.size(), item.names_itself ? pages_tried : 1))) {
        if (fit_onto(page, item, size)) {
            return;
        }
    }
    if (pages_.size() == most_pages) {
        throw io::FileError(
            {}, Documents::tr("At true size these would take more than the limit of 2,000 pages.").toStdString());
    }
    pages_.push_back({.gaps = {room_.adjusted(0, 0, cut_gap, cut_gap)}});
    fit_onto(pages_.back(), item, size);
}

void PagePacker::paint_placed(QPainter& painter, const Placed& placed) {
    painter.save();
    painter.translate(placed.turned ? placed.slot.topRight() : placed.slot.topLeft());
    painter.rotate(placed.turned ? 90 : 0);
    if (!placed.item.names_itself) {
        painter.setFont(page_font(10));
        write_in(painter, QRectF(0, 0, placed.slot.width(), caption_height - 2), placed.item.caption);
        painter.translate(0, caption_height);
    }
    placed.item.paint(painter);
    painter.restore();
}

Booklet PagePacker::finish() {
    pages_.resize(std::max<std::size_t>(pages_.size(), 1));
    for (Page& page : pages_) {
        booklet_.pages.emplace_back([items = std::move(page.items), body = body_](QPainter& painter) {
            for (const Placed& placed : items) {
                paint_placed(painter, placed);
            }
            paint_check_ruler(painter, body);
        });
    }
    return std::move(booklet_);
}

} // namespace sandtable::documents
