#pragma once

#include <QWidget>

class QListWidget;

namespace sandtable::gui {

/// The armies of the library, with buttons to use, make, edit and delete them.
class ArmyList : public QWidget {
    Q_OBJECT

public:
    /// `use` is the text of the first button. A new army is for `ruleset`, if that is given.
    ArmyList(const QString& use, QString ruleset);

    void refresh();

signals:
    void army_chosen(const QString& path);

private:
    [[nodiscard]] QString current() const;
    void remove();

    QListWidget* list_;
    QString ruleset_;
    QList<QWidget*> for_one_army_;
};

} // namespace sandtable::gui
