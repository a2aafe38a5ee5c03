#include "expr/tree.hpp"
#include "sandtable/geometry/length.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <span>

namespace sandtable::expr {
namespace {

constexpr std::size_t longest_text = 2000;
constexpr int deepest = 200;
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
constexpr std::string_view digits = "0123456789";

struct Spelling {
    std::string_view text;
    Op op;
    std::size_t operands = 0; ///< Of a function; 0 for any number.
};

constexpr auto functions = std::to_array<Spelling>({{"abs", Op::Abs, 1},
                                                    {"ceil", Op::Ceil, 1},
                                                    {"floor", Op::Floor, 1},
                                                    {"known", Op::Known, 1},
                                                    {"max", Op::Max},
                                                    {"min", Op::Min},
                                                    {"mod", Op::Mod, 2},
                                                    {"round", Op::Round, 1},
                                                    {"sqrt", Op::Sqrt, 1}});
constexpr auto group_functions = std::to_array<Spelling>({{"all", Op::All},
                                                          {"any", Op::Any},
                                                          {"count", Op::Count},
                                                          {"least", Op::Least},
                                                          {"most", Op::Most},
                                                          {"sum", Op::Sum}});

/// From the loosest to the tightest.
const std::vector<std::vector<Spelling>>& operators() {
    static const std::vector<std::vector<Spelling>> levels{{{"||", Op::Or}},
                                                           {{"&&", Op::And}},
                                                           {{"==", Op::Equal},
                                                            {"!=", Op::Unequal},
                                                            {"<=", Op::LessOrEqual},
                                                            {">=", Op::GreaterOrEqual},
                                                            {"<", Op::Less},
                                                            {">", Op::Greater}},
                                                           {{"+", Op::Add}, {"-", Op::Subtract}},
                                                           {{"*", Op::Multiply}, {"/", Op::Divide}}};
    return levels;
}

const Spelling* spelling_of(std::span<const Spelling> all, std::string_view text) {
    const auto found = std::ranges::find(all, text, &Spelling::text);
    return found == all.end() ? nullptr : &*found;
}

void require_shallow(int depth) {
    if (depth > deepest) {
        throw Error(fmt::format("an expression may be at most {} steps deep", deepest));
    }
}

template <class... Operands>
Node node_of(Op op, Operands... operands) {
    Node node{op};
    (node.operands.push_back(std::move(operands)), ...);
    for (const Node& operand : node.operands) {
        node.depth = std::max(node.depth, operand.depth + 1);
    }
    require_shallow(node.depth);
    return node;
}

Node constant_node(Value value) {
    return {.constant = value};
}

class Parser {
public:
    Parser(std::string_view text, const Resolver& resolve) : rest_(text), resolve_(resolve) {}

