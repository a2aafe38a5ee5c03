#include "gui/widgets/form_dialog.hpp"

#include "sandtable/model/limits.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QMessageBox>

namespace sandtable::gui {
namespace {

constexpr int form_column_width = 310;

} // namespace

FormDialog::FormDialog(QWidget& parent, const QString& name, const QString& title, const QString& confirm)
    : QDialog(&parent), body_(new QHBoxLayout), buttons_(new QDialogButtonBox),
      confirm_(buttons_->addButton(confirm, QDialogButtonBox::AcceptRole)),
      cancel_(buttons_->addButton(QDialogButtonBox::tr("Cancel"), QDialogButtonBox::RejectRole)) {
    setObjectName(name);
    setWindowTitle(title);
    auto* fields = new QWidget;
    fields->setLayout(form_);
    form_->setContentsMargins({});
    body_->addWidget(fields);
    complaint_->setObjectName("complaint");
    auto* page = new QVBoxLayout(this);
    page->addStrut(form_column_width - 40);
    page->addLayout(body_, 1);
    page->addWidget(complaint_);
    page->addWidget(buttons_);
    complaint_->hide();
    confirm_->setObjectName("confirm");
    confirm_->setDefault(true);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FormDialog::add_row(const QString& name, const QString& caption, QWidget& field) {
    field.setObjectName(name);
    form_->add_row(caption, &field);
    if (field.sizePolicy().expandingDirections().testFlag(Qt::Vertical)) {
        form_->setRowStretch(form_->rowCount() - 2, 1000);
    }
    if (!focusWidget() && (field.focusProxy() || (field.focusPolicy() & Qt::TabFocus) != 0)) {
        field.setFocus();
    }
}

void FormDialog::set_view(QWidget* view) {
    form_->parentWidget()->setFixedWidth(form_column_width);
    body_->insertWidget(0, view, 1);
    body_->setSpacing(12);
    resize(1280, 680);
}

QPushButton* FormDialog::add_button(const QString& name, const QString& text, std::function<void()> run) {
    QPushButton* made = button(name, {}, std::move(run));
    made->setText(text);
    buttons_->addButton(made, QDialogButtonBox::ResetRole);
    return made;
}

void FormDialog::say(const QString& text, Look look) {
    set_look(*complaint_, look);
    complaint_->setText(text);
    complaint_->setVisible(!text.isEmpty());
}

void FormDialog::keep_clear_of_table() {
    resize(form_column_width - 14, sizeHint().height());
    move(parentWidget()->mapToGlobal(QPoint(parentWidget()->width() - width() - 2, 76)));
}

bool FormDialog::check_numbers(QWidget& part) {
    say({}, Look::Bad);
    return numbers_will_do(part, *complaint_);
}

void FormDialog::accept() {
    if (check_numbers(*this) && apply()) {
        QDialog::accept();
    }
}

int ask_which(QWidget& parent, const QString& title, const QString& text, const QStringList& choices) {
    QMessageBox box(QMessageBox::Question, title, text, QMessageBox::Cancel, &parent);
    box.setTextFormat(Qt::PlainText);
    QList<QAbstractButton*> buttons;
    for (const QString& choice : choices) {
        buttons << box.addButton(choice, QMessageBox::AcceptRole);
    }
    box.exec();
    return static_cast<int>(buttons.indexOf(box.clickedButton()));
}

QWidget* row_of(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    QLabel* caption = nullptr;
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
        if (caption) {
            caption->setBuddy(widget);
        }
        caption = qobject_cast<QLabel*>(widget);
    }
    row->setFocusProxy(*widgets.begin());
    return row;
}

QPushButton* menu_button(const QString& text, QMenu* menu) {
    auto* made = new QPushButton(text + " ▾");
    made->setAutoDefault(false);
    made->setMenu(menu);
    return made;
}

NumberEdit* length_edit(LengthUnit unit, std::optional<double> value, double least) {
    auto* edit = new NumberEdit(unit);
    edit->set_range(least, limits::table_side);
    edit->set_value(value);
    return edit;
}

} // namespace sandtable::gui
