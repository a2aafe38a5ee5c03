#include "json.hpp"
#include "sandtable/model/limits.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unordered_map>

namespace sandtable::io {
namespace {

/// Follows the parser through the text, which it has already found valid, to say where each token starts.
class TokenCursor {
public:
    TokenCursor(std::string_view text, int file) : text_(text), position_{1, 1, file} {}

    Position next_token() {
        skip_between_tokens();
        const Position start = position_;
        if (start.line != line_start_.line) {
            line_start_ = start;
        }
        if (peek() == '"') {
            for (step(); offset_ < text_.size() && peek() != '"'; step()) {
                if (peek() == '\\') {
                    step();
                }
            }
            step();
        } else if (is_one_of("{}[]")) {
            step();
        } else {
            while (offset_ < text_.size() && !is_one_of(" \t\r\n,:{}[]/")) {
                step();
            }
        }
        return start;
    }

    /// Skips to the next token. Returns the last comma or colon before it, or 0.
    char skip_between_tokens() {
        char separator = 0;
        while (is_one_of(" \t\r\n,:/")) {
            const std::string_view rest = text_.substr(offset_);
            if (rest.starts_with("//")) {
                go_to(text_.find_first_of("\r\n", offset_));
            } else if (rest.starts_with("/*")) {
                go_to(std::min(text_.find("*/", offset_ + 2), text_.size()) + 2);
            } else {
                separator = is_one_of(",:") ? peek() : separator;
                step();
            }
        }
        return separator;
    }

    void go_to(std::size_t offset) {
        while (offset_ < std::min(offset, text_.size())) {
            step();
        }
    }
    [[nodiscard]] std::string_view rest() const { return text_.substr(offset_); }
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] Position position() const { return position_; }
    /// Of the first token on the line of the latest.
    [[nodiscard]] Position line_start() const { return line_start_; }
    /// Whether the present line has an odd number of quotation marks.
    [[nodiscard]] bool quotes_are_odd() const {
        const std::size_t first = offset_ == 0 ? 0 : text_.find_last_of("\r\n", offset_ - 1) + 1;
        return std::ranges::count(text_.substr(first, text_.find_first_of("\r\n", first) - first), '"') % 2 == 1;
    }

private:
    [[nodiscard]] char peek() const { return offset_ < text_.size() ? text_[offset_] : '\0'; }
    [[nodiscard]] bool is_one_of(std::string_view set) const { return set.find(peek()) != std::string_view::npos; }
    void step() {
        const char passed = peek();
        offset_ = std::min(offset_ + 1, text_.size());
        if (passed == '\n' || (passed == '\r' && peek() != '\n')) {
            ++position_.line;
            position_.column = 1;
        } else if ((static_cast<unsigned char>(passed) & 0xC0U) != 0x80U) {
            ++position_.column;
        }
    }

    std::string_view text_;
    std::size_t offset_ = 0;
    Position position_;
    Position line_start_;
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(std::string_view text, const std::string& file, int file_number, std::vector<Problem>* repeats)
        : text_(text), cursor_(text, file_number), file_(file), repeats_(repeats) {}

    Json root;

