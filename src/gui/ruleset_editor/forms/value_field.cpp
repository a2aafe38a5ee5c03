#include "gui/ruleset_editor/forms/value_field.hpp"

#include "gui/ruleset_editor/flow_layout.hpp"
#include "gui/ruleset_editor/forms/rule_labels.hpp"
#include "gui/widgets/ignores_wheel.hpp"
#include "gui/widgets/text.hpp"
#include "gui/widgets/theme.hpp"
#include "sandtable/expr/dice.hpp"
#include "sandtable/io/plain_words.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QVBoxLayout>

namespace sandtable::gui {
namespace {

/// A box that leaves Undo and Redo to the window, unless something has been typed in it.
class ValueBox : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride && !isModified()) {
            const auto* key = static_cast<QKeyEvent*>(event);
            if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
                return false;
            }
        }
        return QLineEdit::event(event);
    }
};

/// A number with a sign, and a point or a comma.
QString typed_number(const QString& typed) {
    const bool negative = typed.startsWith('-') || typed.startsWith(u'−');
    const QString digits = typed.mid(negative || typed.startsWith('+') ? 1 : 0).trimmed();
    const bool is_bare = !digits.isEmpty() && digits.back().isDigit();
    const auto number = is_bare ? parse_length(digits.toStdString(), LengthUnit::Millimetre) : std::nullopt;
    return number ? qs(format_number(negative ? -*number : *number, 6)) : QString();
}

/// A length in the unit in which it was typed, or else in `usual`.
QString typed_length(const QString& typed, LengthUnit usual) {
    const auto length = parse_length(typed.toStdString(), usual);
    const std::vector<io::WrittenNumber> parts = io::numbers_in(typed);
    const LengthUnit unit = parts.empty() ? usual : parts.back().unit.value_or(usual);
    return length ? qs(format_number(*length / millimetres_in(unit), 6)) + ' ' + qs(symbol_of(unit)) : QString();
}

} // namespace

ValueField::ValueField(const RuleValue& value, LengthUnit unit, MakeEdits make_edits)
    : value_(value), unit_(unit), make_edits_(std::move(make_edits)), was_(label({}, Look::Quiet)),
      complaint_(label({}, Look::Bad)) {
    using Kind = RuleValue::Kind;
    setObjectName(value.path.join('.'));
    setToolTip(value.help.isEmpty() ? QString() : plain_tip(value.help));
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins({});
    lines->setSpacing(2);
    lines->addWidget(row_);
    // A name alone seldom says what a switch does.
    if ((value.kind == Kind::Flag || value.kind == Kind::Choice) && !value.help.isEmpty()) {
        lines->addWidget(label(value.help, Look::Quiet));
    }
    lines->addWidget(complaint_);
    complaint_->setObjectName("value-complaint");
    complaint_->hide();
    new FlowLayout(row_, 4, 2);
    if (value.kind == Kind::Formula) {
        add_formula();
    } else if (value.kind == Kind::Flag && !value.text.isEmpty()) {
        add_flag();
    } else if (value.kind == Kind::Flag || value.kind == Kind::Choice) {
        add_choices();
    } else {
        add_box();
        row_->layout()->addWidget(boxes_.back());
    }
    was_->setWordWrap(false);
    row_->layout()->addWidget(was_);
    show_value(value);
}

void ValueField::add_flag() {
    flag_ = new QCheckBox;
    flag_->setAccessibleName(value_.label);
    row_->layout()->addWidget(flag_);
    connect(flag_, &QCheckBox::clicked, this, [this](bool ticked) { write(ticked ? "true" : "false"); });
}

void ValueField::add_choices() {
    choices_ = new IgnoresWheel<QComboBox>;
    choices_->setAccessibleName(value_.label);
    if (value_.kind == RuleValue::Kind::Flag) {
        choices_->addItem(value_.otherwise, QString());
        choices_->addItem(tr("Yes"), "true");
        choices_->addItem(tr("No"), "false");
    }
    for (const QString& word : std::as_const(value_.choices)) {
        choices_->addItem(id_label(word), json_quoted(word));
    }
    row_->layout()->addWidget(choices_);
    connect(choices_, &QComboBox::activated, this, [this] { write(choices_->currentData().toString()); });
}

void ValueField::add_box() {
    auto* box = boxes_.emplace_back(new ValueBox);
    box->setParent(row_);
    box->setAccessibleName(value_.label);
    box->setFixedWidth(value_.kind == RuleValue::Kind::Formula ? 62 : 130);
    connect(box, &QLineEdit::editingFinished, this, [this, place = boxes_.size() - 1] { take_typed(place); });
}

