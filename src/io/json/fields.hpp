#pragma once

#include "json.hpp"
#include "sandtable/geometry/box.hpp"
#include "sandtable/model/limits.hpp"
#include "sandtable/model/pieces.hpp"

#include <functional>
#include <set>

// Typed reading of a JSON document, with a message that names the place for everything that does not fit.
namespace sandtable::io {

/// A key by which a ruleset changes the one that it extends.
struct Amendment {
    enum class Kind { Deletes, DeletesNothing, Adds, Replaces };
    Kind kind;
    Position position;
    Problem place;
    std::string key;
    std::optional<std::string> resembles; ///< An inherited key that may have been meant.
    Json was;
    Json is;
};

/// A value that a migration has taken from where it was written.
struct Relocation {
    int file = 0;
    std::string written;
    std::string path;
};

/// One of a ruleset's expressions, as it was read.
struct Formula {
    Position position;
    Problem place;
    expr::Expression expression;
    bool is_distance = false;
};

/// The problems met in one document.
struct Reading {
    std::vector<std::string> files; ///< By Position::file.
    bool all_problems = false;      ///< Otherwise the first one is thrown.
    std::vector<Problem> problems;
    std::vector<Problem> unknown_keys; ///< Those that nothing keeps.
    std::vector<Amendment> amendments;
    std::vector<Relocation> relocations;
    std::vector<Formula> formulas;
    std::set<Position> entries; ///< With `all_problems`, the values whose key is an id.

    [[nodiscard]] Problem problem(Position place, std::string path, std::string message) const;
    void fail(Problem problem);
};

class Fields;

/// One value of a document. After a failure it answers with a harmless default, so that reading can go on.
class Field {
public:
    Field(Reading& reading, const Json& root) : reading_(&reading), json_(&root) {}

    /// False for a key that is missing or null; such a field answers defaults without complaint.
    explicit operator bool() const { return json_ != nullptr; }
    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] Problem problem(std::string message) const;
    void fail(std::string message) const;
    /// The keys that lead to it, from the root or from where unknown keys are kept.
    [[nodiscard]] const Ids& keys() const { return from_owner_; }
    [[nodiscard]] Reading& reading() const { return *reading_; }
    /// Unknown keys from here down are kept in `extras`.
    [[nodiscard]] Field keeping(Extras& extras) const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string text() const;
    /// Text that is not empty.
    [[nodiscard]] std::string id() const;
    [[nodiscard]] Ids ids() const;
    [[nodiscard]] double number(double least, double most) const;
    [[nodiscard]] int whole(int least, int most = limits::whole_number) const;
    /// Millimetres, or text with a unit.
    [[nodiscard]] double length(double least = 0, double most = limits::length) const;
    [[nodiscard]] double coordinate() const { return length(-limits::length); }
    [[nodiscard]] double angle() const { return number(-limits::whole_number, limits::whole_number); }
    [[nodiscard]] std::string colour() const;
    [[nodiscard]] Size size(double most = limits::length) const;
    [[nodiscard]] Pose pose() const;
    /// `[x, y]`
    [[nodiscard]] Vec point() const;
    /// `{"x", "y", "width", "depth"}`
    [[nodiscard]] Bounds area() const;
    [[nodiscard]] Tolerance tolerance(Tolerance usual) const;
    /// The place among `known` of the id that is meant, in any letter case.
    [[nodiscard]] std::optional<std::size_t> one_of(std::string_view what, const Ids& known) const;
    template <class E>
    [[nodiscard]] E choice() const {
        return static_cast<E>(one_of("value", all_spellings<E>()).value_or(0));
    }

    [[nodiscard]] std::vector<Field> items(std::size_t most = limits::json_values) const;
    /// A list's items, or anything else as the only item.
    [[nodiscard]] std::vector<Field> one_or_more(std::size_t most) const;
    /// The keys of an object whose keys are ids, with their values.
    [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;
    /// Reads an object whose keys are fixed; those that `read` does not ask for are unknown.
    void object(const std::function<void(Fields&)>& read) const;

private:
    friend class Fields;
    [[nodiscard]] Field child(const Json* json, const std::string& key, bool is_index) const;
    template <class T>
    [[nodiscard]] const T* expect(std::string_view wanted) const;

    Reading* reading_;
    const Json* json_;
    std::string path_;
    Extras* extras_ = nullptr;
    std::vector<std::string> from_owner_;
};

/// The keys of one object.
class Fields {
public:
    /// An optional key.
    [[nodiscard]] Field operator[](std::string_view key);
    [[nodiscard]] Field need(std::string_view key);
    /// Whether the key is written at all, even as null.
    [[nodiscard]] bool mentions(std::string_view key) const { return owner_.json().find(key) != nullptr; }
    /// Sets `target` to `read(field, arguments...)` if the key is there.
    template <class T, class Read, class... Arguments>
    void set(std::string_view key, T& target, Read read, Arguments... arguments) {
        if (const Field field = (*this)[key]) {
            target = std::invoke(read, field, arguments...);
        }
    }
    /// The value of a key, without asking for it.
    [[nodiscard]] const Json* peek(std::string_view key) const { return owner_.json().find(key); }
    /// Makes a key read as missing from now on, so that its value is kept as that of an unknown key.
    void set_aside(std::string_view key) { set_aside_.push_back(key); }
    /// The x, y and facing among these keys.
    [[nodiscard]] Pose pose();
    void fail(std::string message) const { owner_.fail(std::move(message)); }

private:
    friend class Field;
    explicit Fields(const Field& owner) : owner_(owner) {}
    void finish();

    const Field& owner_;
    std::vector<std::string_view> asked_;
    std::vector<std::string_view> set_aside_;
    std::vector<std::string> blamed_; ///< Keys already reported as a misspelling of a missing one.
};

/// The value, if it is a truth, a number or text.
[[nodiscard]] std::optional<Datum> datum_of(const Json& json);

/// Refuses a document of another format, or from a newer version of the program.
void require_format(Reading& reading, const Json& root, std::string_view format, int newest);

} // namespace sandtable::io
