#include "support/catch.hpp"
#include "support/ford.hpp"
#include "support/mentions.hpp"
#include "support/scratch.hpp"

#include <QDir>

#include <filesystem>
#include <map>

using namespace sandtable::support;

namespace {

/// A battle played by house rules that extend other house rules, the same battle as saved, a list and an action file.
struct InputFolder : Scratch {
    InputFolder() {
        write("club.json", R"({"format": "sandtable-ruleset", "version": 1, "extends": "fantasy-warlord"})");
        write("house.json", R"({"format": "sandtable-ruleset", "version": 1, "extends": "club.json"})");
        write("typed.json", replaced(ford_battle(), "fantasy-warlord", "house.json"));
        write("list.csv", "Name,Type,Race,Count\nPikes,infantry,human,10\n");
        write("actions.json", R"([{"do": "start"}])");
        write("none.json", "[]");
        QDir().mkpath(path("folder"));
        REQUIRE(run("play typed.json none.json -o saved.json").status == 0);
    }

    [[nodiscard]] CliRun run(const QString& line) const { return cli(line.split(' ')); }

    [[nodiscard]] std::map<QString, std::string> contents() const {
        std::map<QString, std::string> all;
        for (const QString& name : files()) {
            all[name] = read(name);
        }
        return all;
    }

    void check_refused(const QString& line) const {
        INFO(line.toStdString());
        const auto before = contents();
        const CliRun result = run(line);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("is an input of this command"));
        CHECK(result.out.empty());
        CHECK((contents() == before));
    }
};

} // namespace

TEST_CASE_METHOD(InputFolder, "No command writes over a file that it reads") {
    check_refused("import list.csv --ruleset fantasy-warlord -o list.csv");
    check_refused("import list.csv --into saved.json -o list.csv");
    check_refused("import list.csv --ruleset house.json -o club.json");
    check_refused("import typed.json --ruleset fantasy-warlord -o typed.json");
    check_refused("import typed.json --into saved.json --side blue -o typed.json");
    check_refused("play typed.json actions.json -o actions.json");
    check_refused("play typed.json actions.json -o house.json");
    check_refused("organise typed.json -o club.json");
    // This battle carries a copy of its rules, but still names their file.
    check_refused("deploy saved.json -o house.json");
    check_refused("play saved.json actions.json -o club.json");

    for (const QString command :
         {"render -o b.png", "sheet -o b.pdf", "trays -o c.pdf", "report -o b.html", "export --side red -o b.csv"}) {
        const QString name = command.section(' ', -1);
        write(name, ford_battle());
        check_refused(command + ' ' + name);
    }
}

TEST_CASE_METHOD(InputFolder, "An input is recognised under any of its names") {
    std::filesystem::create_symlink("actions.json", path("soft.json").toStdString());
    std::filesystem::create_hard_link(path("actions.json").toStdString(), path("hard.json").toStdString());
    for (const QString& name :
         QStringList{"soft.json", "hard.json", "./actions.json", "folder/../actions.json", path("actions.json")}) {
        check_refused("play typed.json actions.json -o " + name);
    }
    check_refused("play typed.json soft.json -o actions.json");
}

TEST_CASE_METHOD(InputFolder, "A battle may be written over itself, or over a file that is no input") {
    std::filesystem::create_symlink("saved.json", path("link.json").toStdString());
    for (const char* line : {"import list.csv --into saved.json -o ./saved.json",
                             "import saved.json --into saved.json --from red --side green -o saved.json",
                             "organise saved.json -o link.json", "play link.json none.json -o saved.json",
                             "play typed.json actions.json -o typed.json", "organise saved.json -o list.csv"}) {
        INFO(line);
        CHECK(run(line).status == 0);
    }
    CHECK_THAT(read("saved.json"), mentions("Pikes") && mentions("green"));

    write("house.json", "{ half edited");
    CHECK(run("organise saved.json -o saved.json").status == 0);
}
