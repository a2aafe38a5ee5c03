#include "page.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/rules/open_values.hpp"
#include "sandtable/rules/views.hpp"

#include "sandtable/render/fonts.hpp"

#include <QBuffer>
#include <QLocale>
#include <QPdfWriter>

namespace sandtable::documents {
namespace {

constexpr double paper_margin = 10 * dots_per_millimetre;
/// Many printers cannot reach further toward the foot of a sheet.
constexpr double foot_margin = 13.5 * dots_per_millimetre;
constexpr double heading_height = 30;

void paint_heading(QPainter& painter, const Booklet& booklet, std::size_t page) {
    const QRectF body = body_of(booklet.layout);
    const QRectF line(body.left(), paper_margin, body.width(), heading_height - 8);
    painter.setPen(render::colours::ink);
    QRectF title = line.adjusted(0, 0, -110, 0);
    if (!booklet.caution.isEmpty()) {
        painter.setFont(page_font(10));
        write_in(painter, title, booklet.caution, Qt::AlignRight);
        title.setRight(title.right() - 12 -
                       QFontMetricsF(painter.font(), painter.device()).horizontalAdvance(booklet.caution));
    }
    // A long title is made smaller before it is cut short.
    const QString& text =
        booklet.part_titles.empty() ? booklet.title : std::prev(booklet.part_titles.upper_bound(page))->second;
    const double needed = QFontMetricsF(page_font(16, true), painter.device()).horizontalAdvance(text);
    painter.setFont(
        page_font(static_cast<int>(std::clamp(16 * title.width() / std::max(1.0, needed), 11.0, 16.0)), true));
    write_in(painter, title, text);
    painter.setFont(page_font(11));
    write_in(painter, line, Documents::tr("Page %1 of %2").arg(page + 1).arg(booklet.pages.size()), Qt::AlignRight);
}

} // namespace

QPageSize::PageSizeId usual_paper() {
    using enum QLocale::Country;
    constexpr std::array with_letter{Belize, Canada,    Chile,  Colombia,    CostaRica,  ElSalvador,   Guatemala,
                                     Mexico, Nicaragua, Panama, Philippines, PuertoRico, UnitedStates, Venezuela};
    // Qt's own locale takes no notice of LC_PAPER.
    const QString own = qEnvironmentVariableIsEmpty("LC_ALL") ? qEnvironmentVariable("LC_PAPER") : QString();
    const QLocale locale = own.isEmpty() ? QLocale() : QLocale(own);
    return std::ranges::count(with_letter, locale.territory()) > 0 ? QPageSize::Letter : QPageSize::A4;
}

Booklet blank_booklet(const rules::Handout& handout, const PrintOptions& options, const QString& what) {
    const Side* side = handout.game.battle.side(handout.audience.side);
    QStringList names{name_in_text(handout.game.battle.name), side ? name_in_text(side->label()) : QString()};
    names.removeAll(QString());
    QString title = what;
    if (names.size() == 2) {
        //: The kind of document, the battle and the side.
        title = Documents::tr("%1: %2, %3").arg(what, names[0], names[1]);
    } else if (names.size() == 1) {
        //: The kind of document, and the battle or the side.
        title = Documents::tr("%1: %2").arg(what, names[0]);
    }
    const bool stand_ins = rules::uses_stand_ins(*handout.game.ruleset, handout.game.battle);
    return {.title = title,
            .layout = QPageLayout(options.paper, QPageLayout::Portrait, {}),
            .caution = stand_ins ? Documents::tr("Stand-in values, not the book's") : QString()};
}

QString name_in_text(const std::string& name) {
    return QString::fromStdString(isolated(render::one_line(name).toStdString()));
}

QRectF body_of(const QPageLayout& layout) {
    return QRectF({}, layout.fullRect(QPageLayout::Millimeter).size() * dots_per_millimetre)
        .adjusted(paper_margin, paper_margin + heading_height, -paper_margin, -foot_margin);
}

QFont page_font(int dots, bool bold) {
    QFont font = render::house_font();
    font.setStyleStrategy(
        QFont::PreferNoShaping); // Inter's other forms of brackets and signs cannot be searched for in a PDF.
    font.setPixelSize(dots);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void write_in(QPainter& painter, const QRectF& area, const QString& text, Qt::Alignment alignment) {
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     QFontMetricsF(painter.font(), painter.device()).elidedText(text, Qt::ElideRight, area.width()));
}

Game only_side(const rules::Handout& handout) {
    Game game = handout.game;
    io::number_namesakes(game.battle);
    const std::string& side = handout.audience.side;
    if (side.empty()) {
        return game;
    }
    const auto hide_other_sides = [&](auto& pieces) {
        for (auto& piece : pieces) {
            if (piece->side != side) {
                piece.edit().hidden = true;
            }
        }
    };
    hide_other_sides(game.battle.units);
    hide_other_sides(game.battle.characters);
    game.battle = rules::view_for(*game.ruleset, game.battle, side);
    return game;
}

bool print_booklet(const Booklet& booklet, QPagedPaintDevice& device, std::size_t first, std::size_t last,
                   const Progress& progress) {
    QPainter painter;
    if (!painter.begin(&device)) {
        return false;
    }
    const double inch = millimetres_in(LengthUnit::Inch) * dots_per_millimetre;
    for (std::size_t page = first; page <= last && page < booklet.pages.size(); ++page) {
        progress(static_cast<double>(page) / static_cast<double>(booklet.pages.size()));
        if (page > first && !device.newPage()) {
            return false;
        }
        painter.save();
        painter.scale(device.logicalDpiX() / inch, device.logicalDpiY() / inch);
        painter.setRenderHint(QPainter::Antialiasing);
        paint_heading(painter, booklet, page);
        booklet.pages[page](painter);
        painter.restore();
    }
    return painter.end();
}

QByteArray as_pdf(const Booklet& booklet, const Progress& progress) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(booklet.title);
    pdf.setCreator("Sandtable");
    pdf.setPageLayout(booklet.layout);
    pdf.setResolution(600);
    print_booklet(booklet, pdf, 0, booklet.pages.size(), progress);
    return buffer.data();
}

} // namespace sandtable::documents
