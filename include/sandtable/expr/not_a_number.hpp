#pragma once

#include "sandtable/expr/expression.hpp"

namespace sandtable::expr {

/// What evaluating throws. It names the expression at fault, which may be one that another uses.
class NotANumber : public Error {
public:
    explicit NotANumber(std::string text)
        : Error("the result of \"" + text + "\" is not a number; does it divide by zero?"),
          expression(std::move(text)) {}

    std::string expression;
};

} // namespace sandtable::expr
