#pragma once

#include "rules/checks/survey.hpp"
#include "sandtable/rules/umpiring.hpp"

namespace sandtable::rules {

struct Movement;

using IdSet = std::set<std::string, std::less<>>;

/// How a Step says no. `apply` catches it, and answers the refusal.
struct Refused : std::exception {
    explicit Refused(Refusal why) : refusal(std::move(why)) {}
    Refusal refusal;
};

/// One action while it is being applied. `apply` makes a Step with a copy of the battle and hands it to the action's
/// `perform`, which changes that copy and logs what it does. To say no it calls `forbid`, `refuse` or `reject`. Those
/// throw, and the copy is thrown away, so a rule may be checked after something has already been changed.
class Step {
public:
    /// `survey` lays out the pieces if they are asked for, unless the report on `before` is given as `checked`.
    Step(Survey& survey, const Battle& before, const Action& action, const Report* checked = nullptr);

    const Ruleset& ruleset;
    Battle battle;
    std::shared_ptr<const Ruleset> new_ruleset; ///< Set by the action that changes it.
    bool rules_moved = false;   ///< Pieces went where the rules sent them, so what gaps they leave is nobody's error.
    bool records_table = false; ///< The action says what is on the real table, so what it breaks is only logged.
    bool began_go = false;      ///< A piece has been activated, and any other that now is acts together with it.
    Ids winners;                ///< The sides for which effects have ended the battle.

    [[nodiscard]] bool in_battle() const { return battle.turn > 0; }
    [[nodiscard]] const std::string& note() const { return action_.note; }
    /// The sentence, followed by the umpire's note if there is one.
    [[nodiscard]] Message with_note(const Message& sentence) const;
    /// The sentence that tells of a roll, followed by the roll that it replaces if one was undone.
    [[nodiscard]] Message with_undone_roll(const Message& sentence) const;

    /// A rule says no, unless the umpire overrules it.
    void forbid(Message message, std::optional<Citation> citation = Citation{Origin::Ruling});
    /// It cannot be done as things stand, whatever the umpire says.
    [[noreturn]] static void refuse(Message message);
    /// The action makes no sense.
    [[noreturn]] static void reject(Message problem);

    /// These reject an id that names no such piece.
    [[nodiscard]] std::size_t unit_index(std::string_view id) const;
    [[nodiscard]] Unit& unit(std::string_view id) { return battle.units[unit_index(id)].edit(); }
    [[nodiscard]] Character& character(std::string_view id);
    void require_piece(std::string_view id) const;

    /// It lasts as long as the step.
    [[nodiscard]] const Arrangement& arrangement(const Unit& subject) const;
    /// Where the character stands now, on his own or in a unit.
    [[nodiscard]] std::optional<Stand> stand_of(const Character& subject) const;
    /// The piece or side that an action names, or a rejection.
    [[nodiscard]] Subject subject(std::string_view id, Holder first = Holder::Unit) const;
    [[nodiscard]] Subject subject(const Unit& own) const { return {Holder::Unit, unit_index(own.id)}; }
    /// The subject as it now is, among others that stand where they did before the action. It lasts until the next
    /// change.
    [[nodiscard]] PieceScope scope(Subject about, Occasion occasion = {});
    [[nodiscard]] PieceScope scope(const Unit& own) { return scope(subject(own)); }
    [[nodiscard]] std::vector<std::size_t> maybe_fighting() const { return survey_.maybe_hidden_or_fighting(battle); }
    [[nodiscard]] const World& world() const { return *world_; }
    /// The same, once it has forgotten what it worked out before the latest change. No scope outlasts this.
    [[nodiscard]] const World& fresh_world() {
        world_->forget_scopes();
        return *world_;
    }
    /// Forbids the action unless the conditions hold.
    void require(const Conditions& conditions, const PieceScope& about);

    /// A destroyed piece keeps its place until `settle`, so that subjects and references stay good.
    void destroy(Subject piece) { world_->gone.insert(piece); }
    [[nodiscard]] bool is_destroyed(Subject piece) const { return world_->gone.contains(piece); }
    /// Removes what is destroyed and looks at the table afresh. No subject, scope or reference to a piece outlasts it.
    void settle();

    /// Lays the battle out as it now is. Nothing may be asked of the step's world afterwards, until it has settled.
    [[nodiscard]] Survey& survey_now();
    /// Runs one link of a chain of effects, and rejects a chain that does not end.
    void follow(const std::function<void()>& link);
    [[nodiscard]] bool has_logged() const { return !logged_.empty(); }
    void note_use(const Entry& rule, Subject by, std::string target = {}, int total = 0) {
        uses_.push_back({&rule, battle.id_of(by), std::move(target), total});
    }

    /// Logs a line for everyone or, if it is about or names a hidden piece, for that piece's side. One that tells of
    /// the `umpire`'s decision is for him alone.
    void log(const Message& sentence, Ids subjects = {}, bool umpire = false);
    /// Logs what only one side, and the umpire, may read. `piece` is the id of one of its pieces, or its own.
    void log_secretly(const Message& sentence, const std::string& piece);
    /// Keeps what has been logged so far from those who do not know of the hidden pieces in it. `flush` does this, and
    /// so must whatever removes a piece.
    void narrow_audiences();
    /// Writes what has been logged so far into the battle's log. Deployment is only logged where the umpire acts.
    void flush();
    /// Removes what is destroyed, ends the fights that are over and makes room for characters.
    void tidy_up(const Battle& before);
    [[nodiscard]] Applied finish();

private:
    Survey& survey_;
    const Action& action_;
    std::optional<Battle> settled_;
    std::optional<World> world_;
    int links_ = 0;
    int chain_ = 0;
    Log logged_;
    RuleUses uses_;
    mutable std::vector<std::shared_ptr<const Arrangement>> arrangements_;
    std::vector<Refusal> overruled_;
    std::size_t flushed_ = 0;
    std::size_t narrowed_ = 0;
};

/// Rejects a place that a battle file could not hold.
void require_storable(Vec point);

/// The ruleset's entry that an action names, or a rejection.
template <class T>
const T& named_entry(const Catalogue<T>& catalogue, std::string_view what, std::string_view id) {
    const T* found = catalogue.match(id);
    if (!found) {
        Step::reject(Message::plain(unknown_name(what, id, catalogue.ids())));
    }
    return *found;
}

} // namespace sandtable::rules
