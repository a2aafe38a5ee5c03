#include "games.hpp"
#include "grand_battle.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/menu_actions.hpp"
#include "phones.hpp"
#include "sandtable/io/battle_file.hpp"
#include "sandtable/planning/organise.hpp"
#include "sandtable/planning/outlook.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/formations.hpp"
#include "sandtable/rules/judge.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QIODevice>
#include <QMouseEvent>
#include <QProcess>
#include <QTemporaryDir>
#include <fmt/format.h>
#include <random>

// Prints each figure beside a baseline from the same run. docs/performance.md has the method.
namespace sandtable::bench {
namespace {

void print_row(const std::string& work, double time, const std::string& baseline, double baseline_time) {
    const bool faster = time <= baseline_time;
    fmt::print("{:<36}{:>9.2f} ms   {:<26}{:>9.2f} ms   {:.1f} times {}\n", work, time, baseline, baseline_time,
               faster ? baseline_time / time : time / baseline_time, faster ? "faster" : "as long");
}

void show(gui::MainWindow& window, const Game& game) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(screen_size);
    window.show();
    window.editor().document().start(game);
    QApplication::processEvents();
}

/// In deployment it drags a brigade. In play it drags one unit, whose reach and sight are then shown.
double drag_step_ms(const Game& game, int phones = 0) {
    gui::MainWindow window;
    show(window, game);
    std::optional<server::TableServer> table;
    std::optional<Audience> audience;
    if (phones > 0) {
        table.emplace(window.editor().document(), QHostAddress::LocalHost, 0, server::Host());
        audience.emplace(*table, game.battle.table, phones, Fetching::OwnPictures);
    }
    window.commands().sight.trigger();
    window.editor().select({"u1"});
    if (game.battle.turn == 0) {
        window.commands().select_brigade.trigger();
    } else if (!window.editor().outlook()) {
        throw std::logic_error("the benchmark's unit has no reach");
    }
    const QPointF grip = window.table().viewport().to_screen(window.editor().report().units[1].body().centre);
    const auto send = [&](QEvent::Type type, QPointF at) {
        QMouseEvent event(type, at, window.table().mapToGlobal(at),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, Qt::LeftButton, {});
        QApplication::sendEvent(&window.table(), &event);
        QApplication::processEvents();
    };
    send(QEvent::MouseButtonPress, grip);
    int step = 0;
    const double time = median_ms([&] {
        ++step;
        send(QEvent::MouseMove, grip + QPointF(5 + step % 40, 5 + step % 30));
    });
    if (!window.editor().previewing()) {
        throw std::logic_error("the benchmark's drag did not begin");
    }
    return time;
}

/// A frame of a pan, one of a zoom, and the sharp one that follows when the view rests.
std::array<double, 3> frames_ms(const Game& game) {
    gui::Editor editor(nullptr);
    gui::TableView table(editor);
    table.resize(screen_size);
    table.show();
    editor.document().start(game);
    QApplication::processEvents();
    const render::Viewport whole = table.viewport();
    int step = 0;
    const auto frame = [&](const std::function<void()>& move) {
        return median_ms([&] {
            ++step;
            move();
            table.repaint();
        });
    };
    const auto pan = [&] {
        table.set_viewport({whole.origin + Vec{step % 7 / whole.scale, 0}, whole.scale, whole.size});
    };
    return {frame(pan), frame([&] { table.zoom_by(step % 2 == 0 ? 0.8 : 1.25); }), frame([&] {
                pan();
                editor.select(step % 2 == 0 ? Ids{"u0"} : Ids());
            })};
}

/// Open, save, select all and delete, and undo, in the window.
std::array<double, 4> whole_battle_ms(const Game& game, const QString& path) {
    gui::MainWindow window;
    show(window, game);
    const auto timed = [](const std::function<void()>& work) {
        return median_ms([&] {
            work();
            QApplication::processEvents();
        });
    };
    workspace::Document& document = window.editor().document();
    const double save = timed([&] { document.save(path); });
    const double open = timed([&] { document.open(path); });
    gui::MenuActions& commands = window.commands();
    const std::array<QList<QAction*>, 2> steps{{{&commands.select_all, &commands.remove}, {&commands.undo}}};
    std::array<std::vector<double>, 2> times;
    for (int run = 0; run < 5; ++run) {
        for (const std::size_t undoing : {0U, 1U}) {
            QElapsedTimer clock;
            clock.start();
            for (QAction* command : steps.at(undoing)) {
                command->trigger();
                QApplication::processEvents();
            }
            times.at(undoing).push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
        }
    }
    std::ranges::for_each(times, std::ranges::sort);
    return {open, save, times[0][2], times[1][2]};
}

/// Reach, command, charge, sight and the list of enemies: the slowest of every tenth unit.
double outlook_ms(const Game& game) {
    const Report report = rules::check(*game.ruleset, game.battle);
    double slowest = 0;
    for (std::size_t unit = 3; unit < report.units.size(); unit += 10) {
        slowest = std::max(
            slowest, median_ms([&] { static_cast<void>(planning::outlook_of(game, report, {Holder::Unit, unit})); }));
    }
    return slowest;
}

/// A hundred stands set by hand, one of them astray, in a unit that names no formation.
double loose_stands_ms() {
    const Game game = grand_battle(4);
    const Ruleset& ruleset = *game.ruleset;
    Unit unit = *game.battle.units.front();
    unit.count = 100;
    unit.files = 20;
    std::mt19937 random(1857);
    std::uniform_real_distribution<double> warning(-0.4, 0.4);
    for (const Stand& stand : rules::arrange(ruleset, unit, ruleset.tolerance).stands) {
        unit.stands.push_back(
            {{stand.pose.position + Vec{warning(random), warning(random)}, stand.pose.facing + warning(random)}});
    }
    unit.stands[7].pose.position.y += 15;
    unit.formation.clear();
    std::ranges::shuffle(unit.stands, random);
    return median_ms([&] { static_cast<void>(rules::arrange(ruleset, unit, ruleset.tolerance)); });
}

/// The slowest of ten battles with 20 characters and 100 units a side, of any race and troop type.
double organise_ms() {
    double slowest = 0;
    std::mt19937 random(1857);
    for (std::size_t races = 2; races < 12; ++races) {
        Game game = grand_battle(200);
        const Ruleset& ruleset = *game.ruleset;
        const auto muster = [&](Piece& piece, std::size_t number) {
            piece.side = game.battle.sides[number % 2].id;
            piece.race = ruleset.races[random() % races].id;
        };
        game.battle.characters.resize(40);
        for (std::size_t i = 0; i < game.battle.characters.size(); ++i) {
            muster(game.battle.characters[i].edit(), i);
            game.battle.characters[i].edit().record.values["cf"] = static_cast<double>(2 + random() % 5);
        }
        for (std::size_t i = 0; i < game.battle.units.size(); ++i) {
            Unit& unit = game.battle.units[i].edit();
            muster(unit, i);
            unit.type = ruleset.types[random() % ruleset.types.size()].id;
            unit.brigade.clear();
        }
        slowest = std::max(slowest, median_ms([&] { static_cast<void>(planning::organise(game)); }));
    }
    return slowest;
}

/// Judging again after a brigade has moved: the slowest of ten brigades from all over the table.
double judge_again_ms(const Game& game) {
    rules::Judge judge;
    double slowest = 0;
    const std::size_t brigades = game.battle.characters.size();
    for (std::size_t brigade = 0; brigade < brigades; brigade += brigades / 10) {
        Game moved = game;
        moved.battle.characters[brigade].edit().at->position.y += 10;
        for (std::size_t unit = 4 * brigade; unit < 4 * brigade + 4; ++unit) {
            moved.battle.units[unit].edit().at->position.y += 10;
        }
        bool there = false;
        slowest = std::max(slowest, median_ms([&] {
                               there = !there;
                               static_cast<void>(judge.check(there ? moved : game));
                           }));
    }
    return slowest;
}

void print_peak_memory(std::string_view work) {
    QFile status("/proc/self/status");
    const QList<QByteArray> words =
        (status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray()).simplified().split(' ');
    const qsizetype peak = words.indexOf("VmHWM:");
    fmt::print("peak memory, {}: {}\n", work,
               peak < 0 ? "not known on this system"
                        : fmt::format("{:.0f} MB", words.value(peak + 1).toDouble() * 1.024 / 1000));
}

void run_phones() {
    const Game game = grand_battle(200);
    for (const auto& [work, fetching] : {std::pair("a change reaches 12 phones", Fetching::Views),
                                         {"and the whole table's picture", Fetching::SamePictures},
                                         {"and a different picture for each", Fetching::OwnPictures}}) {
        print_row(work, change_reaches_ms(game, 12, fetching), "the same for one",
                  change_reaches_ms(game, 1, fetching));
    }
    print_row("a step of a drag, 12 phones", drag_step_ms(game, 12), "with sharing off", drag_step_ms(game));
}

void run_checks() {
    for (const int units : {200, 2000}) {
        const Game game = grand_battle(units);
        const Report report = rules::check(*game.ruleset, game.battle);
        // The two are timed in turn, as a machine's speed may drift, and the middle round is shown.
        std::array<std::pair<double, double>, 5> rounds;
        for (auto& [check, geos] : rounds) {
            geos = geos_pairs_ms(report);
            check = median_ms([&] { static_cast<void>(rules::check(*game.ruleset, game.battle)); });
        }
        std::ranges::sort(rounds, {}, [](const auto& round) { return round.first / round.second; });
        const auto [check, geos] = rounds[rounds.size() / 2];
        fmt::print("{} units, {} bases: {}\n", units, 20 * units, report.verdict());
        print_row("check", check, "GEOS, pairs within 5 cm", geos);
        print_row("judge again, one brigade moved", judge_again_ms(game), "GEOS, pairs within 5 cm", geos);
    }
}

void run_drags() {
    for (const int units : {200, 2000}) {
        const Game game = grand_battle(units);
        print_row(fmt::format("drag a brigade, {} units", units), drag_step_ms(game), "a 60 Hz frame", 1000.0 / 60);
        print_row("drag a unit, with reach shown", drag_step_ms(in_play(game)), "a 60 Hz frame", 1000.0 / 60);
    }
}

void run_threats() {
    for (const char* ruleset : {"rank-and-file", "layout-only", "fantasy-warlord-stand-ins"}) {
        const ThreatTimes times = threat_times(armies_face_to_face(200, ruleset));
        fmt::print("{}, 200 units, {:.0f} threats to and from the dragged one\n", ruleset, times.threats_a_step);
        print_row("a step of a drag, threats shown", times.median_step, "a 60 Hz frame", 1000.0 / 60);
        print_row("the slowest of twenty steps", times.slow_step, "a 60 Hz frame", 1000.0 / 60);
        print_row("switching threats on", times.switching_on, "a second", 1000);
    }
}

void run_frames() {
    for (const int units : {200, 2000}) {
        const Game game = grand_battle(units);
        const double plain = graphics_view_frame_ms(game, rules::check(*game.ruleset, game.battle));
        const auto [pan, zoom, sharp] = frames_ms(game);
        print_row(fmt::format("a pan frame, {} units", units), pan, "plain QGraphicsView", plain);
        print_row("a zoom frame", zoom, "plain QGraphicsView", plain);
        print_row("a frame with nothing cached", sharp, "plain QGraphicsView", plain);
    }
}

/// Those whose names hold `word`.
void run_growths(const std::string& word) {
    for (const auto& [work, counted, smaller, time_ms] : growths()) {
        if (work.find(word) != std::string::npos) {
            print_row(fmt::format("{}, {} {}", work, 10 * smaller, counted), time_ms(10 * smaller),
                      fmt::format("the same with {}", smaller), time_ms(smaller));
        }
    }
}

/// One part, in a process of its own.
int run_alone(const QString& part, const QString& given) {
    const std::map<QString, std::function<void()>> parts{
        {"--checks", run_checks},
        {"--drags", run_drags},
        {"--threats", run_threats},
        {"--frames", run_frames},
        {"--growth", [&] { run_growths(given.toStdString()); }},
        {"--games", run_games},
        {"--counted-games", [&] { run_counted_games(given.toInt()); }},
        {"--matches",
         [&] { run_matches(given.isEmpty() ? 200 : given.toInt(), QApplication::arguments().value(3).toStdString()); }},
        {"--phones", run_phones}};
    if (parts.contains(part)) {
        parts.at(part)();
        return 0;
    }
    if (part == "--photographs") {
        const QTemporaryDir scratch;
        const QDir folder(given.isEmpty() ? scratch.path() : given);
        if (given.isEmpty()) {
            take_photographs(folder);
        }
        const double time = median_ms([&] { observe_photographs(folder, scratch.filePath("after.battle.json")); });
        print_peak_memory("reading photographs");
        print_row("read two photographs", time, "the tag detector alone", tag_detector_ms(folder));
        return 0;
    }
    if (part == "--empty-window") {
        QWidget empty;
        empty.resize(screen_size);
        empty.show();
        QApplication::processEvents();
        return 0;
    }
    gui::MainWindow window;
    show(window, part == "--example" ? io::load_battle(io::examples().front().path) : grand_battle(200));
    if (part == "--memory") {
        for (int edit = 0; edit < 1000; ++edit) {
            window.editor().perform("Move", {{act::Move{{fmt::format("u{}", edit % 200)}, {0.5, 0}}}});
            QApplication::processEvents();
        }
        print_peak_memory("200 units after 1,000 edits");
    }
    return 0;
}

void run_all(const QTemporaryDir& folder) {
    const auto alone = [](const QString& part) { QProcess::execute(QCoreApplication::applicationFilePath(), {part}); };
    for (const char* part : {"--checks", "--drags", "--threats", "--frames", "--growth", "--games"}) {
        alone(part);
    }
    std::map<int, std::array<double, 4>> whole;
    for (const int units : {200, 2000}) {
        whole[units] = whole_battle_ms(grand_battle(units), folder.filePath("grand.battle.json"));
    }
    std::size_t i = 0;
    for (const char* work : {"open", "save", "select all and delete", "undo that"}) {
        print_row(fmt::format("{}, 2000 units", work), whole[2000].at(i), "the same with 200", whole[200].at(i));
        ++i;
    }
    print_row("reach and sight, 200 units", outlook_ms(in_play(grand_battle(200))), "a 60 Hz frame", 1000.0 / 60);
    print_row("judge 100 loose stands", loose_stands_ms(), "a 60 Hz frame", 1000.0 / 60);
    print_row("organise 2 x 100 units", organise_ms(), "a second", 1000);
    print_row("start to first frame, and exit", median_ms([&] { alone("--example"); }), "an empty window",
              median_ms([&] { alone("--empty-window"); }));
    static_cast<void>(std::fflush(stdout));
    alone("--memory");
    alone("--phones");
    alone("--photographs");
}

} // namespace
} // namespace sandtable::bench

int main(int argc, char** argv) {
    try {
        const QTemporaryDir home;
        for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"}) {
            qputenv(folder, home.path().toLocal8Bit());
        }
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_LOGGING_RULES", "*.warning=false");
        const QApplication application(argc, argv);
        if (argc > 1) {
            return sandtable::bench::run_alone(QApplication::arguments().at(1), QApplication::arguments().value(2));
        }
        sandtable::bench::run_all(home);
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
