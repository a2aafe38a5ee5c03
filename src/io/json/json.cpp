#include "json.hpp"

#include <fmt/format.h>

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace sandtable::io {
namespace {

constexpr std::size_t line_width = 120;
constexpr std::size_t one_line = std::string::npos;

void write_string(std::string& out, std::string_view text) {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void write_scalar(std::string& out, const Json& json) {
    if (const auto* text = json.as<std::string>()) {
        write_string(out, *text);
    } else if (const auto* number = json.as<double>(); number && std::isfinite(*number)) {
        fmt::format_to(std::back_inserter(out), "{}", *number == 0 ? 0.0 : *number);
    } else if (const auto* digits = json.as<Json::Digits>()) {
        out += digits->text;
    } else if (const auto* truth = json.as<bool>()) {
        out += *truth ? "true" : "false";
    } else {
        out += "null";
    }
}

/// With an `indent` of `one_line`, gives up with false once `out` is longer than `stop`.
bool write_value(std::string& out, const Json& json, std::size_t indent, std::size_t stop) {
    const auto* items = json.as<Json::Array>();
    const auto* members = json.as<Json::Object>();
    if (!items && !members) {
        write_scalar(out, json);
        return out.size() <= stop;
    }
    const bool may_break = indent != one_line;
    const std::size_t start = out.size();
    const std::size_t count = items ? items->size() : members->size();
    if (may_break) {
        if (write_value(out, json, one_line, out.rfind('\n') + line_width) || count == 0) {
            return true;
        }
        out.resize(start);
    }
    out += items ? '[' : '{';
    for (std::size_t i = 0; i < count; ++i) {
        out += i > 0 ? "," : "";
        if (may_break) {
            out.append("\n").append(indent + 2, ' ');
        } else if (i > 0) {
            out += ' ';
        }
        if (members) {
            write_string(out, (*members)[i].key);
            out += ": ";
        }
        const std::size_t deeper = may_break ? indent + 2 : one_line;
        if (!write_value(out, items ? (*items)[i] : (*members)[i].value, deeper, stop)) {
            return false;
        }
    }
    if (may_break) {
        out.append("\n").append(indent, ' ');
    }
    out += items ? ']' : '}';
    return out.size() <= stop;
}

} // namespace

Json::Json(Object members) : value(std::move(members)) {}

const Json* Json::find(std::string_view key) const {
    const auto* members = as<Object>();
    if (!members) {
        return nullptr;
    }
    const auto found = std::ranges::find(*members, key, &Member::key);
    return found == members->end() ? nullptr : &found->value;
}

Json* Json::find(std::string_view key) {
    return const_cast<Json*>(std::as_const(*this).find(key));
}

Json& Json::add(std::string key, Json member) {
    if (is_null()) {
        value = Object();
    }
    const Position place = member.position;
    std::get<Object>(value).push_back({std::move(key), std::move(member), place});
    return *this;
}

void Json::erase(std::string_view key) {
    if (auto* members = std::get_if<Object>(&value)) {
        std::erase_if(*members, [&](const Member& member) { return member.key == key; });
    }
}

std::string json_text(const Json& json) {
    std::string out;
    write_value(out, json, 0, std::string::npos);
    return out + '\n';
}

std::string on_one_line(const Json& json) {
    static const QRegularExpression breaks(R"(\n\s*)");
    return QString::fromStdString(json_text(json)).replace(breaks, " ").trimmed().toStdString();
}

} // namespace sandtable::io
