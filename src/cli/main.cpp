#include "sandtable/cli/command.hpp"

#include <QCoreApplication>

int main(int argc, char** argv) {
    // The arguments are decoded by Qt, but `render` needs to be the one that makes the application object.
    QStringList arguments;
    {
        const QCoreApplication application(argc, argv);
        arguments = QCoreApplication::arguments().mid(1);
    }
    return static_cast<int>(sandtable::cli::run(arguments));
}
