#include "gui/commands/file_commands.hpp"
#include "gui/shell/main_window.hpp"
#include "sandtable/io/system.hpp"
#include "sandtable/io/translation.hpp"
#include "sandtable/render/fonts.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QMessageLogContext>
#include <cstdio>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

namespace {

constexpr int unusable = 2;
constexpr const char* usage = "usage: sandtable [--seed N] [FILE]\n\nOpens the window, on a battle if one is named. "
                              "With a seed, which is a whole number, "
                              "the dice repeat.\nFor scripts there is sandtable-cli.";

/// A rotating file in the user's state folder, which gets Qt's messages too.
void start_log() {
    const QString folder = sandtable::workspace::state_folder();
    QDir().mkpath(folder);
    try {
        spdlog::set_default_logger(
            spdlog::rotating_logger_mt("sandtable", (folder + "/sandtable.log").toStdString(), 1'000'000, 2));
        spdlog::flush_on(spdlog::level::info);
    } catch (const spdlog::spdlog_ex& error) {
        spdlog::warn("logging here instead: {}", error.what());
    }
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
        spdlog::log(type == QtDebugMsg || type == QtInfoMsg ? spdlog::level::debug : spdlog::level::warn, "{}",
                    message.toStdString());
    });
}

bool has_display() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

int give_up(const std::string& problem) {
    fmt::print(stderr, "{}\n", problem);
    return unusable;
}

int run_window(int argc, char** argv) {
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first == "--help" || first == "-h" || first == "--version") {
        fmt::print("{}\n", first == "--version" ? "sandtable " SANDTABLE_VERSION : usage);
        return 0;
    }
    if (!has_display()) {
        return give_up("sandtable: there is no display; sandtable-cli checks and draws battles without one");
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("sandtable");
    QApplication::setApplicationName("sandtable");
    QApplication::setApplicationVersion(SANDTABLE_VERSION);
    QCommandLineParser call;
    call.addOption({"seed", {}, "N"});
    const bool understood = call.parse(QApplication::arguments());
    const QStringList files = call.positionalArguments();
    bool seeded = false;
    const sandtable::play::Seed seed = call.value("seed").toULongLong(&seeded);
    if (!understood || files.size() > 1 || seeded != call.isSet("seed")) {
        return give_up(usage);
    }
    start_log();
    sandtable::io::use_qt_translations();
    sandtable::render::load_packaged_fonts();

    sandtable::gui::MainWindow window;
    if (seeded) {
        window.editor().document().fix_seed(seed);
    }
    // A file that will not open leaves the start page.
    window.show();
    if (!files.isEmpty()) {
        window.files().open(files.front());
    }
    window.files().offer_recovery();
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    sandtable::io::prepare_process();
    try {
        return run_window(argc, argv);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return unusable;
    }
}
