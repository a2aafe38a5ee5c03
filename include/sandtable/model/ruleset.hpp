#pragma once

#include "sandtable/model/battlefield_rules.hpp"
#include "sandtable/model/command_rules.hpp"
#include "sandtable/model/event_rules.hpp"
#include "sandtable/model/formation_rules.hpp"
#include "sandtable/model/movement_rules.hpp"
#include "sandtable/model/order_rules.hpp"
#include "sandtable/model/sequence_rules.hpp"
#include "sandtable/model/test_rules.hpp"
#include "sandtable/model/troop_rules.hpp"
#include <atomic>
#include <cstdint>

// A game's rules as plain values. docs/rulesets.md describes the file key by key.
namespace sandtable {

struct Reminder : Entry {
    expr::Expression when;
    Sentence says;
};

/// A finding of the ruleset's own or, with no `when`, another severity for the one with this code.
struct FindingRule : Entry {
    Severity severity = Severity::Warning;
    Holder of = Holder::Unit;
    std::optional<expr::Expression> when;
    Sentence says;
    bool off = false; ///< It is never reported.
};

/// One part of what a piece costs.
struct PriceRule : Entry {
    Holder of = Holder::Unit;
    expr::Expression is;
};

struct Tolerance {
    double length = 2;
    double angle = 5;
    bool operator==(const Tolerance&) const = default;
};

struct CharacterDefaults {
    Size base{20, 20};
};

/// A number that no other object has had, not even one that this is a copy of.
class Serial {
public:
    Serial() = default;
    Serial(const Serial& /*other*/) {}
    Serial& operator=(const Serial& other) {
        number_ = this == &other ? number_ : ++last;
        return *this;
    }
    ~Serial() = default;
    [[nodiscard]] std::uint64_t number() const { return number_; }

private:
    static inline std::atomic<std::uint64_t> last = 0;
    std::uint64_t number_ = ++last;
};

/// One game's rules, as read from a ruleset's file with everything that it extends. It never changes once it is read,
/// and battles share it. Its expressions are compiled, and each id that it uses has been checked against its
/// catalogues.
struct Ruleset {
    std::string id;
    std::string name;
    std::string credit;
    std::string description;
    LengthUnit unit = LengthUnit::Centimetre;
    std::string base_word = "base"; ///< What the game calls one of a unit's count.
    std::optional<int> men_per_base;
    Tolerance tolerance;
    CharacterDefaults characters;

    Catalogue<TroopType> types;
    Catalogue<Race> races;
    Catalogue<Weapon> weapons;
    Catalogue<Entry> skills;
    Catalogue<Equipment> items;
    Catalogue<TerrainType> terrain;
    Catalogue<Attribute> attributes; ///< The stats, then the states.
    Catalogue<Table> tables;
    Catalogue<NamedValue> values;
    Catalogue<Fact> facts;
    Catalogue<Reminder> reminders;
    Catalogue<FindingRule> findings;
    Catalogue<PriceRule> prices;

    Catalogue<Formation> formations;
    Catalogue<GunState> gun_states;
    std::optional<OpenOrder> open_order;
    std::optional<SkirmishScreen> skirmishers;
    std::optional<MinimumGap> minimum_gap;

    std::optional<BrigadeRules> brigade;
    std::optional<DirectRules> direct;
    std::optional<CommandRadius> radius;
    std::string capacity;   ///< The stat that says how many units a character can control. The general has the highest.
    std::string precedence; ///< The stat that decides which of two characters with a unit leads it.

    Catalogue<Event> events;
    Catalogue<Circumstance> circumstances;
    Catalogue<CompulsoryMove> compulsory_moves;
    LossRules losses;
    Catalogue<Test> tests;
    std::string usual_test; ///< The one that an action means if it names none; it may be empty.

    std::optional<ReformRules> reform;
    MovementRules movement;
    SightRules sight;
    ShootingRules shooting;
    ContactRules contact;
    HoldingRules holding;
    Blanks blanks; ///< Apart from those in tables.
    std::vector<FilledBlank> filled_blanks;
    Blanks stand_in_rules; ///< The rules to which stand-ins have added more than a value.
    std::map<Activity, ActivityRule> activities;
    Catalogue<Order> orders;
    Catalogue<BudgetRule> budgets;
    Catalogue<Phase> phases;
    Catalogue<ChoiceRule> choices;
    Catalogue<Deck> decks;
    Turns turns = Turns::Together;
    std::optional<VictoryRules> victory;

    /// What each expr::Symbol in this ruleset's expressions stands for.
    std::vector<Meaning> meanings;
    /// The flattened JSON that this was read from; a saved battle carries it.
    std::string source;
    /// Slips in the file that did not stop it loading, such as an unknown key.
    std::vector<std::string> warnings;
    /// Tells whatever keeps answers that they were worked out by these very rules.
    Serial serial;

    [[nodiscard]] bool has_command_rules() const { return brigade || direct || radius; }
    /// The first order of a kind that a player may give. Null if there is none.
    [[nodiscard]] const Order* first_order_that(OrderKind does) const {
        const auto found =
            std::ranges::find_if(orders, [&](const Order& each) { return each.does == does && !each.forced; });
        return found == orders.end() ? nullptr : &*found;
    }
    /// The event that declares a charge. Null if there is none.
    [[nodiscard]] const Event* charge_event() const {
        const auto found = std::ranges::find_if(events, &Event::is_charge);
        return found == events.end() ? nullptr : &*found;
    }
    /// The ids that an action's `with` may hold: the circumstances and the terrain types.
    [[nodiscard]] Ids circumstance_ids() const;
    [[nodiscard]] std::string circumstance_name(std::string_view circumstance) const;
    /// Whether any of its expressions uses a name.
    [[nodiscard]] bool reads(const Meaning& meaning) const;
    /// Whether a form should ask for a stat or state of a piece or side with this record.
    [[nodiscard]] bool offers(const Attribute& attribute, Holder holder, const Record& record) const;
    /// The record's state that has this meaning and holds, if any.
    [[nodiscard]] const Attribute* state_meaning(StateMeaning meaning, const Record& record) const;
};

} // namespace sandtable
