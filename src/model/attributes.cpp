#include "sandtable/model/attributes.hpp"

#include "sandtable/model/messages/checks.hpp"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool is_something(const Datum& value) {
    return value != Datum(false) && value != Datum(0.0) && value != Datum(std::string());
}

} // namespace

std::optional<Datum> Attribute::fit(const Datum& given) const {
    const auto* text = std::get_if<std::string>(&given);
    switch (type) {
    case ValueType::Flag:
        return std::holds_alternative<bool>(given) ? std::optional(given) : std::nullopt;
    case ValueType::Text:
        return text ? std::optional(given) : std::nullopt;
    case ValueType::Choice: {
        const Entry* choice = text ? choices.match(*text) : nullptr;
        return choice ? std::optional<Datum>(choice->id) : std::nullopt;
    }
    default:
        break;
    }
    std::optional<double> number;
    if (const auto* plain = std::get_if<double>(&given)) {
        number = *plain;
    } else if (text && type == ValueType::Length) {
        number = parse_length(*text, LengthUnit::Millimetre);
    }
    return number && nearest(*number) == Datum(*number) ? std::optional<Datum>(*number) : std::nullopt;
}

Datum Attribute::nearest(double number) const {
    if (type == ValueType::Flag) {
        return number != 0;
    }
    const bool whole = type == ValueType::Counter || type == ValueType::Whole;
    return std::clamp(whole ? std::round(number) : number, least, most);
}

std::string Attribute::wanted() const {
    switch (type) {
    case ValueType::Flag:
        return "true or false";
    case ValueType::Text:
        return "text in quotes";
    case ValueType::Choice:
        return listed(choices.ids(), "or");
    case ValueType::Length:
        return fmt::format("a length from {} to {} mm", format_number(least), format_number(most));
    default:
        return fmt::format("a {}number from {} to {}", type == ValueType::Number ? "" : "whole ", format_number(least),
                           format_number(most));
    }
}

Message Attribute::phrase(const Datum& value) const {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return Message::plain(choices.name_of(*text));
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return type == ValueType::Length ? message_of(Stated{*number}) : Message::plain(format_number(*number, 4));
    }
    return std::get<bool>(value) ? messages::yes() : messages::no();
}

const Datum* Record::find(std::string_view id) const {
    const auto found = values.find(id);
    return found == values.end() ? nullptr : &found->second;
}

std::optional<double> Record::number(std::string_view id) const {
    const auto* found = std::get_if<double>(find(id));
    return found ? std::optional(*found) : std::nullopt;
}

bool Record::is_set(std::string_view id) const {
    const Datum* found = find(id);
    return found && is_something(*found);
}

void Record::set(const Attribute& attribute, const std::optional<Datum>& value) {
    // A stat of 0 is worth keeping, as it is then no longer assumed.
    const bool zero_goes_unsaid =
        attribute.usual.constant() == 0 && (attribute.is_state || attribute.type == ValueType::Flag);
    if (value && (is_something(*value) || !(attribute.is_worded() || zero_goes_unsaid))) {
        values[attribute.id] = *value;
    } else {
        values.erase(attribute.id);
    }
}

} // namespace sandtable
