#include "gui/widgets/icons.hpp"

#include <QApplication>
#include <QFile>
#include <QIODevice>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <Qt>

namespace sandtable::gui {
namespace {

/// Draws one of our SVG icons in the desktop's text colour, and only at the sizes that are asked for.
class TintedIcon final : public QIconEngine {
public:
    explicit TintedIcon(QString file) : file_(std::move(file)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(file_); }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QPalette::ColorGroup group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QString colour = QApplication::palette().color(group, QPalette::WindowText).name();
        const QString key = QString("%1 %2 %3 %4 %5").arg(file_, colour).arg(size.width()).arg(size.height()).arg(mode);
        QPixmap drawn;
        if (QFile file(file_); !QPixmapCache::find(key, &drawn) && !size.isEmpty() && file.open(QIODevice::ReadOnly)) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(file.readAll().replace("currentColor", colour.toLatin1())).render(&painter);
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return QSize(1, 1) * std::min(size.width(), size.height());
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

private:
    QString file_;
};

} // namespace

QIcon icon(const QString& name) {
    const QString file = ":/icons/" + name + ".svg";
    return QFile::exists(file) ? QIcon(new TintedIcon(file)) : QIcon();
}

} // namespace sandtable::gui
