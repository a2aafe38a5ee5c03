#include "gui/dialogs/play/blanks_dialog.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/ruleset_editor/house_value.hpp"
#include "gui/ruleset_editor/json_outline.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/expr/dice.hpp"
#include "sandtable/io/problem.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QTableWidget>
#include <QVBoxLayout>

#include <set>

namespace sandtable::gui {
namespace {

/// What was typed as JSON; empty if it is no value of that type.
QString blank_as_json(QString text, BlankType type, LengthUnit unit) {
    if (type == BlankType::Dice) {
        const auto dice = expr::Dice::parse(text.toStdString());
        return dice ? json_quoted(qs(dice->text())) : QString();
    }
    if (type == BlankType::Length) {
        const auto length = parse_length(text.toStdString(), unit);
        return length && *length >= 0 && *length <= limits::table_side
                   ? json_quoted(qs(format_exact_length(*length, unit)))
                   : QString();
    }
    text = text.replace(u'−', '-').replace(u'–', '-').remove('%').trimmed();
    const bool negative = text.startsWith('-');
    const std::string digits = (negative || text.startsWith('+') ? text.mid(1) : text).trimmed().toStdString();
    const auto size = parse_length(digits, LengthUnit::Millimetre);
    const bool has_unit = size != 0 && size == parse_length(digits, LengthUnit::Inch);
    return size && !has_unit && *size >= 0 && *size <= limits::whole_number
               ? QString::number(negative ? -*size : *size, 'g', 10)
               : QString();
}

class BlanksDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(BlanksDialog)

public:
    BlanksDialog(QWidget& parent, Editor& editor, Blanks blanks)
        : QDialog(&parent), editor_(editor), blanks_(std::move(blanks)),
          table_(new QTableWidget(static_cast<int>(blanks_.size()), 3)), complaint_(plain_label()) {
        setObjectName("blanks");
        setWindowTitle(tr("Values from Your Rulebook"));
        fill_table();
        complaint_->setObjectName("complaint");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        QPushButton* keep = buttons->addButton(tr("&Keep"), QDialogButtonBox::AcceptRole);
        QPushButton* copy = buttons->addButton(tr("&Copy List"), QDialogButtonBox::ResetRole);
        QPushButton* paste = buttons->addButton(tr("&Paste Cells"), QDialogButtonBox::ResetRole);
        keep->setObjectName("confirm");
        copy->setObjectName("copy");
        paste->setObjectName("paste");
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(plain_label(tr("Give those that your book has, and leave the rest empty. Pasted cells fill "
                                         "the list downward from the chosen line. %1")
                                          .arg(house_values_home(editor))));
        layout->addWidget(search_field());
        layout->addWidget(table_, 1);
        layout->addWidget(complaint_);
        layout->addWidget(buttons);
        keep->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &BlanksDialog::keep_values);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(copy, &QPushButton::clicked, this, &BlanksDialog::copy_list);
        connect(paste, &QPushButton::clicked, this, &BlanksDialog::paste_cells);
        connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, this, &BlanksDialog::paste_cells);
        resize(1000, std::min(660, 220 + table_->rowCount() * table_->verticalHeader()->defaultSectionSize()));
        table_->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        bool typed = false;
        for (int row = 0; event->key() == Qt::Key_Escape && row < table_->rowCount(); ++row) {
            typed = typed || !cell(row, value_column).isEmpty();
        }
        if (const auto answer = typed ? ask_about_typed_work(*this) : QMessageBox::Discard;
            answer == QMessageBox::Apply) {
            keep_values();
        } else if (answer == QMessageBox::Discard) {
            QDialog::keyPressEvent(event);
        }
    }

