#include "sandtable/io/action_file.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/files.hpp"
#include "sandtable/io/report_json.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "sandtable/rules/check.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QDirIterator>
#include <QRegularExpression>

using namespace sandtable;

namespace {

struct SourceFile {
    std::string path;
    std::string module;
    QString text;
};

std::vector<SourceFile> source_files() {
    std::vector<SourceFile> files;
    for (const char* top : {"src", "include/sandtable"}) {
        const QDir folder(support::source_path(top));
        for (QDirIterator each(folder.path(), {"*.cpp", "*.hpp"}, QDir::Files, QDirIterator::Subdirectories);
             each.hasNext();) {
            const QString path = each.next();
            files.push_back({path.toStdString(), folder.relativeFilePath(path).section('/', 0, 0).toStdString(),
                             QString::fromUtf8(io::read_bytes(path))});
        }
    }
    REQUIRE_FALSE(files.empty());
    return files;
}

Ids captures(const QString& text, const QString& pattern) {
    Ids found;
    for (const auto& match : QRegularExpression(pattern).globalMatch(text)) {
        found.push_back(match.captured(1).toStdString());
    }
    return found;
}

} // namespace

TEST_CASE("A module includes only the modules listed before it") {
    const std::map<std::string, int> layers{{"geometry", 0},   {"expr", 1},     {"model", 2},  {"recognition", 3},
                                            {"rules", 4},      {"planning", 5}, {"play", 6},   {"io", 7},
                                            {"workspace", 8},  {"cards", 8},    {"vision", 9}, {"render", 10},
                                            {"documents", 11}, {"server", 11},  {"cli", 12},   {"gui", 12}};
    Ids breaches;
    for (const SourceFile& file : source_files()) {
        INFO(file.path);
        REQUIRE(layers.contains(file.module));
        for (const std::string& used : captures(file.text, R"(#include "(?:sandtable/|\.\./)?(\w+)/)")) {
            if (layers.contains(used) && used != file.module && layers.at(used) >= layers.at(file.module)) {
                breaches.push_back(file.path + " includes " + used);
            }
        }
        if (layers.at(file.module) < layers.at("io") && file.text.contains("#include <Q")) {
            breaches.push_back(file.path + " includes Qt");
        }
        if (file.module != "io" && file.text.contains("#include <nlohmann")) {
            breaches.push_back(file.path + " includes the JSON parser");
        }
    }
    CAPTURE(breaches);
    CHECK(breaches.empty());
}

TEST_CASE("No string in the code is the name of a game, race, formation, gun state or event") {
    Ids names;
    for (const std::string& id : io::ruleset_ids()) {
        const auto ruleset = io::load_ruleset(QString::fromStdString(id));
        for (const Ids& some : {Ids{id, normal_id(ruleset->name)}, ruleset->races.ids(), ruleset->formations.ids(),
                                ruleset->gun_states.ids(), ruleset->events.ids()}) {
            names.insert(names.end(), some.begin(), some.end());
        }
    }
    const QString comment_or_string = R"re(//.*|'\\?.'|"((?:\\.|[^"\\\n])*)")re";
    Ids breaches;
    for (const SourceFile& file : source_files()) {
        for (const std::string& literal : captures(file.text, comment_or_string)) {
            const bool is_title =
                literal.find(' ') != std::string::npos && capitalised(literal) == literal && literal[0] != ' ';
            if (has(names, is_title ? normal_id(literal) : literal)) {
                breaches.push_back(file.path + " names " + literal);
            }
        }
    }
    CAPTURE(breaches);
    CHECK(breaches.empty());
}

TEST_CASE("Renaming a race, a formation and an event in the ruleset and the battle just works") {
    const auto renamed = [](const std::string& text) {
        return QString::fromStdString(text)
            .replace(R"("dwarf")", R"("gnome")")
            .replace("'dwarf'", "'gnome'")
            .replace(R"("hedgehog")", R"("schiltron")")
            .replace(R"("attacked-in-rear")", R"("surprised")")
            .toStdString();
    };
    const auto report_of = [](const std::string& ruleset, const std::string& battle, const std::string& actions) {
        const support::Scratch scratch;
        scratch.write("own.json", ruleset);
        Game game = io::load_battle(scratch.write("a.battle.json", battle));
        const io::Script script = io::parse_script(actions, "actions.json", *game.ruleset);
        game.battle = std::get<Applied>(play::run_script(game, script.steps, 0).outcome).battle;
        return io::report_json(game, rules::check(*game.ruleset, game.battle));
    };
    support::Scene scene = support::Scene::fantasy_warlord().with("ruleset: 'own.json'");
    scene.unit("a", "race: dwarf, formation: hedgehog").unit("b", "race: dwarf, open: true, at: [300, 300]");
    scene.character("elf", "race: high-elf, at: null, leads: a");
    const std::string ruleset = io::load_ruleset("fantasy-warlord")->source;
    const std::string actions =
        support::from_shorthand("[{do: start, force: true}, {do: event, id: a, event: attacked-in-rear}, "
                                "{do: event, id: b, event: attacked-in-rear}]");

    const std::string report = report_of(renamed(ruleset), renamed(scene.text()), renamed(actions));
    CHECK(report == renamed(report_of(ruleset, scene.text(), actions)));
    CHECK_THAT(report, support::mentions("schiltron") && support::mentions("direct-refused") &&
                           support::mentions(R"("disordered": true)"));
}