    bool null() override { return put({}); }
    bool boolean(bool truth) override { return put(truth); }
    bool number_integer(number_integer_t number) override { return whole(number); }
    bool number_unsigned(number_unsigned_t number) override { return whole(number); }
    bool number_float(number_float_t number, const string_t& /*text*/) override { return put(number); }
    bool string(string_t& text) override { return put(std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::Object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::Array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        const Position place = cursor_.next_token();
        note_unclosed_bracket(place, 1);
        Level& level = open_.back();
        auto& members = std::get<Json::Object>(level.container->value);
        const auto [first, fresh] = level.keys.try_emplace(name, members.size());
        level.member = first->second;
        if (fresh) {
            members.push_back({std::move(name), {}, place});
            return true;
        }
        Problem repeat = problem(place, fmt::format("the key \"{:.80}\" is given twice; it is also on line {}", name,
                                                    members[level.member].position.line));
        repeat.path = path();
        if (!repeats_) {
            throw FileError({repeat});
        }
        repeats_->push_back(std::move(repeat));
        return true;
    }

    bool parse_error(std::size_t read, const std::string& /*token*/, const nlohmann::json::exception& error) override {
        if (text_.substr(0, 2).find('\0') != std::string_view::npos) {
            throw FileError(file_,
                            "this is not a JSON file, or it is UTF-16 without a byte-order mark; save it as UTF-8");
        }
        TokenCursor start = cursor_;
        const char separator = start.skip_between_tokens();
        if (read > 0 && read - 1 < start.offset()) {
            cursor_.go_to(read - 1);
            throw FileError(
                {problem(cursor_.position(), fmt::format("a \"{}\" is out of place here", text_[read - 1]))});
        }
        if (read > text_.size() && unclosed_bracket_ && start.rest().empty()) {
            throw FileError({problem(
                *unclosed_bracket_,
                "this bracket seems never to be closed, going by the indentation; or else the file is cut off")});
        }
        if (read <= text_.size() && values_ > 0 && start.quotes_are_odd()) {
            throw FileError({problem(start.position(), "a text on this line lacks its opening or closing quote")});
        }
        throw FileError(
            {problem(start.position(), explain(start.rest(), separator, read > text_.size(), error.what()))});
    }

private:
    struct Level {
        Json* container;
        std::unordered_map<std::string, std::size_t> keys;
        std::size_t member = 0;
        int indent = 0; ///< The column at which the line of its opening bracket starts.
    };

    [[nodiscard]] Problem problem(Position place, std::string message) const {
        return {file_, place.line, place.column, {}, std::move(message)};
    }

    [[nodiscard]] std::string path() const {
        std::string text;
        for (const Level& level : open_) {
            if (const auto* items = level.container->as<Json::Array>()) {
                text += fmt::format("[{}]", items->size() - 1);
            } else {
                text += (text.empty() ? "" : ".") + level.container->as<Json::Object>()->at(level.member).key;
            }
        }
        return text;
    }

    [[nodiscard]] std::string explain(std::string_view rest, char separator, bool at_end,
                                      std::string_view detail) const {
        const auto says = [&](std::string_view words) { return detail.find(words) != std::string_view::npos; };
        if (rest.empty() && values_ == 0) {
            return "the file is empty";
        }
        if (at_end && !open_.empty()) {
            const Json& last = *open_.back().container;
            return fmt::format("the file is cut off: the {} opened on line {} is never closed",
                               last.as<Json::Array>() ? "[" : "{", last.position.line);
        }
        const std::string_view token = rest.substr(0, std::max<std::size_t>(1, rest.find_first_of(" \t\r\n,:{}[]")));
        if (values_ == 0) {
            return "this is not a JSON file: it should begin with { or [";
        }
        if (open_.empty()) {
            return "there is more text after the closing bracket";
        }
        if (separator == ',' && (token == "}" || token == "]")) {
            return fmt::format("remove the comma before this {}", token);
        }
        if (says("invalid string")) {
            return says("control character") ? "this text lacks its closing quote, or holds a tab or line break"
                                             : R"(this text has a backslash that JSON does not know; write \\ for one)";
        }
        if (says("number overflow")) {
            return "this number is too large";
        }
        if (says("invalid literal") || says("invalid number") || says("; expected string literal")) {
            return fmt::format("cannot read {:.40}: keys, text and lengths with a unit go in straight double quotes, "
                               "numbers have a decimal "
                               "point, and true, false and null are in lower case",
                               token);
        }
        if (says("expected ':'")) {
            return "a colon is missing after the key";
        }
        if (token == "}" || token == "]") {
            return separator == ':' ? "a value is missing after the colon"
                                    : fmt::format("this {} does not match the bracket opened on line {}", token,
                                                  open_.back().container->position.line);
        }
        return fmt::format("a comma is missing before {:.40}", token);
    }

    template <class Whole>
    bool whole(Whole number) {
        constexpr double exact_below = 9007199254740992.0;
        Json json(number);
        if (std::abs(static_cast<double>(number)) >= exact_below) {
            json.value = Json::Digits{std::to_string(number)};
        }
        return put(std::move(json));
    }

    Json& place(Json json) {
        json.position = cursor_.next_token();
        if (++values_ > limits::json_values) {
            throw FileError({problem(json.position, "the file holds more than the limit of 3,000,000 values")});
        }
        if (open_.empty()) {
            return root = std::move(json);
        }
        if (auto* items = std::get_if<Json::Array>(&open_.back().container->value)) {
            return items->emplace_back(std::move(json));
        }
        return std::get<Json::Object>(open_.back().container->value)[open_.back().member].value = std::move(json);
    }
    bool put(Json json) {
        place(std::move(json));
        return true;
    }
    bool open(Json container) {
        open_.push_back({&place(std::move(container))});
        open_.back().indent = cursor_.line_start().column;
        if (open_.size() > limits::nesting) {
            throw FileError({problem(open_.back().container->position,
                                     fmt::format("brackets are nested deeper than the limit of {}", limits::nesting))});
        }
        return true;
    }
    /// A line that is indented less than its enclosing bracket suggests that the bracket was never closed. Remembers
    /// the first such bracket. `inset` is 1 for a token that belongs inside the bracket, and 0 for one that closes it.
    void note_unclosed_bracket(Position token, int inset) {
        const Level& level = open_.back();
        if (!unclosed_bracket_ && level.indent > 1 && token.column == cursor_.line_start().column &&
            token.column < level.indent + inset) {
            unclosed_bracket_ = level.container->position;
        }
    }
    bool close() {
        note_unclosed_bracket(cursor_.next_token(), 0);
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    TokenCursor cursor_;
    const std::string& file_;
    std::vector<Problem>* repeats_;
    std::vector<Level> open_;
    std::size_t values_ = 0;
    std::optional<Position> unclosed_bracket_;
};

} // namespace

Json parse_json(std::string_view text, const std::string& file, int file_number, std::vector<Problem>* repeats) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    while (text.starts_with(byte_order_mark)) {
        text.remove_prefix(byte_order_mark.size());
    }
    TreeBuilder builder(text, file, file_number, repeats);
    nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, true, true);
    return std::move(builder.root);
}

} // namespace sandtable::io
