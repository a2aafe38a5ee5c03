#include "gui/ruleset_editor/editing.hpp"
#include "gui/ruleset_editor/forms/new_entry.hpp"
#include "gui/ruleset_editor/forms/rule_search.hpp"
#include "sandtable/io/comparison.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/rules/reference.hpp"
#include "support/mentions.hpp"

#include <QAbstractButton>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QTableWidget>

namespace sandtable::support {
namespace {

struct FormEditing : RulesetEditing {
    void search(const QString& words) const {
        show_tab_with("rule-search");
        widget<QLineEdit>("rule-search").setText(words);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    /// `box` counts the numbers of a formula as they are written.
    [[nodiscard]] QLineEdit& box_of(const QString& path, int box = 0) const {
        return *widget<QWidget>(path).findChildren<QLineEdit*>().at(box);
    }
    void enter(const QString& path, const QString& typed, int box = 0) const {
        QLineEdit& field = box_of(path, box);
        field.selectAll();
        QTest::keyClick(&field, Qt::Key_Delete);
        QTest::keyClicks(&field, typed);
        QTest::keyClick(&field, Qt::Key_Return);
    }
    [[nodiscard]] std::shared_ptr<const Ruleset> typed_rules() const {
        return io::parse_ruleset(text->toPlainText().toStdString(), rules);
    }
    /// "path = value" for each key that differs from a shipped ruleset's.
    [[nodiscard]] Ids changes_from(const QString& game) const {
        Ids all;
        std::ranges::transform(io::changed_rules(*io::load_ruleset(game), *typed_rules()), std::back_inserter(all),
                               [](const io::RuleChange& change) { return change.path + " = " + change.after; });
        return all;
    }
    void open_house_rules_for(const std::string& game) {
        scratch.write("club.json", R"({"version": 2, "extends": ")" + game + "\"}");
        open_editor();
    }
};

std::shared_ptr<const Ruleset> with_entry(const QString& game, const gui::NewEntry& entry) {
    const auto parent = io::load_ruleset(game);
    const QString text = gui::with_edits(QString(R"({"version": 2, "extends": "%1"})").arg(game),
                                         gui::edits_for(*parent, entry), QString::fromStdString(parent->source));
    return io::parse_ruleset(text.toStdString(), "house.json", io::UnknownKeys::Refuse);
}

} // namespace

TEST_CASE("an edit changes as little of the text as it can") {
    const auto edited = [](const char* text, const QStringList& path, const char* json, const char* inherited = "") {
        return gui::with_edits(text, {{path, json}}, inherited).toStdString();
    };
    CHECK(edited(R"({"a": {"b": 1 /* why */, "c": 2}})", {"a", "b"}, "3") == R"({"a": {"b": 3 /* why */, "c": 2}})");
    CHECK(edited(R"({"a": [{"b": 1}, /* why */ {"c": 2}]})", {"a"}, R"([{"b":1},{"c":3}])") ==
          R"({"a": [{"b": 1}, /* why */ {"c": 3}]})");
    CHECK(edited(R"({"a": {"b": 1}, "sequence": {"a": {"b": 2}}})", {"a", "b"}, "3") ==
          R"({"a": {"b": 1}, "sequence": {"a": {"b": 3}}})");
    CHECK_THAT(edited(R"({"a": {}, "sequence": {"a": {"t": {}}}})", {"a", "t", "n"}, "3"),
               mentions(R"({"a": {}, "sequence")") && mentions(R"("n": 3)"));

    const char* parent = R"({"a": {"b": 1, "c": 5}})";
    CHECK(edited(R"({"x": 0, "a": {"b": 2}})", {"a", "b"}, "1", parent) == R"({"x": 0})");
    CHECK(edited(R"({"a": {"b": 2, "c": 6}})", {"a", "b"}, "1", parent) == R"({"a": { "c": 6}})");
    CHECK(edited("{\"a\": {\"c\": 6, // one, two\n\"b\": 2}}", {"a", "b"}, "", parent) ==
          "{\"a\": {\"c\": 6 // one, two\n}}");
    CHECK(edited(R"({"a": {"new": {"n": 1}}})", {"a", "new", "n"}, "", parent) == R"({"a": {"new": {}}})");
}

TEST_CASE("a rule is found by a player's words") {
    const auto [game, words, path] = GENERATE(table<QString, QString, QString>({
        {"rank-and-file", "cavalry move", "types.cavalry"},
        {"rank-and-file", "the range of bows", "weapons.bow"},
        {"rank-and-file", "rank bonus", "facts.rank_bonus"},
        {"rank-and-file", "command radius", "command"},
        {"rank-and-file", "friends keep apart", "minimum_gap"},
        {"fantasy-warlord", "brigade distance", "command"},
        {"fantasy-warlord", "combat charging", "tests.combat"},
        {"fantasy-warlord", "woods cover", "terrain.wood"},
        {"fantasy-warlord", "morale", "tests.morale"},
        {"fantasy-warlord-stand-ins", "dwarf move", "tables.house_moves"},
    }));
    const auto index = gui::index_of_rules(*io::load_ruleset(game), nullptr);
    const gui::RuleSearch search(words);
    const auto best =
        std::ranges::max_element(index, {}, [&](const gui::IndexedRule& rule) { return search.score(rule); });
    CHECK(best->path.join('.').toStdString() == path.toStdString());
    CHECK(gui::RuleSearch("zeppelin").score(*best) == 0);
}

TEST_CASE("the search's own example finds something in every shipped ruleset") {
    for (const std::string& id : io::ruleset_ids()) {
        const auto rules = io::load_ruleset(QString::fromStdString(id));
        const auto index = gui::index_of_rules(*rules, nullptr);
        const gui::RuleSearch search(gui::search_example(*rules, index));
        CAPTURE(id);
        CHECK_FALSE(search.is_empty());
        CHECK(std::ranges::any_of(index, [&](const gui::IndexedRule& rule) { return search.score(rule) > 0; }));
    }
}

TEST_CASE("a short name that has a word comes before a long one") {
    const auto rules = with_entry("fantasy-warlord-stand-ins", {.name = "Gnome", .like = "dwarf"});
    const auto index = gui::index_of_rules(*rules, nullptr);
    const auto score_of = [&](const char* table) {
        return gui::RuleSearch("gnome move")
            .score(*std::ranges::find(index, QStringList{"tables", table}, &gui::IndexedRule::path));
    };
    CHECK(score_of("house_moves") > score_of("fire_costs"));
}

TEST_CASE_METHOD(FormEditing, "hidden effects wait for a pause, and are up to date as soon as they are shown") {
    open_house_rules_for("rank-and-file");
    auto* tabs = editor->findChild<QTabWidget*>();
    auto& effects = widget<QWidget>("ruleset-effects");
    tabs->setCurrentWidget(&effects);
    const QString before = rows_of(*editor, "ruleset-effects");
    search("rally test");
    enter("tests.rally.dice", "3d6");
    CHECK(rows_of(*editor, "ruleset-effects") == before);
    tabs->setCurrentWidget(&effects);
    CHECK(rows_of(*editor, "ruleset-effects") != before);
}

TEST_CASE_METHOD(FormEditing, "a length, dice, a yes or no and a number in a formula are changed in place") {
    open_house_rules_for("rank-and-file");
    search("cavalry move");
    enter("types.cavalry.traits.pace", "9,5");
    search("rally test");
    enter("tests.rally.dice", "3d6");
    search("wood sight");
    widget<QWidget>("terrain.wood.blocks_sight").findChild<QCheckBox*>()->click();
    search("rank bonus");
    enter("facts.rank_bonus.is", "2", 2);
    search("steady friend");
    enter("tests.nerve.modifiers.supported.when", "15 cm");
    CHECK_THAT(
        changes_from("rank-and-file"),
        Catch::Matchers::UnorderedEquals(
            Ids{R"(types.cavalry.traits.pace = "9.5 in")", R"(tests.rally.dice = "3d6")",
                "terrain.wood.blocks_sight = false",
                R"(facts.rank_bonus = "trait('ranked') && !disordered && files >= 4 ? min(full_ranks - 1, 2) : 0")",
                R"x(tests.nerve.modifiers.supported.when = "any(friends within 15 cm, !routing && !disordered)")x"}));
    CHECK(typed_rules()->types.find("cavalry")->citation.origin == Origin::House);

    trigger("undo-ruleset");
    CHECK(changes_from("rank-and-file").size() == 4);
    CHECK(box_of("tests.nerve.modifiers.supported.when").text() == "4 in");
}

TEST_CASE_METHOD(FormEditing, "a value that will not do is refused, and the inherited one is not written") {
    open_house_rules_for("rank-and-file");
    const QString before = text->toPlainText();
    const auto complaint = [&](const QString& path) {
        return part<QLabel>(widget<QWidget>(path), "value-complaint").text();
    };
    search("cavalry");
    enter("types.cavalry.traits.pace", "fast");
    CHECK(complaint("types.cavalry.traits.pace").contains("is not a length"));
    enter("types.cavalry.usual_count", "-3");
    CHECK(complaint("types.cavalry.usual_count").startsWith("Not changed"));
    CHECK(text->toPlainText() == before);

    enter("types.cavalry.base.width", "30");
    CHECK(changes_from("rank-and-file") == Ids{"types.cavalry.base.width = 30"});
    enter("types.cavalry.base.width", "25");
    CHECK_FALSE(text->toPlainText().contains("types"));
}

TEST_CASE_METHOD(FormEditing, "a table's cell and a number in a list of effects are changed in place") {
    scratch.write("club.json",
                  R"({"version": 2, "extends": "fantasy-warlord", "events": {"ambush": {"effects": [{"lose": 2}]}}})");
    open_editor();
    search("ranks that shoot");
    enter("tables.shooting_ranks.rows.human", "1");
    enter("tables.shooting_ranks.rows.dwarf", "2");
    search("ambush");
    enter("events.ambush.effects", "3");
    CHECK_THAT(changes_from("fantasy-warlord"),
               Catch::Matchers::UnorderedEquals(Ids{"tables.shooting_ranks.rows.human = 1",
                                                    "tables.shooting_ranks.rows.dwarf = 2",
                                                    R"(events.ambush = {"effects": [{"lose": 3}]})"}));
}

TEST_CASE_METHOD(FormEditing, "saving takes a value that is typed and not yet entered") {
    open_editor();
    search("fewest units brigade");
    QLineEdit& box = box_of("command.brigade.least_units");
    box.setFocus();
    box.selectAll();
    QTest::keyClicks(&box, "3");
    trigger("save-ruleset");
    CHECK(io::load_ruleset(rules)->brigade->least_units == 3);
}

TEST_CASE_METHOD(FormEditing, "ticking the leadership table of a shipped ruleset starts house rules") {
    start("fantasy-warlord");
    open_editor();
    show_tab_with("leadership");
    auto& grid = widget<QTableWidget>("leadership");
    const auto tick_orcs_for_dwarfs = [&] {
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualItemRect(grid.item(3, 4)).center());
    };
    driver->dialog(tick_orcs_for_dwarfs, [](QDialog& dialog) { dialog.reject(); });
    CHECK(grid.item(3, 4)->text().isEmpty());
    CHECK_FALSE(has(io::ruleset_ids(), "our-house-rules"));

