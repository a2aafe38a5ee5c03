#include "gui/dialogs/play/typed_values.hpp"

#include "gui/ruleset_editor/json_outline.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/expr/dice.hpp"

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

} // namespace

QString TypedValues::given_text(const rules::OpenValue& value) const {
    return value.given ? shown(*value.given, value.blank.type) : QString();
}

QString TypedValues::text(const rules::OpenValue& value) const {
    const auto found = typed_.find(value.blank.keys);
    return found == typed_.end() ? given_text(value) : found->second.text;
}

void TypedValues::set_text(const rules::OpenValue& value, const QString& text) {
    const QString meant = text.trimmed() == "-" || text.trimmed() == "?" ? QString() : text.trimmed();
    if (meant == given_text(value) || value.source == rules::ValueSource::Book) {
        typed_.erase(value.blank.keys);
    } else {
        typed_[value.blank.keys] = {value.blank.type, meant};
    }
}

rules::ValueSource TypedValues::source(const rules::OpenValue& value) const {
    using enum rules::ValueSource;
    if (!text(value).isEmpty()) {
        return value.source == Book ? Book : House;
    }
    return value.stand_in ? StandIn : Missing;
}

QString TypedValues::shown(const rules::ShownValue& value, BlankType type) const {
    if (!value.least) {
        return type == BlankType::Dice ? qs(value.text) : tr("formula");
    }
    const double scale = type == BlankType::Length ? millimetres_in(unit_) : 1;
    const QString least = qs(format_number(*value.least / scale, 3));
    const QString most = qs(format_number(value.most / scale, 3));
    return least == most ? least : tr("%1–%2").arg(least, most);
}

QString TypedValues::complaint(const rules::OpenValue& value) const {
    const auto found = typed_.find(value.blank.keys);
    const QString text = found == typed_.end() ? QString() : found->second.text;
    if (text.isEmpty() || !blank_as_json(text, value.blank.type, unit_).isEmpty()) {
        return {};
    }
    const QStringList wanted{tr("a number, such as 12, -2 or 1/2"), tr("a length"), tr("dice, such as 2d6")};
    return tr("%1 needs %2, not “%3”.")
        .arg(blank_title(value.blank), wanted.at(static_cast<int>(value.blank.type)), text.left(40));
}

std::vector<HouseValue> TypedValues::changes() const {
    std::vector<HouseValue> all;
    all.reserve(typed_.size());
    for (const auto& [keys, typed] : typed_) {
        all.push_back({keys, typed.text.isEmpty() ? QString() : blank_as_json(typed.text, typed.type, unit_)});
    }
    return all;
}

QString blank_title(const Blank& blank) {
    return blank.about.empty() ? title_of(blank.name)
                               : TypedValues::tr("%1 (%2)").arg(title_of(blank.name), qs(blank.about));
}

} // namespace sandtable::gui
