#include "gui/start/shelf.hpp"

#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/render/preview.hpp"

#include <QDir>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>
#include <QPointer>
#include <QPushButton>

namespace sandtable::gui {
namespace {

constexpr QSize shelf_picture(204, 124);

} // namespace

Shelf::Shelf(const QString& name, QString empty, std::function<void(const QString&)> open)
    : empty_(std::move(empty)), open_(std::move(open)) {
    setObjectName(name);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    readers_.setMaxThreadCount(1);
}

QWidget* Shelf::make_tile(const QString& path) {
    QPushButton* tile = button(path, {}, [this, path] { open_(path); });
    tile->setToolTip(path.startsWith(':') ? QString() : plain_tip(QDir::toNativeSeparators(path)));
    QLabel* picture = label({}, Look::Plain);
    picture->setFixedSize(shelf_picture);
    picture->setBackgroundRole(QPalette::Window);
    picture->setAutoFillBackground(true);
    QLabel* name = label({}, Look::Strong);
    QLabel* detail = label({}, Look::Quiet);
    auto* column = new QVBoxLayout(tile);
    column->setContentsMargins(5, 5, 5, 5);
    column->setSpacing(2);
    for (QLabel* part : {picture, name, detail}) {
        part->setWordWrap(false);
        column->addWidget(part);
    }
    tile->setFixedSize(column->sizeHint());
    const auto show = [=, alive = QPointer(tile)](const render::Preview& preview) {
        if (!alive) {
            return;
        }
        const QString title = preview.name.isEmpty() ? QFileInfo(path).fileName() : preview.name.simplified();
        tile->setAccessibleName(title);
        tile->setAccessibleDescription(preview.detail);
        for (const auto& [part, text] : {std::pair(name, title), std::pair(detail, preview.detail)}) {
            part->ensurePolished();
            part->setText(part->fontMetrics().elidedText(text, Qt::ElideRight, shelf_picture.width()));
        }
        picture->setPixmap(QPixmap::fromImage(preview.picture));
    };
    show({});
    readers_.start([this, show, path, ratio = devicePixelRatioF()] {
        QMetaObject::invokeMethod(this,
                                  [show, preview = render::preview_of(path, shelf_picture, ratio)] { show(preview); });
    });
    return tile;
}

void Shelf::show_files(const QStringList& paths) {
    QList<std::pair<QString, QDateTime>> files;
    for (const QString& path : paths) {
        files.emplace_back(path, QFileInfo(path).lastModified());
    }
    if (widget() && files == shown_) {
        return;
    }
    shown_ = files;
    readers_.clear();
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(10);
    for (const QString& path : paths) {
        row->addWidget(make_tile(path), 0, Qt::AlignTop);
    }
    if (paths.empty()) {
        QLabel* note = label(empty_, Look::Card);
        note->setAlignment(Qt::AlignCenter);
        row->addWidget(note, 1);
    }
    row->addStretch();
    setFixedHeight(paths.empty() ? shelf_picture.height() + 20 : row->sizeHint().height() + 12);
    setWidget(page);
}

} // namespace sandtable::gui
