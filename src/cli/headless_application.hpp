#pragma once

#include "sandtable/render/fonts.hpp"

#include <QGuiApplication>

#include <optional>
#include <string>

namespace sandtable::cli {

/// The QGuiApplication that drawing text needs, made so that it does not look for a display or a desktop.
class HeadlessApplication {
public:
    HeadlessApplication() {
        qputenv("QT_LOGGING_RULES", "*.warning=false");
        qunsetenv("QT_QPA_PLATFORMTHEME");
#ifndef Q_OS_WIN // Windows needs no display, and Qt finds its fonts only through its own platform.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QGuiApplication::setDesktopSettingsAware(false);
#endif
        application_.emplace(argc_, &argv_);
        render::load_packaged_fonts();
    }

private:
    std::string name_ = "sandtable-cli";
    char* argv_ = name_.data();
    int argc_ = 1;
    std::optional<QGuiApplication> application_;
};

} // namespace sandtable::cli
