#include "gui/quick_check/question_form.hpp"

#include "gui/widgets/fields.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace sandtable::gui {
namespace {

constexpr int question_columns = 3;

/// Whether any option is too long for one column.
bool has_long_option(const QuestionForm::Field& field) {
    return std::ranges::any_of(field.options, [](const auto& option) { return option.name.size() > 14; });
}

void show_entry(QWidget& input, const QuestionForm::Field& field) {
    const QSignalBlocker quiet(input);
    const QString value = qs(field.value);
    if (auto* edit = qobject_cast<QLineEdit*>(&input); edit && edit->text() != value) {
        edit->setText(value);
    } else if (auto* number = qobject_cast<QSpinBox*>(&input); number && number->value() != value.toInt()) {
        number->setValue(value.toInt());
    } else if (auto* flag = qobject_cast<QPushButton*>(&input)) {
        flag->setChecked(!value.isEmpty());
    } else if (auto* box = qobject_cast<QComboBox*>(&input)) {
        choose(*box, field.value);
    } else if (auto* option = input.findChild<QPushButton*>(qs(field.id) + '-' + value)) {
        option->setChecked(true);
    }
}

} // namespace

QuestionForm::QuestionForm(Entered entered) : entered_(std::move(entered)), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(10);
    for (int column = 0; column < question_columns; ++column) {
        grid_->setColumnStretch(column, 1);
    }
}

QWidget* QuestionForm::make_input(const Field& field) const {
    const auto enter = [this, id = field.id](const QString& value) { entered_(id, value.toStdString()); };
    if (field.kind == Field::Kind::Text) {
        auto* edit = new QLineEdit;
        edit->setPlaceholderText(qs(field.blank.display()));
        connect(edit, &QLineEdit::textEdited, this, enter);
        return edit;
    }
    if (field.kind == Field::Kind::Number) {
        auto* number = new IgnoresWheel<QSpinBox>;
        number->setRange(field.least, field.most);
        number->setSpecialValueText(qs(field.blank.display()));
        connect(number, &QSpinBox::valueChanged, this, [enter](int value) { enter(QString::number(value)); });
        return number;
    }
    if (field.kind == Field::Kind::Flag) {
        auto* flag = new QPushButton(qs(field.label.display()));
        flag->setCheckable(true);
        flag->setAutoDefault(false);
        connect(flag, &QPushButton::clicked, this, [enter](bool on) { enter(on ? "on" : ""); });
        return flag;
    }
    if (field.kind == Field::Kind::Choice) {
        auto* box = new IgnoresWheel<QComboBox>;
        box->setMaxVisibleItems(20);
        for (const auto& option : field.options) {
            box->addItem(qs(option.name), qs(option.id));
        }
        connect(box, &QComboBox::activated, this, [enter, box] { enter(box->currentData().toString()); });
        return box;
    }
    auto* options = new QWidget;
    auto* grid = new QGridLayout(options);
    grid->setContentsMargins({});
    const int across = has_long_option(field) ? 2 : question_columns;
    for (const auto& [id, name] : field.options) {
        QPushButton* option = button(qs(field.id) + '-' + qs(id), qs(name), [enter, value = qs(id)] { enter(value); });
        option->setCheckable(true);
        option->setAutoExclusive(true);
        option->setFocusPolicy(Qt::TabFocus); // A click leaves the keyboard where the user is typing.
        option->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->setColumnStretch(grid->count() % across, 1);
        grid->addWidget(option, grid->count() / across, grid->count() % across);
    }
    return options;
}

QuestionForm::Cell QuestionForm::make_cell(const Field& field) const {
    const Cell cell{field, new QWidget, label({}, Look::Quiet), make_input(field)};
    cell.input->setObjectName(qs(field.id));
    cell.box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(cell.box);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(cell.caption, 1);
    column->addWidget(cell.input);
    return cell;
}

void QuestionForm::show_fields(const std::vector<Field>& fields) {
    std::vector<Cell> before = std::exchange(cells_, {});
    QWidget* last = this;
    int place = 0;
    for (const Field& field : fields) {
        const auto kept = std::ranges::find_if(before, [&](const Cell& old) {
            return old.field.id == field.id && old.field.kind == field.kind && old.field.options == field.options;
        });
        const Cell& cell = cells_.emplace_back(kept == before.end() ? make_cell(field) : *kept);
        if (kept != before.end()) {
            before.erase(kept);
        }
        cell.caption->setText(field.kind == Field::Kind::Flag ? QString() : qs(field.label.display()));
        cell.input->setAccessibleName(qs(field.label.display()));
        show_entry(*cell.input, field);

        const bool buttons = field.kind == Field::Kind::Buttons;
        const int span = buttons || has_long_option(field) ? question_columns : 1;
        while ((field.starts_row || span > 1) && place % question_columns != 0) {
            ++place;
        }
        grid_->removeWidget(cell.box);
        grid_->addWidget(cell.box, place / question_columns, place % question_columns, 1, span);
        cell.box->show();
        place += span;
        const QList<QWidget*> stops = buttons ? cell.input->findChildren<QWidget*>() : QList{cell.input};
        for (QWidget* stop : stops) {
            setTabOrder(last, stop);
            last = stop;
        }
    }
    for (int row = 0; row <= std::max(grid_->rowCount() - 1, place / question_columns + 1); ++row) {
        grid_->setRowStretch(row, row > place / question_columns ? 1 : 0);
    }
    for (const Cell& gone : before) {
        gone.box->setParent(nullptr);
        gone.box->hide();
        gone.box->deleteLater(); // It may be the one whose signal led here.
    }
}

void QuestionForm::start_in(const std::string& id) const {
    if (auto* input = id.empty() ? nullptr : findChild<QWidget*>(qs(id))) {
        input->setFocus();
        if (qobject_cast<QLineEdit*>(input) || qobject_cast<QSpinBox*>(input)) {
            QMetaObject::invokeMethod(input, "selectAll");
        }
    }
}

} // namespace sandtable::gui
