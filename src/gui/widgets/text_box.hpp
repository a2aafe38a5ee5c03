#pragma once

#include <QLabel>
#include <QScrollArea>

namespace sandtable::gui {

/// Plain text in a frame. It asks for the height that its text needs, within limits, and scrolls beyond them.
class TextBox : public QScrollArea {
public:
    /// `name` is the object name of the label that holds the text.
    TextBox(const QString& name, int least_lines, int most_lines);

    void set_text(const QString& text);
    [[nodiscard]] QSize sizeHint() const override;

private:
    [[nodiscard]] int height_of(int lines) const;

    QLabel* label_;
    int most_lines_;
};

} // namespace sandtable::gui
