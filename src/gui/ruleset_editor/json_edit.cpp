#include "gui/ruleset_editor/json_edit.hpp"

#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/render/map.hpp"

#include <QCompleter>
#include <QFontDatabase>
#include <QHeaderView>
#include <QPainter>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QStandardItemModel>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextEdit>
#include <QTreeView>
#include <Qt>

namespace sandtable::gui {
namespace {

class JsonHighlighter : public QSyntaxHighlighter {
public:
    explicit JsonHighlighter(QPlainTextEdit& edit) : QSyntaxHighlighter(edit.document()), edit_(edit) {}

protected:
    void highlightBlock(const QString& text) override {
        // The groups are a key, a text, a number or word of JSON's, and a comment.
        static const QRegularExpression token(
            R"re(("(?:[^"\\]++|\\.)*+"(?=\s*:))|("(?:[^"\\]++|\\.)*+"?)|(-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b)|(//.*|/\*.*?\*/))re");
        const QPalette& palette = edit_.palette();
        const QList<QColor> colours{palette.link().color(), palette.text().color(),
                                    theme_is_dark() ? render::colours::gold : render::colours::warning,
                                    palette.placeholderText().color()};
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colours[match.lastCapturedIndex() - 1]);
        }
    }

private:
    const QPlainTextEdit& edit_;
};

} // namespace

JsonEdit::JsonEdit(QWidget* parent)
    : QPlainTextEdit(parent), gutter_(new QWidget(this)), highlighter_(new JsonHighlighter(*this)) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setStyleHint(QFont::Monospace);
    setFont(fixed);
    setTabStopDistance(2 * fontMetrics().horizontalAdvance(' '));
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &JsonEdit::place_gutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    place_gutter();
}

QString JsonEdit::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void JsonEdit::replace_text(const QString& text) {
    // Only the lines that differ are replaced, so that the cursor and the view stay on their text.
    const QStringList before = this->text().split('\n');
    const QStringList after = text.split('\n');
    const qsizetype shared = std::min(before.size(), after.size()) - 1;
    qsizetype head = 0;
    qsizetype tail = 0;
    while (head < shared && before[head] == after[head]) {
        ++head;
    }
    while (head + tail < shared && before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) {
        ++tail;
    }
    QTextCursor cursor(document()->findBlockByNumber(static_cast<int>(head)));
    const QTextBlock last = document()->findBlockByNumber(static_cast<int>(before.size() - 1 - tail));
    cursor.setPosition(last.position() + last.length() - 1, QTextCursor::KeepAnchor);
    cursor.insertText(after.mid(head, after.size() - head - tail).join('\n'));
    ensureCursorVisible();
}

void JsonEdit::go_to(int line, int column) {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 1, block.length()) - 1);
    setTextCursor(cursor);
    centerCursor();
    setFocus();
}

void JsonEdit::mark_lines(QList<int> lines) {
    marked_ = std::move(lines);
    QColor tint = render::colours::error;
    tint.setAlpha(45);
    QList<QTextEdit::ExtraSelection> marks;
    for (const int line : std::as_const(marked_)) {
        if (const QTextBlock block = document()->findBlockByNumber(line - 1); block.isValid()) {
            QTextEdit::ExtraSelection& mark = marks.emplace_back();
            mark.cursor = QTextCursor(block);
            mark.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            mark.format.setBackground(tint);
        }
    }
    setExtraSelections(marks);
    gutter_->update();
}

bool JsonEdit::find_next(const QString& wanted, QTextDocument::FindFlags flags) {
    QTextCursor found = document()->find(wanted, textCursor(), flags);
    if (found.isNull()) {
        const bool backward = flags.testFlag(QTextDocument::FindBackward);
        found = document()->find(wanted, backward ? document()->characterCount() - 1 : 0, flags);
    }
    if (!found.isNull()) {
        setTextCursor(found);
        centerCursor();
    }
    return !found.isNull();
}

void JsonEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    place_gutter();
}

bool JsonEdit::is_for_completer(const QKeyEvent& event) const {
    return completer_ && completer_->popup()->isVisible() &&
           QList<int>{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Escape}.contains(event.key());
}

