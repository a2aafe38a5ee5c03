#include "sandtable/cli/subcommand.hpp"
#include "sandtable/io/system.hpp"

#include <QCoreApplication>

int main(int argc, char** argv) {
    sandtable::io::prepare_process();
    // Qt decodes the arguments. This application object must then go, as commands that draw make their own.
    QStringList arguments;
    {
        const QCoreApplication application(argc, argv);
        arguments = QCoreApplication::arguments().mid(1);
    }
    return static_cast<int>(sandtable::cli::run(arguments));
}
