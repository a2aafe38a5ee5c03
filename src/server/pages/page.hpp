#pragma once

#include "server/answers.hpp"

#include <deque>

// A phone's screen is a page of cards, which is made afresh from its view and from what its holder has entered so far.
// The phone only draws it. To answer, it names a button, and the page is made again to find out what that does. So a
// key can do just what its page offers, and nothing need be checked twice.
namespace sandtable::server {

/// What has been typed, ticked or opened, by name. `page` says which page, and is empty for the turn sheet.
using Entries = std::map<std::string, std::string>;
[[nodiscard]] Entries entries_in(const QJsonObject& json);

/// What only a button that has been pressed may use. What it makes of the real battle must not reach a side.
struct Pressing {
    const play::Position& real;
    play::Seed seed;
    TableState& table;
};

/// What a button asks to have done, besides its changes to the table's state.
struct Wanted {
    enum class Kind {
        Nothing,
        Perform, ///< The actions alone.
        Answer,  ///< The actions and all that follows.
        Undo,
        Redo,
        PlayOn,
        Tick ///< The lines of the list of things to do.
    };

    Kind kind = Kind::Nothing;
    QString step;
    Actions actions;
    QString note; ///< For the holder, once it is done.
    std::vector<std::size_t> lines;
};
/// It may throw Rejection.
using Press = std::function<Wanted(const Pressing&)>;

/// A text, a button or a field. resources/web/types.d.ts lists their keys.
struct Part {
    QJsonObject json;

    [[nodiscard]] Part with(const char* key, const QJsonValue& value = true) const;
    [[nodiscard]] Part as(const char* look) const { return with("look", look); }
};
using Parts = std::vector<Part>;

[[nodiscard]] Part text(const QString& words, const char* look = "");
/// A button that changes some of the page's entries. An empty value takes one out.
[[nodiscard]] Part setting(const QString& id, const QString& words, const Entries& entries);
/// A button that opens another page over this one.
[[nodiscard]] Part opening(const QString& id, const QString& words, const Entries& entries);
/// Several ids as one entry.
[[nodiscard]] std::string joined(const Ids& ids);

/// The sheet is scrolled to show those whose look is `current` or `needed`.
class Card {
public:
    Card(const QString& id, const char* look) : id_(id), look_(look) {}

    /// Adds nothing for an empty text.
    void add_text(const QString& words, const char* look = "");
    void add_row(const Parts& parts) { add("row", parts); }
    /// A row that wraps.
    void add_chips(const Parts& parts) { add("chips", parts); }
    [[nodiscard]] QJsonObject json() const { return {{"id", id_}, {"look", look_}, {"rows", rows_}}; }

private:
    void add(const char* look, const Parts& parts);

    QString id_;
    QString look_;
    QJsonArray rows_;
};

/// What the table's picture shows while a page is open.
struct Scene {
    Ids chosen;
    bool shaded = false; ///< With the reach and sight of the first that is chosen.
    std::optional<PinnedMeasure> measure;
    std::optional<Battle> preview;                ///< In place of the battle as it stands.
    std::optional<planning::quick::Sheet> sketch; ///< In place of the whole table.
};

class Page {
public:
    Page(const View& shown, const Entries& entered);

    const View& view;
    const Entries& entries;
    QString title;
    /// What is entered lasts as long as this stays the same.
    QString topic;
    /// Buttons that are made from now on are refused once this has changed. It begins as the view's very point.
    QString point;
    bool on_table = false;   ///< The table is shown above it.
    bool takes_taps = false; ///< A tap on the table is entered as `tapped`, `x` and `y`.
    Scene scene;
    Parts footer;

    [[nodiscard]] const Battle& battle() const { return view.game.battle; }
    [[nodiscard]] const Ruleset& ruleset() const { return *view.game.ruleset; }
    [[nodiscard]] LengthUnit unit() const { return ruleset().unit; }
    [[nodiscard]] QString name_of(const std::string& id) const { return cards::isolated_name(battle().label_of(id)); }

    [[nodiscard]] std::string entry(const std::string& name) const;
    [[nodiscard]] Ids ids_entered(const std::string& name) const;
    /// The piece that the entry `id` names. Throws Rejection if the view has none.
    [[nodiscard]] Subject piece() const;
    /// Unset if nothing is entered. Throws Rejection if it cannot be read, or is out of range.
    [[nodiscard]] std::optional<double> length_entered(const std::string& name) const;
    [[nodiscard]] std::optional<double> number_entered(const std::string& name, double least, double most) const;

    Card& add_card(const QString& id, const char* look = "") { return cards_.emplace_back(id, look); }
    void add_heading(const QString& words) { add_card(words, "bare").add_text(words, "section"); }
    [[nodiscard]] Part button(const QString& id, const QString& words, Press press);
    /// One that always asks for the same actions, and what follows from them.
    [[nodiscard]] Part answering(const QString& id, const QString& words, Actions actions);
    /// One that puts the holder into a set of seats, or takes them out.
    [[nodiscard]] Part switching(const QString& id, const QString& words, TableState::Seats TableState::* seats);
    [[nodiscard]] Part field(const std::string& name, const QString& label, const QString& hint = {}) const;
    [[nodiscard]] Part select(const std::string& name, const QString& label,
                              const std::vector<planning::quick::Option>& options, const std::string& chosen) const;
    [[nodiscard]] Part dot(const std::string& side) const;

    [[nodiscard]] QJsonObject json() const;
    /// Throws Rejection unless the page has that button, for that point.
    [[nodiscard]] Wanted press(const QString& id, const QString& at, const Pressing& pressing) const;

private:
    std::deque<Card> cards_;
    std::map<QString, std::pair<QString, Press>> presses_;
};

/// Fills in the page that its entries name. Throws Rejection if the view has no such page.
void fill_page(Page& page);

} // namespace sandtable::server
