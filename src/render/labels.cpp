#include "labels.hpp"

#include "name_tags.hpp"

#include <QRegularExpression>

namespace sandtable::render {
namespace {

struct Label {
    const NameTag* tag = nullptr;
    QRectF area;
    bool is_clear = false; ///< Of other text.
    bool is_whole = false;
};

class Labeller {
public:
    Labeller(QPainter& painter, const Map& map, Occupancy& text, const Occupancy& pieces)
        : painter_(painter), map_(map), text_(text), pieces_(pieces) {}

    /// Beside the piece or, failing that, further off, or on the piece itself.
    Label initials(const Labelled& piece) {
        Label label{&tags_.tag(piece.piece->label(), piece.bold, NameTags::initials, colour_of(piece))};
        for (const double gap : {2.0, 8.0, 16.0, 26.0, 38.0}) {
            if (const auto area = place_for(piece, label.tag->size, gap)) {
                text_.take(*area);
                return {label.tag, *area, true};
            }
        }
        label.area = QRectF({}, label.tag->size);
        label.area.moveCenter(piece.own.center());
        text_.take(label.area);
        return label;
    }

    void lengthen(const Labelled& piece, Label& label, double room, double furthest) {
        const NameTag& tag = tags_.tag(piece.piece->label(), piece.bold, room, colour_of(piece));
        if (label.is_clear) {
            text_.release(label.area);
        }
        for (const double gap : {3.0, 9.0, 19.0, 35.0}) {
            if (const auto area = gap <= furthest ? place_for(piece, tag.size, gap) : std::nullopt) {
                label = {&tag, *area, true, true};
                break;
            }
        }
        text_.take(label.area);
    }

    /// A label that stands off from its piece has a line to it.
    void paint_leader(const Labelled& piece, const Label& label) {
        constexpr double touching = 6;
        const auto nearest = [](const QRectF& area, QPointF to) {
            return QPointF(std::clamp(to.x(), area.left(), area.right()),
                           std::clamp(to.y(), area.top(), area.bottom()));
        };
        if (!piece.own.adjusted(-touching, -touching, touching, touching).intersects(label.area)) {
            const QPointF from = nearest(label.area, piece.own.center());
            painter_.setPen(QPen(label.tag->colour, 1));
            painter_.drawLine(from, nearest(piece.own, from));
        }
    }

    void paint(const Label& label) { tags_.paint(*label.tag, label.area.topLeft()); }

private:
    const QColor& colour_of(const Labelled& piece) {
        const auto [found, fresh] = colours_.try_emplace(piece.piece->side);
        return fresh ? found->second = side_colour(map_.battle, piece.piece->side).darker(190) : found->second;
    }

    /// The place that is clear of other text and covers least of the pieces.
    [[nodiscard]] std::optional<QRectF> place_for(const Labelled& piece, QSizeF size, double gap) const {
        const QRectF surface = QRectF({}, map_.view.size).adjusted(ruler_width, ruler_width, 0, 0);
        const QRectF around = piece.beside.adjusted(-gap, -gap, gap, gap) & surface;
        const double x = (around.width() + size.width()) / 2;
        const double y = (piece.below ? 1 : -1) * (around.height() + size.height()) / 2;
        const double slide = std::abs(size.width() - around.width()) / 2;
        std::optional<QRectF> best;
        int least = static_cast<int>(size.width() * size.height() / 25);
        for (const QPointF offset :
             {QPointF(0, y), {0, -y}, {slide, y}, {-slide, y}, {slide, -y}, {-slide, -y}, {x, 0}, {-x, 0}}) {
            QRectF area({}, size);
            area.moveCenter(around.center() + offset);
            if (least == 0 || !surface.contains(area) || text_.count(area) > 0) {
                continue;
            }
            if (const int covered = pieces_.count(area); covered < least) {
                least = covered;
                best = area;
            }
        }
        return best;
    }

    QPainter& painter_;
    const Map& map_;
    Occupancy& text_;
    const Occupancy& pieces_;
    NameTags tags_{painter_};
    std::map<std::string_view, QColor> colours_;
};

} // namespace

QString initials_of(const QString& name) {
    constexpr qsizetype most_words = 3;
    constexpr qsizetype most_digits = 4;
    static const QRegularExpression word(R"(\p{L}[\p{L}\p{M}'’]*|(\d+)\p{Ll}*)");
    static const QRegularExpression first_letter(R"(^\X)");
    static const QRegularExpression first_letters(R"(^\X{1,3})");
    QStringList words;
    QString number;
    bool number_first = false;
    for (const QRegularExpressionMatch& each : word.globalMatch(name)) {
        if (each.capturedLength(1) > 0) {
            number = each.captured(1).right(most_digits);
            number_first = words.isEmpty();
        } else if (words.isEmpty() || !each.captured().front().isLower() || each.capturedLength() > 3) {
            words << each.captured();
        }
    }
    if (words.size() > 1 && words.front().compare("the", Qt::CaseInsensitive) == 0) {
        words.removeFirst();
    }
    QString letters;
    for (const QString& each : words.mid(0, most_words)) {
        letters +=
            words.size() == 1 ? first_letters.match(each).captured() : first_letter.match(each).captured().toUpper();
    }
    const QString initials = number_first ? number + letters : letters + number;
    return initials.isEmpty() ? first_letters.match(name).captured() : initials;
}

void paint_labels(QPainter& painter, const Map& map, std::span<const Labelled> all, Occupancy& text,
                  const Occupancy& pieces) {
    Labeller labeller(painter, map, text, pieces);
    std::vector<Label> labels(all.size());
    std::ranges::transform(all, labels.begin(), [&](const Labelled& each) { return labeller.initials(each); });
    // One that had no room for its whole name may have some once its neighbours' labels have moved.
    for (const auto& [room, furthest] : {std::pair(190, 9), {190, 35}, {90, 35}, {62, 19}}) {
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (!labels[i].is_whole) {
                labeller.lengthen(all[i], labels[i], room, furthest);
            }
        }
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        labeller.paint_leader(all[i], labels[i]);
    }
    std::ranges::for_each(labels, [&](const Label& label) { labeller.paint(label); });
}

} // namespace sandtable::render
