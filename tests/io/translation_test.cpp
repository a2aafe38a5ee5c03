#include "sandtable/io/translation.hpp"
#include "sandtable/rules/check.hpp"
#include "support/catch.hpp"
#include "support/mentions.hpp"
#include "support/scene.hpp"
#include "support/scratch.hpp"

#include <QCoreApplication>
#include <QDirIterator>
#include <QLibraryInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QTranslator>

using namespace sandtable;

namespace {

void run_qt_tool(const QString& name, const QStringList& arguments) {
    QProcess tool;
    tool.start(QLibraryInfo::path(QLibraryInfo::BinariesPath) + '/' + name, arguments);
    REQUIRE(tool.waitForFinished(-1));
    INFO(tool.readAllStandardError().toStdString());
    REQUIRE(tool.exitCode() == 0);
}

/// The pattern's arguments, with none of its words.
QString pseudo(const QString& pattern, const QString& mark) {
    QString gaps;
    for (const auto& gap : QRegularExpression(R"(\{(\w+)(\}|&apos;))").globalMatch(pattern)) {
        gaps += " {" + gap.captured(1) + "}";
    }
    return mark + gaps + ' ' + mark;
}

/// Has Qt's own tools find the messages and compile a translation into a language with three plural forms.
QString pseudo_translation(const support::Scratch& scratch, qsizetype& found) {
    run_qt_tool("lupdate", {"-tr-function-alias", "QT_TRANSLATE_NOOP+=wording,QT_TRANSLATE_N_NOOP+=plural_wording",
                            "-target-language", "pl", support::source_path("include/sandtable/model/messages"), "-ts",
                            scratch.path("rules.ts")});
    QString translated = R"(<TS version="2.1" language="pl"><context><name>rules</name>)";
    const QRegularExpression entry(R"(<message( numerus="yes")?>.*?<source>(.*?)</source>)",
                                   QRegularExpression::DotMatchesEverythingOption);
    for (const auto& match : entry.globalMatch(QString::fromStdString(scratch.read("rules.ts")))) {
        const QString source = match.captured(2);
        QString forms;
        for (const char* mark : {"#1", "#2", "#3"}) {
            forms += "<numerusform>" + pseudo(source, mark) + "</numerusform>";
        }
        translated += QString("<message%1><source>%2</source><translation>%3</translation></message>")
                          .arg(match.captured(1), source, match.hasCaptured(1) ? forms : pseudo(source, "#"));
        ++found;
    }
    scratch.write("pseudo.ts", (translated + "</context></TS>").toStdString());
    run_qt_tool("lrelease", {scratch.path("pseudo.ts"), "-qm", scratch.path("pseudo.qm")});
    return scratch.path("pseudo.qm");
}

qsizetype distinct_patterns() {
    QSet<QString> patterns;
    for (QDirIterator each(support::source_path("include/sandtable/model/messages"), QDir::Files); each.hasNext();) {
        QFile file(each.next());
        REQUIRE(file.open(QIODevice::ReadOnly));
        const QString text = QString::fromUtf8(file.readAll()).remove(QRegularExpression(R"("\s+")"));
        for (const auto& match :
             QRegularExpression(R"re(wording\(\s*"rules",\s*"((\\.|[^"\\])*)")re").globalMatch(text)) {
            patterns.insert(match.captured(1));
        }
    }
    return patterns.size();
}

} // namespace

TEST_CASE("Qt's tools find every message, and a translation leaves none of the program's own words") {
    const support::Scratch scratch;
    qsizetype found = 0;
    QTranslator translator;
    REQUIRE(translator.load(pseudo_translation(scratch, found)));
    CHECK(found == distinct_patterns());
    QCoreApplication::installTranslator(&translator);
    io::use_qt_translations();

    support::Scene scene = support::Scene::fantasy_warlord();
    scene.character("c1", "cf: null, at: [100, 100]").character("c2", "race: orc, at: [1799, 600]");
    scene.unit("u1", "brigade: c1, at: [300, 300], colour: 1")
        .unit("u2", "brigade: c1, at: [600, 300]")
        .unit("u3", "brigade: c2, at: [620, 310]");
    scene.unit(
        "u4", "at: null, stands: [{x: 900, y: 900}, {x: 920, y: 900}, {x: 948, y: 900}, {x: 960, y: 900, facing: 30}]");
    std::string shown;
    for (const Finding& finding : scene.report().findings) {
        shown += finding.message.display() + '\n';
    }
    scene.play("{do: start, force: true}, {do: wheel, id: u1, degrees: -30}, {do: lose, id: u2, count: 3}, {do: form, "
               "id: u2, files: 4}, {do: dress, id: u4}, {do: end-turn}");
    for (const Log& log : {scene.battle().past_turns.back()->log, *scene.battle().log}) {
        for (const LogEntry& entry : log) {
            shown += entry.message.display() + '\n';
        }
    }

    // All that is left is names, units and the ruleset's own words.
    const QString left = QString::fromStdString(shown).remove(
        QRegularExpression(R"(\b([uc]\d|mm|colour|figures?|line|orc|human|dwarf|high elf|wood elf)\b)",
                           QRegularExpression::CaseInsensitiveOption));
    INFO(shown);
    CHECK(std::ranges::count(shown, '\n') > 12);
    CHECK(left.toStdString().find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos);
    CHECK(Report{.errors = 1}.verdict() == "#1 1 #1");
    CHECK(Report{.errors = 3}.verdict() == "#2 3 #2");
    CHECK(Report{.errors = 5}.verdict() == "#3 5 #3");
    CHECK_THAT(scene.log(), support::mentions("Turn 2 begins."));
}
