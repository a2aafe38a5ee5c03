#pragma once

#include "phone.hpp"
#include "server/desk.hpp"
#include "support/catch.hpp"

#include <QUrl>

// Using a phone's pages as its holder would, with no browser.
namespace sandtable::support {

/// Every text, button and field of a page.
inline QList<QJsonObject> parts_of(const QJsonObject& page) {
    QList<QJsonObject> parts;
    for (const auto& card : page["cards"].toArray()) {
        for (const auto& row : card.toObject()["rows"].toArray()) {
            for (const auto& part : row.toObject()["parts"].toArray()) {
                parts << part.toObject();
            }
        }
    }
    for (const auto& part : page["footer"].toArray()) {
        parts << part.toObject();
    }
    return parts;
}

/// The first whose id is this or, if this ends in a dash, begins so. Empty if there is none.
inline QJsonObject part_in(const QJsonObject& page, const QString& id) {
    for (const QJsonObject& part : parts_of(page)) {
        if (part["id"] == id || (id.endsWith('-') && part["id"].toString().startsWith(id))) {
            return part;
        }
    }
    return {};
}

inline std::string words_of(const QJsonObject& page) {
    QStringList words{page["title"].toString()};
    for (const QJsonObject& part : parts_of(page)) {
        words << part["text"].toString() << part["detail"].toString();
    }
    return words.join('\n').toStdString();
}

inline QString path_of_page(const QJsonObject& entries) {
    return "api/page?entries=" + QUrl::toPercentEncoding(QJsonDocument(entries).toJson(QJsonDocument::Compact));
}

inline QJsonObject pressing(const QJsonObject& button, const QJsonObject& entries = {}) {
    return {{"entries", entries}, {"button", button["id"]}, {"point", button["point"]}};
}

/// Plays as a hurried player would: takes the suggested orders, has the dice rolled, and is then ready.
class HurriedPlayer {
public:
    /// Empty if nothing is asked.
    QJsonObject next_button(const QJsonObject& view, const QJsonObject& sheet) {
        QJsonObject suggest = part_in(sheet, "suggest-");
        const QString orders = view["moment"].toString() + suggest.value("id").toString();
        if (!view["asked"].toBool()) {
            return {};
        }
        if (!suggest.isEmpty() && suggested_ != orders) {
            suggested_ = orders;
            return suggest;
        }
        for (const char* id :
             {"anyway", "roll", "draw", "move", "bring-on", "keep", "pass", "pick-", "ready", "go-on"}) {
            if (QJsonObject button = part_in(sheet, id); !button.isEmpty()) {
                return button;
            }
        }
        return {};
    }

private:
    QString suggested_;
};

/// A table whose requests need no network, and so no limit on their rate.
class Sitting {
public:
    explicit Sitting(const Game& game, play::Seed seed = 1, const server::TableState& state = {}) {
        document.start(game);
        document.fix_seed(seed);
        desk.emplace(document, server::Host(), std::nullopt, server::KeptTable{.state = state});
    }

    [[nodiscard]] const Battle& battle() const { return document.game().battle; }

    [[nodiscard]] HttpAnswer get(const std::string& side, const QString& path) {
        const QUrl url('/' + path);
        const server::Request request{.path = url.path(), .query = QUrlQuery(url)};
        return answer_in(server::response_of([&] { return server::look_at(desk->seat_of(side).view(), request); }));
    }
    [[nodiscard]] QJsonObject view(const std::string& side) { return get(side, "api/view").json(); }
    [[nodiscard]] QJsonObject page(const std::string& side, const QJsonObject& entries = {}) {
        return get(side, path_of_page(entries)).json();
    }

    HttpAnswer post(const std::string& side, const QJsonObject& body) {
        HttpAnswer answer;
        const server::Request request{
            .path = "/api/press", .key = desk->seat_of(side).key(), .body = QJsonDocument(body).toJson()};
        desk->change(side, request, [&](const server::Response& response) { answer = answer_in(response); });
        return answer;
    }
    /// The page must have the button.
    HttpAnswer press(const std::string& side, const QString& id, const QJsonObject& entries = {}) {
        const QJsonObject shown = page(side, entries);
        INFO(id.toStdString() << " on " << words_of(shown) << shown["error"].toString().toStdString());
        REQUIRE(part_in(shown, id).contains("point"));
        return post(side, pressing(part_in(shown, id), entries));
    }

    /// Has the first side that is asked answer in a hurry. False if none is.
    bool hurry() {
        for (const Side& side : battle().sides) {
            const QJsonObject button = players_[side.id].next_button(view(side.id), page(side.id));
            if (!button.isEmpty()) {
                const HttpAnswer answer = post(std::string(side.id), pressing(button));
                INFO(button["id"].toString().toStdString() << ": " << answer.error());
                REQUIRE(answer.status == 200);
                return true;
            }
        }
        return false;
    }
    /// Until the side's sheet has that button.
    void hurry_to(const std::string& side, const QString& id) {
        while (part_in(page(side), id).isEmpty()) {
            REQUIRE(hurry());
        }
    }

    workspace::Document document;
    std::optional<server::Desk> desk;

private:
    static HttpAnswer answer_in(const server::Response& response) {
        return {static_cast<int>(response.status), response.body};
    }

    std::map<std::string, HurriedPlayer> players_;
};

} // namespace sandtable::support
