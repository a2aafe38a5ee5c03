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

TEST_CASE("A verb agrees with the name of a unit") {
    const auto [name, verb] = GENERATE(table<std::string, std::string>({{"Cinder Wyrm", "has"},
                                                                        {"First Battery", "has"},
                                                                        {"Cannon 2", "has"},
                                                                        {"Bronze Colossus", "has"},
                                                                        {"Giant of the Hills", "has"},
                                                                        {"War chariot (scythes)", "has"},
                                                                        {"Knights of the Ford", "have"},
                                                                        {"Goblins II", "have"},
                                                                        {"Archers B", "have"},
                                                                        {"Clansmen", "have"},
                                                                        {"Hearthguard", "have"},
                                                                        {"Town Militia", "have"},
                                                                        {"Oude Cavalry", "have"},
                                                                        {"Volunteer Horse", "have"},
                                                                        {"Hastati", "have"},
                                                                        {"2nd Oude", "have"},
                                                                        {"u1", "have"},
                                                                        {"", "have"}}));
    CHECK(Message("{unit} have fled.", {{"unit", name}}).display() == name + " " + verb + " fled.");
}

TEST_CASE("The whole of a sentence about one thing is in the singular") {
    const auto [pattern, sentence] = GENERATE(table<std::string, std::string>({
        {"{unit} lose their last figure and are destroyed.", "Wyrm loses its last figure and is destroyed."},
        {"{unit} are routing, and take no order until they rally.",
         "Wyrm is routing, and takes no order until it rallies."},
        {"{unit} cannot move or shoot: they were hit.", "Wyrm cannot move or shoot: it was hit."},
        {"{unit} are free to move and shoot.", "Wyrm is free to move and shoot."},
        {"{unit} cannot reform while they pursue, are pursued, or are being charged.",
         "Wyrm cannot reform while it pursues, is pursued, or is being charged."},
        {"The stands of {unit} are set by hand.", "The stands of Wyrm are set by hand."},
        {"Mog cannot join {unit}, who are not on the table.", "Mog cannot join Wyrm, who is not on the table."},
        {"{unit} stand 2 wide; files and ranks are few.", "Wyrm stands 2 wide; files and ranks are few."},
        {"{unit} cannot pass {target}, who are charging them.", "Wyrm cannot pass Orcs, who are charging it."},
        {"Losses have left {unit} short until they next change.", "Losses have left Wyrm short until it next changes."},
        {"{unit} {event}.", "Wyrm is caught by its {pursuers}."},
        {"{unit} have {", "Wyrm has {"},
    }));
    const std::vector<Argument> arguments{
        {"unit", "Wyrm"}, {"target", "Orcs"}, {"event", "are caught by their {pursuers}"}};
    CHECK(Message(pattern, arguments).text(LengthUnit::Inch) == sentence);
}

TEST_CASE("A singular target takes its own verb, and leaves the unit its pronouns") {
    CHECK(Message("{name} cannot pass {target}, who are charging them.", {{"name", "Orcs"}, {"target", "Wyrm"}})
              .display() == "Orcs cannot pass Wyrm, who is charging them.");
}
