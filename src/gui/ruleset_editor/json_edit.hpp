#pragma once

#include "gui/ruleset_editor/completion.hpp"

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QResizeEvent>
#include <QTextDocument>
#include <QWidget>

class QCompleter;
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

    /// If it is set, typing offers what it answers for the text and the cursor's position, as does Ctrl+Space.
    std::function<Completions(const QString&, qsizetype)> complete;

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool is_for_completer(const QKeyEvent& event) const;
    void type_key(QKeyEvent* event);
    void offer_completions(bool asked);
    void take_completion(int row);
    void place_gutter();
    void paint_gutter();

    QWidget* gutter_;
    QSyntaxHighlighter* highlighter_;
    QList<int> marked_;
    QCompleter* completer_ = nullptr;
    Completions offered_;
};

} // namespace sandtable::gui
