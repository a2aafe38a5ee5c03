#pragma once

#include "phone.hpp"

#include <QLine>
#include <QProcess>
#include <QSize>

namespace sandtable::support {

/// ChromeDriver, on loopback.
class WebDriver {
public:
    WebDriver();
    WebDriver(const WebDriver&) = delete;
    WebDriver& operator=(const WebDriver&) = delete;
    ~WebDriver();

    /// The `value` of its answer, or an object with an `error`.
    QJsonValue call(const QByteArray& method, const QString& path, const QJsonObject& body = {});

private:
    QProcess process_;
    std::optional<Phone> client_;
};

struct Handset {
    QSize screen{360, 640};
    bool dark = false;
    bool has_storage = true;
};

/// Headless Chromium as a phone. Parts of the page are named by `#id`, by XPath, or by the id that the server gives.
class Browser {
public:
    Browser(WebDriver& driver, const QString& address, Handset handset = {});
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    /// Waits until the part can be tapped.
    void tap(const QString& part);
    /// Taps, and waits until the page has its answer.
    void press(const QString& part);
    /// Taps twice in quick succession, and checks that the second tap lands on nothing.
    void tap_twice(const QString& part);
    void wait_until_idle();
    void go_to(const QString& address) { call("/url", {{"url", address}}); }
    void go_back() { call("/back", {}); }
    [[nodiscard]] QJsonValue value_of(const QString& expression);
    /// Where a point of the table is on the screen, while the whole table is in view and is not turned.
    [[nodiscard]] QPoint pixel_of(QPointF point, QSizeF table);
    void type(const QString& part, const QString& text);
    /// Waits until the part shows these words.
    [[nodiscard]] bool shows(const QString& part, const QString& words);
    /// Waits until a script answers true.
    [[nodiscard]] bool holds(const QString& expression);
    /// Puts a finger down at the start of each line, in the page's pixels, and lifts it at the end.
    void touch(const QList<QLine>& fingers);
    void set_offline(bool offline);
    /// What the page has reported as an error, such as a breach of its security policy.
    [[nodiscard]] std::string errors();
    /// Checks that nothing sticks out sideways. If SANDTABLE_SHOTS names a folder, a screenshot goes there.
    void look(const QString& name);

private:
    QJsonValue call(const QString& path, const QJsonObject& body) {
        return driver_.call("POST", session_ + path, body);
    }
    [[nodiscard]] QString element(const QString& part);

    WebDriver& driver_;
    QString session_;
    int width_;
};

} // namespace sandtable::support
