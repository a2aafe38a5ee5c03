#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::expr {

/// An expression that cannot be compiled, or whose result is not a number.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A name in an expression: `files`, or with an id, `weapon('pike')`.
struct Reference {
    std::string name;
    std::optional<std::string> id;
};

/// The number by which a Scope is asked for a name's value.
using Symbol = std::size_t;
/// Gives a name its symbol, or throws Error.
using Resolver = std::function<Symbol(const Reference&)>;

class Scope {
public:
    virtual ~Scope() = default;
    [[nodiscard]] virtual double value(Symbol symbol) const = 0;
};

/// Arithmetic and logic over named values, compiled once. Copies are cheap, and any thread may evaluate one.
class Expression {
public:
    explicit Expression(double constant = 0) : constant_(constant) {}
    /// Throws Error.
    [[nodiscard]] static Expression compile(std::string_view text, const Resolver& resolve);

    /// Throws Error if the result is not a number.
    [[nodiscard]] double operator()(const Scope& scope) const;
    [[nodiscard]] bool holds(const Scope& scope) const { return (*this)(scope) != 0; }
    [[nodiscard]] std::vector<Symbol> symbols() const;

private:
    struct Program;
    std::shared_ptr<Program> program_;
    double constant_;
};

/// The words that the language itself defines: its functions, `true` and `false`.
[[nodiscard]] std::vector<std::string> built_in_names();

} // namespace sandtable::expr
