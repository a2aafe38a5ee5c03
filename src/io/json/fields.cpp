#include "fields.hpp"

#include <fmt/format.h>
#include <ranges>

namespace sandtable::io {
namespace {

std::string described(const Json& json) {
    if (json.as<Json::Array>() || json.as<Json::Object>()) {
        return json.as<Json::Array>() ? "a list" : "an object";
    }
    std::string text = json_text(json);
    text.pop_back();
    return fmt::format("{}{:.60}", json.as<std::string>() ? "the text " : "", text);
}

} // namespace

Problem Reading::problem(Position place, std::string path, std::string message) const {
    for (const Relocation& moved : relocations | std::views::reverse) {
        if (moved.file == place.file && (path == moved.path || path.starts_with(moved.path + '.'))) {
            path.replace(0, moved.path.size(), moved.written);
        }
    }
    return {files.at(place.file), place.line, place.column, std::move(path), std::move(message)};
}

void Reading::fail(Problem problem) {
    // A migration may make several values of one, and its first problem is enough.
    const bool migrated = std::ranges::count(relocations, problem.path, &Relocation::written) > 1;
    const auto repeats = [&](const Problem& known) {
        return known == problem || (migrated && known.file == problem.file && known.path == problem.path);
    };
    if (std::ranges::none_of(problems, repeats)) {
        problems.push_back(std::move(problem));
    }
    if (!all_problems || problems.size() >= limits::findings) {
        throw FileError(problems);
    }
}

Problem Field::problem(std::string message) const {
    return reading_->problem(json_->position, path_, std::move(message));
}

void Field::fail(std::string message) const {
    if (json_) {
        reading_->fail(problem(std::move(message)));
    }
}

Field Field::keeping(Extras& extras) const {
    Field owner = *this;
    owner.extras_ = &extras;
    owner.from_owner_.clear();
    return owner;
}

Field Field::child(const Json* json, const std::string& key, bool is_index) const {
    if (!json) {
        Field absent(*reading_, *json_);
        absent.json_ = nullptr;
        return absent;
    }
    Field field = *this;
    field.json_ = json;
    field.path_ += is_index ? "[" + key + "]" : (path_.empty() ? "" : ".") + key;
    field.from_owner_.push_back(key);
    return field;
}

template <class T>
const T* Field::expect(std::string_view wanted) const {
    const T* found = json_ ? json_->as<T>() : nullptr;
    if (json_ && !found) {
        fail(json_->as<Json::Digits>() && std::is_same_v<T, double>
                 ? "this number is too large"
                 : fmt::format("must be {}, not {}", wanted, described(*json_)));
    }
    return found;
}

bool Field::boolean() const {
    const auto* truth = expect<bool>("true or false");
    return truth && *truth;
}

std::string Field::text() const {
    const auto* found = expect<std::string>("text in quotes");
    return found ? *found : std::string();
}

std::string Field::id() const {
    const auto* found = expect<std::string>("an id in quotes");
    if (found && normal_id(*found).empty()) {
        fail("an id cannot be empty");
    }
    return found ? *found : std::string();
}

Ids Field::ids() const {
    Ids all;
    for (const Field& item : items()) {
        all.push_back(item.id());
    }
    return all;
}

double Field::number(double least, double most) const {
    const auto* found = expect<double>("a number");
    if (found && (*found < least || *found > most)) {
        fail(fmt::format("must be at {} {}, not {}", *found < least ? "least" : "most", *found < least ? least : most,
                         *found));
    }
    return std::clamp(found ? *found : 0, least, most);
}

int Field::whole(int least, int most) const {
    if (const auto* found = expect<double>("a whole number"); !found || *found != std::floor(*found)) {
        if (found) {
            fail(fmt::format("must be a whole number, not {}", *found));
        }
        return std::clamp(0, least, most);
    }
    return static_cast<int>(number(least, most));
}

double Field::length(double least, double most) const {
    std::optional<double> found;
    const auto* written = json_ ? json_->as<std::string>() : nullptr;
    if (written) {
        found = parse_length(*written, LengthUnit::Millimetre);
        if (!found) {
            fail(fmt::format(
                R"(cannot read "{:.60}" as a length; write millimetres, or a unit as in "5 cm" or "1.5 in")",
                *written));
        }
    } else if (const auto* millimetres = expect<double>("a length")) {
        found = *millimetres;
    }
    if (found && (*found < least || *found > most)) {
        // It is quoted as it was written, and its limit is given in the same unit.
        const std::string_view text = written ? std::string_view(*written) : "";
        const LengthUnit unit =
            parse_length_unit(text.substr(text.find_last_of("0123456789 ") + 1)).value_or(LengthUnit::Millimetre);
        fail(fmt::format("must be at {} {}, not {}", *found < least ? "least" : "most",
                         format_exact_length(*found < least ? least : most, unit),
                         written ? fmt::format("{:.60}", text) : fmt::format("{}", *found)));
    }
    return std::clamp(found.value_or(0), least, most);
}

std::string Field::colour() const {
    const auto* found = expect<std::string>("a colour in quotes");
    if (found && (found->size() != 7 || found->front() != '#' ||
                  found->find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos)) {
        fail(fmt::format(R"(must be a colour such as "#b03a2e", not "{:.60}")", *found));
    }
    return found ? *found : std::string();
}

Size Field::size(double most) const {
    Size result{1, 1};
    object([&](Fields& keys) {
        result = {keys.need("width").length(limits::least_size, most),
                  keys.need("depth").length(limits::least_size, most)};
    });
    return result;
}

Pose Fields::pose() {
    return {{need("x").coordinate(), need("y").coordinate()}, normal_angle((*this)["facing"].angle())};
}

Pose Field::pose() const {
    Pose result;
    object([&](Fields& keys) { result = keys.pose(); });
    return result;
}

Vec Field::point() const {
    const std::vector<Field> both = items();
    if (both.size() != 2) {
        fail("a point is two numbers, [x, y]");
        return {};
    }
    return {both[0].coordinate(), both[1].coordinate()};
}

Bounds Field::area() const {
    Bounds result;
    object([&](Fields& keys) {
        const Vec corner{keys.need("x").coordinate(), keys.need("y").coordinate()};
        result = Bounds::of(
            corner, {keys.need("width").length(limits::least_size), keys.need("depth").length(limits::least_size)});
    });
    return result;
}

Tolerance Field::tolerance(Tolerance usual) const {
    object([&](Fields& keys) {
        keys.set("length", usual.length, &Field::length, 0, limits::length);
        keys.set("angle", usual.angle, &Field::number, 0, 180);
    });
    return usual;
}

std::optional<std::size_t> Field::one_of(std::string_view what, const Ids& known) const {
    const auto* written = expect<std::string>("an id in quotes");
    if (!written) {
        return std::nullopt;
    }
    auto found = std::ranges::find(known, *written);
    if (found == known.end()) {
        found = std::ranges::find(known, normal_id(*written), normal_id);
    }
    if (found == known.end()) {
        fail(unknown_name(what, *written, known));
        return std::nullopt;
    }
    return found - known.begin();
}

std::vector<Field> Field::items(std::size_t most) const {
    std::vector<Field> all;
    const auto* list = expect<Json::Array>("a list in [ ]");
    if (list && list->size() > most) {
        fail(fmt::format("holds {} items; the limit is {}", list->size(), most));
    } else if (list) {
        all.reserve(list->size());
        for (const Json& item : *list) {
            all.push_back(child(&item, std::to_string(all.size()), true));
        }
    }
    return all;
}

std::vector<Field> Field::one_or_more(std::size_t most) const {
    return !json_ || json_->as<Json::Array>() ? items(most) : std::vector{*this};
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    std::vector<std::pair<std::string, Field>> all;
    if (const auto* found = expect<Json::Object>("an object in { }")) {
        for (const Member& member : *found) {
            if (!member.value.is_null()) {
                all.emplace_back(member.key, child(&member.value, member.key, false));
            }
            if (reading_->all_problems) {
                reading_->entries.insert(member.value.position);
            }
        }
    }
    return all;
}

void Field::object(const std::function<void(Fields&)>& read) const {
    if (expect<Json::Object>("an object in { }")) {
        Fields keys(*this);
        read(keys);
        keys.finish();
    }
}

Field Fields::operator[](std::string_view key) {
    if (std::ranges::count(set_aside_, key) > 0) {
        return owner_.child(nullptr, {}, false);
    }
    asked_.push_back(key);
    const Json* found = owner_.json().find(key);
    return owner_.child(found && !found->is_null() ? found : nullptr, std::string(key), false);
}

Field Fields::need(std::string_view key) {
    Field field = (*this)[key];
    if (field) {
        return field;
    }
    for (const Member& member : *owner_.json().as<Json::Object>()) {
        if (key.size() > 2 && std::ranges::count(asked_, member.key) == 0 &&
            std::max(key.size(), member.key.size()) - std::min(key.size(), member.key.size()) < 2 &&
            closest_name(member.key, {std::string(key)})) {
            blamed_.push_back(member.key);
            owner_.reading_->fail(owner_.reading_->problem(member.position, owner_.path_,
                                                           unknown_name("key", member.key, {std::string(key)})));
            return field;
        }
    }
    fail(fmt::format("\"{}\" is missing", key));
    return field;
}

void Fields::finish() {
    for (const Member& member : *owner_.json().as<Json::Object>()) {
        if (std::ranges::count(asked_, member.key) > 0 || has(blamed_, member.key)) {
            continue;
        }
        Ids known;
        for (const std::string_view key : asked_) {
            if (!has(known, key)) {
                known.emplace_back(key);
            }
        }
        const Field field = owner_.child(&member.value, member.key, false);
        if (owner_.extras_) {
            // Any two letters resemble some others, and a value that was set aside is no slip.
            const bool may_be_slip = member.key.size() > 2 && !member.key.starts_with(Extra::set_aside);
            const std::string hint = may_be_slip ? closest_name(member.key, known).value_or("") : "";
            owner_.extras_->push_back({field.from_owner_, json_text(member.value), hint, datum_of(member.value)});
        } else if (owner_.reading_->unknown_keys.size() < limits::findings) {
            owner_.reading_->unknown_keys.push_back(
                owner_.reading_->problem(member.position, field.path_, unknown_name("key", member.key, known)));
        }
    }
}

std::optional<Datum> datum_of(const Json& json) {
    return std::visit(
        []<class T>(const T& value) -> std::optional<Datum> {
            if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, double> || std::is_same_v<T, std::string>) {
                return value;
            } else {
                return std::nullopt;
            }
        },
        json.value);
}

void require_format(Reading& reading, const Json& root, std::string_view format, int newest) {
    const auto refuse = [&](const Json& at, std::string path, std::string message) {
        throw FileError({reading.problem(at.position, std::move(path), std::move(message))});
    };
    if (!root.as<Json::Object>()) {
        refuse(root, "", fmt::format("a {} file is an object in {{ }}, not {}", format, described(root)));
    }
    if (const Json* written = root.find("format")) {
        if (const auto* name = written->as<std::string>(); !name || normal_id(*name) != format) {
            refuse(*written, "format", fmt::format("must be \"{}\" here, not {}", format, described(*written)));
        }
    }
    if (const Json* version = root.find("version");
        version && version->as<double>() && *version->as<double>() > newest) {
        refuse(*version, "version",
               fmt::format("this file is in version {} of the format, from a newer Sandtable; Sandtable {} reads up to "
                           "version {}",
                           *version->as<double>(), SANDTABLE_VERSION, newest));
    }
}

} // namespace sandtable::io
