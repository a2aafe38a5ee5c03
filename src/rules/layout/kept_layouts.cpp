#include "rules/layout/kept_layouts.hpp"

#include "rules/layout/layout.hpp"
#include "sandtable/rules/formations.hpp"

#include <set>
#include <unordered_map>

namespace sandtable::rules {

namespace {

/// What a ruleset's formations read of a unit, besides what it is and how it stands.
class LayoutInputs {
public:
    explicit LayoutInputs(const Ruleset& ruleset) : ruleset_(ruleset) {
        for (const Formation& formation : ruleset.formations) {
            for (const Conditions* conditions : {&formation.allow, &formation.require}) {
                follow(*conditions);
            }
            for (const expr::Expression* each : {&formation.usual_files, &formation.row_width, &formation.within}) {
                follow(*each);
            }
        }
        if (ruleset.open_order) {
            follow(ruleset.open_order->allow);
        }
    }

    std::set<std::string> attributes;
    bool reads_play = false; ///< Such as whether the unit has moved, or what its orders are.

private:
    void follow(const Conditions& conditions) {
        for (const Condition& condition : conditions) {
            follow(condition.that);
            for (const auto& part : condition.otherwise.parts) {
                if (const auto* number = std::get_if<Sentence::Number>(&part)) {
                    follow(number->value);
                } else if (const auto* attribute = std::get_if<AttributeIndex>(&part)) {
                    read(*attribute);
                }
            }
        }
    }

    void follow(const expr::Expression& expression) {
        for (const expr::Symbol name : expression.symbols()) {
            if (followed_.insert(name).second) {
                std::visit([this](const auto& meaning) { read(meaning); }, ruleset_.meanings[name]);
            }
        }
    }

    void read(Variable name) {
        const bool is_of_its_shape = name <= Variable::Move || name == Variable::Mounted || name == Variable::Losses;
        reads_play = reads_play || !is_of_its_shape;
    }
    void read(const QueryOf& question) { reads_play = reads_play || question.query > Query::Trait; }
    void read(ValueIndex value) {
        reads_play = reads_play || ruleset_.values[value.index].as_move_began;
        follow(ruleset_.values[value.index].is);
    }
    void read(AttributeIndex attribute) {
        attributes.insert(ruleset_.attributes[attribute.index].id);
        follow(ruleset_.attributes[attribute.index].usual);
    }
    void read(const ChoiceOf& choice) { read(AttributeIndex{choice.index}); }
    void read(FactIndex fact) {
        follow(ruleset_.facts[fact.index].rule.is);
        const auto follow_override = [&](const auto& entry) {
            if (const auto rule = entry.facts.find(fact.index); rule != entry.facts.end()) {
                follow(rule->second.is);
            }
        };
        std::ranges::for_each(ruleset_.formations, follow_override);
        std::ranges::for_each(ruleset_.gun_states, follow_override);
    }
    /// A table may read anything.
    template <class Other>
    void read(const Other& /*other*/) {
        reads_play = true;
    }

    const Ruleset& ruleset_;
    std::set<expr::Symbol> followed_;
};

bool is_laid_out_alike(const LayoutInputs& inputs, const Unit& one, const Unit& other) {
    const auto identity = [](const Unit& unit) {
        return std::tie(unit.id, unit.name, unit.race, unit.mount, unit.base, unit.move, unit.joiners, unit.depleted,
                        unit.losses, unit.crew_lost);
    };
    if (identity(one) != identity(other) || static_cast<const Profile&>(one) != other ||
        static_cast<const Stance&>(one) != other) {
        return false;
    }
    if (inputs.reads_play) {
        return one == other;
    }
    return std::ranges::all_of(inputs.attributes, [&](const std::string& id) {
        const Datum* own = one.record.find(id);
        const Datum* theirs = other.record.find(id);
        return own && theirs ? *own == *theirs : own == theirs;
    });
}

struct KeptLayout {
    Unit unit;
    std::shared_ptr<const Arrangement> as_given; ///< In reserve, unless its place could matter.
    /// An action asks both for where the unit was and for where it is.
    std::array<std::shared_ptr<const Arrangement>, 2> placed;
};

/// The layouts of one ruleset, which is not touched again once it may be gone.
class KeptLayouts {
public:
    explicit KeptLayouts(const Ruleset& ruleset) : serial(ruleset.serial.number()), inputs_(ruleset) {}

    std::uint64_t serial;

    [[nodiscard]] std::shared_ptr<const Arrangement> find(const Ruleset& ruleset, const Unit& unit,
                                                          Tolerance tolerance) {
        constexpr std::size_t most_kept = 40'000; // Bases, with 20 more for each unit.
        if (weight_ > most_kept) {
            kept_.clear();
            weight_ = 0;
        }
        KeptLayout& kept = kept_[std::hash<std::string>()(unit.id) + static_cast<std::size_t>(unit.count)];
        if (!kept.as_given || !is_laid_out_alike(inputs_, kept.unit, unit)) {
            kept = {unit};
            kept.unit.at = inputs_.reads_play ? unit.at : std::nullopt;
            kept.as_given = std::make_shared<Arrangement>(arrange(ruleset, kept.unit, tolerance));
            weight_ += kept.as_given->stands.size() + 20;
        }
        if (unit.at == kept.as_given->at) {
            return kept.as_given;
        }
        auto& [latest, earlier] = kept.placed;
        if (!latest || latest->at != unit.at) {
            std::swap(latest, earlier);
        }
        if (!latest || latest->at != unit.at) {
            const auto placed = std::make_shared<Arrangement>(*kept.as_given);
            put_on_table(*placed, *unit.at);
            latest = placed;
        }
        return latest;
    }

private:
    LayoutInputs inputs_;
    std::unordered_map<std::size_t, KeptLayout> kept_;
    std::size_t weight_ = 0;
};

} // namespace

std::shared_ptr<const Arrangement> layout_of(const Ruleset& ruleset, const Unit& unit, Tolerance tolerance) {
    thread_local std::optional<KeptLayouts> kept;
    if (unit.loose()) {
        return std::make_shared<Arrangement>(arrange(ruleset, unit, tolerance));
    }
    if (!kept || kept->serial != ruleset.serial.number()) {
        kept.emplace(ruleset);
    }
    return kept->find(ruleset, unit, tolerance);
}

} // namespace sandtable::rules
