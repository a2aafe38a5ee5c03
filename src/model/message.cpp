#include "sandtable/model/message.hpp"
#include "sandtable/model/agreement.hpp"
#include "sandtable/model/messages/common.hpp"

#include <bit>
#include <climits>
#include <fmt/format.h>
#include <utility>

namespace sandtable {

struct Message::Body {
    std::string pattern;
    std::vector<Argument> arguments;
};

namespace {

Translator& installed_translator() {
    static Translator translator;
    return translator;
}

/// Takes the first character off UTF-8 text.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t length = std::clamp<std::size_t>(std::countl_one(lead), 1, text.size());
    char32_t character = length == 1 ? lead : lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        character = character << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    text.remove_prefix(length);
    return character;
}

bool is_direction_control(char32_t c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

bool is_right_to_left(char32_t c) {
    return (c >= 0x590 && c <= 0x8FF) || c == 0x200F || (c >= 0xFB1D && c <= 0xFDFF) || (c >= 0xFE70 && c <= 0xFEFC) ||
           (c >= 0x10800 && c <= 0x10FFF) || (c >= 0x1E800 && c <= 0x1EFFF);
}

/// What goes between two items of a list.
Message separator(Join join, bool last) {
    if (join == Join::Sentences) {
        return messages::two_sentences("", "");
    }
    if (join == Join::Semicolons) {
        return messages::two_clauses("", "");
    }
    if (join == Join::Commas || !last) {
        return messages::two_items("", "");
    }
    return join == Join::And ? messages::one_and_other("", "") : messages::one_or_other("", "");
}

/// Fills patterns in, either for people or for programs.
class Formatter {
public:
    Formatter(LengthUnit unit, bool for_people, bool agrees = true)
        : unit_(unit), for_people_(for_people), agrees_(agrees) {}

    std::string operator()(const std::string& text) const { return for_people_ ? isolated(text) : text; }
    std::string operator()(long long number) const { return std::to_string(number); }
    std::string operator()(Measured length) const { return format_length(length.millimetres, unit_, length.against); }
    std::string operator()(Stated length) const { return format_exact_length(length.millimetres, unit_); }

    std::string operator()(const MessageList& list) const {
        std::string text;
        for (std::size_t i = 0; i < list.items.size(); ++i) {
            text += i == 0 ? "" : (*this)(separator(list.join, i + 1 == list.items.size()));
            text += (*this)(list.items[i]);
        }
        return text;
    }

    std::string operator()(const Message& message) const {
        const std::string pattern = pattern_of(message);
        std::string text;
        for (std::string_view rest = pattern; !rest.empty();) {
            const std::size_t open = rest.find('{');
            const std::size_t close = rest.find('}', open);
            if (open != std::string_view::npos && rest.substr(open).starts_with("{{")) {
                text += rest.substr(0, open + 1);
                rest.remove_prefix(open + 2);
            } else if (close == std::string_view::npos) {
                text += std::exchange(rest, {});
            } else {
                text += rest.substr(0, open);
                text += filled(rest.substr(open + 1, close - open - 1), message);
                rest.remove_prefix(close + 1);
            }
        }
        return text;
    }

private:
    static const Argument::Value* find(const Message& message, std::string_view name) {
        const auto found = std::ranges::find(message.arguments(), name, &Argument::name);
        return found == message.arguments().end() ? nullptr : &found->value;
    }

    [[nodiscard]] std::string pattern_of(const Message& message) const {
        const std::string english(message.pattern());
        if (for_people_ && installed_translator() && !message.empty()) {
            const auto* count = std::get_if<long long>(find(message, "n"));
            const int n = count ? static_cast<int>(std::clamp<long long>(*count, 0, INT_MAX)) : -1;
            if (std::string translated = installed_translator()(english, n); translated != english) {
                return translated;
            }
        }
        return agrees_ ? agreeing(english, message) : english;
    }

    /// An English pattern, with its verbs made to agree with the units that it names. Its pronouns are the first's.
    [[nodiscard]] std::string agreeing(std::string pattern, const Message& message) const {
        bool is_first = true;
        for (const std::string_view name : {"unit", "name", "target", "charger", "taken"}) {
            const auto* unit = std::get_if<std::string>(find(message, name));
            if (unit && is_singular_name(*unit)) {
                pattern = in_the_singular(with_predicates(std::move(pattern), message), fmt::format("{{{}}}", name),
                                          is_first);
            }
            is_first = is_first && !unit;
        }
        return pattern;
    }

    /// An event's name holds the verb of its sentence, so it has to be in the pattern before that can agree.
    [[nodiscard]] std::string with_predicates(std::string pattern, const Message& message) const {
        for (const std::string_view name : {"event", "cause"}) {
            const std::string gap = fmt::format(" {{{}}}", name);
            const Argument::Value* value = find(message, name);
            if (const std::size_t at = pattern.find(gap); value && at != std::string::npos) {
                std::string text = " ";
                for (const char c : std::visit(*this, *value)) {
                    text.append(c == '{' ? 2 : 1, c);
                }
                pattern.replace(at, gap.size(), text);
            }
        }
        return pattern;
    }

    /// `gap` is what stands between the braces.
    [[nodiscard]] std::string filled(std::string_view gap, const Message& message) const {
        const std::string_view name = gap.substr(0, gap.find_first_of("|'"));
        const Argument::Value* value = find(message, name);
        if (!value) {
            return fmt::format("{{{}}}", gap);
        }
        if (const std::size_t last_bar = gap.rfind('|'); last_bar != std::string_view::npos) {
            const bool one = *value == Argument::Value(1LL);
            return std::string(one ? gap.substr(name.size() + 1, last_bar - name.size() - 1)
                                   : gap.substr(last_bar + 1));
        }
        std::string text = std::visit(*this, *value);
        if (gap.ends_with("'s")) {
            text += text.ends_with('s') ? "'" : "'s";
        }
        return text;
    }

    LengthUnit unit_;
    bool for_people_;
    bool agrees_;
};

} // namespace

std::string Citation::text() const {
    const std::array kinds{messages::origin_book(), messages::origin_ruling(), messages::origin_assumed(),
                           messages::origin_house()};
    const Message& kind = kinds.at(static_cast<std::size_t>(origin));
    return (where.empty() ? kind : messages::two_clauses(kind, where)).display();
}

Message::Message(std::string pattern, std::vector<Argument> arguments) {
    if (!pattern.empty()) {
        body_ = std::make_shared<const Body>(Body{std::move(pattern), std::move(arguments)});
    }
}

Message Message::plain(std::string text) {
    return text.empty() ? Message() : message_of(std::move(text));
}

std::string_view Message::pattern() const {
    return body_ ? std::string_view(body_->pattern) : std::string_view();
}

const std::vector<Argument>& Message::arguments() const {
    static const std::vector<Argument> none;
    return body_ ? body_->arguments : none;
}

Message Message::then(const Message& next) const {
    if (empty() || next.empty()) {
        return empty() ? next : *this;
    }
    return messages::two_sentences(*this, next);
}

std::string Message::text(LengthUnit unit) const {
    return Formatter(unit, false)(*this);
}

std::string Message::display(LengthUnit unit) const {
    return Formatter(unit, true)(*this);
}

bool Message::operator==(const Message& other) const {
    return body_ == other.body_ || (pattern() == other.pattern() && arguments() == other.arguments());
}

std::string text_in_the_plural(const Message& message, LengthUnit unit) {
    return Formatter(unit, false, false)(message);
}

MessageList list_of(const std::vector<std::string>& names, Join join) {
    MessageList list{join};
    std::ranges::transform(names, std::back_inserter(list.items), &Message::plain);
    return list;
}

Message message_of(Argument::Value value) {
    return {"{value}", {{"value", std::move(value)}}};
}

void set_translator(Translator translator) {
    installed_translator() = std::move(translator);
}

std::string isolated(std::string_view name) {
    // Controls are dropped, since one that is left open or closes too much would reach past the name.
    std::string letters;
    bool right_to_left = false;
    while (!name.empty()) {
        const std::string_view from = name;
        const char32_t character = take_character(name);
        right_to_left = right_to_left || is_right_to_left(character);
        if (!is_direction_control(character)) {
            letters += from.substr(0, from.size() - name.size());
        }
    }
    // Qt takes a line's direction from its first letter even inside an isolate, so a left-to-right mark goes first.
    return right_to_left ? "\u200E\u2068" + letters + "\u2069" : letters;
}

std::string counted(long long count, std::string_view one, std::string_view many) {
    if (count == 1 || !many.empty()) {
        return fmt::format("{} {}", count, count == 1 ? one : many);
    }
    if (one.size() > 1 && one.ends_with('y') &&
        std::string_view("aeou").find(one[one.size() - 2]) == std::string_view::npos) {
        return fmt::format("{} {}ies", count, one.substr(0, one.size() - 1));
    }
    if (one.ends_with("man")) {
        return fmt::format("{} {}men", count, one.substr(0, one.size() - 3));
    }
    const bool hisses = one.ends_with('s') || one.ends_with('x') || one.ends_with("ch") || one.ends_with("sh");
    return fmt::format("{} {}{}", count, one, hisses ? "es" : "s");
}

} // namespace sandtable
