#pragma once

#include "sheet.hpp"
#include "xml_part.hpp"

#include <QHash>

namespace sandtable::io::roster {

/// The styles of an `.xlsx`, which alone tell a date or a percentage from a plain number.
class NumberFormats {
public:
    void read(XmlPart& styles);
    /// Dates are counted from 1904 in workbooks that began on old Macs.
    void count_days_from_1904() { day_zero_ = 1904; }
    [[nodiscard]] Cell cell_of(double value, int style) const;

private:
    struct Format {
        bool is_date = false;
        QString suffix;
    };

    [[nodiscard]] static Format format_of(const QString& code);
    [[nodiscard]] QString date_of(double days) const;

    QHash<int, Format> formats_;
    QList<int> format_of_style_;
    int day_zero_ = 1900;
};

} // namespace sandtable::io::roster
