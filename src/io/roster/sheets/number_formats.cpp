#include "number_formats.hpp"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

namespace sandtable::io::roster {

void NumberFormats::read(XmlPart& styles) {
    // A workbook uses these formats without defining them.
    formats_[9] = formats_[10] = format_of("0%");
    for (const auto& [first, last] : {std::pair(14, 22), {27, 36}, {45, 47}, {50, 58}}) {
        for (int id = first; id <= last; ++id) {
            formats_[id].is_date = true;
        }
    }
    while (styles.next_child()) {
        if (styles.name() == u"numFmts") {
            for (; styles.next_child(u"numFmt"); styles.skip()) {
                formats_[styles.attribute(u"numFmtId").toInt()] = format_of(styles.attribute(u"formatCode"));
            }
        } else if (styles.name() == u"cellXfs") {
            for (; styles.next_child(u"xf"); styles.skip()) {
                format_of_style_.append(styles.attribute(u"numFmtId").toInt());
            }
        } else {
            styles.skip();
        }
    }
}

NumberFormats::Format NumberFormats::format_of(const QString& code) {
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[[^\]]*\]|(?<=s)\.0+)");
    static const QRegularExpression digits("[0#?]|general", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression calendar("[dmyhs]", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression up_to_digits("^.*([0#?]|General)");
    static const QRegularExpression marks(R"re(\\(.)|"|_.)re");
    constexpr qsizetype longest = 255;
    const QString positive = code.left(longest).section(';', 0, 0);
    const QString bare = QString(positive).remove(literals);
    if (!bare.contains(digits)) {
        return {.is_date = bare.contains(calendar)};
    }
    return {.suffix =
                bare.contains('%') ? "%" : QString(positive).remove(up_to_digits).replace(marks, "\\1").remove('%')};
}

QString NumberFormats::date_of(double days) const {
    constexpr double last_day = 2'958'465;
    constexpr double seconds_in_day = 86'400;
    const QDate zero = day_zero_ == 1904 ? QDate(1904, 1, 1) : QDate(1899, 12, 30);
    const QDateTime time =
        zero.startOfDay(QTimeZone::utc()).addSecs(std::llround(std::clamp(days, 0.0, last_day) * seconds_in_day));
    if (days < 1) {
        return time.time().toString(Qt::ISODate);
    }
    return days == std::floor(days) ? time.date().toString(Qt::ISODate) : time.toString("yyyy-MM-ddTHH:mm:ss");
}

Cell NumberFormats::cell_of(double value, int style) const {
    const Format format = formats_.value(format_of_style_.value(style));
    return format.is_date ? Cell{date_of(value), Cell::Kind::Date} : Cell::of_number(value, format.suffix);
}

} // namespace sandtable::io::roster
