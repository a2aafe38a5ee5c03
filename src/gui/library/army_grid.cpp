#include "gui/library/army_grid.hpp"

#include "gui/library/portraits.hpp"
#include "gui/panels/totals.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "gui/widgets/sentence_list.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QCompleter>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QVBoxLayout>
#include <span>

#include <set>

namespace sandtable::gui {
namespace {

/// Completes what is typed in a cell, and lists the choices under an arrow.
class SuggestingDelegate : public QStyledItemDelegate {
public:
    explicit SuggestingDelegate(ArmyModel& model) : QStyledItemDelegate(&model), model_(model) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        auto* edit = new QLineEdit(parent);
        const QStringList choices = model_.suggestions(index);
        if (choices.isEmpty()) {
            return edit;
        }
        auto* completer = new QCompleter(choices, edit);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        completer->setCompletionMode(QCompleter::InlineCompletion);
        // A name that merely begins as a profile's does must stay as it is typed.
        edit->setCompleter(model_.meaning_at(index.column()) == io::Column::Name ? nullptr : completer);
        auto* menu = new QMenu(edit);
        for (const QString& choice : choices.mid(0, 50)) {
            menu->addAction(plain_caption(choice), edit, [edit, choice] { edit->setText(choice); });
        }
        QAction* arrow =
            edit->addAction(edit->style()->standardIcon(QStyle::SP_ArrowDown), QLineEdit::TrailingPosition);
        connect(arrow, &QAction::triggered, menu,
                [edit, menu] { menu->popup(edit->mapToGlobal(edit->rect().bottomLeft())); });
        return edit;
    }

private:
    ArmyModel& model_;
};

/// Enter edits a cell or ends that, and never confirms the dialog.
class GridView : public QTableView {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
            QTableView::keyPressEvent(event);
        } else if (state() != EditingState && currentIndex().isValid() && editTriggers() != NoEditTriggers) {
            edit(currentIndex());
        }
    }

    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override {
        QTableView::closeEditor(editor, hint);
        if (const QModelIndex below = currentIndex().siblingAtRow(currentIndex().row() + 1);
            hint == QAbstractItemDelegate::SubmitModelCache && below.isValid()) {
            setCurrentIndex(below);
        }
    }
};

std::set<int> selected_rows(const QTableView& view) {
    std::set<int> rows;
    for (const QModelIndex& index : view.selectionModel()->selectedIndexes()) {
        rows.insert(index.row());
    }
    return rows;
}

} // namespace

ArmyGrid::ArmyGrid() : view_(new GridView), remarks_(new SentenceList(tr("Problems and notes"))), sum_(plain_label()) {
    view_->setObjectName("pieces");
    view_->setAccessibleName(tr("Pieces"));
    view_->setModel(model_);
    view_->setItemDelegate(new SuggestingDelegate(*model_));
    view_->setWordWrap(false);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    view_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    view_->horizontalHeader()->setResizeContentsPrecision(100);
    remarks_->setObjectName("remarks");
    remarks_->setFixedHeight(6 * fontMetrics().height());
    sum_->setObjectName("sum");
    setFocusProxy(view_);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(add_commands());
    column->addWidget(view_, 1);
    column->addWidget(sum_);
    column->addWidget(remarks_);
    connect(model_, &ArmyModel::modelReset, this, &ArmyGrid::fit_columns);
    connect(model_, &ArmyModel::army_changed, this, &ArmyGrid::fit_columns);
    connect(model_, &ArmyModel::army_changed, this, [this] { show_remarks(); });
}