bool JsonEdit::event(QEvent* event) {
    // Otherwise the window's shortcut would take Escape.
    if (event->type() == QEvent::ShortcutOverride && is_for_completer(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

void JsonEdit::keyPressEvent(QKeyEvent* event) {
    const bool offering = completer_ && completer_->popup()->isVisible();
    if (is_for_completer(*event)) {
        event->ignore();
    } else if (isReadOnly()) {
        QPlainTextEdit::keyPressEvent(event);
    } else if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        offer_completions(true);
    } else {
        const int position = textCursor().position();
        type_key(event);
        if (position != textCursor().position() &&
            (offering || (!event->text().isEmpty() && event->text().front().isPrint()))) {
            offer_completions(false);
        }
    }
}

void JsonEdit::offer_completions(bool asked) {
    offered_ = complete ? complete(text(), textCursor().position()) : Completions();
    const bool is_typed_out = offered_.choices.size() == 1 && offered_.choices.front().word.size() == offered_.replaces;
    if (offered_.choices.empty() || (!asked && (!offered_.offered_unasked || is_typed_out))) {
        if (completer_) {
            completer_->popup()->hide();
        }
        return;
    }
    if (!completer_) {
        completer_ = new QCompleter(this);
        completer_->setModel(new QStandardItemModel(completer_));
        completer_->setWidget(this);
        completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
        completer_->setMaxVisibleItems(10);
        auto* list = new QTreeView;
        list->setHeaderHidden(true);
        list->setRootIsDecorated(false);
        completer_->setPopup(list);
        connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
                [this](const QModelIndex& index) { take_completion(index.row()); });
    }
    auto* model = static_cast<QStandardItemModel*>(completer_->model());
    model->clear();
    for (const Completions::Choice& choice : offered_.choices) {
        auto* word = new QStandardItem(choice.word);
        word->setFont(font());
        auto* help = new QStandardItem(choice.help);
        help->setToolTip(plain_tip(choice.help));
        model->appendRow({word, help});
    }
    QRect place = cursorRect().translated(viewport()->pos());
    const bool has_help = std::ranges::any_of(offered_.choices, [](const auto& each) { return each.help.size() > 24; });
    place.setWidth(has_help ? 560 : 300);
    completer_->complete(place);
    static_cast<QTreeView*>(completer_->popup())->resizeColumnToContents(0);
    completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void JsonEdit::take_completion(int row) {
    if (row < 0 || row >= std::ssize(offered_.choices)) {
        return;
    }
    QTextCursor cursor = textCursor();
    const int position = cursor.position();
    cursor.setPosition(position - static_cast<int>(offered_.replaces));
    cursor.setPosition(position + static_cast<int>(offered_.replaces_after), QTextCursor::KeepAnchor);
    const QString inserted = offered_.choices[row].text;
    cursor.insertText(inserted);
    setTextCursor(cursor);
    if (inserted.endsWith("('")) {
        offer_completions(false);
    }
}

void JsonEdit::type_key(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        static const QRegularExpression indentation("^[ \t]*");
        const QString before = textCursor().block().text().left(textCursor().positionInBlock());
        const bool opens = before.endsWith('{') || before.endsWith('[');
        insertPlainText('\n' + indentation.match(before).captured() + (opens ? "  " : ""));
        ensureCursorVisible();
    } else if (event->key() == Qt::Key_Tab && event->modifiers() == Qt::NoModifier && !textCursor().hasSelection()) {
        insertPlainText("  ");
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void JsonEdit::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        highlighter_->rehighlight();
    }
}

bool JsonEdit::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paint_gutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void JsonEdit::place_gutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + 14;
    if (viewportMargins().left() != width) {
        setViewportMargins(width, 0, 0, 0);
    }
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

void JsonEdit::paint_gutter() {
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), palette().window());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > gutter_->height()) {
            break;
        }
        const QRectF row(0, top, gutter_->width(), fontMetrics().height());
        const bool marked = marked_.contains(block.blockNumber() + 1);
        if (marked) {
            painter.fillRect(row, render::colours::error);
        }
        painter.setPen(marked ? render::colours::paper : palette().placeholderText().color());
        painter.drawText(row.adjusted(0, 0, -6, 0), Qt::AlignRight, QString::number(block.blockNumber() + 1));
    }
}

} // namespace sandtable::gui
