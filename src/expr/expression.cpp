#include "sandtable/expr/expression.hpp"

#include "sandtable/expr/not_a_number.hpp"
#include "sandtable/geometry/length.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

namespace sandtable::expr {
namespace {

constexpr std::size_t longest_text = 2000;
constexpr std::size_t most_names = 64;
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Turns our dialect into muParser's: each name becomes a numbered variable and each length its millimetres.
class Translator {
public:
    Translator(std::string_view text, const Resolver& resolve) : rest_(text), resolve_(resolve) {
        while (skip_spaces(), !rest_.empty()) {
            if (is_digit(rest_.front()) || rest_.front() == '.') {
                number();
            } else if (name_characters.find(rest_.front()) != std::string_view::npos) {
                name();
            } else {
                sign();
            }
        }
    }

    std::string output;
    std::vector<Symbol> symbols;

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }
    void skip_spaces() { take(rest_.find_first_not_of(" \t\r\n")); }
    bool accept(std::string_view text) {
        skip_spaces();
        return rest_.starts_with(text) && !take(text.size()).empty();
    }

    void number() {
        const std::string_view digits = take(rest_.find_first_not_of("0123456789."));
        skip_spaces();
        const std::string_view word = rest_.substr(0, rest_.find_first_not_of(name_characters));
        if (const auto unit = parse_length_unit(word)) {
            take(word.size());
            output += fmt::format("({}*{})", digits, millimetres_in(*unit));
        } else {
            output += fmt::format("{} ", digits);
        }
    }

    void name() {
        Reference reference{std::string(take(rest_.find_first_not_of(name_characters)))};
        if (std::ranges::count(built_in_names(), reference.name) > 0) {
            output += reference.name + (rest_.find_first_not_of(' ') == rest_.find('(') ? "" : " ");
            return;
        }
        if (accept("(")) {
            const bool quoted = accept("'");
            reference.id = take(rest_.find(quoted ? '\'' : ')'));
            if (!quoted || !accept("'") || !accept(")")) {
                resolve_({reference.name, ""});
                throw Error(fmt::format("write the id in single quotes, as in {}('id')", reference.name));
            }
        }
        const Symbol symbol = resolve_(reference);
        const auto slot = std::ranges::find(symbols, symbol) - symbols.begin();
        if (slot == std::ssize(symbols)) {
            symbols.push_back(symbol);
        }
        output += fmt::format(" v{} ", slot);
    }

    /// `2 < files < 5` would compare the truth of its first half with 5.
    void refuse_chain(std::string_view sign) {
        if (sign == "(") {
            compared_.push_back(false);
        } else if (sign == ")") {
            compared_.resize(std::max<std::size_t>(1, compared_.size() - 1));
        } else if (sign.front() == '<' || sign.front() == '>') {
            if (compared_.back()) {
                throw Error(R"(comparisons cannot be chained; join them, as in "2 < a && a < 5")");
            }
            compared_.back() = true;
        } else if (sign.find_first_of("&|?:,=") == 0 || sign == "!=") {
            compared_.back() = false;
        }
    }

    void sign() {
        for (const std::string_view known :
             {"==", "!=", "<=", ">=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "(", ")", ",", "?", ":"}) {
            if (accept(known)) {
                refuse_chain(known);
                output += known;
                return;
            }
        }
        if (rest_.starts_with("=<") || rest_.starts_with("=>")) {
            throw Error(fmt::format(R"(write "{}=", not "{}")", rest_[1], rest_.substr(0, 2)));
        }
        if (rest_.front() == '=') {
            throw Error(R"(a lone "=" compares nothing; write "==")");
        }
        throw Error(fmt::format("cannot read \"{}\"", rest_.substr(0, rest_.find(' '))));
    }

    std::string_view rest_;
    const Resolver& resolve_;
    std::vector<bool> compared_{false}; ///< For each open bracket.
};

std::string explain(const mu::ParserError& error) {
    switch (error.GetCode()) {
    case mu::ecMISSING_PARENS:
    case mu::ecUNEXPECTED_PARENS:
        return "a bracket is missing or out of place";
    case mu::ecUNEXPECTED_EOF:
    case mu::ecEMPTY_EXPRESSION:
        return "it ends before it is complete";
    case mu::ecMISSING_ELSE_CLAUSE:
    case mu::ecMISPLACED_COLON:
        return R"(each "?" needs one ":")";
    case mu::ecUNEXPECTED_VAL:
    case mu::ecUNEXPECTED_VAR:
    case mu::ecUNEXPECTED_FUN:
        return "two values stand side by side with no operator between them";
    case mu::ecTOO_MANY_PARAMS:
    case mu::ecTOO_FEW_PARAMS:
        return fmt::format("{} is given the wrong number of values", error.GetToken());
    case mu::ecUNEXPECTED_ARG:
    case mu::ecUNEXPECTED_ARG_SEP:
        return "a comma is out of place; decimals are written with a point";
    default:
        return "an operator or number is out of place";
    }
}

} // namespace

struct Expression::Program {
    std::string text;
    std::vector<Symbol> symbols;
    std::array<double, most_names> values{};
    mu::Parser parser;
    std::mutex busy;
};

std::vector<std::string> built_in_names() {
    return {"abs", "ceil", "false", "floor", "max", "min", "mod", "round", "sqrt", "true"};
}

Expression Expression::compile(std::string_view text, const Resolver& resolve) {
    if (text.size() > longest_text) {
        throw Error(fmt::format("an expression may have at most {} characters", longest_text));
    }
    Translator translated(text, resolve);
    if (translated.symbols.size() > most_names) {
        throw Error(fmt::format("an expression may use at most {} different names", most_names));
    }
    Expression result;
    result.program_ = std::make_shared<Program>();
    Program& program = *result.program_;
    program.text = text;
    program.symbols = std::move(translated.symbols);
    try {
        mu::Parser& parser = program.parser;
        parser.EnableOptimizer(false); // Its constant folding truncates the operands of && and ||.
        parser.DefineInfixOprt("!", +[](double x) { return x == 0 ? 1.0 : 0.0; });
        parser.DefineFun("floor", +[](double x) { return std::floor(x); });
        parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
        parser.DefineFun("round", +[](double x) { return std::round(x); });
        parser.DefineFun("mod", +[](double x, double y) { return std::fmod(x, y); });
        parser.DefineConst("true", 1);
        parser.DefineConst("false", 0);
        for (std::size_t i = 0; i < program.symbols.size(); ++i) {
            parser.DefineVar(fmt::format("v{}", i), &program.values.at(i));
        }
        parser.SetExpr(translated.output);
        parser.Eval(); // Syntax errors only show at the first evaluation.
        if (parser.GetNumResults() != 1) {
            throw mu::ParserError(mu::ecUNEXPECTED_ARG_SEP);
        }
    } catch (const mu::ParserError& error) {
        throw Error(explain(error));
    }
    return result;
}

double Expression::operator()(const Scope& scope) const {
    if (!program_) {
        return constant_;
    }
    // A name may stand for another expression, so all are looked up before this one is locked.
    std::array<double, most_names> values;
    const std::size_t count = program_->symbols.size();
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = scope.value(program_->symbols[i]);
    }
    const std::scoped_lock lock(program_->busy);
    std::copy_n(values.begin(), count, program_->values.begin());
    const double result = program_->parser.Eval();
    if (!std::isfinite(result)) {
        throw NotANumber(program_->text);
    }
    return result;
}

std::vector<Symbol> Expression::symbols() const {
    return program_ ? program_->symbols : std::vector<Symbol>{};
}

} // namespace sandtable::expr
