#include "sandtable/expr/expression.hpp"
#include "support/mentions.hpp"

using namespace sandtable;
using support::mentions;

namespace {

constexpr expr::Symbol blank = 99;

/// Evaluates where `files` is 3 or a group of three, `blank` is not known,
/// `weapon('pike')` is true and any other weapon false.
double value_of(std::string_view text) {
    struct SymbolAsValue : expr::Scope {
        [[nodiscard]] expr::Value value(expr::Symbol symbol, const Scope& /*origin*/) const override {
            return symbol == blank ? expr::Value::unknown() : expr::Value::of(static_cast<double>(symbol));
        }
        [[nodiscard]] const Scope& piece(expr::Symbol /*symbol*/, const Scope& /*origin*/) const override {
            return *this;
        }
        [[nodiscard]] std::vector<const Scope*> group(expr::Symbol size,
                                                      std::optional<double> /*within*/) const override {
            std::vector<const Scope*> members(size, this);
            return members;
        }
    };
    const auto resolve = [](const expr::Reference& reference) -> expr::Symbol {
        if (reference.name == "weapon") {
            return reference.id == "pike" ? 1 : 0;
        }
        if (reference.name == "blank") {
            return blank;
        }
        if (reference.name != "files") {
            throw expr::Error("unknown name " + reference.name);
        }
        return 3;
    };
    return expr::Expression::compile(text, resolve)(SymbolAsValue());
}

} // namespace

TEST_CASE("Expressions do arithmetic on named values") {
    CHECK(value_of("2 + files * 4") == 14);
    CHECK(value_of("floor(files / 2) + ceil(0.1) + round(2.5)") == 5);
    CHECK(value_of("min(files, 2) + max(1, files, 7)") == 9);
    CHECK(value_of("mod(7, files) + abs(-2) + sqrt(16)") == 7);
}

TEST_CASE("Any number but zero is true") {
    CHECK(value_of("0.5 && 1") == 1);
    CHECK(value_of("!files || false") == 0);
    CHECK(value_of("files >= 3 && files != 4 ? 10 : 20") == 10);
    CHECK(value_of("weapon('pike') && !weapon('long-bow')") == 1);
}

TEST_CASE("A length in an expression is its millimetres") {
    CHECK(value_of("5 cm") == 50);
    CHECK(value_of("1/2 in") == Approx(12.7));
    CHECK(value_of("1 1/2 in") == Approx(38.1));
    CHECK(value_of("6 in / 2 in") == Approx(3));
    CHECK(value_of("files * 2 / 1 in") == Approx(6 / 25.4));
}

TEST_CASE("Lengths compare without their rounding noise") {
    CHECK(value_of("files * 1 in == 3 in") == 1);
    CHECK(value_of("files * 4 * 1 in <= 12 in") == 1);
    CHECK(value_of("1 in + 1 in + 1 in < 3 in") == 0);
    CHECK(value_of("floor((1 in + 1 in + 1 in) / 3 in)") == 1);
    CHECK(value_of("3.01 in == 3 in") == 0);
}

TEST_CASE("Only what decides a result is worked out") {
    CHECK(value_of("files > 3 ? 1 / (files - 3) : 7") == 7);
    CHECK(value_of("files == 3 || 1 / 0") == 1);
    CHECK(value_of("known(blank) ? blank : 2") == 2);
    CHECK_THROWS_AS(value_of("blank + 1"), expr::Unknown);
}

TEST_CASE("A group is counted and added up") {
    CHECK(value_of("count(files)") == 3);
    CHECK(value_of("sum(files within 2 in, files + 1)") == 12);
    CHECK(value_of("any(files, files > 3) || !all(files, files == 3)") == 0);
}

TEST_CASE("A slip in an expression is explained rather than evaluated") {
    CHECK_THROWS_WITH(value_of("files = 3"), mentions("=="));
    CHECK_THROWS_WITH(value_of("1,25"), mentions("point"));
    CHECK_THROWS_WITH(value_of("(files + 1"), mentions("bracket"));
    CHECK_THROWS_WITH(value_of("files +"), mentions("ends before"));
    CHECK_THROWS_WITH(value_of("files 2"), mentions("no operator"));
    CHECK_THROWS_WITH(value_of("weapon(pike)"), mentions("single quotes"));
    CHECK_THROWS_WITH(value_of("flies"), mentions("flies"));
    CHECK_THROWS_WITH(value_of("1 / (files - 3)"), mentions("divide by zero"));
    CHECK_THROWS_AS(value_of(""), expr::Error);
    CHECK_THROWS_AS(value_of(std::string(3000, '(')), expr::Error);
}
