#include "gui/widgets/number_edit.hpp"

#include "gui/widgets/text.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/names.hpp"

#include <QLabel>
#include <QRegularExpression>

namespace sandtable::gui {

NumberEdit::NumberEdit(std::optional<LengthUnit> unit, QWidget* parent)
    : QLineEdit(parent), unit_(unit), least_(-limits::length), most_(limits::length) {
    connect(this, &QLineEdit::textChanged, this, &NumberEdit::show_state);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (text() != given_text_ && problem().isEmpty()) {
            set_value(value());
            emit entered();
        }
    });
}

void NumberEdit::set_unit(LengthUnit unit) {
    const std::optional<double> kept = value();
    unit_ = unit;
    set_value(kept);
}

void NumberEdit::set_range(double least, double most) {
    least_ = least;
    most_ = most;
}

void NumberEdit::set_optional(const QString& meaning) {
    optional_ = true;
    setPlaceholderText(meaning);
    show_state();
}

void NumberEdit::set_value(std::optional<double> value) {
    given_ = value;
    given_text_ = !value ? QString() : qs(unit_ ? format_exact_length(*value, *unit_) : format_number(*value, 3));
    setText(given_text_);
    show_state();
}

std::optional<double> NumberEdit::value() const {
    if (text() == given_text_) {
        return given_;
    }
    const QString typed = text().trimmed().remove(QChar(0xB0));
    if (!unit_ && !typed.isEmpty() && !typed.back().isNumber()) {
        return std::nullopt;
    }
    return parse_length(typed.toStdString(), unit_.value_or(LengthUnit::Millimetre));
}

QString NumberEdit::problem() const {
    if (optional_ && text().trimmed().isEmpty()) {
        return {};
    }
    const std::optional<double> read = value();
    if (static const QRegularExpression grouped(R"(\d,\d{3}(?!\d))"); !read && text().contains(grouped)) {
        return tr("A comma before three digits could mean thousands or decimals. Leave it out, or type a point.");
    }
    if (!read) {
        return unit_ ? tr("Type a length, such as 12.5, 30 cm, 1 1/2\" or 6 ft.") : tr("Type a number, such as 12.5.");
    }
    const auto shown = [this](double limit) {
        return qs(unit_ ? format_exact_length(limit, *unit_) : format_number(limit));
    };
    if (*read < least_) {
        return tr("It must be at least %1.").arg(shown(least_));
    }
    return *read > most_ ? tr("It must be at most %1.").arg(shown(most_)) : QString();
}

void NumberEdit::show_state() {
    const QString reason = text().isEmpty() ? QString() : problem();
    const QString style = reason.isEmpty() ? QString() : "QLineEdit { border: 2px dashed #c41e1e; }";
    if (style != styleSheet()) {
        setStyleSheet(style);
    }
    setToolTip(plain_tip(reason));
}

bool numbers_will_do(QWidget& dialog, QLabel& complaint) {
    for (NumberEdit* edit : dialog.findChildren<NumberEdit*>()) {
        if (edit->isEnabled() && edit->isVisibleTo(&dialog) && !edit->problem().isEmpty()) {
            complaint.setText(edit->problem());
            complaint.show();
            edit->setFocus();
            edit->selectAll();
            return false;
        }
    }
    return true;
}

} // namespace sandtable::gui