    driver->dialog(tick_orcs_for_dwarfs, [](QDialog& dialog) { dialog.accept(); });
    CHECK(grid.item(3, 4)->text() == "✓");
    CHECK(changes_from("fantasy-warlord") == Ids{R"(races.dwarf.follows = ["human", "dwarf", "orc"])"});
    trigger("apply-ruleset");
    CHECK(driver->editor.battle().ruleset == "our-house-rules");
    CHECK(has(driver->editor.ruleset().races.find("dwarf")->follows, "orc"));

    tick_orcs_for_dwarfs();
    CHECK_FALSE(text->toPlainText().contains("races"));
    trigger("undo-ruleset");
    CHECK(grid.item(3, 4)->text() == "✓");
}

TEST_CASE("a new troop type has the formations, brigades and special rules of the one that it is like") {
    gui::NewEntry entry{
        .kind = gui::NewEntry::Kind::TroopType, .name = "Heavy Foot", .like = "infantry", .base = Size{25, 25}};
    const auto rules = with_entry("fantasy-warlord", entry);
    const TroopType& type = *rules->types.find("heavy-foot");
    CHECK(type.base.width == 25);
    CHECK(type.identity == Identity::Race);
    CHECK(type.citation.origin == Origin::House);
    CHECK(rules->formations.find("hedgehog")->open_to("heavy-foot"));
    CHECK_FALSE(rules->formations.find("circle")->open_to("heavy-foot"));
    CHECK(has(rules->brigade->mixes.find("foot")->needs, "heavy-foot"));
    CHECK(rules::usual_value(*rules, rules->contact.ranks, type, {"pike"}) == 3);

    entry.shares_rules = false;
    const auto plain = with_entry("fantasy-warlord", entry);
    CHECK(rules::usual_value(*plain, plain->contact.ranks, *plain->types.find("heavy-foot"), {"pike"}) == 1);
}

