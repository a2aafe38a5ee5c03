#include "sandtable/geometry/length.hpp"
#include "support/catch.hpp"

using namespace sandtable;

TEST_CASE("Lengths are read as people write them") {
    const std::vector<std::pair<std::string, double>> written{
        {"12.5", 125},    {"12,5", 125},      {"0,125", 1.25},       {"30 mm", 30},  {"30CM", 300},     {"1.8 m", 1800},
        {"2\"", 50.8},    {"2 inches", 50.8}, {"1 1/2 in", 38.1},    {"1½\"", 38.1}, {"3/4 in", 19.05}, {"6'", 1828.8},
        {" -5 cm ", -50}, {"5\u00a0cm", 50},  {"5 ft 6 in", 1676.4}, {"5'6", 1676.4}};
    for (const auto& [text, millimetres] : written) {
        INFO(text);
        CHECK(parse_length(text, LengthUnit::Centimetre).value_or(0) == Approx(millimetres));
    }
}

TEST_CASE("What is no length, or could be two, is refused") {
    for (const char* text : {"", "cm", "five", "5 furlongs", "1,250", "1.2.3", "1/0", "5 cm 3 mm", "5 6", "1e3"}) {
        INFO(text);
        CHECK_FALSE(parse_length(text, LengthUnit::Centimetre));
    }
}

TEST_CASE("Lengths are shown in the chosen unit, without idle zeros") {
    CHECK(format_length(62.5, LengthUnit::Centimetre) == "6.3 cm");
    CHECK(format_length(50, LengthUnit::Centimetre) == "5 cm");
    CHECK(format_length(38.1, LengthUnit::Inch) == "1.5 in");
    CHECK(format_exact_length(62.5, LengthUnit::Centimetre) == "6.25 cm");
    CHECK(format_number(100) == "100");
    CHECK(format_number(-0.001) == "0");
}

TEST_CASE("A length that breaks a limit never looks equal to it") {
    CHECK(format_length(50.1, LengthUnit::Centimetre, 50) == "5.01 cm");
    CHECK(format_length(50.001, LengthUnit::Centimetre, 50) == "5 cm");
}