    Node whole() {
        Node root = choice();
        if (skip_spaces(); !rest_.empty()) {
            complain();
        }
        return root;
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skip_spaces() { take(rest_.find_first_not_of(" \t\r\n")); }

    std::string_view take_any_of(std::string_view characters) {
        skip_spaces();
        return take(rest_.find_first_not_of(characters));
    }

    bool accept(std::string_view text) {
        skip_spaces();
        return rest_.starts_with(text) && !take(text.size()).empty();
    }

    bool next_is_one_of(std::string_view characters) {
        skip_spaces();
        return !rest_.empty() && characters.find(rest_.front()) != std::string_view::npos;
    }

    void close_bracket() {
        if (accept(")")) {
            return;
        }
        if (rest_.empty()) {
            throw Error("a bracket is missing or out of place");
        }
        complain();
    }

    /// Says what is wrong with whatever comes next.
    [[noreturn]] void complain() {
        if (skip_spaces(); rest_.empty()) {
            throw Error("it ends before it is complete");
        }
        if (rest_.starts_with("=<") || rest_.starts_with("=>")) {
            throw Error(fmt::format(R"(write "{}=", not "{}")", rest_[1], rest_.substr(0, 2)));
        }
        if (rest_.starts_with('=') && !rest_.starts_with("==")) {
            throw Error(R"(a lone "=" compares nothing; write "==")");
        }
        if (next_is_one_of("()")) {
            throw Error("a bracket is missing or out of place");
        }
        if (next_is_one_of(":")) {
            throw Error(R"(each "?" needs one ":")");
        }
        if (next_is_one_of(",")) {
            throw Error("a comma is out of place; decimals are written with a point");
        }
        if (next_is_one_of("'")) {
            throw Error("an id in quotes goes in brackets after a name, as in type('id')");
        }
        if (next_is_one_of("=!<>+-*/?") || rest_.starts_with("&&") || rest_.starts_with("||")) {
            throw Error("an operator or number is out of place");
        }
        if (!next_is_one_of(name_characters)) {
            throw Error(fmt::format("cannot read \"{}\"", rest_.substr(0, rest_.find(' '))));
        }
        if (!next_is_one_of(digits)) {
            resolve_({std::string(take_any_of(name_characters))}); // It has more to say about a word such as "and".
        }
        throw Error("two values stand side by side with no operator between them");
    }

    Node choice() {
        require_shallow(++nesting_);
        after_ = Op::Choose;
        Node result = binary(0);
        if (accept("?")) {
            Node then = choice();
            if (!accept(":")) {
                throw Error(R"(each "?" needs one ":")");
            }
            result = node_of(Op::Choose, std::move(result), std::move(then), choice());
        }
        --nesting_;
        return result;
    }

    Node binary(std::size_t level) {
        if (level == operators().size()) {
            return unary();
        }
        Node left = binary(level + 1);
        for (bool compared = false;;) {
            const auto found =
                std::ranges::find_if(operators()[level], [&](const Spelling& each) { return accept(each.text); });
            if (found == operators()[level].end()) {
                return left;
            }
            // `2 < files < 5` would compare the truth of its first half with 5.
            const bool compares = found->op >= Op::Less && found->op <= Op::GreaterOrEqual;
            if (compares && compared) {
                throw Error(R"(comparisons cannot be chained; join them, as in "2 < a && a < 5")");
            }
            compared = compares;
            after_ = found->op;
            left = node_of(found->op, std::move(left), binary(level + 1));
        }
    }

    Node unary() {
        accept("+");
        if (next_is_one_of("!-")) {
            const Op op = take(1) == "!" ? Op::Not : Op::Negate;
            require_shallow(++nesting_);
            Node operand = unary();
            --nesting_;
            return node_of(op, std::move(operand));
        }
        if (accept("(")) {
            Node inner = choice();
            close_bracket();
            return inner;
        }
        return next_is_one_of("0123456789.") ? number() : name();
    }

    std::optional<double> take_number() { return parse_decimal(take_any_of("0123456789.")); }

    /// The millimetres in the unit that comes next, if one does.
    std::optional<double> take_unit() {
        const std::string_view before = rest_;
        const auto unit = parse_length_unit(next_is_one_of("\"") ? take(1) : take_any_of(name_characters));
        rest_ = unit ? rest_ : before;
        return unit ? std::optional(millimetres_in(*unit)) : std::nullopt;
    }

    /// Reads the `/2 in` of `1/2 in`. After a `*` or `/` it may be a division by a length, as in `gap * 2 / 1 in`.
    std::optional<double> take_fraction(double numerator) {
        const std::string_view before = rest_;
        const bool tight = rest_.starts_with('/');
        const auto denominator = accept("/") ? take_number() : std::nullopt;
        const auto unit = denominator > 0 ? take_unit() : std::nullopt;
        if (unit && after_ != Op::Divide && (after_ != Op::Multiply || (tight && numerator < *denominator))) {
            return numerator / *denominator * *unit;
        }
        rest_ = before;
        return std::nullopt;
    }

    Node number() {
        const auto first = take_number();
        if (!first) {
            throw Error("an operator or number is out of place");
        }
        if (const auto fraction = take_fraction(*first)) {
            return constant_node(Value::length(*fraction));
        }
        if (const auto unit = take_unit()) {
            return constant_node(Value::length(*first * *unit));
        }
        if (rest_.size() > 1 && rest_[0] == 'd' && digits.find(rest_[1]) != std::string_view::npos) {
            throw Error("an expression throws no dice; make this a test, and use its total");
        }
        // Two numbers side by side can only be the start of `1 1/2 in`.
        const std::string_view before = rest_;
        const auto numerator = next_is_one_of(digits) ? take_number() : std::nullopt;
        const auto denominator = numerator && accept("/") ? take_number() : std::nullopt;
        if (const auto unit = denominator > 0 ? take_unit() : std::nullopt) {
            return constant_node(Value::length((*first + *numerator / *denominator) * *unit));
        }
        rest_ = before;
        return constant_node(Value::of(*first));
    }

    Node name(bool after_dot = false) {
        if (!next_is_one_of(name_characters)) {
            complain();
        }
        Reference reference{.name = std::string(take_any_of(name_characters)), .after_dot = after_dot};
        if (reference.name == "true" || reference.name == "false") {
            return constant_node(Value::truth(reference.name == "true"));
        }
        if (accept(".")) {
            reference.kind = Reference::Kind::Piece;
            const Symbol symbol = resolve_(reference);
            require_shallow(++nesting_);
            Node node = node_of(Op::Piece, name(true));
            --nesting_;
            node.symbol = symbol;
            return node;
        }
        if (accept("(")) {
            if (const Spelling* function = spelling_of(functions, reference.name)) {
                return call(*function);
            }
            if (const Spelling* function = spelling_of(group_functions, reference.name)) {
                return group_call(*function);
            }
            reference.id = id_after(reference.name);
        }
        return {.op = Op::Name, .symbol = resolve_(reference)};
    }

    std::string id_after(const std::string& name) {
        const bool quoted = accept("'");
        std::string id(quoted ? take(rest_.find('\'')) : take_any_of(digits));
        if ((quoted ? !accept("'") : id.empty()) || !accept(")")) {
            resolve_({name, ""});
            throw Error(fmt::format("write the id in single quotes, as in {}('id')", name));
        }
        return id;
    }

    Node call(const Spelling& function) {
        Node node = node_of(function.op, choice());
        while (accept(",")) {
            node.operands.push_back(choice());
            node.depth = std::max(node.depth, node.operands.back().depth + 1);
        }
        close_bracket();
        if (function.operands != 0 && function.operands != node.operands.size()) {
            throw Error(fmt::format("{} is given the wrong number of values", function.text));
        }
        return node;
    }

    /// `count(friends within 6 in, inspiring)`
    Node group_call(const Spelling& function) {
        const Symbol symbol = resolve_({std::string(take_any_of(name_characters)), {}, Reference::Kind::Group});
        std::optional<Node> range;
        if (accept("within")) {
            range = choice();
        }
        const bool has_body = accept(",");
        if (!has_body && function.op != Op::Count && function.op != Op::Any) {
            throw Error(fmt::format("{0} needs a group and a value, as in {0}(friends, count)", function.text));
        }
        Node body = has_body ? choice() : constant_node(Value::of(1));
        close_bracket();
        Node node =
            range ? node_of(function.op, std::move(body), std::move(*range)) : node_of(function.op, std::move(body));
        node.symbol = symbol;
        return node;
    }

    std::string_view rest_;
    const Resolver& resolve_;
    int nesting_ = 0;
    Op after_ = Op::Choose; ///< The operator before the value being read.
};

} // namespace

Node parse(std::string_view text, const Resolver& resolve) {
    if (text.size() > longest_text) {
        throw Error(fmt::format("an expression may have at most {} characters", longest_text));
    }
    return Parser(text, resolve).whole();
}

std::vector<std::string> built_in_names() {
    std::vector<std::string> names{"false", "true", "within"};
    for (const auto all : {std::span<const Spelling>(functions), std::span<const Spelling>(group_functions)}) {
        for (const Spelling& function : all) {
            names.emplace_back(function.text);
        }
    }
    return names;
}

} // namespace sandtable::expr
