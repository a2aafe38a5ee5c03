#include "expr/tree.hpp"

#include <algorithm>
#include <cmath>

namespace sandtable::expr {
namespace {

/// What arithmetic on plain numbers may be out by.
constexpr double rounding = 1e-9;

Value with_slack(double number, double slack) {
    return {number, slack > 0 ? std::min(slack, noise) : 0};
}

Value of_one(Op op, Value a) {
    const double slack = std::max(a.slack, rounding);
    switch (op) {
    case Op::Not:
        return Value::truth(!a.is_true());
    case Op::Negate:
        return {-a.number, a.slack};
    case Op::Abs:
        return {std::abs(a.number), a.slack};
    case Op::Ceil:
        return {std::ceil(a.number - slack) + 0.0};
    case Op::Floor:
        return {std::floor(a.number + slack)};
    case Op::Round:
        return {std::round(a.number + std::copysign(slack, a.number))};
    case Op::Sqrt:
        return {std::sqrt(a.number), a.slack};
    default:
        return a;
    }
}

Value of_two(Op op, Value a, Value b) {
    const double slack = std::max(a.slack, b.slack);
    const bool equal = a.number == b.number || std::abs(a.number - b.number) < std::max(slack, rounding);
    switch (op) {
    case Op::Equal:
        return Value::truth(equal);
    case Op::Unequal:
        return Value::truth(!equal);
    case Op::Less:
        return Value::truth(!equal && a.number < b.number);
    case Op::LessOrEqual:
        return Value::truth(equal || a.number < b.number);
    case Op::Greater:
        return Value::truth(!equal && a.number > b.number);
    case Op::GreaterOrEqual:
        return Value::truth(equal || a.number > b.number);
    case Op::Subtract:
        return {a.number - b.number, slack};
    case Op::Multiply:
        return with_slack(a.number * b.number, std::max(a.slack * std::abs(b.number), b.slack * std::abs(a.number)));
    case Op::Divide:
        return with_slack(a.number / b.number, slack / std::abs(b.number));
    case Op::Mod: {
        const double left = std::fmod(a.number, b.number);
        return {std::abs(b.number) - std::abs(left) < std::max(slack, rounding) ? 0 : left, slack};
    }
    case Op::Min:
    case Op::Least:
        return {std::min(a.number, b.number), slack};
    case Op::Max:
    case Op::Most:
        return {std::max(a.number, b.number), slack};
    default:
        return {a.number + b.number, slack};
    }
}

/// A result that is no number must not pass for false.
bool counts_as_true(Value value) {
    return value.is_true() || (value.known && std::isnan(value.number));
}

Value evaluate_branch(const Node& node, const Scope& scope, const Scope& origin);

/// Most nodes are leaves, which this answers without the cost of a call.
inline Value evaluate(const Node& node, const Scope& scope, const Scope& origin) {
    if (node.op == Op::Constant) {
        return node.constant;
    }
    return node.op == Op::Name ? scope.value(node.symbol, origin) : evaluate_branch(node, scope, origin);
}

/// `decisive` settles the answer by itself, even where the other operand is not known.
Value evaluate_logic(const Node& node, const Scope& scope, const Scope& origin, bool decisive) {
    Value result = Value::truth(!decisive);
    for (const Node& operand : node.operands) {
        const Value each = evaluate(operand, scope, origin);
        if (each.known && counts_as_true(each) == decisive) {
            return Value::truth(decisive);
        }
        result = each.known ? result : each;
    }
    return result;
}

Value evaluate_group(const Node& node, const Scope& scope, const Scope& origin) {
    std::optional<double> within;
    if (node.operands.size() > 1) {
        const Value range = evaluate(node.operands[1], scope, origin);
        if (!range.known || !std::isfinite(range.number)) {
            return range;
        }
        within = range.number;
    }
    std::optional<Value> result;
    for (const Scope* member : scope.group(node.symbol, within)) {
        Value each = evaluate(node.operands[0], *member, scope);
        if (!each.known) {
            return each;
        }
        if (node.op == Op::Any || node.op == Op::All) {
            if (counts_as_true(each) == (node.op == Op::Any)) {
                return Value::truth(node.op == Op::Any);
            }
            continue;
        }
        each = node.op == Op::Count ? Value::truth(counts_as_true(each)) : each;
        result = result ? of_two(node.op, *result, each) : each;
    }
    return result.value_or(Value::truth(node.op == Op::All));
}

Value evaluate_branch(const Node& node, const Scope& scope, const Scope& origin) {
    switch (node.op) {
    case Op::Piece:
        return evaluate(node.operands[0], scope.piece(node.symbol, origin), scope);
    case Op::And:
        return evaluate_logic(node, scope, origin, false);
    case Op::Or:
        return evaluate_logic(node, scope, origin, true);
    default:
        break;
    }
    if (node.op >= Op::Count) {
        return evaluate_group(node, scope, origin);
    }
    Value result = evaluate(node.operands[0], scope, origin);
    if (node.op == Op::Known) {
        return Value::truth(result.known);
    }
    if (node.op == Op::Choose) {
        return result.known ? evaluate(node.operands[counts_as_true(result) ? 1 : 2], scope, origin) : result;
    }
    // Every operand is asked for, so that the scope learns of all that it lacks at once.
    for (std::size_t i = 1; i < node.operands.size(); ++i) {
        const Value next = evaluate(node.operands[i], scope, origin);
        if (result.known) {
            result = next.known ? of_two(node.op, result, next) : next;
        }
    }
    return result.known && node.operands.size() == 1 ? of_one(node.op, result) : result;
}

void collect_symbols(const Node& node, std::vector<Symbol>& symbols) {
    if (node.symbol != no_symbol) {
        symbols.push_back(node.symbol);
    }
    for (const Node& operand : node.operands) {
        collect_symbols(operand, symbols);
    }
}

/// Whether the node's value is a length. `bare` is set to a number that stands where a length should.
bool measures_length(const Node& node, const Expression::IsLength& name_is_length, std::optional<double>& bare) {
    if (node.operands.empty()) {
        return node.op == Op::Name ? name_is_length(node.symbol) : node.constant.slack > 0;
    }
    std::vector<bool> lengths;
    lengths.reserve(node.operands.size());
    for (const Node& operand : node.operands) {
        lengths.push_back(measures_length(operand, name_is_length, bare));
    }
    const bool over_group = node.op >= Op::Count;
    const std::size_t first = node.op == Op::Choose || over_group ? 1 : 0;
    const bool any =
        std::find(lengths.begin() + static_cast<std::ptrdiff_t>(first), lengths.end(), true) != lengths.end();
    const bool alike = (node.op >= Op::Equal && node.op <= Op::Subtract) || node.op >= Op::Mod || node.op == Op::Choose;
    if (alike && (any || over_group)) {
        for (std::size_t i = first; i < lengths.size(); ++i) {
            if (const Node& operand = node.operands[i];
                operand.op == Op::Constant && !lengths[i] && operand.constant.number != 0) {
                bare = operand.constant.number;
            }
        }
    }
    if (over_group) {
        return node.op >= Op::Sum && lengths[0];
    }
    if (node.op == Op::Divide) {
        return lengths[0] && !lengths[1];
    }
    return any && (node.op <= Op::Choose || node.op >= Op::Add);
}

} // namespace

Expression Expression::compile(std::string_view text, const Resolver& resolve) {
    Node root = parse(text, resolve);
    if (root.op == Op::Constant && std::isfinite(root.constant.number)) {
        return Expression(root.constant);
    }
    Expression result;
    result.tree_ = std::make_shared<Tree>(Tree{std::string(text), std::move(root)});
    return result;
}

Value Expression::value(const Scope& scope, const Scope& origin) const {
    if (!tree_) {
        return constant_;
    }
    const Value result = evaluate(tree_->root, scope, origin);
    if (!std::isfinite(result.number)) {
        throw NotANumber(tree_->text);
    }
    return result;
}

Value Expression::known(Value value) {
    if (!value.known) {
        throw Unknown(value.missing);
    }
    return value;
}

std::optional<double> Expression::constant() const {
    return tree_ || !constant_.known ? std::nullopt : std::optional(constant_.number);
}

std::vector<Symbol> Expression::symbols() const {
    std::vector<Symbol> symbols;
    if (tree_) {
        collect_symbols(tree_->root, symbols);
    }
    return symbols;
}

bool Expression::is_length(const IsLength& name_is_length) const {
    std::optional<double> bare;
    return tree_ ? measures_length(tree_->root, name_is_length, bare) : constant_.slack > 0;
}

std::optional<double> Expression::bare_length(const IsLength& name_is_length) const {
    std::optional<double> bare;
    if (tree_) {
        measures_length(tree_->root, name_is_length, bare);
    }
    return bare;
}

} // namespace sandtable::expr
