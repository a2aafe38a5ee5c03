#pragma once

#include "catch.hpp"
#include "sandtable/documents/booklet.hpp"
#include "scratch.hpp"

#include <QProcess>

namespace sandtable::support {

/// What one of Poppler's programs prints about a PDF, for which the arguments have `FILE`.
inline QByteArray poppler(const QString& pdf, const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, QStringList(arguments).replaceInStrings("FILE", pdf));
    INFO("This test needs poppler-utils.");
    REQUIRE(process.waitForFinished());
    return process.readAllStandardOutput();
}

inline QByteArray poppler(const documents::Booklet& booklet, const QString& program, const QStringList& arguments) {
    const Scratch folder;
    return poppler(folder.write("a.pdf", documents::as_pdf(booklet).toStdString()), program, arguments);
}

/// Of a booklet, or of the PDF at a path.
template <class Paper>
std::string words_in(const Paper& paper) {
    QString words = QString::fromUtf8(poppler(paper, "pdftotext", {"-raw", "FILE", "-"})).simplified();
    // Some versions of Inter have one shape for these two, and a PDF names it by the first.
    return words.replace(u'ˮ', u'”').toStdString();
}

} // namespace sandtable::support
