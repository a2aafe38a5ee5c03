#include "sandtable/model/message.hpp"
#include "support/catch.hpp"

using namespace sandtable;

TEST_CASE("A pattern is filled with its named arguments, in any unit") {
    constexpr auto sentence =
        wording("rules", "{unit's} {n} {n|rank is|ranks are} {gap} from {unit}.").with("unit", "n", "gap");
    CHECK(sentence("Maud", 1, Measured{127}).text(LengthUnit::Inch) == "Maud's 1 rank is 5 in from Maud.");
    CHECK(sentence("Spears", 2, Measured{127}).text(LengthUnit::Centimetre) ==
          "Spears' 2 ranks are 12.7 cm from Spears.");
    CHECK(sentence("{n}", 0, Measured{1}).text(LengthUnit::Millimetre) == "{n}'s 0 ranks are 1 mm from {n}.");
    CHECK(Message("{{a} {missing} {", {}).display() == "{a} {missing} {");
}

TEST_CASE("A list reads as a list") {
    CHECK(message_of(list_of({"a"})).display() == "a");
    CHECK(message_of(list_of({"a", "b", "c"})).display() == "a, b and c");
    CHECK(message_of(list_of({"a", "b"}, Join::Or)).display() == "a or b");
    CHECK(message_of(list_of({"a", "b", "c"}, Join::Semicolons)).display() == "a; b; c");
}

TEST_CASE("People see a right-to-left name isolated, and programs see it as it is") {
    const std::string hebrew = "\u05E7\u05E9\u05EA\u05D9\u05DD 2";
    const Message moved = wording("rules", "{unit} move.").with("unit")(hebrew);
    CHECK(moved.display() == "\u200E\u2068" + hebrew + "\u2069 move.");
    CHECK(moved.text(LengthUnit::Inch) == hebrew + " move.");
    CHECK(isolated("\u00C9owyn") == "\u00C9owyn");
    CHECK(isolated(std::string("a\xE2\x80") + "\xAE" + "b") == "ab");
}
