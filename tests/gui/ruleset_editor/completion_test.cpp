#include "gui/ruleset_editor/completion.hpp"
#include "support/armies.hpp"

namespace sandtable::support {
namespace {

/// What would be put in where the text has a `^`, in Fantasy Warlord.
Ids offered_at(QString text) {
    const qsizetype position = text.indexOf('^');
    text.remove(position, 1);
    Ids all;
    for (const auto& choice :
         gui::ruleset_completions(text, position, empty_game("fantasy-warlord").ruleset.get()).choices) {
        all.push_back(choice.text.toStdString());
    }
    return all;
}

std::string with_speed(const QString& text) {
    return gui::JsonOutline(text).with_member({"values", "speed"}, "3").toStdString();
}

} // namespace

TEST_CASE("keys are completed from the schema, and ids from the rules") {
    CHECK(offered_at(R"({"exte^)") == Ids{"extends\": "});
    CHECK(offered_at(R"({exte^})") == Ids{"\"extends\": "});
    CHECK(offered_at(R"({"command": {"brigade": {"unit_d^ance": 5}}})") == Ids{"unit_distance"});
    CHECK(offered_at(R"({"formations": {/* "x": { */ "hed^)") == Ids{"hedgehog\": "});
    CHECK(offered_at(R"({"formations": {"line": {"facts": {"can_m^)") == Ids{"can_move\": "});
    CHECK(offered_at(R"({"extends": "x", "exte^)").empty());
    CHECK(offered_at(R"({ // "exte^)").empty());
    CHECK(offered_at(R"({"extends": "john^)") == Ids{"john-company\"", "john-company-stand-ins\""});
    CHECK(offered_at(R"({"formations": {"x": {"shape": "out^"}}})") == Ids{"outward-block"});
    CHECK(offered_at(R"({"races": {"x": {"follows": ["human", "dw^)") == Ids{"dwarf\""});
    CHECK(offered_at(R"({"events": {"x": {"effects": [{"set": "dis^)") == Ids{"disordered\""});
    CHECK(offered_at(R"({"tests": {"x": {"results": {"y": {"at_l^)") == Ids{"at_least\": "});
}

TEST_CASE("names are completed in expressions, and in the gaps of sentences") {
    CHECK(offered_at(R"({"facts": {"x": {"is": "2 * full_r^"}}})") == Ids{"full_ranks"});
    CHECK(offered_at(R"({"facts": {"x": {"is": "rank_^)") == Ids{"rank_bonus", "rank_cap"});
    CHECK(offered_at(R"({"facts": {"x": {"is": "commander.cf^)").at(0) == "cf");
    CHECK(offered_at(R"({"events": {"x": {"disorders": "has_f^)") == Ids{"has_flanks"});
    CHECK(offered_at(R"({"facts": {"x": {"is": "floo^)") == Ids{"floor"});
    CHECK(offered_at(R"({"facts": {"x": {"is": "weap^)") == Ids{"weapon('"});
    CHECK(offered_at(R"({"facts": {"x": {"is": "weapon('pi^)") == Ids{"pike')"});
    CHECK(offered_at(R"({"facts": {"x": {"says": "Has {shortest^)") == Ids{"shortest_file"});
    CHECK(offered_at(R"({"facts": {"x": {"says": "Has shortest^)").empty());
}

TEST_CASE("completion answers at every place in a text, however broken") {
    const QString text = R"(}] {"a": [1, {"b" "c\": , : "facts": {"x": {"is": "on('\)"
                         "\n"
                         R"(/* */ / "\u12"}]]}} {{ "x\)";
    for (qsizetype position = 0; position <= text.size(); ++position) {
        const gui::Completions found = gui::ruleset_completions(text, position, nullptr);
        CHECK(found.replaces <= position);
        CHECK(position + found.replaces_after <= text.size());
    }
}

TEST_CASE("a member is added to a text without disturbing the rest") {
    CHECK(with_speed("{}") == "{\n  \"values\": {\n    \"speed\": 3\n  }\n}");
    CHECK(with_speed("{\n  \"values\": {\n    \"a\": 1 // why\n  }\n}") ==
          "{\n  \"values\": {\n    \"a\": 1, // why\n    \"speed\": 3\n  }\n}");
    for (const char* text : {R"({"values": {"Speed": 1}})", R"({"values": null})", R"({"values": {)", "", "[]"}) {
        CHECK(with_speed(text) == text);
    }
}

} // namespace sandtable::support
