#include "gui/sheet/kept_to_do.hpp"

#include "sandtable/cards/to_do.hpp"

#include <QSettings>

namespace sandtable::gui {
namespace {

constexpr const char* to_do_setting = "to-do";

QString slot_of(const workspace::Document& document) {
    return (document.modified() ? "unsaved " : "saved ") + document.path();
}

} // namespace

void keep_to_do(const workspace::Document& document, const QStringList& lines) {
    constexpr qsizetype most_lists = 50;
    QSettings settings;
    const QVariantList before = settings.value(to_do_setting).toList();
    const QString slot = slot_of(document);
    QVariantList lists = before;
    lists.removeIf([&](const QVariant& list) { return list.toMap().value("slot") == slot; });
    if (!lines.isEmpty()) {
        lists.prepend(
            QVariantMap{{"slot", slot}, {"point", cards::point_of_game(document.game().battle)}, {"lines", lines}});
    }
    if (lists != before) {
        settings.setValue(to_do_setting, lists.mid(0, most_lists));
    }
}

QStringList kept_to_do(const workspace::Document& document) {
    if (!document.is_open()) {
        return {};
    }
    const QByteArray point = cards::point_of_game(document.game().battle);
    for (const QVariant& list : QSettings().value(to_do_setting).toList()) {
        if (const QVariantMap kept = list.toMap(); kept["slot"] == slot_of(document) && kept["point"] == point) {
            return kept["lines"].toStringList();
        }
    }
    return {};
}

} // namespace sandtable::gui
