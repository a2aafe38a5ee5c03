#include "gui/library/portraits.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/shell/editor.hpp"
#include "sandtable/vision/picture.hpp"

#include <QFileDialog>
#include <QPixmapCache>
#include <QSettings>

namespace sandtable::gui {

Portrait choose_portrait(QWidget& parent) {
    const QString path = QFileDialog::getOpenFileName(
        &parent, QFileDialog::tr("Choose a Photograph of the Miniatures"),
        QSettings().value("portrait-folder", QDir::homePath()).toString(),
        QFileDialog::tr("Pictures (%1);;All files (*)").arg(vision::picture_patterns().join(' ')));
    Portrait portrait;
    if (!path.isEmpty()) {
        QSettings().setValue("portrait-folder", QFileInfo(path).path());
        attempt(parent, QFileDialog::tr("The picture cannot be used"),
                [&] { portrait = vision::portrait_from(vision::load_picture(path)); });
    }
    return portrait;
}

void give_portrait(Editor& editor, const Portrait& portrait) {
    act::Put put;
    if (const auto unit = editor.selected_unit()) {
        put.units.emplace_back(*editor.battle().units[*unit]).portrait = portrait;
    } else if (const Character* character = editor.selected_character()) {
        put.characters.emplace_back(*character).portrait = portrait;
    }
    editor.perform(portrait ? Editor::tr("Add a Photo") : Editor::tr("Remove the Photo"), {{put}});
}

QPixmap portrait_pixmap(const Portrait& portrait, QSize most, double pixel_ratio) {
    QPixmap pixmap;
    if (!portrait) {
        return pixmap;
    }
    const QSize pixels = most * pixel_ratio;
    const QString key = QString("portrait %1 %2").arg(std::hash<std::string>()(**portrait)).arg(pixels.width());
    if (!QPixmapCache::find(key, &pixmap)) {
        const QImage whole = vision::decode_picture(QByteArray::fromStdString(**portrait));
        pixmap = whole.isNull()
                     ? pixmap
                     : QPixmap::fromImage(whole.scaled(pixels, Qt::KeepAspectRatio, Qt::SmoothTransformation));
        pixmap.setDevicePixelRatio(pixel_ratio);
        QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
}

} // namespace sandtable::gui
