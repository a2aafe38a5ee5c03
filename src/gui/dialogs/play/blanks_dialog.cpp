#include "gui/dialogs/play/blanks_dialog.hpp"

#include "gui/dialogs/play/profile_page.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/widgets/card.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/io/problem.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QShortcut>
#include <QTreeWidget>

#include <span>

namespace sandtable::gui {
namespace {

using OpenValues = std::vector<const rules::OpenValue*>;

OpenValues values_in(const planning::ProfileGrid& grid) {
    OpenValues all;
    for (const planning::ProfileGrid::Row& row : grid.rows) {
        for (const auto& cell : row.cells) {
            if (cell && cell->source != rules::ValueSource::Book) {
                all.push_back(&*cell);
            }
        }
    }
    return all;
}

/// Those that can be typed.
OpenValues values_in(std::span<const planning::ProfileSheet> sheets) {
    OpenValues all;
    for (const planning::ProfileSheet& sheet : sheets) {
        for (const planning::ProfileGrid& grid : sheet.grids) {
            std::ranges::copy(values_in(grid), std::back_inserter(all));
        }
    }
    return all;
}

class BlanksDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(BlanksDialog)

public:
    BlanksDialog(QWidget& parent, Editor& editor, Blanks wanted)
        : QDialog(&parent), editor_(editor), wanted_(std::move(wanted)), typed_(editor.unit()) {
        setObjectName("profiles");
        setWindowTitle(tr("Values from Your Rulebook"));
        auto* layout = new QGridLayout(this);
        layout->addWidget(about_, 0, 0, 1, 2);
        layout->addLayout(side_column(), 1, 0);
        layout->addWidget(area_, 1, 1);
        layout->addWidget(status_, 2, 0, 1, 2);
        layout->addWidget(button_row(), 3, 0, 1, 2);
        layout->setRowStretch(1, 1);
        layout->setColumnStretch(1, 1);
        layout->setSpacing(10);
        area_->setFrameShape(QFrame::NoFrame);
        area_->setFocusPolicy(Qt::NoFocus);
        area_->setWidgetResizable(true);
        status_->setObjectName("complaint");
        for (const auto& [keys, run] : std::initializer_list<std::pair<QKeySequence, std::function<void()>>>{
                 {Qt::Key_PageDown, [this] { turn_page(1); }},
                 {Qt::Key_PageUp, [this] { turn_page(-1); }},
                 {Qt::CTRL | Qt::Key_Return, [this] { keep_values(); }},
                 {QKeySequence::Find, [this] { search_->setFocus(); }}}) {
            connect(new QShortcut(keys, this), &QShortcut::activated, this, run);
        }
        resize(1190, 670);
        read_rules();
    }
    BlanksDialog(const BlanksDialog&) = delete;
    BlanksDialog& operator=(const BlanksDialog&) = delete;
    ~BlanksDialog() override { delete area_->takeWidget(); }

    [[nodiscard]] bool has_values() const { return !sheets_.empty(); }

    void reject() override {
        const auto answer = typed_.empty() ? QMessageBox::Discard : ask_about_typed_work(*this);
        if (answer == QMessageBox::Apply) {
            keep_values();
        } else if (answer == QMessageBox::Discard) {
            QDialog::reject();
        }
    }

protected:
    void showEvent(QShowEvent* event) override {
        QDialog::showEvent(event);
        layout()->activate();
        go_to(page_->current() ? page_->current()->blank.keys : Ids());
    }

    /// Enter in the search or the list of sheets leads to the values.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            page_->go_to();
        } else {
            QDialog::keyPressEvent(event);
        }
    }

