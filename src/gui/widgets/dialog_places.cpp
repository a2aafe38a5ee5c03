#include "gui/widgets/dialog_places.hpp"

#include <QApplication>
#include <QDialog>
#include <QScreen>
#include <QSettings>

namespace sandtable::gui {
namespace {

class DialogPlaces final : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const QEvent::Type type = event->type();
        const bool matters = type == QEvent::Show || type == QEvent::Paint || type == QEvent::Hide;
        auto* dialog = matters ? qobject_cast<QDialog*>(watched) : nullptr;
        if (!dialog) {
            return false;
        }
        const QString key = "dialogs/" + dialog->objectName();
        const QRect first = dialog->property(first_seen).toRect();
        if (type == QEvent::Show && !event->spontaneous()) {
            constexpr QSize frame(16, 48);
            dialog->resize(dialog->size().boundedTo(dialog->screen()->availableSize() - frame));
            dialog->restoreGeometry(QSettings().value(key).toByteArray());
            dialog->setProperty(first_seen, {});
        } else if (type == QEvent::Paint && first.isNull()) {
            dialog->setProperty(first_seen, dialog->geometry()); // By now the window manager has placed it.
        } else if (type == QEvent::Hide && !dialog->objectName().isEmpty() && !first.isNull() &&
                   first != dialog->geometry()) {
            QSettings().setValue(key, dialog->saveGeometry());
        }
        return false;
    }

private:
    static constexpr const char* first_seen = "first_seen";
};

} // namespace

void keep_places_of_dialogs(QObject& owner) {
    qApp->installEventFilter(new DialogPlaces(&owner));
}

} // namespace sandtable::gui
