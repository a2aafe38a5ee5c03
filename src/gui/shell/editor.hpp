#pragma once

#include "gui/table/threat_watch.hpp"
#include "sandtable/model/action.hpp"
#include "sandtable/model/report.hpp"
#include "sandtable/planning/outlook.hpp"
#include "sandtable/play/decisions.hpp"
#include "sandtable/workspace/document.hpp"

class QWidget;

namespace sandtable::gui {

/// What every panel and tool shares: the battle as shown, its report, the selection, and the one way to change it.
/// What it shows lacks the secrets of any side that the computer plays against a person.
/// References that it gives last until the next `changed`; only `document` and `is_open` may be used with no battle.
class Editor : public QObject {
    Q_OBJECT

public:
    /// `window` is the parent of the questions that it asks.
    explicit Editor(QWidget* window);

    [[nodiscard]] workspace::Document& document() { return document_; }
    [[nodiscard]] bool is_open() const { return shown_.ruleset != nullptr; }
    /// The battle as shown, which during a preview is not the document's.
    [[nodiscard]] const Game& game() const { return shown_; }
    [[nodiscard]] const Ruleset& ruleset() const { return *shown_.ruleset; }
    [[nodiscard]] const Battle& battle() const { return shown_.battle; }
    [[nodiscard]] const Report& report() const { return *report_; }
    /// The same game and report, to keep or to ask the referee about.
    [[nodiscard]] play::Position position() const { return {shown_, *report_}; }
    /// The document's battle as it is shown outside a preview or a past turn.
    [[nodiscard]] Game present() const;
    /// The document's battle with all its secrets, for the referee to play on from. Show nothing of it.
    [[nodiscard]] play::Position real_position() const;
    /// What the battle waits for from people. It is empty only in a past turn, and with no battle.
    [[nodiscard]] const std::vector<play::Decision>& decisions() const;

    /// Applies the actions to the document as one named step. A refusal is explained, with "Allow anyway" where the
    /// umpire may. False if nothing was done.
    bool perform(const QString& step, const Actions& given);

    /// What the actions would do to the document, as far as that may be shown.
    [[nodiscard]] Outcome try_out(const Actions& actions) const;

    /// These go back to the present, so that what they change is seen.
    void undo();
    void redo();

    struct Preview {
        bool possible = false; ///< If only by overruling the refusals.
        std::vector<Refusal> refusals;
        Log log;
    };

    /// Shows what the actions would do to the document, even against the rules. It does nothing in a past turn.
    Preview preview(const Actions& actions);
    /// Goes back to the document's battle, if a preview is shown.
    void end_preview();
    [[nodiscard]] bool previewing() const { return showing_ == Showing::Preview; }
    /// Whether what is previewed would be refused.
    [[nodiscard]] bool preview_refused() const { return previewing() && refused_; }

    /// While this is on, whatever moves, turns or forms pieces only says how their miniatures really stand.
    void set_matching(bool matching);
    [[nodiscard]] bool matching() const { return matching_; }

    /// Shows the battle as one of its `past_turns` left it. Nothing can be changed until `show_present`.
    void show_past_turn(std::size_t index);
    void show_present();
    [[nodiscard]] bool read_only() const { return showing_ == Showing::PastTurn; }

    /// Ids of units and characters; the first sets the facing of a group. Each is in the battle as shown: a piece that
    /// a preview or a past turn lacks is left out until the present is shown again.
    [[nodiscard]] const Ids& selection() const { return selection_; }
    void select(Ids ids);
    /// Selects the one of these that comes after the selection, or with -1 before it.
    void select_next(const Ids& ids, int direction);
    /// The ground that those of the pieces cover that are on the table.
    [[nodiscard]] Bounds bounds_of(const Ids& ids) const;
    /// The place in the battle of the selected unit, if it is the only piece selected.
    [[nodiscard]] std::optional<std::size_t> selected_unit() const;
    /// The selected character, if he is the only piece selected.
    [[nodiscard]] const Character* selected_character() const;
    [[nodiscard]] Ids selected_on_table() const;
    /// That of the one selected piece, once the battle has started; otherwise null. A preview leaves it as it was.
    [[nodiscard]] std::shared_ptr<const planning::Outlook> outlook() const;
    [[nodiscard]] ThreatWatch& threats() { return threats_; }
    void show_threats(bool shown);
    /// A selected piece of terrain takes the place of selected pieces.
    [[nodiscard]] const Terrain* selected_terrain() const;
    void select_terrain(const std::string& id);
    /// "Spears", or "3 pieces", fit to go into a sentence.
    [[nodiscard]] QString name_of(const Ids& ids) const;

    /// The unit in which lengths are shown: the user's choice, or else the ruleset's.
    [[nodiscard]] LengthUnit unit() const;
    void prefer_unit(std::optional<LengthUnit> unit);
    [[nodiscard]] std::optional<LengthUnit> preferred_unit() const { return unit_; }
    [[nodiscard]] QString text(const Message& message) const;
    [[nodiscard]] QString length_text(double millimetres) const;

signals:
    /// Emitted whenever anything shown changes, including each step of a preview.
    void changed();
    /// Emitted after `changed`, except for previews. Panels that are too slow to follow a drag use this.
    void settled();
    void selection_changed();

private:
    enum class Showing { Present, Preview, PastTurn };

    void show(Game game, Showing showing);
    [[nodiscard]] const Report& report_on(const Game& game);
    [[nodiscard]] Actions as_meant(Actions actions) const;
    /// Makes the selection those of the wanted pieces that are shown. True if that changed it.
    bool update_selection();

    QWidget* window_;
    workspace::Document document_;
    Game shown_;
    rules::Judge judge_;
    ThreatWatch threats_{*this};
    const Report no_report_;
    Report report_on_view_; ///< Used while the computer has hidden pieces.
    const Report* report_ = &no_report_;
    Showing showing_ = Showing::Present;
    std::size_t turns_past_ = 0; ///< When a past turn was last shown.
    bool refused_ = false;
    bool matching_ = false;
    mutable std::shared_ptr<const planning::Outlook> outlook_; ///< Worked out when first asked for.
    mutable std::vector<play::Decision> decisions_;            ///< The same.
    mutable std::optional<play::Position> real_;               ///< The same.
    Ids wanted_;                                               ///< What the user selected.
    Ids selection_;
    std::string terrain_;
    std::optional<LengthUnit> unit_;
};

} // namespace sandtable::gui
