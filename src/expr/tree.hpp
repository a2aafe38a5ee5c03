#pragma once

#include "sandtable/expr/expression.hpp"

namespace sandtable::expr {

enum class Op {
    Constant,
    Name,
    Piece, ///< Its operand, about another piece.
    Choose,
    And,
    Or,
    Not,
    Known,
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Abs,
    Ceil,
    Floor,
    Round,
    Sqrt,
    Mod,
    Min,
    Max,
    // The first operand is worked out for each member of a group; a second is the group's range.
    Count,
    Any,
    All,
    Sum,
    Most,
    Least
};

struct Node {
    Op op = Op::Constant;
    std::vector<Node> operands;
    Value constant;
    Symbol symbol = no_symbol;
    int depth = 1;
};

struct Tree {
    std::string text;
    Node root;
};

/// Throws Error.
[[nodiscard]] Node parse(std::string_view text, const Resolver& resolve);

} // namespace sandtable::expr