TEST_CASE("a new race is led, leads and has table rows as the one that it is like") {
    const auto rules = with_entry("fantasy-warlord", {.name = "Gnome", .like = "dwarf"});
    CHECK(rules->races.find("gnome")->follows == Ids{"human", "dwarf", "gnome"});
    CHECK(has(rules->races.find("human")->follows, "gnome"));
    CHECK_FALSE(has(rules->races.find("orc")->follows, "gnome"));
    const gui::JsonOutline source(QString::fromStdString(rules->source));
    CHECK(source.plain(source.find({"tables", "foot_prices", "rows", "gnome", "a"})) == "31");
    CHECK(source.plain(source.find({"tables", "hatreds", "rows", "goblin", "gnome"})) == "true");

    const auto first = with_entry("rank-and-file", {.name = "Elf"});
    CHECK(first->races.find("elf")->follows == Ids{"elf"});
    CHECK(first->types.front().identity == Identity::Race);
}

TEST_CASE("a race and a troop type can be added to every shipped ruleset") {
    for (const std::string& id : io::ruleset_ids()) {
        const QString game = QString::fromStdString(id);
        const auto parent = io::load_ruleset(game);
        CAPTURE(id);
        const QString last_type = QString::fromStdString(parent->types.back().id);
        CHECK(with_entry(game, {gui::NewEntry::Kind::TroopType, "Newcomers", last_type})->types.find("newcomers"));
        if (!parent->races.empty()) {
            CHECK(with_entry(game, {.name = "Newcomers", .like = QString::fromStdString(parent->races.back().id)})
                      ->races.find("newcomers"));
        }
    }
}

TEST_CASE_METHOD(FormEditing, "the form for a new race refuses a name that is taken, and then shows the race") {
    open_editor();
    show_tab_with("rule-search");
    QString complaint;
    driver->dialog([&] { widget<QAbstractButton>("add-race").click(); },
                   [&](QDialog& dialog) {
                       part<QLineEdit>(dialog, "name").setText("Wood elf");
                       dialog.accept();
                       complaint = part<QLabel>(dialog, "complaint").text();
                       part<QLineEdit>(dialog, "name").setText("Halfling");
                       dialog.accept();
                   });
    CHECK(complaint.contains("already have"));
    CHECK(widget<QLabel>("rule-title").text() == "Halfling");
    CHECK(typed_rules()->races.find("halfling"));
    trigger("undo-ruleset");
    CHECK(text->toPlainText().toStdString() == club_rules);
}

} // namespace sandtable::support
