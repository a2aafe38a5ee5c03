#include "battles.hpp"
#include "headless_application.hpp"
#include "sandtable/documents/playtest_report.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/io/playtest_file.hpp"
#include "sandtable/io/roster.hpp"
#include "sandtable/io/ruleset_file.hpp"
#include "sandtable/rules/apply.hpp"
#include "stand_ins.hpp"

#include <QDir>
#include <QFileInfo>
#include <QThread>
#include <fmt/format.h>

namespace sandtable::cli {
namespace {

constexpr qsizetype most_against = 10;

std::uint64_t whole_option(const QCommandLineParser& call, const QString& name, std::uint64_t usual,
                           std::uint64_t least, std::uint64_t most) {
    bool is_number = !call.isSet(name);
    const std::uint64_t number = is_number ? usual : call.value(name).toULongLong(&is_number);
    if (!is_number || number < least || number > most) {
        throw UsageError(fmt::format("--{} must be a whole number from {} to {}, not \"{}\"", name.toStdString(), least,
                                     most, call.value(name).toStdString()));
    }
    return number;
}

std::string side_called(const Battle& battle, const QString& name) {
    if (const Side* side = io::side_named(battle, name.toStdString())) {
        return side->id;
    }
    Ids ids(battle.sides.size());
    std::ranges::transform(battle.sides, ids.begin(), &Side::id);
    throw UsageError(unknown_name("side", name.toStdString(), ids));
}

std::map<std::string, std::string> chosen_players(const QCommandLineParser& call, const Battle& battle) {
    std::map<std::string, std::string> players;
    for (const QString& given : call.values("player")) {
        if (!given.contains('=')) {
            throw UsageError(fmt::format("--player must be SIDE=PLAYER, not \"{}\"", given.toStdString()));
        }
        const std::string name = given.section('=', -1).toStdString();
        if (!has(play::player_names(), normal_id(name))) {
            throw UsageError(unknown_name("player", name, play::player_names()));
        }
        players[side_called(battle, given.section('=', 0, -2))] = normal_id(name);
    }
    return players;
}

play::Playtest under_rules(play::Playtest playtest, const QString& reference, const QString& battle_path) {
    playtest.game = rules::under_ruleset(playtest.game, io::load_ruleset(reference));
    playtest.game.battle.ruleset = ruleset_reference(reference, battle_path);
    playtest.label = playtest.game.ruleset->name;
    return playtest;
}

play::Playtest chosen_duel(const QCommandLineParser& call, const play::Playtest& playtest) {
    const Battle& battle = playtest.game.battle;
    const auto unit_called = [&](const QString& name) {
        if (const std::optional<std::size_t> unit = battle.unit_index(battle.id_meant(name.toStdString()))) {
            return *unit;
        }
        Ids ids(battle.units.size());
        std::ranges::transform(battle.units, ids.begin(), [](const auto& unit) { return unit->id; });
        throw UsageError(unknown_name("unit", name.toStdString(), ids));
    };
    const QStringList units = call.values("duel");
    if (units.size() != 2) {
        throw UsageError("give --duel twice, once for each unit");
    }
    return play::duel(playtest, unit_called(units[0]), unit_called(units[1]));
}

play::Playtests chosen_plans(const QCommandLineParser& call, const play::Playtest& playtest) {
    if (call.isSet("against") || call.isSet("duel")) {
        throw UsageError("--plans goes with neither --against nor --duel");
    }
    play::Playtests all = play::with_each_plan(playtest, side_called(playtest.game.battle, call.value("plans")));
    if (all.size() == 1 || playtest.game.battle.turn > 0) {
        throw UsageError("--plans needs a battle that has not begun, in which that side has kept a plan");
    }
    return all;
}

play::Playtests chosen_playtests(const QCommandLineParser& call, const QString& path) {
    const Game game = open_battle(path);
    const play::Playtest own{game, chosen_players(call, game.battle),
                             whole_option(call, "seed", 0, 0, std::numeric_limits<play::Seed>::max()),
                             game.ruleset->name};
    play::Playtests all{call.isSet("ruleset") ? under_rules(own, call.value("ruleset"), path) : own};
    if (call.isSet("plans")) {
        return chosen_plans(call, all.front());
    }
    if (call.values("against").size() > most_against) {
        throw UsageError(fmt::format("--against may be given at most {} times", most_against));
    }
    for (const QString& reference : call.values("against")) {
        play::Playtest other = under_rules(own, reference, path);
        if (std::ranges::count(all, other.label, &play::Playtest::label) > 0) {
            other.label = QFileInfo(reference).fileName().toStdString();
        }
        all.push_back(std::move(other));
    }
    if (call.isSet("duel")) {
        std::ranges::transform(all, all.begin(), [&](const play::Playtest& each) { return chosen_duel(call, each); });
    }
    return all;
}

/// Refuses a file that could not be written, before any time is spent.
void require_writable(const QString& path) {
    const io::StagedFile never_committed(path, {});
}

/// Saves each game that began. The threads that do so have no guard against writing over an input, so that is tried
/// here.
void keep_games(play::PlaytestRun& run, const QDir& folder, const QString& battle_path) {
    const auto path_of = [path = folder.path()](play::Count number) {
        return QString("%1/%2.battle.json").arg(path, QString::number(number));
    };
    if (!folder.mkpath(".")) {
        throw io::FileError(folder.path().toStdString(), "cannot be made as a folder");
    }
    for (const QString& name : folder.entryList({"*.battle.json"})) {
        if (const play::Count number = name.section('.', 0, 0).toLongLong();
            number >= run.first && number < run.first + run.games) {
            require_writable(path_of(number));
        }
    }
    run.on_game = [=](play::Count number, const Game& game) {
        if (game.battle.turn > 0) {
            io::save_battle(game, path_of(number), battle_path);
        }
    };
}

Status print_playtest(const QCommandLineParser& call, const play::Tallies& tallies, const Game* ground) {
    const documents::PlaytestReport report = documents::playtest_report(tallies, ground);
    if (call.isSet("report")) {
        const HeadlessApplication application;
        io::write_bytes(call.value("report"), documents::report_as_html(report));
    }
    print(call.isSet("json") ? io::playtest_json(tallies) : documents::report_as_text(report).toStdString());
    Status status = Status::Done;
    for (const play::Tally& tally : tallies) {
        if (tally.finished() == 0 && !tally.causes.empty()) {
            print_error("no game was finished: " + tally.causes.begin()->first);
            status = Status::Illegal;
        }
    }
    return status;
}

Status run_simulate(const QCommandLineParser& call) {
    const QString path = call.positionalArguments().front();
    play::PlaytestRun run;
    run.first = static_cast<play::Count>(whole_option(call, "first", 0, 0, play::most_games - 1));
    const play::Count room = play::most_games - run.first;
    run.games = static_cast<play::Count>(whole_option(call, "games", std::min(run.games, room), 1, room));
    run.threads = static_cast<int>(whole_option(
        call, "threads", std::min(QThread::idealThreadCount(), play::most_threads), 1, play::most_threads));
    const play::Playtests playtests = chosen_playtests(call, path);
    if (call.isSet("report")) {
        require_writable(call.value("report"));
    }
    if (call.isSet("keep")) {
        keep_games(run, call.value("keep"), path);
    }
    play::Tallies tallies = play::run_playtests(playtests, run);
    io::add_digests(tallies, playtests);
    const Game& game = playtests.front().game;
    const Status status = print_playtest(call, tallies, &game);
    if (const auto& causes = tallies.front().causes; !causes.empty()) {
        advise_if_lacking(game, {Message::plain(causes.begin()->first)}, "simulate");
    }
    return status;
}

Status run_merge(const QCommandLineParser& call) {
    play::Tallies whole;
    for (const QString& path : call.positionalArguments()) {
        const play::Tallies part = io::parse_playtest(io::read_text(path), path);
        if (whole.empty()) {
            whole = part;
        } else if (const std::optional<Message> why = play::merge(whole, part)) {
            throw io::FileError(path.toStdString(), "cannot be merged with the results before it: " + why->display());
        }
    }
    if (!call.isSet("battle")) {
        return print_playtest(call, whole, nullptr);
    }
    const Game ground = open_battle(call.value("battle"));
    if (ground.battle.name != whole.front().battle || ground.battle.table != whole.front().table) {
        throw io::FileError(call.value("battle").toStdString(), "is not the battle that these games were of");
    }
    return print_playtest(call, whole, &ground);
}

QCommandLineOption playtest_report_option() {
    return {"report", "Also write a web page with charts.", "OUT.html"};
}

} // namespace

Subcommand simulate_command() {
    return {"simulate",
            {"BATTLE"},
            "Have the computer play it many times.",
            {{"games", "How many; 100 unless given.", "N"},
             {"seed", "Decides the dice; 0 unless given.", "S"},
             {"first", "The number of the first game; 0 unless given.", "K"},
             {"player", "random, novice or veteran; novice unless given.", "SIDE=PLAYER"},
             {"ruleset", "Play by these rules.", "ID-OR-FILE"},
             {"against", "Play the same games by these rules too, and compare.", "ID-OR-FILE"},
             {"plans", "Play the same games from each of this side's plans too.", "SIDE"},
             {"duel", "Given twice: play only these two units, on an empty table.", "UNIT"},
             {"threads", "How many games at once; one for each core unless given.", "N"},
             {"keep", "Save each game there as NUMBER.battle.json.", "FOLDER"},
             playtest_report_option(),
             json_option()},
            run_simulate};
}

Subcommand merge_command() {
    return {
        "merge",
        {"RESULT.json"},
        "Add up runs of simulate --json that differ in --first.",
        {playtest_report_option(), {"battle", "The battle, for the terrain on that page.", "BATTLE"}, json_option()},
        run_merge,
        "RESULT.json"};
}

} // namespace sandtable::cli
