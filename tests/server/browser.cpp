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

Browser::Browser(WebDriver& driver, const QString& address, Handset handset)
    : driver_(driver), width_(handset.screen.width()) {
    const QJsonObject screen{
        {"width", width_}, {"height", handset.screen.height()}, {"pixelRatio", 1}, {"touch", true}};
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
    const auto command = [&](const char* name, const QJsonObject& parameters) {
        call("/goog/cdp/execute", {{"cmd", name}, {"params", parameters}});
    };
    const QJsonObject scheme{{"name", "prefers-color-scheme"}, {"value", handset.dark ? "dark" : "light"}};
    command("Emulation.setEmulatedMedia", {{"features", QJsonArray{scheme}}});
    if (!handset.has_storage) {
        command("Page.addScriptToEvaluateOnNewDocument",
                {{"source", "for (const name of ['localStorage', 'sessionStorage']) "
                            "Object.defineProperty(window, name, {get() { throw new Error('blocked'); }});"}});
    }
    go_to(address);
}

Browser::~Browser() {
    driver_.call("DELETE", session_);
}

QString Browser::element(const QString& part) {
    const bool is_path = part.startsWith('/');
    const QString name = is_path || part.startsWith('#') ? part : QString("#sheet [data-key='%1']").arg(part);
    const QJsonValue found = call("/element", {{"using", is_path ? "xpath" : "css selector"}, {"value", name}});
    return "/element/" + found["element-6066-11e4-a52e-4f735466cecf"].toString("none");
}

void Browser::tap(const QString& part) {
    INFO(part.toStdString());
    bool done = false;
    REQUIRE(comes_true([&] { return done = done || call(element(part) + "/click", {}).isNull(); }));
}

void Browser::press(const QString& part) {
    tap(part);
    wait_until_idle();
}

void Browser::tap_twice(const QString& part) {
    REQUIRE(holds("document.querySelector('#shield[hidden]') && !document.querySelector('.settling') ? true : false"));
    // The page makes both taps itself, so that a busy machine cannot come between them.
    const QString script = R"((() => {
        const box = document.querySelector("[data-key='%1']").getBoundingClientRect();
        const tap = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, detail: 1, bubbles: true};
        const first = document.elementFromPoint(tap.clientX, tap.clientY);
        first.dispatchEvent(new MouseEvent('click', tap));
        const second = document.elementFromPoint(tap.clientX, tap.clientY);
        second.dispatchEvent(new MouseEvent('click', tap));
        return second.closest('#sheet') === null;
    })())";
    CHECK(value_of(script.arg(part)) == true);
}

void Browser::wait_until_idle() {
    REQUIRE(holds("document.querySelector('#sheet[aria-busy=false]') !== null"));
}

QJsonValue Browser::value_of(const QString& expression) {
    return call("/execute/sync", {{"script", "return " + expression}, {"args", QJsonArray()}});
}

QPoint Browser::pixel_of(QPointF point, QSizeF table) {
    const QJsonValue place = driver_.call("GET", session_ + element("#canvas") + "/rect");
    const QRectF canvas(place["x"].toDouble(), place["y"].toDouble(), place["width"].toDouble(),
                        place["height"].toDouble());
    const double scale = std::min((canvas.width() - 10) / table.width(), (canvas.height() - 10) / table.height());
    return (canvas.center() + (point - QRectF({}, table).center()) * scale).toPoint();
}

void Browser::type(const QString& part, const QString& text) {
    INFO(part.toStdString());
    bool done = false;
    REQUIRE(comes_true([&] { return done = done || call(element(part) + "/value", {{"text", text}}).isNull(); }));
}

bool Browser::shows(const QString& part, const QString& words) {
    QString text;
    const bool found = comes_true(
        [&] { return (text = driver_.call("GET", session_ + element(part) + "/text").toString()).contains(words); });
    UNSCOPED_INFO(text.toStdString());
    return found;
}

bool Browser::holds(const QString& expression) {
    UNSCOPED_INFO(expression.toStdString());
    return comes_true([&] { return value_of(expression).toBool(); });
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
    CHECK(holds("document.getElementById('canvas').clientHeight < 50 || "
                "document.querySelector('canvas[aria-busy=false]') !== null"));
    CHECK(holds(QString("document.documentElement.scrollWidth <= %1").arg(width_)));
    CHECK(
        holds("[...document.querySelectorAll('#cards, #footer')].every(each => each.scrollWidth <= each.clientWidth)"));
    if (const QString folder = qEnvironmentVariable("SANDTABLE_SHOTS"); !folder.isEmpty()) {
        io::write_bytes(folder + '/' + name + ".png",
                        QByteArray::fromBase64(driver_.call("GET", session_ + "/screenshot").toString().toLatin1()));
    }
}

} // namespace sandtable::support
