#include "name_tags.hpp"

#include "lettering.hpp"
#include "render/scales.hpp"
#include "sandtable/render/export.hpp"

#include <QPaintEngine>
#include <QRegularExpression>

namespace sandtable::render {
namespace {

using TagRow = std::vector<NameTag::Part>;

/// Room for the halo on each side of a tag.
constexpr double tag_margin = 1;
constexpr double widest_name = 190;
const QColor state_colour(0x7a, 0x45, 0x00);

/// "G. W. Chariots". The last word and any number say most, so they are the last to be cut.
QString shortened(const QString& name, const QFontMetricsF& metrics, double room) {
    static const QRegularExpression early_word(R"((\p{Lu}\p{M}*)\p{L}{2,}(?= .*\p{L}))");
    QString text = name.left(200);
    for (auto word = early_word.match(text); word.hasMatch() && metrics.horizontalAdvance(text) > room;
         word = early_word.match(text)) {
        text.replace(word.capturedStart(), word.capturedLength(), word.captured(1) + '.');
    }
    return metrics.elidedText(text, !text.isEmpty() && text.back().isDigit() ? Qt::ElideMiddle : Qt::ElideRight, room);
}

/// The place of the separator that is nearest the middle, or -1.
qsizetype middle_of(const QString& text, const QString& separator) {
    const qsizetype half = text.size() / 2;
    const qsizetype before = text.lastIndexOf(separator, half);
    const qsizetype after = text.indexOf(separator, half);
    return before < 0 || (after >= 0 && after - half < half - before) ? after : before;
}

double row_height(const QFont& font) {
    return std::max(counter_height, font.pixelSize() + 1.0);
}

/// Centres the rows one under another, and leaves out the parts that have no text.
NameTag tag_of(const QFont& font, const QPaintDevice* device, const std::vector<TagRow>& rows) {
    constexpr double between = 3;
    const QFontMetricsF metrics(font, device);
    NameTag tag{.font = font, .size = {0, tag_margin}};
    for (TagRow row : rows) {
        std::erase_if(row, [](const NameTag::Part& part) { return part.text.isEmpty(); });
        double width = -between;
        for (NameTag::Part& part : row) {
            const bool is_text = part.style == NameTag::Style::Text;
            part.corner = {width + between, tag.size.height()};
            width += between + (is_text ? metrics.horizontalAdvance(part.text) : counter_size(part.text).width());
        }
        for (NameTag::Part& part : row) {
            part.corner.rx() -= width / 2;
        }
        tag.parts.insert(tag.parts.end(), row.begin(), row.end());
        tag.size = {std::max(tag.size.width(), std::ceil(width + 2 * tag_margin)),
                    tag.size.height() + (row.empty() ? 0 : row_height(font))};
    }
    tag.size.rheight() += tag_margin;
    for (NameTag::Part& part : tag.parts) {
        part.corner.rx() = std::round(part.corner.x() + tag.size.width() / 2);
    }
    return tag;
}

TagChoices choices_of(const Caption& caption, int pixels, const QPaintDevice* device) {
    using enum NameTag::Style;
    const QFont font = caption.is_character ? map_font(pixels - 1, QFont::Medium) : map_font(pixels, QFont::DemiBold);
    const QFontMetricsF metrics(font, device);
    const QString name = shortened(one_line(caption.name), metrics, widest_name);
    const QString words = one_line(caption.words);
    const bool is_error = caption.fault == Severity::Error;
    const NameTag::Part fault{caption.fault ? (is_error ? "!" : "?") : "", is_error ? colours::error : colours::warning,
                              Counter};
    const NameTag::Part badge{one_line(caption.brigade), caption.side, Badge};
    const NameTag::Part star{caption.is_character && !name.isEmpty() ? "★" : "", caption.side};
    const NameTag::Part counter{one_line(caption.letters), colours::gold, Counter};
    const auto named = [&](const QString& text, const NameTag::Part& after = {}) {
        return TagRow{fault, badge, star, {text, colours::ink}, after};
    };
    const auto tag = [&](const std::vector<TagRow>& rows) { return tag_of(font, device, rows); };

    TagChoices choices{.least = tag_of(map_font(9, font.weight()), device, {named(initials_of(name), counter)})};
    if (name.isEmpty()) {
        return choices;
    }
    if (const double width = metrics.horizontalAdvance(words); !words.isEmpty() && width <= widest_name) {
        // A long row would reach past its own unit to its neighbours, the more so on a table that is drawn small.
        if (width + metrics.horizontalAdvance(name) <= (pixels < usual_name_pixels ? 100 : 170)) {
            choices.in_words.push_back(tag({named(name, {"· " + words, state_colour})}));
        }
        choices.in_words.push_back(tag({named(name), {{words, state_colour}}}));
    }
    if (const qsizetype dot = middle_of(words, " · "); dot > 0) {
        const NameTag in_rows =
            tag({named(name), {{words.left(dot), state_colour}}, {{words.mid(dot + 3), state_colour}}});
        if (in_rows.size.width() <= widest_name) {
            choices.in_words.push_back(in_rows);
        }
    }
    choices.whole.push_back(tag({named(name, counter)}));
    if (const qsizetype space = middle_of(name, " "); space > 0) {
        choices.whole.push_back(tag({named(name.left(space)), {{name.mid(space + 1), colours::ink}, counter}}));
    } else if (!counter.text.isEmpty()) {
        choices.whole.push_back(tag({named(name), {counter}}));
    }
    for (const double room : {90, 62}) {
        if (metrics.horizontalAdvance(name) > room) {
            choices.shortened.push_back(tag({named(shortened(name, metrics, room), counter)}));
        }
    }
    return choices;
}

void paint_name_tag(QPainter& painter, const NameTag& tag, QPointF corner) {
    painter.setRenderHint(QPainter::Antialiasing);
    const double height = row_height(tag.font);
    const QPointF baseline(0, std::round(height / 2 + 0.34 * tag.font.pixelSize()));
    for (const NameTag::Part& part : tag.parts) {
        if (part.style == NameTag::Style::Text) {
            painter.setFont(tag.font);
            write_with_halo(painter, corner + part.corner + baseline, part.text, part.colour);
        } else {
            paint_counter(painter, corner + part.corner, part.text, part.colour,
                          part.style == NameTag::Style::Badge ? 2 : counter_height / 2);
        }
    }
}

} // namespace

QString NameTag::text() const {
    QStringList texts;
    for (const Part& part : parts) {
        texts << part.text;
    }
    return texts.join(' ');
}

NameTags::Tags& NameTags::screen_tags() {
    thread_local Tags tags;
    return tags;
}

NameTags::NameTags(QPainter& painter)
    : painter_(painter),
      is_screen_(painter.paintEngine()->type() == QPaintEngine::Raster && !painter.worldTransform().isScaling()) {
    if (constexpr std::size_t most_kept = 3000; screen_tags().size() > most_kept) {
        screen_tags().clear();
    }
}

const TagChoices& NameTags::choices(const Caption& caption, int pixels) {
    const auto [found, fresh] = (is_screen_ ? screen_tags() : own_).try_emplace({pixels, caption});
    if (fresh) {
        found->second = choices_of(caption, pixels, painter_.device());
    }
    return found->second;
}

const NameTag& NameTags::place_name(const std::string& name) {
    const auto [found, fresh] = (is_screen_ ? screen_tags() : own_).try_emplace({0, Caption{name}});
    if (fresh) {
        QFont font = map_font(11);
        font.setItalic(true);
        found->second.least = tag_of(font, painter_.device(), {{{one_line(name), QColor(0x45, 0x4d, 0x33)}}});
    }
    return found->second.least;
}

void NameTags::paint(const NameTag& tag, QPointF corner) {
    if (!is_screen_) {
        paint_name_tag(painter_, tag, corner);
        return;
    }
    const double ratio = painter_.device()->devicePixelRatio();
    if (tag.picture.isNull() || tag.picture.devicePixelRatio() != ratio) {
        tag.picture = QImage((tag.size * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
        tag.picture.setDevicePixelRatio(ratio);
        tag.picture.fill(Qt::transparent);
        QPainter onto(&tag.picture);
        paint_name_tag(onto, tag, {});
    }
    painter_.drawImage(QPointF((corner * ratio).toPoint()) / ratio, tag.picture);
}

} // namespace sandtable::render