QLayout* ArmyGrid::add_commands() {
    auto* buttons = new QHBoxLayout;
    const auto add = [this](const QString& text, const QKeySequence& keys, const std::function<void()>& run) {
        QAction* action = view_->addAction(text, keys, this, run);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    };
    add(tr("Undo"), QKeySequence::Undo, [this] { model_->undo(); });
    add(tr("Copy"), QKeySequence::Copy, [this] { copy(); });
    add(tr("Paste"), QKeySequence::Paste, [this] { paste(); });
    add(tr("Clear"), QKeySequence::Delete,
        [this] { fill_selection([](const QModelIndex& /*cell*/) { return QString(); }); });
    add(tr("Fill Down"), tr("Ctrl+D"), [this] {
        const std::set<int> rows = selected_rows(*view_);
        const int source = rows.empty() ? 0 : *rows.begin() - (rows.size() == 1 ? 1 : 0);
        fill_selection([&](const QModelIndex& cell) {
            return cell.siblingAtRow(std::max(0, source)).data(Qt::EditRole).toString();
        });
    });
    for (QAction* action : {add(tr("Duplicate Rows"), tr("Ctrl+Shift+D"), [this] { append(chosen_rows()); }),
                            add(tr("Remove Rows"), tr("Ctrl+-"), [this] { remove_rows(); })}) {
        QPushButton* push = button({}, action->text(), [action] { action->trigger(); });
        connect(action, &QAction::enabledChanged, push, &QWidget::setEnabled);
        buttons->addWidget(push);
    }
    auto* all = new QCheckBox(tr("All &columns"));
    connect(all, &QCheckBox::toggled, model_, &ArmyModel::show_all_columns);
    buttons->addWidget(all);
    buttons->addStretch();
    return buttons;
}

void ArmyGrid::fit_columns() {
    const std::map<io::ColumnMeaning, int> to_type_in{
        {io::Column::Name, 20}, {io::Column::Type, 15}, {io::Column::Race, 12}, {io::Column::Weapons, 14}};
    const int letter = fontMetrics().horizontalAdvance('n');
    view_->resizeColumnsToContents();
    for (int i = 0; i < model_->columnCount({}); ++i) {
        const auto usual = to_type_in.find(model_->meaning_at(i));
        const int least = usual == to_type_in.end() || model_->rows().size() > 3 ? 4 : usual->second;
        view_->setColumnWidth(i, std::clamp(view_->columnWidth(i), letter * least, 24 * letter));
    }
}

io::ArmyRows ArmyGrid::chosen_rows() const {
    io::ArmyRows rows;
    for (const int row : selected_rows(*view_)) {
        if (row < std::ssize(model_->rows())) {
            rows.push_back({model_->rows()[row].cells});
            rows.back().cells.erase(io::Column::Id);
        }
    }
    return rows;
}

void ArmyGrid::append(const io::ArmyRows& rows) {
    io::ArmyRows all = model_->rows();
    std::set<QString> names;
    std::ranges::transform(all, std::inserter(names, names.end()),
                           [](const io::ArmyRow& row) { return row.cell(io::Column::Name); });
    for (const io::ArmyRow& row : rows) {
        const QString stem = row.cell(io::Column::Name);
        QString name = stem;
        for (int number = 2; !stem.isEmpty() && !names.insert(name).second; ++number) {
            name = QString("%1 %2").arg(stem, QString::number(number));
        }
        all.push_back({row.cells, row.doubts});
        if (name != stem) {
            all.back().cells[io::Column::Name] = name;
        }
    }
    model_->change(std::move(all));
    view_->scrollToBottom();
}

void ArmyGrid::set_limit(std::optional<double> points) {
    limit_ = points;
    show_remarks();
}

void ArmyGrid::set_remarks(std::vector<io::Problem> problems, std::vector<io::Problem> notes) {
    problems_ = std::move(problems);
    notes_ = std::move(notes);
}

void ArmyGrid::set_editable(bool editable) {
    view_->setEditTriggers(editable ? QTableView::DoubleClicked | QTableView::SelectedClicked |
                                          QTableView::EditKeyPressed | QTableView::AnyKeyPressed
                                    : QTableView::NoEditTriggers);
    for (QAction* action : view_->actions()) {
        action->setEnabled(editable);
    }
}

void ArmyGrid::finish_typing() {
    const QModelIndex current = view_->currentIndex();
    view_->setCurrentIndex({});
    view_->setCurrentIndex(model_->index(current.row(), current.column()));
}

