#include "gui/commands/photograph_commands.hpp"

#include "gui/commands/map_picture.hpp"
#include "gui/dialogs/army/print_dialog.hpp"
#include "gui/dialogs/play/close_calls_dialog.hpp"
#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/progress_dialog.hpp"
#include "gui/photographs/close_up_dialog.hpp"
#include "gui/photographs/corners_dialog.hpp"
#include "gui/photographs/review_dialog.hpp"
#include "gui/photographs/table_size_dialog.hpp"
#include "gui/shell/menu_actions.hpp"
#include "gui/widgets/form_dialog.hpp"
#include "sandtable/model/messages/photographs.hpp"
#include "sandtable/vision/picture.hpp"

#include <QFileDialog>
#include <QFileInfo>
#include <QSettings>

namespace sandtable::gui {
namespace {

const char* const close_call_notice = "close-calls";

QStringList choose_photographs(MainWindow& window) {
    const char* const folder = "photographs/folder";
    QStringList paths = QFileDialog::getOpenFileNames(
        &window, MainWindow::tr("Photographs of the Table"), QSettings().value(folder).toString(),
        MainWindow::tr("Pictures (%1)").arg(vision::picture_patterns().join(' ')));
    if (!paths.isEmpty()) {
        QSettings().setValue(folder, QFileInfo(paths.front()).path());
    }
    return paths;
}

/// Says why the table cannot be placed. One picture can still be laid under it by hand.
void offer_by_hand(MainWindow& window, const Observation& observation, const QStringList& paths) {
    QStringList reasons;
    for (const Anomaly& anomaly : observation.anomalies) {
        reasons << window.editor().text(anomaly.message);
    }
    const QStringList ways{MainWindow::tr("Click Its Corners by &Hand…"), MainWindow::tr("Lay It as a &Map")};
    const int way = ask_which(window, MainWindow::tr("No markers place the table"), reasons.join("\n\n"),
                              paths.size() == 1 ? ways : QStringList());
    if (way == 0) {
        lay_photograph(window, paths.front());
    } else if (way == 1) {
        lay_map_picture(window, paths.front());
    }
}

struct PhotographsRead {
    std::vector<vision::Photo> photos;
    std::optional<vision::CloseUp> close_up;
    Observation observation;
};

PhotographsRead read_markers(const Game& game, const QStringList& paths, const Progress& progress) {
    constexpr double scanning = 0.7;
    PhotographsRead read{vision::scan_photos(paths, [&](double share) { progress(scanning * share); })};
    read.close_up = read.photos.size() == 1 ? vision::close_up_of(game, read.photos.front()) : std::nullopt;
    if (!read.close_up) {
        read.observation =
            vision::observe(game, read.photos, [&](double share) { progress(scanning + (1 - scanning) * share); });
    }
    return read;
}

bool has_close_calls(const Report& report) {
    return std::ranges::count(report.findings, code::close_call, &Finding::code) > 0;
}

/// Answers whether further photographs are wanted.
bool read_and_review(MainWindow& window, const QStringList& paths) {
    Editor& editor = window.editor();
    Game game = editor.present();
    const QString looking = MainWindow::tr("Looking for Markers");
    PhotographsRead read;
    if (!run_with_progress(window, looking,
                           [&](const Progress& progress) { read = read_markers(game, paths, progress); })) {
        return false;
    }
    if (read.close_up) {
        judge_close_up(window, *read.close_up);
        return false;
    }
    if (const auto by_cards = read.observation.table_by_cards; by_cards && ask_table_size(window, *by_cards)) {
        game = editor.present();
        if (!run_with_progress(window, looking, [&](const Progress& progress) {
                read.observation = vision::observe(game, read.photos, progress);
            })) {
            return false;
        }
    }
    if (!read.observation.picture) {
        offer_by_hand(window, read.observation, paths);
        return false;
    }
    const ReviewAnswer answer = review_observation(window, game, read.observation, editor.unit());
    if (answer.actions && editor.perform(MainWindow::tr("Read Photographs"), *answer.actions) &&
        has_close_calls(editor.report())) {
        window.show_notice(close_call_notice,
                           MainWindow::tr("Some distances are too close to call. Measure them on the table."),
                           {{MainWindow::tr("Say Which…"), [&window] { window.commands().close_calls.trigger(); }}});
    }
    return answer.wants_more;
}

/// An army's cards may have numbers that the battle has already given out.
void warn_of_taken_markers(MainWindow& window, const Log& log) {
    const auto taken = std::ranges::count_if(
        log, [](const LogEntry& entry) { return entry.message.pattern() == messages::marker_taken.pattern; });
    if (taken > 0) {
        window.show_notice(
            "markers",
            MainWindow::tr("This battle already uses the numbers of %1 of the army's cards. Print its markers again.")
                .arg(taken));
    }
}

} // namespace

void read_photographs(MainWindow& window, QStringList paths) {
    Editor& editor = window.editor();
    const QString failure = MainWindow::tr("The photographs cannot be read");
    if (!editor.is_open()) {
        show_problem(&window, failure, MainWindow::tr("Open their battle first."));
        return;
    }
    editor.show_present();
    attempt(window, failure, [&] {
        while (!paths.isEmpty() && read_and_review(window, paths)) {
            paths += choose_photographs(window);
            paths.removeDuplicates();
        }
    });
}

void connect_photograph_commands(MainWindow& window) {
    MenuActions& commands = window.commands();
    Editor& editor = window.editor();
    commands.print_markers.on_run([&window] { preview_printing(window, Printout::Markers); });
    commands.photograph.on_run([&window] { read_photographs(window, choose_photographs(window)); });
    commands.close_calls.on_run([&window] { ask_close_calls(window); });
    QObject::connect(&editor.document(), &workspace::Session::performed, &window,
                     [&window](const Log& log) { warn_of_taken_markers(window, log); });
    QObject::connect(&editor, &Editor::settled, &window, [&window] {
        if (!has_close_calls(window.editor().report())) {
            window.hide_notice(close_call_notice);
        }
    });
}

} // namespace sandtable::gui