private:
    static constexpr int value_column = 2;

    QLineEdit* search_field() {
        auto* search = new QLineEdit;
        search->setObjectName("search");
        search->setPlaceholderText(tr("Search these %1 lines").arg(table_->rowCount()));
        search->setClearButtonEnabled(true);
        connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
            const QStringList words = text.split(' ', Qt::SkipEmptyParts);
            for (int row = 0; row < table_->rowCount(); ++row) {
                const QString line = cell(row, 0) + ' ' + cell(row, 1);
                table_->setRowHidden(row, std::ranges::any_of(words, [&](const QString& word) {
                                         return !line.contains(word, Qt::CaseInsensitive);
                                     }));
            }
        });
        return search;
    }

    /// The first line from this one on that the search leaves, or else the number of lines.
    [[nodiscard]] int shown_from(int row) const {
        while (row < table_->rowCount() && table_->isRowHidden(row)) {
            ++row;
        }
        return row;
    }

    void fill_table() {
        table_->setObjectName("values");
        table_->setHorizontalHeaderLabels({tr("What"), tr("For"), tr("Value")});
        table_->verticalHeader()->hide();
        table_->verticalHeader()->setDefaultSectionSize(fontMetrics().lineSpacing() + 8);
        table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Interactive);
        table_->setColumnWidth(0, 330);
        table_->horizontalHeader()->setSectionResizeMode(value_column, QHeaderView::Fixed);
        table_->setSelectionMode(QAbstractItemView::SingleSelection);
        table_->setWordWrap(false);
        for (int row = 0; row < table_->rowCount(); ++row) {
            const Blank& blank = blanks_[row];
            const QString name = blank.type == BlankType::Length
                                     ? tr("%1 (%2)").arg(title_of(blank.name), qs(symbol_of(editor_.unit())))
                                     : title_of(blank.name);
            for (int column = 0; const QString& text : {name, title_of(blank.about), QString()}) {
                auto* item = new QTableWidgetItem(text);
                if (column != value_column) {
                    item->setFlags(Qt::ItemIsEnabled);
                    item->setToolTip(plain_tip(text));
                }
                table_->setItem(row, column++, item);
            }
        }
        table_->setCurrentCell(0, value_column);
        // A value that has been typed leads on to the next.
        connect(table_->itemDelegate(), &QAbstractItemDelegate::closeEditor, this,
                [this](QWidget* /*editor*/, QAbstractItemDelegate::EndEditHint hint) {
                    if (hint == QAbstractItemDelegate::SubmitModelCache ||
                        hint == QAbstractItemDelegate::EditNextItem) {
                        table_->setCurrentCell(std::min(shown_from(table_->currentRow() + 1), table_->rowCount() - 1),
                                               value_column);
                    }
                });
    }

    [[nodiscard]] QString cell(int row, int column) const { return table_->item(row, column)->text().trimmed(); }

    void copy_list() const {
        QStringList lines;
        for (int row = 0; row < table_->rowCount(); ++row) {
            lines << QStringList{cell(row, 0), cell(row, 1), cell(row, value_column)}.join('\t');
        }
        QApplication::clipboard()->setText(lines.join('\n') + '\n');
    }

    /// A line that begins as one of the list does goes to that one. Other cells go down the list, row by row.
    void paste_cells() {
        QHash<QString, int> rows;
        for (int row = 0; row < table_->rowCount(); ++row) {
            rows.insert(cell(row, 0) + '\t' + cell(row, 1), row);
        }
        QStringList lines = QApplication::clipboard()->text().remove('\r').split('\n');
        while (!lines.isEmpty() && lines.back().trimmed().isEmpty()) {
            lines.removeLast();
        }
        int next = std::max(0, table_->currentRow());
        int left_over = 0;
        for (const QString& line : lines) {
            const QStringList cells = line.split('\t');
            const auto own = rows.constFind(cells.value(0).trimmed() + '\t' + cells.value(1).trimmed());
            if (own != rows.constEnd()) {
                table_->item(*own, value_column)->setText(cells.value(value_column).trimmed());
                continue;
            }
            for (const QString& each : cells) {
                next = shown_from(next);
                if (next < table_->rowCount()) {
                    table_->item(next++, value_column)->setText(each.trimmed());
                } else {
                    ++left_over;
                }
            }
        }
        complaint_->setText(left_over > 0 ? tr("Pasted cells that went past the end of the list: %1.").arg(left_over)
                                          : QString());
    }

    void keep_values() {
        table_->setFocus(); // This ends any typing in a cell.
        std::vector<HouseValue> values;
        for (int row = 0; row < table_->rowCount(); ++row) {
            const QString text = cell(row, value_column);
            if (text.isEmpty() || text == "-" || text == "?") {
                continue;
            }
            values.push_back({blanks_[row].keys, blank_as_json(text, blanks_[row].type, editor_.unit())});
            if (values.back().json.isEmpty()) {
                const QStringList wanted{tr("a number, such as 12, -2 or 1/2"), tr("a length"),
                                         tr("dice, such as 2d6")};
                complaint_->setText(
                    tr("Line %1 needs %2, not “%3”.")
                        .arg(QString::number(row + 1), wanted.at(static_cast<int>(blanks_[row].type)), text.left(40)));
                table_->setCurrentCell(row, value_column);
                return;
            }
        }
        try {
            if (!values.empty()) {
                set_house_values(editor_, values);
            }
            done(values.empty() ? Rejected : Accepted);
        } catch (const io::FileError& error) {
            complaint_->setText(qs(error.what()));
        }
    }

    Editor& editor_;
    Blanks blanks_;
    QTableWidget* table_;
    QLabel* complaint_;
};

} // namespace

bool ask_blanks(QWidget& parent, Editor& editor, const Blanks& blanks) {
    if (blanks.empty() || editor.read_only()) {
        show_problem(&parent, BlanksLine::tr("Values from Your Rulebook"),
                     blanks.empty()
                         ? BlanksLine::tr("These rules have every value that these armies need.")
                         : BlanksLine::tr("This is a past turn. Go back to the present to change anything."));
        return false;
    }
    return BlanksDialog(parent, editor, blanks).exec() == QDialog::Accepted;
}

BlanksLine::BlanksLine(Editor& editor) : text_(label({}, Look::Quiet)) {
    auto* button = new QPushButton(tr("&Set…"));
    button->setObjectName("set-blanks");
    button->setAutoDefault(false);
    button->setToolTip(tr("Give the values from your rulebook, to be kept as house rules"));
    text_->setObjectName("blanks");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(text_, 1);
    row->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, &editor] { ask_blanks(*window(), editor, Blanks(blanks_)); });
}

bool BlanksLine::offer(const Blanks& blanks) {
    std::set<Ids> seen;
    blanks_.clear();
    std::ranges::copy_if(blanks, std::back_inserter(blanks_),
                         [&](const Blank& each) { return seen.insert(each.keys).second; });
    if (blanks_.empty()) {
        return false;
    }
    const Blank& first = blanks_.front();
    const QString name = first.about.empty() ? qs(first.name) : tr("%1 (%2)").arg(qs(first.name), qs(first.about));
    text_->setText(blanks_.size() == 1 ? tr("Not known: %1.").arg(name)
                                       : tr("Not known: %1, and %2 more.").arg(name).arg(blanks_.size() - 1));
    return true;
}

} // namespace sandtable::gui
