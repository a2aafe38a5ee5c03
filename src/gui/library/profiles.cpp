#include "gui/library/profiles.hpp"

#include "gui/widgets/text.hpp"

#include <QSettings>

namespace sandtable::gui {
namespace {

QString profiles_key(const Ruleset& ruleset) {
    return "profiles/" + qs(normal_id(ruleset.id));
}

} // namespace

io::ArmyRows saved_profiles(const Ruleset& ruleset) {
    const std::vector<io::ColumnName> columns = io::column_names(ruleset);
    io::ArmyRows profiles;
    for (const QVariant& saved : QSettings().value(profiles_key(ruleset)).toList()) {
        io::ArmyRow& profile = profiles.emplace_back();
        const QVariantMap cells = saved.toMap();
        for (const io::ColumnName& column : columns) {
            if (cells.contains(qs(column.word))) {
                profile.cells[column.meaning] = cells[qs(column.word)].toString();
            }
        }
    }
    return profiles;
}

void save_profiles(const Ruleset& ruleset, const io::ArmyRows& profiles) {
    const std::vector<io::ColumnName> columns = io::column_names(ruleset);
    QVariantList saved;
    for (const io::ArmyRow& profile : profiles) {
        QVariantMap cells;
        for (const io::ColumnName& column : columns) {
            if (profile.cells.contains(column.meaning)) {
                cells[qs(column.word)] = profile.cell(column.meaning);
            }
        }
        saved.append(cells);
    }
    QSettings().setValue(profiles_key(ruleset), saved);
}

io::ArmyRows with_profiles(io::ArmyRows profiles, const io::ArmyRows& rows) {
    using enum io::Column;
    for (const io::ArmyRow& row : rows) {
        if (row.cell(Name).isEmpty()) {
            continue;
        }
        std::erase_if(profiles, [&](const io::ArmyRow& other) { return other.cell(Name) == row.cell(Name); });
        profiles.push_back({row.cells});
        for (const io::Column tie : {Commander, Leads, General, Id, io::Column::Side}) {
            profiles.back().cells.erase(tie);
        }
    }
    std::ranges::sort(profiles, {}, [](const io::ArmyRow& row) { return row.cell(Name).toCaseFolded(); });
    return profiles;
}

} // namespace sandtable::gui
