#pragma once

#include <QListWidget>

namespace sandtable::gui {

/// Sentences that wrap, each with a sign and perhaps a place to go to.
class SentenceList : public QListWidget {
public:
    /// `title` is its accessible name.
    explicit SentenceList(const QString& title);

    void restart();
    /// `sign` names an icon, or is empty. `go_there` is called when the row is clicked, or Enter is pressed on it.
    QListWidgetItem* add(const QString& sign, const QString& text, std::function<void()> go_there = {});
    void add_heading(const QString& text);

private:
    std::vector<std::function<void()>> places_;
};

} // namespace sandtable::gui
