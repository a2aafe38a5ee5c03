#include "log_json.hpp"

#include "pieces_json.hpp"
#include "sandtable/model/agreement.hpp"

namespace sandtable::io {
namespace {

struct ValueWriter {
    Json operator()(const std::string& text) const { return text; }
    Json operator()(long long number) const { return number; }
    Json operator()(Measured length) const {
        return Sparse().always("measured", length.millimetres)("against", length.against).with();
    }
    Json operator()(Stated length) const { return Json::Object{{"stated", length.millimetres}}; }
    Json operator()(const MessageList& list) const {
        return Json::Object{{"list", json_list(list.items, *this)}, {"join", spelling(list.join)}};
    }
    Json operator()(const Message& message) const {
        Json::Object arguments;
        for (const Argument& argument : message.arguments()) {
            arguments.push_back({argument.name, std::visit(*this, argument.value)});
        }
        return Json::Object{{"pattern", message.pattern()}, {"arguments", std::move(arguments)}};
    }
};

Message read_message(const Field& field);

Argument::Value read_value(const Field& field) {
    constexpr double largest = 1e15;
    if (field.json().as<double>()) {
        return static_cast<long long>(field.number(-largest, largest));
    }
    if (!field.json().as<Json::Object>()) {
        return field.text();
    }
    if (field.json().find("pattern")) {
        return read_message(field);
    }
    Argument::Value value;
    field.object([&](Fields& keys) {
        if (const Field stated = keys["stated"]) {
            value = Stated{stated.number(-unbounded, unbounded)};
        } else if (const Field items = keys["list"]) {
            MessageList list{keys["join"].choice<Join>()};
            std::ranges::transform(items.items(), std::back_inserter(list.items), read_message);
            value = std::move(list);
        } else {
            Measured length{keys.need("measured").number(-unbounded, unbounded)};
            keys.set("against", length.against, &Field::number, -unbounded, unbounded);
            value = length;
        }
    });
    return value;
}

/// A pattern that uses a phrase many times over could make a short file into a text of any length.
bool repeats_a_phrase(const std::string& pattern, const Argument& argument) {
    const std::string gap = '{' + argument.name;
    const auto uses = [&](const char* ending) {
        const std::size_t first = pattern.find(gap + ending);
        return first == std::string::npos ? 0 : first == pattern.rfind(gap + ending) ? 1 : 2;
    };
    const auto* text = std::get_if<std::string>(&argument.value);
    const bool small =
        text ? text->size() <= 200
             : !std::holds_alternative<Message>(argument.value) && !std::holds_alternative<MessageList>(argument.value);
    return !small && uses("}") + uses("'") > 1;
}

Message read_message(const Field& field) {
    std::string pattern;
    std::vector<Argument> arguments;
    field.object([&](Fields& keys) {
        pattern = keys.need("pattern").text();
        for (const auto& [name, value] : keys["arguments"].members()) {
            arguments.push_back({name, read_value(value)});
        }
    });
    constexpr std::size_t most_arguments = 100;
    constexpr std::size_t longest_pattern = 2'000;
    if (arguments.size() > most_arguments || pattern.size() > longest_pattern ||
        std::ranges::any_of(arguments, [&](const Argument& each) { return repeats_a_phrase(pattern, each); })) {
        return {};
    }
    return {std::move(pattern), std::move(arguments)};
}

Audience read_audience(const Field& field) {
    Audience audience;
    if (field && field.json().as<Json::Object>()) {
        field.object([&](Fields& keys) { audience.side = keys.need("side").id(); });
    } else {
        audience.umpire = field.one_of("audience", {"everyone", "umpire"}) != 0;
    }
    return audience;
}

} // namespace

Json json_of(const Message& message) {
    const std::string text = message.text(LengthUnit::Millimetre);
    return message == Message::plain(text) ? Json(text) : ValueWriter()(message);
}

Message read_text_or_message(const Field& field) {
    return field.json().as<Json::Object>() ? read_message(field) : Message::plain(field.text());
}

Json audience_json(const Audience& audience) {
    if (audience.umpire) {
        return "umpire";
    }
    return audience.side.empty() ? Json("everyone") : Json(Json::Object{{"side", audience.side}});
}

Json log_json(const Log& log, LengthUnit unit) {
    return json_list(log, [&](const LogEntry& entry) {
        const std::string text = entry.message.text(unit);
        Sparse out;
        out.always("text", text)("subjects", entry.subjects)("umpire", entry.umpire);
        out.always("audience", audience_json(entry.audience));
        if (entry.message != Message::plain(text)) {
            out.always("message", ValueWriter()(entry.message));
        }
        return out.with();
    });
}

Log read_log(const Field& list, LengthUnit unit) {
    Log log;
    for (const Field& field : list.items()) {
        field.object([&](Fields& keys) {
            const std::string text = keys.need("text").text();
            const Message message = read_message(keys["message"]);
            // Text that someone has rewritten in the file is what the entry now says.
            log.push_back({(message.text(unit) == text || text_in_the_plural(message, unit) == text)
                               ? message
                               : Message::plain(text),
                           keys["subjects"].ids(), keys["umpire"].boolean(), read_audience(keys["audience"])});
        });
    }
    return log;
}

} // namespace sandtable::io