void ValueField::add_formula() {
    for (std::size_t count = io::numbers_in(value_.text).size(); count > 0; --count) {
        add_box();
        boxes_.back()->hide();
    }
    const QStringList pieces = value_.words.split(io::gap_mark);
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        if (const std::size_t box = pieces[i].toUInt(); i % 2 == 1 && box < boxes_.size()) {
            row_->layout()->addWidget(boxes_[box]);
            boxes_[box]->show();
            continue;
        }
        for (const QString& word : pieces[i].split(' ', Qt::SkipEmptyParts)) {
            QLabel* text = plain_label(word);
            text->setWordWrap(false);
            row_->layout()->addWidget(text);
        }
    }
}

bool ValueField::suits(const RuleValue& value) const {
    return value.path == value_.path && value.kind == value_.kind && value.label == value_.label &&
           value.part == value_.part && value.words == value_.words && (!flag_ || !value.text.isEmpty());
}

QString ValueField::text_of_box(std::size_t box) const {
    if (value_.kind == RuleValue::Kind::Formula) {
        const io::WrittenNumber number = io::numbers_in(value_.text).at(box);
        return value_.text.mid(number.start, number.size);
    }
    const bool is_bare = value_.kind == RuleValue::Kind::Length && !value_.quoted && !value_.text.isEmpty();
    return is_bare ? value_.text + ' ' + qs(symbol_of(LengthUnit::Millimetre)) : value_.text;
}

void ValueField::show_value(const RuleValue& value) {
    value_ = value;
    if (flag_) {
        flag_->setChecked(value.text == "true");
    }
    if (choices_) {
        choices_->setCurrentIndex(choices_->findData(value.quoted ? json_quoted(value.text) : value.text));
    }
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
        if (!boxes_[box]->isModified()) {
            boxes_[box]->setText(text_of_box(box));
        }
        boxes_[box]->setPlaceholderText(value.otherwise);
    }
    const QHash<QString, QString> in_words{{"true", tr("yes")}, {"false", tr("no")}, {"?", tr("not known")}};
    was_->setText(value.kind == RuleValue::Kind::Formula || value.inherited.size() > 16
                      ? tr("(changed)")
                      : tr("(was %1)").arg(in_words.value(value.inherited, value.inherited)));
    was_->setVisible(!value.inherited.isEmpty());
}

std::optional<LengthUnit> ValueField::unit_of_box(std::size_t box) const {
    const std::vector<io::WrittenNumber> written = io::numbers_in(text_of_box(box));
    if (!written.empty() && written.front().unit) {
        return written.front().unit;
    }
    return value_.kind == RuleValue::Kind::Length ? std::optional(unit_) : std::nullopt;
}

QString ValueField::read(const QString& typed, std::size_t box) const {
    if (value_.kind == RuleValue::Kind::Dice) {
        return expr::Dice::parse(typed.toStdString()) ? typed : QString();
    }
    if (const auto unit = unit_of_box(box)) {
        return typed_length(typed, *unit);
    }
    // Of a blank or a nought, the file does not say whether it is a length.
    const QString number = typed_number(typed);
    const bool may_be_length = value_.text.isEmpty() || text_of_box(box) == "0";
    return number.isEmpty() && may_be_length ? typed_length(typed, unit_) : number;
}

void ValueField::take_typed(std::size_t box) {
    if (!boxes_[box]->isModified()) {
        return;
    }
    boxes_[box]->setModified(false);
    const QString typed = boxes_[box]->text().trimmed();
    const bool is_formula = value_.kind == RuleValue::Kind::Formula;
    const QString text = read(typed, box);
    if (typed.isEmpty() && !is_formula && value_.before.isEmpty()) {
        write({});
    } else if (text.isEmpty()) {
        const QString wanted =
            unit_of_box(box) ? tr("“%1” is not a length, such as 5 cm or 2 in.") : tr("“%1” is not a number.");
        complain((value_.kind == RuleValue::Kind::Dice ? tr("“%1” are not dice, such as 2d6 or d10+1.") : wanted)
                     .arg(typed));
    } else if (is_formula) {
        const io::WrittenNumber number = io::numbers_in(value_.text).at(box);
        write(json_quoted(QString(value_.text).replace(number.start, number.size, text)));
    } else if (const QString mm = ' ' + qs(symbol_of(LengthUnit::Millimetre)); !value_.quoted && text.endsWith(mm)) {
        write(text.chopped(mm.size()));
    } else {
        write(value_.kind == RuleValue::Kind::Dice || text.contains(' ') ? json_quoted(text) : text);
    }
}

void ValueField::write(const QString& json) {
    // Making the edit shows the new value here, by `show_value`, or else hides this field for another.
    complain(make_edits_({{value_.path, value_.before + json + value_.after}}));
}

void ValueField::complain(const QString& text) {
    complaint_->setText(text);
    complaint_->setVisible(!text.isEmpty());
    show_value(RuleValue(value_));
}

} // namespace sandtable::gui