private:
    QLayout* side_column() {
        constexpr int width = 200;
        search_->setObjectName("search");
        search_->setPlaceholderText(tr("Search"));
        search_->setAccessibleName(search_->placeholderText());
        search_->setClearButtonEnabled(true);
        list_->setObjectName("sheets");
        list_->setAccessibleName(tr("Sheets"));
        list_->setHeaderLabels({tr("Sheet"), tr("Left")});
        list_->setRootIsDecorated(false);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        left_->setObjectName("left");
        rules_->setObjectName("stand-in-rules");
        auto* column = new QVBoxLayout;
        for (QWidget* part : std::initializer_list<QWidget*>{search_, list_, left_, rules_, switch_}) {
            part->setFixedWidth(width);
            column->addWidget(part, part == list_ ? 1 : 0);
        }
        connect(search_, &QLineEdit::textChanged, this, &BlanksDialog::search);
        connect(list_, &QTreeWidget::currentItemChanged, this, &BlanksDialog::show_sheet);
        return column;
    }

    QWidget* button_row() {
        auto* buttons = new QDialogButtonBox;
        const auto add = [&](const QString& name, const QString& text, QDialogButtonBox::ButtonRole role,
                             std::function<void()> run) {
            QPushButton* made = button(name, {}, std::move(run), name == "confirm" ? Look::Primary : Look::Plain);
            made->setText(text);
            buttons->addButton(made, role);
            return made;
        };
        add("copy", tr("&Copy List"), QDialogButtonBox::ResetRole, [this] {
            copy_list();
        })->setToolTip(tr("Copy every value as a line, to fill in elsewhere and paste back"));
        add("paste", tr("&Paste Cells"), QDialogButtonBox::ResetRole, [this] {
            paste_cells();
        })->setToolTip(tr("Lay cells from a spreadsheet over the grid, from the chosen field"));
        add("cancel", tr("Cancel"), QDialogButtonBox::RejectRole, [this] { QDialog::reject(); });
        add("confirm", tr("&Keep"), QDialogButtonBox::AcceptRole, [this] { keep_values(); });
        return buttons;
    }

    void read_rules() {
        const int row = std::max(0, sheet_row());
        const bool stand_ins = rules::has_stand_ins(editor_.ruleset());
        about_->setText((stand_ins ? tr("A grey value with a star is a stand-in of Sandtable's own, and not the "
                                        "book's. Type your book's values over them; clear one to bring its stand-in "
                                        "back. %1")
                                   : tr("Give the values that your book has, and leave the rest empty. %1"))
                            .arg(house_values_home(editor_)));
        switch_->setText(stand_ins ? tr("Stop Using Stand-ins") : tr("&Use Stand-ins"));
        switch_->setVisible(stand_in_offer(editor_.game().ruleset).has_value());
        Ids names;
        std::ranges::transform(editor_.ruleset().stand_in_rules, std::back_inserter(names), &Blank::name);
        std::ranges::transform(names, names.begin(), capitalised);
        rules_->setText(tr("The stand-ins also add to these rules: %1.").arg(qs(listed(names))));
        rules_->setVisible(!names.empty());

        delete area_->takeWidget();
        page_ = nullptr;
        const QSignalBlocker quiet(list_);
        sheets_ = planning::profile_sheets(editor_.ruleset(), editor_.battle(), editor_.report(), wanted_);
        std::erase_if(wanted_, [all = values_in(sheets_)](const Blank& blank) {
            return std::ranges::none_of(all,
                                        [&](const rules::OpenValue* each) { return each->blank.keys == blank.keys; });
        });
        list_->clear();
        for (const planning::ProfileSheet& sheet : sheets_) {
            auto* item = new QTreeWidgetItem(list_, {title_of(sheet.name)});
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            item->setSizeHint(0, {0, fontMetrics().lineSpacing() + 10});
        }
        list_->setCurrentItem(list_->topLevelItem(std::min(row, list_->topLevelItemCount() - 1)));
        show_sheet();
        count_left();
        go_to(wanted_.empty() ? Ids() : wanted_.front().keys);
    }

    void switch_stand_ins() {
        try {
            use_stand_ins(editor_, !rules::has_stand_ins(editor_.ruleset()));
            read_rules();
        } catch (const io::FileError& error) {
            say(qs(error.what()), Look::Bad);
        }
    }

    [[nodiscard]] int sheet_row() const { return list_->indexOfTopLevelItem(list_->currentItem()); }

    /// Those that the search leaves.
    [[nodiscard]] std::vector<const planning::ProfileGrid*> grids_on(int row) const {
        const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
        const auto matches = [&](const rules::OpenValue* value) {
            const QString title = blank_title(value->blank);
            return std::ranges::all_of(words,
                                       [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); });
        };
        std::vector<const planning::ProfileGrid*> grids;
        for (std::size_t i = 0; row >= 0 && i < sheets_[row].grids.size(); ++i) {
            if (words.isEmpty() || std::ranges::any_of(values_in(sheets_[row].grids[i]), matches)) {
                grids.push_back(&sheets_[row].grids[i]);
            }
        }
        return grids;
    }

    void search() {
        for (int row = 0; row < list_->topLevelItemCount(); ++row) {
            list_->topLevelItem(row)->setHidden(grids_on(row).empty());
        }
        for (int row = 0; row < list_->topLevelItemCount() && grids_on(sheet_row()).empty(); ++row) {
            list_->setCurrentItem(list_->topLevelItem(row));
        }
        show_sheet();
        say(grids_on(sheet_row()).empty() ? tr("No value has such a name.") : QString());
    }

    void show_sheet() {
        if (QWidget* old = area_->takeWidget()) {
            old->disconnect(this);
            discard(old);
        }
        page_ = new ProfilePage(grids_on(sheet_row()), typed_, wanted_);
        area_->setWidget(page_);
        setTabOrder(search_, list_);
        connect(page_, &ProfilePage::edited, this, &BlanksDialog::count_left);
        connect(page_, &ProfilePage::edited, this, &BlanksDialog::describe_current);
        connect(page_, &ProfilePage::enter_pressed, this, &BlanksDialog::go_on);
        connect(page_, &ProfilePage::paste_wanted, this, &BlanksDialog::paste_cells);
        connect(page_, &ProfilePage::moved, this, [this](QWidget* field) {
            area_->ensureWidgetVisible(field, 40, 70);
            describe_current();
        });
    }

    /// False if there is no such page.
    bool turn_page(int way) {
        for (int row = sheet_row() + way; row >= 0 && row < list_->topLevelItemCount(); row += way) {
            if (!list_->topLevelItem(row)->isHidden()) {
                list_->setCurrentItem(list_->topLevelItem(row));
                page_->go_to();
                return true;
            }
        }
        return false;
    }

    /// With no keys, or those of no value here, it goes to the first field of the present sheet.
    void go_to(const Ids& keys) {
        const auto is_it = [&](const rules::OpenValue* value) { return value->blank.keys == keys; };
        for (int row = 0; row < std::ssize(sheets_); ++row) {
            if (std::ranges::any_of(values_in({&sheets_[row], 1}), is_it)) {
                search_->clear();
                list_->setCurrentItem(list_->topLevelItem(row));
            }
        }
        page_->layout()->activate();
        if (!page_->go_to(keys)) {
            page_->go_to();
        }
    }

    /// Enter leads through the values that are wanted and then keeps them, or else through all of them.
    void go_on() {
        const rules::OpenValue& value = *page_->current();
        const auto wanted = std::ranges::find(wanted_, value.blank.keys, &Blank::keys);
        if (const QString complaint = typed_.complaint(value); !complaint.isEmpty()) {
            say(complaint, Look::Bad);
        } else if (wanted != wanted_.end() && wanted + 1 != wanted_.end()) {
            go_to((wanted + 1)->keys);
        } else if (wanted != wanted_.end()) {
            keep_values();
        } else if (!page_->go_to_next() && !turn_page(1)) {
            findChild<QPushButton*>("confirm")->setFocus();
        }
    }

    void say(const QString& text, Look look = Look::Quiet) {
        status_->setText(text);
        set_look(*status_, look);
    }

    void describe_current() {
        const rules::OpenValue& value = *page_->current();
        const bool is_formula =
            value.stand_in && (value.stand_in->least ? *value.stand_in->least != value.stand_in->most
                                                     : value.blank.type != BlankType::Dice);
        QString text = tr("%1: not known.");
        if (typed_.source(value) == rules::ValueSource::House) {
            text = value.stand_in ? tr("%1: your own value. Clear it to bring the stand-in back.")
                                  : tr("%1: your own value.");
        } else if (value.stand_in) {
            text = is_formula ? tr("%1: a stand-in that differs from case to case. Your value will serve them all.")
                              : tr("%1: a stand-in, and not the book's value.");
        }
        say(text.arg(blank_title(value.blank)));
    }

    void count_left() {
        const auto count = [this](std::span<const planning::ProfileSheet> sheets, rules::ValueSource source) {
            return std::ranges::count(values_in(sheets), source,
                                      [this](const rules::OpenValue* value) { return typed_.source(*value); });
        };
        using enum rules::ValueSource;
        for (int row = 0; row < std::ssize(sheets_); ++row) {
            const auto left = count({&sheets_[row], 1}, StandIn) + count({&sheets_[row], 1}, Missing);
            list_->topLevelItem(row)->setText(1, left > 0 ? QString::number(left) : "✓");
        }
        QStringList lines;
        for (const auto& [source, text] : {std::pair(StandIn, tr("Stand-ins left: %1")),
                                           {Missing, tr("Not known: %1")},
                                           {House, tr("Your own: %1")}}) {
            if (const auto number = count(sheets_, source); number > 0 || source == House) {
                lines << text.arg(number);
            }
        }
        left_->setText(lines.join('\n'));
    }

    [[nodiscard]] QString line_start(const Blank& blank) const {
        const QString name = title_of(blank.name);
        return (blank.type == BlankType::Length ? tr("%1 (%2)").arg(name, qs(symbol_of(typed_.unit()))) : name) + '\t' +
               title_of(blank.about);
    }

    void copy_list() const {
        QStringList lines;
        for (const rules::OpenValue* value : values_in(sheets_)) {
            lines << line_start(value->blank) + '\t' + typed_.text(*value);
        }
        QApplication::clipboard()->setText(lines.join('\n') + '\n');
    }

    /// A line that begins as one of the copied list does goes to that value. Other cells are laid over the grid.
    void paste_cells() {
        QHash<QString, const rules::OpenValue*> named;
        for (const rules::OpenValue* value : values_in(sheets_)) {
            named.insert(line_start(value->blank), value);
        }
        QStringList lines = QApplication::clipboard()->text().remove('\r').split('\n');
        while (!lines.isEmpty() && lines.back().trimmed().isEmpty()) {
            lines.removeLast();
        }
        QList<QStringList> block;
        bool is_list = false;
        for (const QString& line : lines) {
            const QStringList cells = line.split('\t');
            if (const rules::OpenValue* value = named.value(cells[0].trimmed() + '\t' + cells.value(1).trimmed())) {
                typed_.set_text(*value, cells.value(2));
                is_list = true;
            } else {
                block << cells;
            }
        }
        const qsizetype left_over = is_list ? block.size() : page_->paste(block);
        page_->refresh();
        count_left();
        say(left_over > 0 ? tr("Pasted values that have no field here: %1.").arg(left_over) : QString(),
            Look::Doubtful);
    }

    void keep_values() {
        for (const rules::OpenValue* value : values_in(sheets_)) {
            if (const QString complaint = typed_.complaint(*value); !complaint.isEmpty()) {
                go_to(value->blank.keys);
                say(complaint, Look::Bad);
                return;
            }
        }
        try {
            if (!typed_.empty()) {
                set_house_values(editor_, typed_.changes());
            }
            accept();
        } catch (const io::FileError& error) {
            say(qs(error.what()), Look::Bad);
        }
    }

    Editor& editor_;
    Blanks wanted_;
    TypedValues typed_;
    std::vector<planning::ProfileSheet> sheets_;
    QLabel* about_ = plain_label();
    QLineEdit* search_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
    QLabel* left_ = label({}, Look::Strong);
    QLabel* rules_ = label({}, Look::Quiet);
    QPushButton* switch_ = button("switch-stand-ins", {}, [this] { switch_stand_ins(); });
    QScrollArea* area_ = new QScrollArea;
    ProfilePage* page_ = nullptr;
    QLabel* status_ = label({}, Look::Quiet);
};

} // namespace

void ask_blanks(QWidget& parent, Editor& editor, const Blanks& wanted) {
    QString problem = BlanksDialog::tr("This is a past turn. Go back to the present to change anything.");
    if (!editor.read_only()) {
        if (BlanksDialog dialog(parent, editor, wanted); dialog.has_values()) {
            dialog.exec();
            return;
        }
        problem = BlanksDialog::tr("These rules have every value that these armies need.");
    }
    show_problem(&parent, BlanksDialog::tr("Values from Your Rulebook"), problem);
}

} // namespace sandtable::gui
