#pragma once

#include "sandtable/geometry/pose.hpp"

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The language of a ruleset's conditions and numbers. docs/expressions.md describes it.
namespace sandtable::expr {

/// The number by which a Scope is asked for a name's value.
using Symbol = std::size_t;
inline constexpr Symbol no_symbol = std::numeric_limits<Symbol>::max();

/// An expression that cannot be compiled or evaluated.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Names the expression at fault, which may be one that another uses.
class NotANumber : public Error {
public:
    explicit NotANumber(std::string text)
        : Error("the result of \"" + text + "\" is not a number; does it divide by zero?"),
          expression(std::move(text)) {}
    std::string expression;
};

/// The result rests on a value that nobody has given.
class Unknown : public Error {
public:
    explicit Unknown(Symbol name) : Error("a value that it needs is not known"), missing(name) {}
    Symbol missing;
};

struct Value {
    double number = 0;
    double slack = 0; ///< Differences smaller than this are rounding noise. It is zero unless a length went into it.
    bool known = true;
    Symbol missing = no_symbol; ///< The name whose value is not known.

    [[nodiscard]] static Value of(double number) { return {number}; }
    [[nodiscard]] static Value truth(bool holds) { return {holds ? 1.0 : 0.0}; }
    [[nodiscard]] static Value length(double millimetres) { return {millimetres, noise}; }
    [[nodiscard]] static Value unknown(Symbol name = no_symbol) { return {0, 0, false, name}; }
    [[nodiscard]] bool is_true() const { return known && std::abs(number) > slack; }
};

/// A name in an expression: `files`, `weapon('pike')`, the `commander` of `commander.cf`, or the `friends` of
/// `count(friends)`.
struct Reference {
    enum class Kind { Value, Piece, Group };
    std::string name;
    std::optional<std::string> id;
    Kind kind = Kind::Value;
    bool after_dot = false;
};

/// Gives a name its symbol, or throws Error.
using Resolver = std::function<Symbol(const Reference&)>;

/// What an expression is about. `origin` is where the question comes from: in `commander.distance` the scope is the
/// commander and the origin is the unit.
class Scope {
public:
    virtual ~Scope() = default;
    [[nodiscard]] virtual Value value(Symbol symbol, const Scope& origin) const = 0;
    [[nodiscard]] virtual const Scope& piece(Symbol symbol, const Scope& origin) const = 0;
    [[nodiscard]] virtual std::vector<const Scope*> group(Symbol symbol, std::optional<double> within) const = 0;
};

struct Tree;

/// Arithmetic and logic over named values, compiled once. Copies are cheap, and any thread may evaluate one.
class Expression {
public:
    explicit Expression(double constant = 0) : constant_{constant} {}
    explicit Expression(Value constant) : constant_(constant) {}
    /// Throws Error.
    [[nodiscard]] static Expression compile(std::string_view text, const Resolver& resolve);

    /// Throws NotANumber.
    [[nodiscard]] Value value(const Scope& scope, const Scope& origin) const;
    [[nodiscard]] Value value(const Scope& scope) const { return value(scope, scope); }
    /// These two also throw Unknown.
    [[nodiscard]] double operator()(const Scope& scope) const { return known(value(scope)).number; }
    [[nodiscard]] bool holds(const Scope& scope) const { return known(value(scope)).is_true(); }

    /// Its value, if it was given as a plain number or length.
    [[nodiscard]] std::optional<double> constant() const;
    [[nodiscard]] std::vector<Symbol> symbols() const;

    /// Says which names stand for lengths.
    using IsLength = std::function<bool(Symbol)>;
    [[nodiscard]] bool is_length(const IsLength& name_is_length) const;
    /// A number with no unit that is added to a length or compared with one.
    [[nodiscard]] std::optional<double> bare_length(const IsLength& name_is_length) const;

private:
    static Value known(Value value);

    std::shared_ptr<const Tree> tree_;
    Value constant_;
};

/// The words that the language itself defines: its functions and constants.
[[nodiscard]] std::vector<std::string> built_in_names();

} // namespace sandtable::expr
