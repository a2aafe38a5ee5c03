#include "sandtable/documents/guides.hpp"

#include "sandtable/io/files.hpp"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>

namespace sandtable::documents {
namespace {

QStringList guide_pages() {
    QStringList pages{"players.md",   "umpires.md",  "designers.md",   "window.md",   "lists.md",
                      "armies.md",    "terrain.md",  "scenarios.md",   "printing.md", "turn-sheet.md",
                      "measuring.md", "solo.md",     "photographs.md", "phones.md",   "rules.md",
                      "turns.md",     "glossary.md", "playtests.md",   "tutorial.md", "rulesets.md"};
    const QStringList all = QDir(":/docs").entryList({"*.md"}, QDir::Files, QDir::Name);
    pages.removeIf([&](const QString& page) { return !all.contains(page); });
    pages += all;
    pages.removeDuplicates();
    return pages;
}

} // namespace

std::vector<GuideLink> find_in_guides(const QString& words) {
    static const QRegularExpression heading_mark("^# |\\n##+ ");
    const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
    const auto has_all = [&](const QString& text) {
        return std::ranges::all_of(wanted,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<GuideLink> found;
    std::vector<GuideLink> in_text;
    for (const QString& page : guide_pages()) {
        const QStringList sections =
            QString::fromUtf8(io::read_bytes(":/docs/" + page)).split(heading_mark, Qt::SkipEmptyParts);
        const QString title = sections.value(0).section('\n', 0, 0);
        for (const QString& section : wanted.empty() ? sections.mid(0, 1) : sections) {
            const QString heading = section.section('\n', 0, 0).remove('`');
            if (has_all(section)) {
                (has_all(heading) ? found : in_text)
                    .push_back(heading == title ? GuideLink{title, page}
                                                : GuideLink{heading + " – " + title, page + '#' + anchor_of(heading)});
            }
        }
    }
    found.insert(found.end(), in_text.begin(), in_text.end());
    return found;
}

QString anchor_of(const QString& heading) {
    static const QRegularExpression punctuation("[^a-z0-9 -]");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

} // namespace sandtable::documents
