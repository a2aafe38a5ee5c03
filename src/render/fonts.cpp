#include "sandtable/render/fonts.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QFontDatabase>

namespace sandtable::render {

void load_packaged_fonts() {
    const QDir folder(QCoreApplication::applicationDirPath() + "/fonts");
    for (const QFileInfo& file : folder.entryInfoList({"*.otf", "*.ttf"}, QDir::Files)) {
        QFontDatabase::addApplicationFont(file.filePath());
    }
    if (folder.exists()) {
        QFont::insertSubstitution(QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), "DejaVu Sans Mono");
    }
}

QFont house_font() {
    QFont font;
    font.setFamilies({"Inter", font.family()});
    return font;
}

} // namespace sandtable::render
