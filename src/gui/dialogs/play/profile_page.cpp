#include "gui/dialogs/play/profile_page.hpp"

#include "gui/widgets/card.hpp"
#include "gui/widgets/text.hpp"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStyle>

namespace sandtable::gui {
namespace {

constexpr int value_field_width = 66;
/// A grid that is no wider than this takes half of the page.
constexpr int half_page_width = 455;
/// A grid with more columns than this goes on underneath.
constexpr int most_columns_across = 10;

bool holds_lengths(const planning::ProfileGrid::Row& row) {
    return std::ranges::any_of(row.cells,
                               [](const auto& cell) { return cell && cell->blank.type == BlankType::Length; });
}

QLabel* column_heading(const std::string& name) {
    QLabel* heading = label(title_of(name), Look::Quiet);
    heading->setAlignment(Qt::AlignHCenter | Qt::AlignBottom);
    heading->setFixedWidth(std::clamp(heading->fontMetrics().horizontalAdvance(heading->text()) + 4, value_field_width,
                                      value_field_width * 3 / 2));
    return heading;
}

/// Wide enough for the longest stand-in.
int field_width(const planning::ProfileGrid& grid, const TypedValues& typed, const QFontMetrics& metrics) {
    constexpr int star_and_margins = 26;
    int width = value_field_width;
    for (const planning::ProfileGrid::Row& row : grid.rows) {
        for (const auto& cell : row.cells) {
            const QString text = cell && cell->stand_in ? typed.shown(*cell->stand_in, cell->blank.type) : QString();
            width = std::max(width, metrics.horizontalAdvance(text) + star_and_margins);
        }
    }
    return width;
}

QLabel* row_heading(const QString& text) {
    constexpr int widest = 215;
    QLabel* heading = label(text, Look::Plain);
    heading->setMinimumWidth(std::min(widest, heading->fontMetrics().horizontalAdvance(text) + 6));
    return heading;
}

} // namespace

ProfilePage::ProfilePage(const std::vector<const planning::ProfileGrid*>& grids, TypedValues& typed,
                         const Blanks& wanted)
    : typed_(typed) {
    QList<QWidget*> cards;
    cards.reserve(std::ssize(grids));
    for (const planning::ProfileGrid* grid : grids) {
        cards << grid_card(*grid, wanted);
    }
    arrange(cards);
    refresh();
}

QWidget* ProfilePage::grid_card(const planning::ProfileGrid& grid, const Blanks& wanted) {
    auto* card = new QFrame(this);
    set_look(*card, Look::Card);
    auto* cells = new QGridLayout(card);
    cells->setContentsMargins(12, 8, 12, 10);
    cells->setHorizontalSpacing(6);
    cells->setVerticalSpacing(4);
    const int columns = static_cast<int>(grid.columns.size());
    const bool has_words = std::ranges::any_of(grid.columns, [](const std::string& name) { return name.size() > 8; });
    const int across = std::min(columns, has_words ? most_columns_across * 2 / 3 : most_columns_across);
    cells->addWidget(label(title_of(grid.heading), Look::Strong), 0, 0, 1, across + 2);
    for (int first = 0; first < columns; first += across) {
        add_columns(*cells, grid, first, std::min(columns, first + across), wanted);
    }
    card->ensurePolished();
    cells->setColumnStretch(cells->minimumSize().width() <= half_page_width ? 0 : across + 1, 1);
    return card;
}

void ProfilePage::add_columns(QGridLayout& cells, const planning::ProfileGrid& grid, int first, int end,
                              const Blanks& wanted) {
    const int top = cells.rowCount();
    const int width = field_width(grid, typed_, fontMetrics());
    if (!grid.axis.empty()) {
        cells.addWidget(short_label(tr("%1:").arg(title_of(grid.axis)), Look::Quiet), top, 0,
                        Qt::AlignRight | Qt::AlignBottom);
    }
    for (int column = first; column < end && !grid.columns[column].empty(); ++column) {
        cells.addWidget(column_heading(grid.columns[column]), top, column - first + 1, Qt::AlignHCenter);
    }
    for (int row = 0; row < std::ssize(grid.rows); ++row) {
        const planning::ProfileGrid::Row& line = grid.rows[row];
        const QString name = title_of(line.name);
        const QString unit = qs(symbol_of(typed_.unit()));
        cells.addWidget(row_heading(holds_lengths(line) ? tr("%1 (%2)").arg(name, unit) : name), top + row + 1, 0);
        for (int column = first; column < end; ++column) {
            if (const auto& cell = line.cells[column]) {
                const bool is_wanted = std::ranges::count(wanted, cell->blank.keys, &Blank::keys) > 0;
                QLineEdit* edit = add_field({nullptr, &*cell, &grid, row, column}, is_wanted);
                edit->setFixedWidth(width);
                cells.addWidget(edit, top + row + 1, column - first + 1, Qt::AlignHCenter);
            }
        }
    }
}

QLineEdit* ProfilePage::add_field(Field field, bool is_wanted) {
    const rules::OpenValue& value = *field.value;
    auto* edit = new QLineEdit;
    field.edit = edit;
    fields_.push_back(field);
    edit->setObjectName("value");
    edit->setProperty("wanted", is_wanted);
    edit->setAccessibleName(blank_title(value.blank));
    edit->setAlignment(Qt::AlignRight);
    edit->setMaxLength(40);
    //: The star marks a value that is assumed.
    edit->setPlaceholderText(value.stand_in ? tr("%1*").arg(typed_.shown(*value.stand_in, value.blank.type)) : "?");
    if (value.source == rules::ValueSource::Book) {
        edit->setReadOnly(true);
        edit->setFocusPolicy(Qt::NoFocus);
        edit->setToolTip(tr("The rules give this value. To change it, use Edit Ruleset."));
    }
    edit->installEventFilter(this);
    connect(edit, &QLineEdit::textEdited, this, [this, field](const QString& text) {
        typed_.set_text(*field.value, text);
        show_source(field);
        emit edited();
    });
    return edit;
}

/// Narrow grids fill two columns, and the wide ones follow.
void ProfilePage::arrange(const QList<QWidget*>& cards) {
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins(0, 0, 4, 0);
    auto* pair = new QHBoxLayout;
    page->addLayout(pair);
    const std::array halves{new QVBoxLayout, new QVBoxLayout};
    std::array heights{0, 0};
    for (QVBoxLayout* half : halves) {
        pair->addLayout(half, 1);
    }
    for (QWidget* card : cards) {
        const QSize least = card->layout()->minimumSize();
        if (least.width() > half_page_width) {
            page->addWidget(card);
            continue;
        }
        const std::size_t half = heights[1] < heights[0] ? 1 : 0;
        halves.at(half)->addWidget(card);
        heights.at(half) += least.height();
    }
    for (QVBoxLayout* half : halves) {
        half->addStretch();
    }
    page->addStretch(1);
    // The keyboard goes through the grids as the eye does.
    const auto place = [&](const Field& field) {
        QWidget* card = field.edit->parentWidget();
        return page->indexOf(card) >= 0 ? 2 : halves[1]->indexOf(card) >= 0 ? 1 : 0;
    };
    std::ranges::stable_sort(fields_, {}, place);
    QWidget* last = nullptr;
    for (const Field& field : fields_) {
        if (last && !field.edit->isReadOnly()) {
            setTabOrder(last, field.edit);
        }
        last = field.edit->isReadOnly() ? last : field.edit;
    }
}

void ProfilePage::show_source(const Field& field) {
    const std::array names{"missing", "stand-in", "book", "house"};
    const QString source = names.at(static_cast<std::size_t>(typed_.source(*field.value)));
    const QString look = typed_.complaint(*field.value).isEmpty() ? source : "bad";
    if (field.edit->property("source") != look) {
        field.edit->setProperty("source", look);
        field.edit->style()->unpolish(field.edit);
        field.edit->style()->polish(field.edit);
    }
}

void ProfilePage::refresh() {
    for (const Field& field : fields_) {
        field.edit->setText(typed_.text(*field.value));
        show_source(field);
    }
}

const rules::OpenValue* ProfilePage::current() const {
    return current_ ? fields_[*current_].value : nullptr;
}

bool ProfilePage::go_to(const Ids& keys) {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        QLineEdit* edit = fields_[i].edit;
        if (!edit->isReadOnly() && (keys.empty() || fields_[i].value->blank.keys == keys)) {
            current_ = i;
            edit->setFocus();
            edit->selectAll();
            emit moved(edit);
            return true;
        }
    }
    return false;
}

