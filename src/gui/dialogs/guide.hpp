#pragma once

#include <QWidget>

class QTextBrowser;

namespace sandtable::gui {

/// Shows the pages of docs/, which are built into the program, in a window that is made when it is first wanted.
class Guide {
public:
    explicit Guide(QWidget& owner) : owner_(owner) {}

    /// `page` is a file's name, such as "players.md". With none it stays on the page that it last showed.
    void show(const QString& page = {});

private:
    QWidget& owner_;
    QTextBrowser* page_ = nullptr;
};

} // namespace sandtable::gui
