#include "support/scratch.hpp"

#include "sandtable/io/files.hpp"

#include <QDir>
#include <QProcess>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace sandtable::support {

QString Scratch::write(const QString& name, std::string_view bytes) const {
    QDir().mkpath(QFileInfo(path(name)).path());
    io::write_bytes(path(name), QByteArrayView(bytes).toByteArray());
    return path(name);
}

std::string Scratch::read(const QString& name) const {
    return io::read_bytes(path(name)).toStdString();
}

QStringList Scratch::files() const {
    return QDir(folder_.path()).entryList(QDir::Files | QDir::Hidden, QDir::Name);
}

CliRun Scratch::cli(const QStringList& arguments, const QStringList& environment) const {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        variables.remove(name);
    }
    for (const QString& setting : environment) {
        variables.insert(setting.section('=', 0, 0), setting.section('=', 1));
    }
    QProcess process;
    process.setProcessEnvironment(variables);
    process.setWorkingDirectory(folder_.path());
#ifdef Q_OS_LINUX
    process.setChildProcessModifier([] {
        const rlimit gigabyte{1'000'000'000, 1'000'000'000};
        setrlimit(RLIMIT_AS, &gigabyte);
    });
#endif
    process.start(SANDTABLE_CLI, arguments);
    constexpr int hung_after_ms = 300'000;
    const bool ended = process.waitForFinished(hung_after_ms) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace sandtable::support
