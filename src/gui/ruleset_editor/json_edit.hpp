#pragma once

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QResizeEvent>
#include <QTextDocument>
#include <QWidget>

class QSyntaxHighlighter;

namespace sandtable::gui {

/// A text editor for JSON, with colours, line numbers and marks on the lines at fault.
class JsonEdit : public QPlainTextEdit {
public:
    explicit JsonEdit(QWidget* parent = nullptr);

    /// Exactly what was typed; toPlainText() would turn no-break spaces into plain ones.
    [[nodiscard]] QString text() const;
    /// As one step that Undo takes back, keeping the place in the text.
    void replace_text(const QString& text);
    /// Lines and columns count from 1.
    void go_to(int line, int column);
    void mark_lines(QList<int> lines);
    /// Selects the next match, going round the end; false if there is none.
    bool find_next(const QString& wanted, QTextDocument::FindFlags flags = {});

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place_gutter();
    void paint_gutter();

    QWidget* gutter_;
    QSyntaxHighlighter* highlighter_;
    QList<int> marked_;
};

} // namespace sandtable::gui