bool ProfilePage::go_to_next() {
    const auto next = std::find_if(fields_.begin() + static_cast<std::ptrdiff_t>(current_ ? *current_ + 1 : 0),
                                   fields_.end(), [](const Field& field) { return !field.edit->isReadOnly(); });
    return next != fields_.end() && go_to(next->value->blank.keys);
}

void ProfilePage::go_toward(QPoint way) {
    const auto middle = [this](const Field& field) { return field.edit->mapTo(this, field.edit->rect().center()); };
    const Field* nearest = nullptr;
    int least = std::numeric_limits<int>::max();
    for (const Field& field : fields_) {
        const QPoint offset = middle(field) - middle(fields_[*current_]);
        const int ahead = QPoint::dotProduct(offset, way);
        const int aside = offset.manhattanLength() - ahead;
        const int distance = ahead + (way.x() == 0 ? aside : 20 * aside);
        if (ahead > field.edit->height() / 2 && distance < least && !field.edit->isReadOnly()) {
            nearest = &field;
            least = distance;
        }
    }
    if (nearest) {
        go_to(nearest->value->blank.keys);
    }
}

int ProfilePage::paste(const QList<QStringList>& rows) {
    int left_over = 0;
    for (int down = 0; down < rows.size(); ++down) {
        for (int across = 0; across < rows[down].size(); ++across) {
            const auto field = std::ranges::find_if(fields_, [&](const Field& each) {
                const Field* corner = current_ ? &fields_[*current_] : nullptr;
                return corner && each.grid == corner->grid && each.row == corner->row + down &&
                       each.column == corner->column + across;
            });
            if (field != fields_.end()) {
                typed_.set_text(*field->value, rows[down][across]);
            } else if (!rows[down][across].trimmed().isEmpty()) {
                ++left_over;
            }
        }
    }
    return left_over;
}