void ArmyGrid::show_remarks(const QString& warning) {
    constexpr int most_listed = 500;
    remarks_->restart();
    const auto add = [this](const char* sign, const QString& text, const QModelIndex& cell = {}) {
        if (remarks_->count() < most_listed) {
            remarks_->add(sign, text, [this, cell = QPersistentModelIndex(cell)] {
                view_->setCurrentIndex(cell);
                view_->setFocus();
            });
        }
    };
    const auto worded = [](const io::Problem& each) {
        return title_of((each.path.empty() ? "" : each.path + ": ") + each.message);
    };
    if (!warning.isEmpty()) {
        add("warning", warning);
    }
    if (const double left = show_sum(); left < 0) {
        add("warning", tr("The army is %1 points over its limit.").arg(qs(format_number(-left))));
    }
    for (const io::Problem& problem : problems_) {
        add("error", worded(problem));
    }
    for (const io::Problem& problem : model_->roster().problems) {
        add("error", model_->text_of(problem), model_->cell_of(problem));
    }
    for (int row = 0; row < std::ssize(model_->rows()); ++row) {
        for (int column = 0; !model_->rows()[row].doubts.empty() && column < model_->columnCount({}); ++column) {
            const auto& doubts = model_->rows()[row].doubts;
            if (const auto doubt = doubts.find(model_->meaning_at(column)); doubt != doubts.end()) {
                add("warning", model_->text_of({.line = row + 1, .message = doubt->second}),
                    model_->index(row, column));
            }
        }
    }
    for (const io::Problem& note : model_->roster().notes) {
        if (model_->is_left_out(note)) {
            add("warning", model_->text_of(note), model_->cell_of(note));
        }
    }
    for (const io::Problem& note : notes_) {
        add("", worded(note));
    }
    for (const io::Problem& note : model_->roster().notes) {
        if (!model_->is_left_out(note) &&
            std::ranges::count(std::span(notes_).first(std::min<std::size_t>(notes_.size(), most_listed)), note.message,
                               &io::Problem::message) == 0) {
            add("", model_->text_of(note), model_->cell_of(note));
        }
    }
    if (remarks_->count() == 0) {
        add(model_->rows().empty() ? "" : "legal",
            model_->rows().empty() ? tr("Type a name, and press Tab to go on. Cells can be pasted from a spreadsheet.")
                                   : tr("Nothing is wrong or in doubt."));
    }
}

double ArmyGrid::show_sum() {
    Totals totals;
    totals.part_will_do = true;
    totals.add(model_->ruleset(), model_->roster().pieces);
    QString text = totals.text(model_->ruleset()) + '.';
    const double left = limit_ ? *limit_ - totals.price.points.value_or(0) : 0;
    if (limit_) {
        const bool is_whole = totals.price.incomplete == 0;
        const QString under = is_whole ? tr("%1 left of %2.") : tr("At most %1 left of %2.");
        const QString over = is_whole ? tr("✗ %1 over the limit of %2.") : tr("✗ At least %1 over the limit of %2.");
        text += ' ' + (left >= 0 ? under : over).arg(qs(format_number(std::abs(left))), qs(format_number(*limit_)));
    }
    if (totals.price.incomplete > 0 && (limit_ || totals.price.points || !model_->ruleset().prices.empty())) {
        text += ' ' + tr("Pieces with no full price: %1. Not priced: %2.")
                          .arg(QString::number(totals.price.incomplete), qs(listed(totals.price.unpriced, "and")));
    }
    sum_->setText(text);
    return left;
}

void ArmyGrid::change_portrait() {
    finish_typing();
    io::ArmyRows rows = model_->rows();
    const int row = view_->currentIndex().row();
    if (row < 0 || row >= std::ssize(rows)) {
        show_remarks(tr("Click the piece that the photo is of first."));
        return;
    }
    const int wish = rows[row].portrait ? ask_which(*this, tr("Photo"), tr("This piece has a photo."),
                                                    {tr("&Another…"), tr("&Remove It")})
                                        : 0;
    rows[row].portrait = wish == 0 ? choose_portrait(*this) : Portrait();
    if (rows[row].portrait || wish == 1) {
        model_->change(std::move(rows));
    }
}

