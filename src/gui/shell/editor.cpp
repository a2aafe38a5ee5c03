#include "gui/shell/editor.hpp"

#include "gui/dialogs/problem_dialog.hpp"
#include "gui/dialogs/refusal_dialog.hpp"
#include "gui/widgets/text.hpp"
#include "sandtable/play/secrets.hpp"
#include "sandtable/play/solo.hpp"
#include "sandtable/rules/check.hpp"
#include "sandtable/rules/views.hpp"

#include <QLabel>
#include <QRegularExpression>
#include <QSettings>
#include <unordered_set>

namespace sandtable::gui {
namespace {

/// Those of the ids that name a piece of the battle, in their own order.
Ids pieces_among(const Battle& battle, Ids ids) {
    std::unordered_set<std::string> missing(ids.begin(), ids.end());
    if (constexpr std::size_t few = 20; ids.size() <= few) {
        std::erase_if(missing, [&](const std::string& id) { return battle.piece(id) != nullptr; });
    } else {
        std::ranges::for_each(battle.piece_ids(), [&](const std::string& id) { missing.erase(id); });
    }
    std::erase_if(ids, [&](const std::string& id) { return missing.contains(id); });
    return ids;
}

/// What the actions would do if the umpire allowed them, and every refusal that stands in their way.
std::pair<Outcome, std::vector<Refusal>> try_with_force(const Editor& editor, const Actions& actions) {
    Outcome outcome = editor.try_out(actions);
    if (std::holds_alternative<Refusal>(outcome)) {
        outcome = editor.try_out(forced(actions));
    }
    const auto* applied = std::get_if<Applied>(&outcome);
    std::vector<Refusal> refusals = applied ? applied->overruled : std::vector{std::get<Refusal>(outcome)};
    return {std::move(outcome), std::move(refusals)};
}

} // namespace

Editor::Editor(QWidget* window)
    : window_(window), unit_(parse_length_unit(QSettings().value("unit").toString().toStdString())) {
    connect(&document_, &workspace::Document::opened, this, [this] {
        real_.reset();
        wanted_.clear();
        terrain_.clear();
        matching_ = false;
        show_present();
        emit selection_changed();
    });
    connect(&document_, &workspace::Document::changed, this, [this] {
        real_.reset();
        // An order from a phone does not interrupt a replay.
        const Game& game = document_.game();
        if (!read_only() || game.ruleset != shown_.ruleset || game.battle.past_turns.size() != turns_past_) {
            show_present();
        }
    });
}

const Report& Editor::report_on(const Game& game) {
    const Battle& real = document_.game().battle;
    const Ids people = play::peoples_sides(real);
    const auto is_hidden = [&](const auto& piece) { return piece->hidden && play::is_computers(real, piece->side); };
    if (play::computer_keeps_secrets(real) && people.size() == 1 &&
        (std::ranges::any_of(real.units, is_hidden) || std::ranges::any_of(real.characters, is_hidden))) {
        report_on_view_ = rules::check_view(*game.ruleset, game.battle, {people.front()});
        return report_on_view_;
    }
    return game.ruleset ? judge_.check(game) : no_report_;
}

void Editor::show(Game game, Showing showing) {
    report_ = &report_on(game);
    shown_ = std::move(game);
    showing_ = showing;
    decisions_.clear();
    threats_.forget();
    if (!previewing()) {
        outlook_.reset();
    }
    const bool selection_differs = update_selection();
    emit changed();
    if (!previewing()) {
        emit settled();
    }
    if (selection_differs) {
        emit selection_changed();
    }
}

const std::vector<play::Decision>& Editor::decisions() const {
    if (decisions_.empty() && is_open() && !read_only()) {
        decisions_ = play::computer_keeps_secrets(battle()) ? play::decisions_of_people(real_position(), battle())
                                                            : play::decisions(position());
    }
    return decisions_;
}

Game Editor::present() const {
    return play::known_to_people(document_.game());
}

play::Position Editor::real_position() const {
    if (!real_) {
        const bool is_shown = showing_ == Showing::Present && !play::has_computer(document_.game().battle);
        real_.emplace(is_shown ? position() : play::Position(document_.game()));
    }
    return *real_;
}

Outcome Editor::try_out(const Actions& actions) const {
    return play::known_to_people(document_.game(), document_.try_out(actions));
}

bool Editor::update_selection() {
    Ids selection = pieces_among(battle(), wanted_);
    if (showing_ == Showing::Present) {
        wanted_ = selection;
    }
    const bool differs = selection != selection_;
    if (differs) {
        outlook_.reset();
    }
    selection_ = std::move(selection);
    return differs;
}

void Editor::set_matching(bool matching) {
    matching_ = matching;
    show_present();
}

Actions Editor::as_meant(Actions actions) const {
    for (Action& action : actions) {
        action.match = action.match || (matching_ && is_handling(action));
    }
    const Game& real = document_.game();
    const auto is_edit = [](const Action& each) {
        return std::holds_alternative<act::Put>(each.what) || std::holds_alternative<act::SetUp>(each.what);
    };
    return play::computer_keeps_secrets(real.battle) && std::ranges::any_of(actions, is_edit)
               ? play::sparing_secrets(std::move(actions), present().battle, real.battle)
               : actions;
}

bool Editor::perform(const QString& step, const Actions& given) {
    const Actions actions = as_meant(given);
    if (read_only()) {
        show_problem(window_, step, tr("This is a past turn. Go back to the present to change anything."));
        return false;
    }
    bool done = std::holds_alternative<Applied>(document_.perform(step, actions));
    if (!done) {
        const std::optional<QString> note = ask_to_overrule(window_, try_with_force(*this, actions).second, unit());
        done = note && std::holds_alternative<Applied>(document_.perform(step, forced(actions, note->toStdString())));
    }
    end_preview();
    return done;
}

void Editor::undo() {
    showing_ = Showing::Present;
    document_.undo();
}

void Editor::redo() {
    showing_ = Showing::Present;
    document_.redo();
}

Editor::Preview Editor::preview(const Actions& actions) {
    if (read_only()) {
        return {};
    }
    auto [outcome, refusals] = try_with_force(*this, as_meant(actions));
    const auto* applied = std::get_if<Applied>(&outcome);
    refused_ = !refusals.empty();
    show(applied ? document_.game_after(*applied) : present(), Showing::Preview);
    return {applied != nullptr, std::move(refusals), applied ? applied->log : Log()};
}

void Editor::show_past_turn(std::size_t index) {
    const Game game = present();
    turns_past_ = game.battle.past_turns.size();
    show({game.ruleset, rules::replayed(game.battle, index)}, Showing::PastTurn);
}

void Editor::show_present() {
    show(present(), Showing::Present);
}

void Editor::end_preview() {
    if (previewing()) {
        show_present();
    }
}

void Editor::select(Ids ids) {
    wanted_ = std::move(ids);
    const bool had_terrain = !terrain_.empty();
    terrain_.clear();
    if (update_selection() || had_terrain) {
        emit selection_changed();
    }
}

void Editor::select_next(const Ids& ids, int direction) {
    const auto count = std::ssize(ids);
    const auto now = selection_.empty() ? count : std::ranges::find(ids, selection_.front()) - ids.begin();
    if (count > 0) {
        select({ids[now == count && direction > 0 ? 0 : (now + direction + count) % count]});
    }
}

Bounds Editor::bounds_of(const Ids& ids) const {
    Bounds area;
    for (const std::string& id : ids) {
        if (const Footprint* footprint = rules::footprint_of(battle(), report(), id)) {
            area.add(footprint->bounds());
        }
    }
    return area;
}

std::optional<std::size_t> Editor::selected_unit() const {
    return selection_.size() == 1 ? battle().unit_index(selection_.front()) : std::nullopt;
}

const Character* Editor::selected_character() const {
    return selection_.size() == 1 ? battle().character(selection_.front()) : nullptr;
}

Ids Editor::selected_on_table() const {
    Ids ids = selection_;
    std::erase_if(ids, [this](const std::string& id) { return !rules::pose_of(battle(), report(), id); });
    return ids;
}

std::shared_ptr<const planning::Outlook> Editor::outlook() const {
    if (!outlook_ && showing_ == Showing::Present && selection_.size() == 1 && battle().turn > 0 && !matching_) {
        if (auto found = planning::outlook_of(shown_, report(), *battle().subject(selection_.front()))) {
            outlook_ = std::make_shared<const planning::Outlook>(std::move(*found));
        }
    }
    return outlook_;
}

void Editor::show_threats(bool shown) {
    threats_.set_wanted(shown);
    emit selection_changed();
}

const Terrain* Editor::selected_terrain() const {
    const auto found = std::ranges::find(*battle().terrain, terrain_, &Terrain::id);
    return found == battle().terrain->end() ? nullptr : &*found;
}

void Editor::select_terrain(const std::string& id) {
    terrain_ = id;
    wanted_.clear();
    selection_.clear();
    outlook_.reset();
    emit selection_changed();
}

QString Editor::name_of(const Ids& ids) const {
    return ids.size() == 1 ? isolated_name(battle().label_of(ids.front()))
                           : tr("%n pieces", nullptr, static_cast<int>(ids.size()));
}

LengthUnit Editor::unit() const {
    return unit_.value_or(is_open() ? ruleset().unit : LengthUnit::Centimetre);
}

void Editor::prefer_unit(std::optional<LengthUnit> unit) {
    unit_ = unit;
    QSettings().setValue("unit", unit ? qs(symbol_of(*unit)) : QString());
    emit changed();
    emit settled();
}

QString Editor::text(const Message& message) const {
    return breakable(cards::text_of(message, unit()));
}

QString Editor::length_text(double millimetres) const {
    return qs(format_length(millimetres, unit()));
}

} // namespace sandtable::gui