bool ProfilePage::take_key(const QKeyEvent& key, const QLineEdit& edit) {
    const bool plain = (key.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    const bool is_whole = edit.selectedText() == edit.text();
    if (key.matches(QKeySequence::Paste)) {
        const QString text = QApplication::clipboard()->text();
        if (!text.contains('\t') && !text.contains('\n')) {
            return false;
        }
        emit paste_wanted();
    } else if (plain && (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)) {
        emit enter_pressed();
    } else if (plain && (key.key() == Qt::Key_Up || key.key() == Qt::Key_Down)) {
        go_toward({0, key.key() == Qt::Key_Up ? -1 : 1});
    } else if (plain && key.key() == Qt::Key_Left && (is_whole || edit.cursorPosition() == 0)) {
        go_toward({-1, 0});
    } else if (plain && key.key() == Qt::Key_Right && (is_whole || edit.cursorPosition() == edit.text().size())) {
        go_toward({1, 0});
    } else {
        return false;
    }
    return true;
}

bool ProfilePage::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::FocusIn && event->type() != QEvent::KeyPress) {
        return false;
    }
    const auto field = std::ranges::find(fields_, watched, [](const Field& each) -> QObject* { return each.edit; });
    current_ = field - fields_.begin();
    if (event->type() == QEvent::FocusIn) {
        emit moved(field->edit);
        return false;
    }
    return take_key(static_cast<const QKeyEvent&>(*event), *field->edit);
}

} // namespace sandtable::gui
