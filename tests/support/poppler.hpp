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
    return QString::fromUtf8(poppler(paper, "pdftotext", {"-raw", "FILE", "-"})).simplified().toStdString();
}

} // namespace sandtable::support
