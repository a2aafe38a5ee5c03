#pragma once

#include "gui/shell/main_window.hpp"
#include "gui/widgets/card.hpp"
#include "sandtable/planning/fix.hpp"

namespace sandtable::gui {

/// What is wrong with the selection or, with nothing selected, with anything: a card for each finding, errors first,
/// with its repair beside it. A repair is previewed before it is made.
class FindingCards : public QWidget {
    Q_OBJECT

public:
    explicit FindingCards(MainWindow& window);

    /// False if there is no card to show.
    bool refresh();
    /// Previews the repair of the first finding that has one or, if one is being previewed, makes it.
    void fix_first();

private:
    struct Offer {
        planning::Fix fix;
        Finding finding;
        std::vector<Box> ghosts; ///< Where the pieces stand without it.
    };

    [[nodiscard]] std::vector<Finding> concerning_selection() const;
    void add_finding(QVBoxLayout& column, const Finding& finding);
    void add_offer(QVBoxLayout& column);
    void offer_fix(const std::vector<Finding>& tried);
    void ask_reason(Card& card, const std::string& key);

    MainWindow& window_;
    Editor& editor_;
    QWidget* cards_ = nullptr;
    QStringList shown_; ///< What the cards were made for. They last while it does, and so keep the focus.
    std::optional<Offer> offer_;
};

} // namespace sandtable::gui
