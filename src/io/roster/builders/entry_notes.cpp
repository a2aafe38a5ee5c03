#include "entry_notes.hpp"

namespace sandtable::io::roster {
namespace {

/// "Knight: M 4, WS 4, ...". Empty for a profile that is no such line, as a weapon's or a rule's is.
QString statistics_in(const ListProfile& profile) {
    constexpr qsizetype fewest = 5;
    constexpr qsizetype longest_name = 10;
    constexpr qsizetype longest_value = 5;
    QStringList values;
    for (const auto& [name, value] : profile.characteristics) {
        if (name.size() <= longest_name && !value.isEmpty() && value.size() <= longest_value) {
            values << (name.size() <= 3 ? name.toUpper() : name) + u'\u00a0' + value;
        }
    }
    return values.size() < fewest ? QString() : profile.name + ": " + values.join(", ");
}

} // namespace

QString notes_on(const Selection& entry) {
    constexpr qsizetype most_of_each = 40;
    QStringList options;
    QStringList lines;
    entry.each([&](const Selection& part) {
        if (&part != &entry && part.number > 0 && part.type == "upgrade" && options.size() < most_of_each) {
            options << part.name;
        }
        options << part.items.mid(0, std::max<qsizetype>(0, most_of_each - options.size()));
        for (const ListProfile& profile : part.profiles) {
            if (const QString line = lines.size() < most_of_each ? statistics_in(profile) : QString();
                !line.isEmpty()) {
                lines << line;
            }
        }
    });
    options.removeDuplicates();
    lines.prepend(entry.notes.isEmpty() ? options.join(", ") : entry.notes);
    // A list in text has its special rules among its notes already.
    lines << (entry.notes.isEmpty() ? entry.hints.join(',').simplified() : QString());
    lines.removeDuplicates();
    lines.removeAll(QString());
    return lines.join('\n');
}

} // namespace sandtable::io::roster
