#include "gui/scenario/arrivals_page.hpp"

#include "gui/shell/main_window.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/arrivals.hpp"

namespace sandtable::gui {
namespace {

constexpr const char* arrivals_card = "arrivals";

/// Shows one reinforcement at the legal place that is nearest to the pointer, and puts it there at a click.
class ArrivalTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ArrivalTool)

public:
    ArrivalTool(MainWindow& window, rules::Owed owed)
        : window_(window), game_(window.editor().game()), owed_(std::move(owed)) {}

    [[nodiscard]] QString status_text() const override {
        return tr("Click where %1 should come on. Esc ends.").arg(isolated_name(game_.battle.name_of(owed_.subject)));
    }
    void mouse_moved(const Pointer& pointer) override { window_.editor().preview(actions_at(pointer)); }
    void mouse_released(const Pointer& pointer) override {
        const Actions actions = actions_at(pointer);
        window_.table().set_tool(nullptr);
        window_.panels().sheet->answer(tr("Reinforcements"), actions);
    }
    bool cancel() override {
        window_.editor().end_preview();
        return false;
    }
    void battle_changed() override { window_.table().set_tool(nullptr); }

private:
    [[nodiscard]] Actions actions_at(const Pointer& pointer) const {
        return play::propose_arrivals(game_, {owed_}, pointer.table).actions;
    }

    MainWindow& window_;
    Game game_;
    rules::Owed owed_;
};

void add_arrival_card(SheetPage& page, const rules::Owed& owed, const play::ProposedArrival& arrival, bool is_first) {
    const Editor& editor = page.editor;
    Card& card = page.add_card(is_first ? Look::CurrentCard : Look::Card);
    card.setObjectName(arrivals_card);
    card.add_text(TurnSheet::tr("%1, %2").arg(editor.name_of({arrival.piece}), editor.text(arrival.way)), Look::Strong);
    card.add_text(editor.text(arrival.where), arrival.at ? Look::Quiet : Look::Doubtful);
    const auto choose_place = [&window = page.window, owed] {
        window.table().set_tool(std::make_shared<ArrivalTool>(window, owed));
    };
    const auto wait = [&sheet = page.sheet, skip = rules::skipping(editor.battle(), owed)] {
        sheet.answer(TurnSheet::tr("Wait a Turn"), {skip});
    };
    QPushButton* choose =
        button("choose-place-" + qs(arrival.piece), TurnSheet::tr("Choose the place"), choose_place, Look::Chip);
    choose->setEnabled(arrival.at.has_value());
    card.add_chips({choose, button("wait-" + qs(arrival.piece), TurnSheet::tr("Wait a turn"), wait, Look::Chip)});
}

/// The battle with nothing in it but the reinforcements that are due, where they would come on.
std::optional<play::Position> ghosts_of(const Editor& editor) {
    const auto is_of_arrivals = [](const play::Decision& each) {
        return !each.owed.empty() && each.owed.front().kind == rules::Owed::Kind::Arrival;
    };
    const auto decision = std::ranges::find_if(editor.decisions(), is_of_arrivals);
    if (decision == editor.decisions().end()) {
        return std::nullopt;
    }
    const play::ArrivalProposal proposal = play::propose_arrivals(editor.game(), decision->owed);
    Battle after = proposal.after;
    const auto is_another = [&](const auto& piece) {
        return std::ranges::count(proposal.arrivals, piece->id, &play::ProposedArrival::piece) == 0;
    };
    std::erase_if(after.units, is_another);
    std::erase_if(after.characters, is_another);
    return play::Position({editor.game().ruleset, std::move(after)});
}

} // namespace

void fill_arrivals(SheetPage& page, const play::Decision& decision) {
    const play::ArrivalProposal proposal = play::propose_arrivals(page.editor.game(), decision.owed);
    for (std::size_t i = 0; i < proposal.arrivals.size(); ++i) {
        add_arrival_card(page, decision.owed[i], proposal.arrivals[i], i == 0);
    }
    page.title = page.editor.text(decision.title);
    page.hint = TurnSheet::tr("Enter brings them on where the outlines are.");
    const bool any = std::ranges::any_of(proposal.arrivals, [](const auto& each) { return each.at.has_value(); });
    page.enter_text = any ? TurnSheet::tr("Bring them on") : TurnSheet::tr("Go on");
    page.enter = [&sheet = page.sheet, step = page.title, actions = proposal.actions] { sheet.answer(step, actions); };
}

void add_arrival_ghosts(MainWindow& window) {
    const Editor& editor = window.editor();
    const auto ghosts = std::make_shared<std::optional<play::Position>>();
    QObject::connect(&editor, &Editor::settled, &window, [&editor, ghosts] {
        *ghosts = editor.battle().scenario.arrivals.empty() ? std::nullopt : ghosts_of(editor);
    });
    window.table().add_underlay([&window, ghosts](QPainter& painter, const render::Map& map) {
        const auto* card = *ghosts ? window.panels().sheet->findChild<QWidget*>(arrivals_card) : nullptr;
        if (card && card->isVisible() && !window.editor().previewing()) {
            render::paint_ghost(painter,
                                {map.ruleset, (*ghosts)->battle(), (*ghosts)->report(), map.view, map.options});
        }
    });
}

} // namespace sandtable::gui
