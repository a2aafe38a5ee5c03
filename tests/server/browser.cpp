#include "browser.hpp"

#include "sandtable/io/files.hpp"
#include "support/catch.hpp"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace sandtable::support {
namespace {

/// The time limit only stops a failing test from hanging.
bool comes_true(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 60'000);
}

QJsonArray chromium_arguments() {
    QJsonArray arguments{"--headless",
                         "--disable-gpu",
                         "--disable-quic",
                         "--no-first-run",
                         "--disable-background-networking",
                         "--disable-component-update",
                         "--disable-sync",
                         "--disable-dev-shm-usage",
                         "--no-proxy-server",
                         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"};
#ifdef Q_OS_UNIX
    if (geteuid() == 0) {
        arguments.append("--no-sandbox"); // Chromium will not start as root without this.
    }
#endif
    return arguments;
}

} // namespace

WebDriver::WebDriver() {
    INFO("This test needs chromium and chromium-driver.");
    process_.start("chromedriver", {"--port=0"});
    const QRegularExpression started(R"(successfully on port (\d+)\.)");
    QString said;
    while (!said.contains(started)) {
        REQUIRE(process_.waitForReadyRead());
        said += process_.readAll();
    }
    client_.emplace("http://127.0.0.1:" + started.match(said).captured(1), QByteArray());
}

WebDriver::~WebDriver() {
    process_.kill();
    process_.waitForFinished();
}

QJsonValue WebDriver::call(const QByteArray& method, const QString& path, const QJsonObject& body) {
    return Phone::finish(client_->begin(method, path, method == "POST" ? QJsonDocument(body).toJson() : QByteArray()))
        .json()["value"];
}

Browser::Browser(WebDriver& driver, const QString& address) : driver_(driver) {
    const QJsonObject screen{{"width", 360}, {"height", 640}, {"pixelRatio", 2}, {"touch", true}};
    const QJsonObject options{{"binary", QStandardPaths::findExecutable("chromium")},
                              {"args", chromium_arguments()},
                              {"mobileEmulation", QJsonObject{{"deviceMetrics", screen}}}};
    const QJsonObject wanted{{"goog:chromeOptions", options},
                             {"goog:loggingPrefs", QJsonObject{{"browser", "SEVERE"}}}};
    const QJsonValue session =
        driver.call("POST", "/session", {{"capabilities", QJsonObject{{"alwaysMatch", wanted}}}});
    INFO(session["message"].toString().toStdString());
    REQUIRE(session["sessionId"].isString());
    session_ = "/session/" + session["sessionId"].toString();
    call("/url", {{"url", address}});
}

Browser::~Browser() {
    driver_.call("DELETE", session_);
}

QString Browser::element(const QString& part) {
    const QJsonValue found =
        call("/element", {{"using", part.startsWith('#') ? "css selector" : "xpath"}, {"value", part}});
    return "/element/" + found["element-6066-11e4-a52e-4f735466cecf"].toString("none");
}

void Browser::tap(const QString& part) {
    INFO(part.toStdString());
    bool done = false;
    REQUIRE(comes_true([&] { return done = done || call(element(part) + "/click", {}).isNull(); }));
}

void Browser::type(const QString& part, const QString& text) {
    REQUIRE(call(element(part) + "/value", {{"text", text}}).isNull());
}

bool Browser::shows(const QString& part, const QString& words) {
    QString text;
    const bool found = comes_true(
        [&] { return (text = driver_.call("GET", session_ + element(part) + "/text").toString()).contains(words); });
    UNSCOPED_INFO(text.toStdString());
    return found;
}

bool Browser::holds(const QString& expression) {
    return comes_true(
        [&] { return call("/execute/sync", {{"script", "return " + expression}, {"args", QJsonArray()}}).toBool(); });
}

void Browser::touch(const QList<QLine>& fingers) {
    const auto move_to = [](QPoint at, int milliseconds) {
        return QJsonObject{{"type", "pointerMove"}, {"x", at.x()}, {"y", at.y()}, {"duration", milliseconds}};
    };
    QJsonArray all;
    for (const QLine& finger : fingers) {
        const QJsonArray steps{move_to(finger.p1(), 0), QJsonObject{{"type", "pointerDown"}, {"button", 0}},
                               move_to(finger.p2(), 100), QJsonObject{{"type", "pointerUp"}, {"button", 0}}};
        all.append(QJsonObject{{"type", "pointer"},
                               {"id", QString::number(all.size())},
                               {"parameters", QJsonObject{{"pointerType", "touch"}}},
                               {"actions", steps}});
    }
    REQUIRE(call("/actions", {{"actions", all}}).isNull());
}

void Browser::set_offline(bool offline) {
    const QJsonObject conditions{{"offline", offline}, {"latency", 0}, {"throughput", 1e8}};
    REQUIRE(call("/chromium/network_conditions", {{"network_conditions", conditions}}).isNull());
}

std::string Browser::errors() {
    std::string text;
    const QJsonArray entries = call("/se/log", {{"type", "browser"}}).toArray();
    for (const auto& entry : entries) {
        text += entry.toObject()["source"] == "network" ? "" : entry.toObject()["message"].toString().toStdString();
    }
    return text;
}

void Browser::look(const QString& name) {
    INFO(name.toStdString());
    CHECK(holds("document.querySelector('#screens[hidden], #table[hidden], canvas[aria-busy=false]') !== null"));
    CHECK(holds("document.documentElement.scrollWidth <= 360"));
    if (const QString folder = qEnvironmentVariable("SANDTABLE_SHOTS"); !folder.isEmpty()) {
        io::write_bytes(folder + '/' + name + ".png",
                        QByteArray::fromBase64(driver_.call("GET", session_ + "/screenshot").toString().toLatin1()));
    }
}

} // namespace sandtable::support
