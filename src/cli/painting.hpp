#pragma once

#include <QGuiApplication>

#include <string>

namespace sandtable::cli {

/// Lettering needs an application object, and that must not look for a display or a desktop.
class Painting {
public:
    Painting() : application_(without_display(), &argument_) {}

private:
    int& without_display() {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_LOGGING_RULES", "*.warning=false");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        QGuiApplication::setDesktopSettingsAware(false);
        return count_;
    }

    std::string name_ = "sandtable-cli";
    char* argument_ = name_.data();
    int count_ = 1;
    QGuiApplication application_;
};

} // namespace sandtable::cli
