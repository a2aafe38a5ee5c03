#pragma once

#include "gui/sheet/results.hpp"
#include "gui/widgets/card.hpp"
#include "sandtable/play/automatic.hpp"
#include "sandtable/render/map.hpp"

#include <QScrollArea>

namespace sandtable::gui {

class MainWindow;
class Opponent;
class TurnSheet;

/// What the sheet shows for one decision or request. The functions of pages.hpp fill it in, afresh with each change.
struct SheetPage {
    MainWindow& window;
    Editor& editor;
    TurnSheet& sheet;
    QVBoxLayout& column;
    QHBoxLayout& footer;

    QString title;
    QString hint; ///< For the status bar.
    QString enter_text;
    std::function<void()> enter;
    QWidget* current = nullptr;  ///< The card to scroll to.
    QWidget* entry = nullptr;    ///< The field that takes the keyboard.
    Ids place;                   ///< The pieces that the table should show.
    bool takes_orders = false;   ///< Dragging a unit gives it an order.
    bool has_turn_lists = false; ///< They come last.

    Card& add_card(Look look = Look::Card);
};

/// What has been typed and chosen on a card that is not yet done with.
struct CardEntry {
    act::Roll roll; ///< The umpire's say in the modifiers.
    std::string target;
    std::optional<Ids> with; ///< Unset for the circumstances that the table shows.
    QString typed;
    bool entered = false;
};

/// The panel from which a battle is played. It shows the referee's next decision as cards, or else a request such as
/// What Happened; above that what the last answer came to; and below it what to do on the real table. Each answer is
/// one step of the history, together with all that then happens by itself.
class TurnSheet : public QWidget {
    Q_OBJECT

public:
    using Request = std::function<void(SheetPage&)>;

    explicit TurnSheet(MainWindow& window);

    /// Shows a page until it is answered, Escape is pressed, or the phase or the selection changes.
    void ask(Request request, bool follows_selection = false);
    void drop_request();
    /// Does what the primary button does.
    void press_enter();
    void refresh();

    /// Does the actions and all that follows. With `the_rest`, Sandtable rolls and chooses to the end of the phase.
    void answer(const QString& step, const Actions& actions, bool the_rest = false);
    /// Does what the computer has decided, and adds what that came to to the results on show.
    void take_computers_go(const Actions& actions);
    /// How much the user has asked to be done by itself.
    [[nodiscard]] play::Automation automation() const;
    [[nodiscard]] Opponent& opponent() const { return *opponent_; }
    /// Answers with actions that end a phase or a turn, unless there is something to warn of first.
    void go_on(const QString& step, const std::function<Actions(const Game&)>& actions);
    [[nodiscard]] QStringList warnings_before(const Actions& actions) const;
    void give_orders(const QString& step, const Actions& actions);

    /// Asks about this before anything else.
    void take_in_hand(play::InHand in_hand);
    /// The same for what follows the next answer.
    void keep_in_hand(play::InHand in_hand) { in_hand_ = std::move(in_hand); }
    [[nodiscard]] const play::InHand& in_hand() const { return in_hand_; }
    [[nodiscard]] CardEntry& entry(const std::string& key) { return entries_[key]; }
    /// What was last typed for a kind of move whose distance the rules lack. It lasts while the battle is open.
    [[nodiscard]] QString& usual_distance(const Ids& kind) { return distances_[kind]; }
    [[nodiscard]] bool takes_orders() const { return takes_orders_ && isVisible(); }
    /// Empty unless the sheet is in view.
    [[nodiscard]] QString hint() const { return isVisible() ? hint_ : QString(); }

    /// The sides whose phones have yet to say that they are ready. It is unset unless the table is shared.
    std::function<QStringList()> awaited;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void follow_battle();
    void follow_selection();
    void show_moves(std::optional<Forces> from);
    void fill(SheetPage& page);
    void show_page(const SheetPage& page, QWidget* body, QWidget* footer);
    void paint_place(QPainter& painter, const render::Map& map) const;

    MainWindow& window_;
    Editor& editor_;
    Opponent* opponent_;
    QLabel* title_ = label({}, Look::Title);
    QScrollArea* cards_ = new QScrollArea;
    QWidget* footer_ = nullptr;
    Results results_;
    Request request_;
    std::optional<Ids> asked_about_; ///< The selection that the request rests on.
    std::pair<int, std::optional<Stage>> moment_;
    play::InHand in_hand_;
    std::map<std::string, CardEntry> entries_;
    std::map<Ids, QString> distances_;
    std::function<void()> enter_;
    QString hint_;
    QString entry_name_; ///< Of the field that was last given the keyboard.
    Ids place_;
    std::optional<Forces> moves_from_; ///< Where the pieces stood before the last answer moved any.
    bool takes_orders_ = false;
    bool busy_ = false;
};

} // namespace sandtable::gui