void ArmyGrid::copy() const {
    std::map<int, std::map<int, QString>> cells;
    for (const QModelIndex& index : view_->selectionModel()->selectedIndexes()) {
        cells[index.row()][index.column()] = index.data(Qt::EditRole).toString().simplified();
    }
    QString text;
    for (const auto& [row, own] : cells) {
        QStringList line;
        std::ranges::transform(own, std::back_inserter(line), [](const auto& cell) { return cell.second; });
        text += line.join('\t') + '\n';
    }
    QApplication::clipboard()->setText(text);
}

/// Cells go in from the current one or, under a row of headings, into those columns. One cell fills the selection.
void ArmyGrid::paste() {
    std::vector<QStringList> lines;
    try {
        lines = io::copied_cells(QApplication::clipboard()->text());
    } catch (const io::FileError& error) {
        show_remarks(tr("Nothing was pasted: %1.").arg(qs(error.problems().front().message)));
        return;
    }
    if (lines.size() == 1 && lines.front().size() == 1) {
        fill_selection([&](const QModelIndex& /*cell*/) { return lines.front().front(); });
        return;
    }
    const auto first = std::ranges::find_if_not(lines, &QStringList::isEmpty);
    std::vector<io::ColumnMeaning> columns;
    if (first != lines.end()) {
        for (const QString& heading : *first) {
            const io::ColumnMeaning column = io::column_named(heading, model_->ruleset()).value_or(io::Column::Ignored);
            columns.push_back(std::ranges::count(columns, column) == 0 ? column : io::Column::Ignored);
        }
    }
    QStringList headings;
    if (2 * std::ranges::count(columns, io::ColumnMeaning()) < std::ssize(columns) && columns.size() > 1) {
        headings = *first;
        lines.erase(lines.begin(), first + 1);
        std::erase(lines, QStringList());
    } else {
        columns.clear();
        for (int i = std::max(0, view_->currentIndex().column()); i < model_->columnCount({}); ++i) {
            columns.push_back(model_->meaning_at(i));
        }
    }
    io::ArmyRows rows = model_->rows();
    std::map<qsizetype, QString> lost; // The first cell of each column that has no place.
    for (int row = std::max(0, view_->currentIndex().row()); const QStringList& line : lines) {
        for (qsizetype i = 0; i < line.size(); ++i) {
            if (i < std::ssize(columns) && columns[i] != io::Column::Ignored) {
                model_->write(rows, row, columns[i], line[i]);
            } else if (!line[i].isEmpty()) {
                lost.emplace(i, headings.value(i).isEmpty() ? line[i] : headings[i]);
            }
        }
        ++row;
    }
    model_->change(std::move(rows));
    Ids names;
    for (const auto& [column, text] : lost) {
        names.push_back('"' + text.simplified().left(30).toStdString() + '"');
    }
    if (!names.empty()) {
        show_remarks((headings.isEmpty() ? tr("Not pasted, being past the grid's last column: the cells from %1 down.")
                                         : tr("Not pasted, as the heading is unknown or repeated: %1."))
                         .arg(qs(listed(names, "and"))));
    }
}

void ArmyGrid::fill_selection(const std::function<QString(const QModelIndex&)>& text_for) {
    io::ArmyRows rows = model_->rows();
    for (const QModelIndex& cell : view_->selectionModel()->selectedIndexes()) {
        model_->write(rows, cell.row(), model_->meaning_at(cell.column()), text_for(cell));
    }
    model_->change(std::move(rows));
}

void ArmyGrid::remove_rows() {
    const std::set<int> gone = selected_rows(*view_);
    io::ArmyRows kept;
    for (int row = 0; row < std::ssize(model_->rows()); ++row) {
        if (!gone.contains(row)) {
            kept.push_back(model_->rows()[row]);
        }
    }
    model_->change(std::move(kept));
}

} // namespace sandtable::gui
