#pragma once

#include "rules/expressions/world.hpp"
#include "rules/layout/kept_layouts.hpp"
#include "sandtable/rules/formations.hpp"

namespace sandtable::rules {

/// A battle in which one unit is as it is going to be, for expressions to be asked about. All else stands where it did.
/// The real world must outlive it.
class Supposition {
public:
    /// `stage` takes the place of the battle's own.
    Supposition(const PieceScope& real, const Unit& unit, const std::optional<Stage>& stage)
        : subject_(*real.subject()), battle_(real.world()->battle),
          world_(real.ruleset(), battle_, real.world()->command()),
          laid_(layout_of(real.ruleset(), unit, tolerance_of(real.ruleset(), battle_))) {
        battle_.units[subject_.index].edit() = unit;
        battle_.stage = stage;
    }

    [[nodiscard]] PieceScope scope(Occasion occasion = {}) const {
        return {world_, subject_, std::move(occasion), laid_};
    }

private:
    Subject subject_;
    Battle battle_;
    World world_;
    std::shared_ptr<const Arrangement> laid_;
};

} // namespace sandtable::rules
