#include "sandtable/io/translation.hpp"

#include "sandtable/model/message.hpp"

#include <QCoreApplication>

namespace sandtable::io {

void use_qt_translations() {
    set_translator([](const std::string& pattern, int n) {
        return QCoreApplication::translate("rules", pattern.c_str(), nullptr, n).toStdString();
    });
}

} // namespace sandtable::io
