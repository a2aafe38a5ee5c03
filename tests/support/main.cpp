#define CATCH_CONFIG_RUNNER
#include "sandtable/io/system.hpp"
#include "support/catch.hpp"

#include <QApplication>
#include <QLoggingCategory>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    sandtable::io::prepare_process();
    // Tests need no display, and must not touch the settings, rulesets or autosaves of whoever runs them.
    const QTemporaryDir home;
    for (const char* folder :
         {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(folder, home.path().toLocal8Bit());
    }
    qputenv("QT_QPA_PLATFORM",
            qEnvironmentVariableIsSet("SANDTABLE_TEST_PLATFORM") ? qgetenv("SANDTABLE_TEST_PLATFORM") : "offscreen");
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=1857");
    }
    QLoggingCategory::setFilterRules("default.warning=false"); // The offscreen platform complains of each window.
    const QApplication application(argc, argv);
    Catch::Session session;
    session.configData().rngSeed = 0; // Catch2 3 would choose one at random.
    return session.run(argc, argv);
}
