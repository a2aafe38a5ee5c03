#pragma once

#include "page.hpp"

#include <QTextCursor>
#include <QTextDocument>

namespace sandtable::documents {

/// Headings and tables of plain text that flow over as many pages as they need.
class TextPages {
public:
    struct Column {
        QString heading;
        double share; ///< Of the width, against the other columns'.
    };

    explicit TextPages(Booklet booklet, double cell_padding = 2.5);

    void add_heading(const QString& text, bool on_new_page = false);
    void add_line(const QString& text);
    /// Leaves out a column that is empty in every row.
    void add_table(const std::vector<Column>& columns, const std::vector<QStringList>& rows);
    [[nodiscard]] Booklet finish();

private:
    void leave_space_after_table();
    void add_block(const QString& text, const QFont& font, const QTextBlockFormat& format);

    Booklet booklet_;
    double cell_padding_;
    std::shared_ptr<QTextDocument> text_ = std::make_shared<QTextDocument>();
    QTextCursor cursor_{text_.get()};
};

} // namespace sandtable::documents
