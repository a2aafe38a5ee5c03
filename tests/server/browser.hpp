#pragma once

#include "phone.hpp"

#include <QProcess>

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

/// Headless Chromium as a phone 360 pixels wide. Parts of the page are named by XPath, or by `#id`.
class Browser {
public:
    Browser(WebDriver& driver, const QString& address);
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    /// Waits until the part can be tapped.
    void tap(const QString& part);
    void tap_text(const QString& words) {
        tap(QString("//section[not(@hidden)]//*[self::button or self::span or self::li][starts-with(., \"%1\")]")
                .arg(words));
    }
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
};

} // namespace sandtable::support
